//! Going back to an earlier generation, by running again from a state before it.

use std::collections::VecDeque;
use std::mem;
use std::time::{Duration, Instant};

use torula::life::internal::pattern_bytes;
use torula::life::{Count, World};

use super::history::Snapshot;
use super::stepping::Mode;
use super::{Outcome, Playback};

/// The most states in a list, and the most bytes. The latest is always kept.
const MAX_STATES: usize = 200;
const MAX_BYTES: usize = 128 << 20;

/// The least time spent stepping between two shortcuts.
const SHORTCUT_TIME: Duration = Duration::from_millis(250);

/// Stepping takes at least so many times as long as making shortcuts does.
const SHORTCUT_RATIO: u32 = 20;

/// Some states of one run, oldest first.
#[derive(Clone, Debug, Default)]
struct States(VecDeque<World>);

impl States {
    fn push(&mut self, world: World) {
        self.0.retain(|it| it.generation() < world.generation());
        self.0.push_back(world);
        let bytes = |states: &VecDeque<World>| -> usize {
            states.iter().map(|it| pattern_bytes(it.pattern())).sum()
        };
        while self.0.len() > MAX_STATES || self.0.len() > 1 && bytes(&self.0) > MAX_BYTES {
            self.0.pop_front();
        }
    }

    fn up_to(&self, generation: &Count) -> Self {
        Self(self.0.iter().filter(|it| it.generation() <= generation).cloned().collect())
    }
}

/// The states that stepping does not lead to: the start, and the result of each later edit.
#[derive(Clone, Debug, Default)]
pub(super) struct Timeline {
    turns: States,
    /// Whether stepping from the last of them leads to the present.
    pub is_current: bool,
}

/// States on the way, which only save time.
#[derive(Debug, Default)]
pub(super) struct Shortcuts {
    states: States,
    /// The time spent stepping since the last, and what that one took to make.
    worked: Duration,
    cost: Duration,
}

impl Shortcuts {
    pub(super) fn clear(&mut self) {
        *self = Self::default();
    }
}

impl Playback {
    /// Notes the state that a run begins in.
    pub(super) fn note_start(&mut self, world: &World) {
        if !mem::replace(&mut self.timeline.is_current, true) {
            self.timeline.turns.push(world.clone());
            self.shortcuts.states.0.retain(|it| it.generation() < world.generation());
        }
    }

    /// Notes the time that some steps took, and makes a shortcut if one is due.
    pub(super) fn note_work(&mut self, time: Duration) {
        let Shortcuts { states, worked, cost } = &mut self.shortcuts;
        *worked += time;
        if *worked > SHORTCUT_TIME.max(*cost * SHORTCUT_RATIO) {
            let began = Instant::now();
            let world = self.engine.to_world().ok();
            world
                .filter(|it| pattern_bytes(it.pattern()) <= MAX_BYTES)
                .into_iter()
                .for_each(|it| states.push(it));
            (*worked, *cost) = (Duration::ZERO, began.elapsed());
        }
    }

    pub(super) fn step_back(&mut self, now: Instant) -> Outcome {
        let present = self.engine.generation();
        let first = self.timeline.turns.0.front().map(World::generation);
        let first = first.filter(|&it| *it < present).ok_or("There is no earlier generation.")?;
        let target = present.checked_sub(&self.viewer.every).unwrap_or_default();
        self.go_to(&target.max(first.clone()), now)
    }

    pub(super) fn go_to(&mut self, target: &Count, now: Instant) -> Outcome {
        if *target < self.engine.generation() {
            self.go_back_towards(target)?;
        } else {
            self.pause();
        }
        self.start_stepping(Mode::Paused, target - self.engine.generation(), now)
    }

    /// Restores the latest state that is not after `target`.
    fn go_back_towards(&mut self, target: &Count) -> Outcome {
        let turns = self.timeline.turns.up_to(target);
        let Some(turn) = turns.0.back() else {
            let first = self.timeline.turns.0.front();
            let first = first.map_or(self.engine.generation(), |it| it.generation().clone());
            return Err(format!("The earliest generation to go back to is {first}.").into());
        };
        let drops_edits = !self.timeline.is_current || turns.0.len() < self.timeline.turns.0.len();
        let (states, old_size) =
            (self.shortcuts.states.up_to(target), self.engine.topology().size());
        let world = states
            .0
            .back()
            .filter(|it| it.generation() > turn.generation())
            .unwrap_or(turn)
            .clone();
        let (timeline, origin) =
            (Timeline { turns, is_current: true }, self.viewer.document.clone());
        self.change_to(Snapshot { world, origin, timeline })?;
        // Running on to the target is part of the same step of the history.
        (self.shortcuts.states, self.is_in_run, self.mode) = (states, true, Mode::Paused);
        if drops_edits {
            self.say(
                "This is before your last change to the cells, rule or board. u brings that back.",
            );
        }
        if self.engine.topology().size() == old_size { Ok(()) } else { self.fit() }
    }
}
