//! Undo and redo.

use std::collections::VecDeque;

use torula::io::Document;
use torula::life::World;
use torula::life::internal::pattern_bytes;

const MAX_STEPS: usize = 200;

/// Older steps are forgotten to stay near this, but the latest is always kept.
const MAX_BYTES: usize = 256 << 20;

/// A state to come back to. It shares its cells with the engine until they change.
#[derive(Clone, Debug)]
pub(super) struct Snapshot {
    pub world: World,
    /// What a reset goes back to.
    pub origin: Document,
}

impl Snapshot {
    pub(super) fn at_start(origin: Document) -> Self {
        Self { world: origin.world.clone(), origin }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct History {
    past: VecDeque<Snapshot>,
    future: Vec<Snapshot>,
}

impl History {
    /// Remembers the state before a change.
    pub(super) fn record(&mut self, before: Snapshot) {
        let room = (MAX_BYTES / pattern_bytes(before.world.pattern()).max(1)).clamp(1, MAX_STEPS);
        self.future.clear();
        self.past.push_back(before);
        self.past.drain(..self.past.len().saturating_sub(room));
    }

    pub(super) fn undo(&mut self, present: Snapshot) -> Option<Snapshot> {
        self.past.pop_back().inspect(|_| self.future.push(present))
    }

    pub(super) fn redo(&mut self, present: Snapshot) -> Option<Snapshot> {
        self.future.pop().inspect(|_| self.past.push_back(present))
    }
}
