//! Running generations when they are due.

use std::time::{Duration, Instant};

use torula::life::{Control, Count, Pacer};

use super::clock::{Clock, FRAME};
use super::{Outcome, Playback};

/// A long advance is interrupted this often, so that its progress shows.
const LONGEST_LEG: Duration = Duration::from_millis(100);

/// The times between steps that Faster and Slower choose from, in milliseconds.
const INTERVALS: [u64; 13] = [0, 1, 3, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Paused,
    Running,
    /// Running, with this many generations still to be scheduled.
    Playing(Count),
}

impl Playback {
    /// Called once the screen is open, so that the first generation is shown for a full interval.
    pub(crate) fn restart_clock(&mut self, now: Instant) {
        self.clock = Clock::starting(now);
    }

    /// When [`tick`](Self::tick) next has work, if ever.
    pub(crate) fn next_tick(&self, now: Instant) -> Option<Instant> {
        match self.mode {
            _ if self.stroke.is_some() => None,
            _ if self.is_behind() => Some(now),
            Mode::Paused => None,
            _ => self.clock.next_beat(self.viewer.interval),
        }
    }

    /// Runs the generations that are due at `now`. It returns early if input is `waiting`.
    pub(crate) fn tick(&mut self, now: Instant, waiting: &(dyn Fn() -> bool + Sync)) {
        if self.stroke.is_some() {
            return;
        }
        if !self.is_behind() && self.mode != Mode::Paused {
            let mut due = &self.viewer.every * self.clock.beats(now, self.viewer.interval);
            if let Mode::Playing(left) = &self.mode {
                due = due.min(left.clone());
                let left = left.checked_sub(&due).filter(|left| !left.is_zero());
                self.mode = left.map_or(Mode::Paused, Mode::Playing);
            }
            self.set_due(due);
        }
        if let Err(error) = self.run_due(waiting) {
            self.report_error(&*error);
        }
    }

    pub(super) fn set_due(&mut self, generations: Count) {
        self.due = Pacer::new(generations).interval(LONGEST_LEG);
    }

    fn is_behind(&self) -> bool {
        !self.due.left().is_zero()
    }

    pub(super) fn is_running(&self) -> bool {
        self.mode != Mode::Paused || self.is_behind()
    }

    pub(super) fn pause(&mut self) {
        (self.mode, self.is_in_run) = (Mode::Paused, false);
        self.set_due(Count::ZERO);
    }

    /// Begins to step. The `at_once` generations run before the next action is handled, unless
    /// they take longer than [`LONGEST_LEG`].
    pub(super) fn start_stepping(&mut self, mode: Mode, at_once: Count, now: Instant) -> Outcome {
        let was_behind = self.is_behind();
        (self.mode, self.clock) = (mode, Clock::overdue(now, self.viewer.interval));
        self.set_due(self.due.left() + at_once);
        if was_behind { Ok(()) } else { self.run_due(&|| false) }
    }

    /// It pauses at the end of a run, and at an error.
    fn run_due(&mut self, waiting: &(dyn Fn() -> bool + Sync)) -> Outcome {
        let outcome = if self.is_behind() { self.run_leg(waiting) } else { Ok(()) };
        if outcome.is_err() || !self.is_running() {
            self.pause();
        }
        outcome
    }

    fn run_leg(&mut self, waiting: &(dyn Fn() -> bool + Sync)) -> Outcome {
        if !self.is_in_run {
            let present = self.snapshot()?;
            // What was drawn before the first step is part of the start.
            if present.world.generation() == present.origin.world.generation() {
                self.viewer.document.world = present.world.clone();
            }
            self.note_start(&present.world);
            self.history.record(present);
            self.is_in_run = true;
        }
        let began = Instant::now();
        let stop = || waiting() && began.elapsed() > FRAME / 2;
        let has_run = self.due.advance(&mut *self.engine, &Control::new().stop_when(&stop));
        if !matches!(has_run, Ok(false)) {
            self.clock.note_cost(began.elapsed());
            self.note_work(began.elapsed());
            self.note_change();
        }
        Ok(has_run.map(drop)?)
    }

    pub(super) fn set_interval(&mut self, interval: Duration, now: Instant) {
        self.viewer.interval = interval;
        self.clock.limit_lag(now, interval);
    }

    /// With no time left between steps, it doubles the step.
    pub(super) fn go_faster(&mut self, now: Instant) {
        let mut intervals = INTERVALS.into_iter().map(Duration::from_millis);
        match intervals.rfind(|&it| it < self.viewer.interval) {
            Some(interval) => self.set_interval(interval, now),
            None => self.viewer.every <<= 1,
        }
    }

    pub(super) fn go_slower(&mut self, now: Instant) {
        let mut intervals = INTERVALS.into_iter().map(Duration::from_millis);
        if self.viewer.interval.is_zero() && self.viewer.every > 1 {
            self.viewer.every >>= 1;
        } else if let Some(interval) = intervals.find(|&it| it > self.viewer.interval) {
            self.set_interval(interval, now);
        }
    }
}
