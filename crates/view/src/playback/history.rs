//! Undo and redo.

use std::collections::VecDeque;

use torula::io::Document;
use torula::life::internal::pattern_bytes;
use torula::life::{Point, World};

use super::drawing::set_cells;
use super::timeline::Timeline;
use super::{Outcome, Playback};

const MAX_STEPS: usize = 200;

/// Older steps are forgotten to stay near this, but the latest is always kept.
const MAX_BYTES: usize = 256 << 20;

/// A state to come back to. It shares its cells with the engine until they change.
#[derive(Clone, Debug)]
pub(super) struct Snapshot {
    pub world: World,
    /// What a reset goes back to.
    pub origin: Document,
    pub timeline: Timeline,
}

impl Snapshot {
    pub(super) fn at_start(origin: Document) -> Self {
        Self { world: origin.world.clone(), origin, timeline: Timeline::default() }
    }
}

/// Cells in the order that they were changed in, each with the state that it had.
pub(super) type CellLog = Vec<(Point, u8)>;

/// What it takes to go back one step.
#[derive(Debug)]
enum Step {
    Whole(Box<Snapshot>),
    /// A small edit costs no more than its cells, however large the world is.
    Cells(CellLog),
}

impl Step {
    fn bytes(&self) -> usize {
        match self {
            Self::Whole(snapshot) => pattern_bytes(snapshot.world.pattern()),
            Self::Cells(cells) => size_of_val(&cells[..]),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Way {
    Undo,
    Redo,
}

/// The steps to undo and those to redo, each with the nearest last.
#[derive(Debug, Default)]
pub(super) struct History([VecDeque<Step>; 2]);

impl History {
    /// Remembers the state before a change.
    pub(super) fn record(&mut self, before: Snapshot) {
        self.push(Step::Whole(Box::new(before)));
    }

    /// Where to note the cells that change. Unless the edit `is_new`, they add to the last one.
    pub(super) fn cell_log(&mut self, is_new: bool) -> &mut CellLog {
        if is_new || !matches!(self.0[0].back(), Some(Step::Cells(_))) {
            self.push(Step::Cells(Vec::new()));
        }
        let Some(Step::Cells(log)) = self.0[0].back_mut() else {
            unreachable!("it was just added")
        };
        log
    }

    fn push(&mut self, step: Step) {
        let [past, future] = &mut self.0;
        future.clear();
        past.push_back(step);
        let mut bytes: usize = past.iter().map(Step::bytes).sum();
        while past.len() > MAX_STEPS || past.len() > 1 && bytes > MAX_BYTES {
            bytes -= past.pop_front().map_or(0, |step| step.bytes());
        }
    }
}

impl Playback {
    pub(super) fn travel(&mut self, way: Way) -> Outcome {
        let (from, if_none) = match way {
            Way::Undo => (0, "There is nothing to undo."),
            Way::Redo => (1, "There is nothing to redo."),
        };
        let old_size = self.engine.topology().size();
        // The step stays in the history until it has been taken, since the engine may fail.
        let inverse = match self.history.0[from].back().ok_or(if_none)? {
            Step::Whole(snapshot) => {
                let (target, present) = ((**snapshot).clone(), self.snapshot()?);
                self.restore(target)?;
                Step::Whole(Box::new(present))
            }
            Step::Cells(cells) => {
                let mut log = Vec::new();
                let outcome = set_cells(&mut *self.engine, cells.iter().rev().cloned(), &mut log);
                self.note_edit();
                outcome.map(|()| Step::Cells(log))?
            }
        };
        self.history.0[from].pop_back();
        self.history.0[1 - from].push_back(inverse);
        self.pause();
        if self.engine.topology().size() == old_size { Ok(()) } else { self.fit() }
    }

    /// Goes to another state, in a way that can be undone.
    pub(super) fn change_to(&mut self, state: Snapshot) -> Outcome {
        let present = self.snapshot()?;
        self.restore(state)?;
        self.history.record(present);
        Ok(())
    }

    pub(super) fn snapshot(&self) -> Outcome<Snapshot> {
        Ok(Snapshot {
            world: self.engine.to_world()?,
            origin: self.viewer.document.clone(),
            timeline: self.timeline.clone(),
        })
    }

    fn restore(&mut self, Snapshot { world, origin, timeline }: Snapshot) -> Outcome {
        let (old_rule, old_topology) = (self.engine.rule().clone(), self.engine.topology());
        self.engine = (self.viewer.start)(world)?;
        (self.viewer.document, self.timeline) = (origin, timeline);
        if (self.engine.rule(), self.engine.topology()) != (&old_rule, old_topology) {
            (self.selection, self.piece, self.tracker) = (None, None, None);
        }
        self.pen = if usize::from(self.pen) < self.engine.rule().states() { self.pen } else { 1 };
        self.board_size = self.engine.topology().size().unwrap_or(self.board_size);
        self.shortcuts.clear();
        self.is_in_run = false;
        self.set_due(0u32.into());
        self.note_change();
        Ok(())
    }
}
