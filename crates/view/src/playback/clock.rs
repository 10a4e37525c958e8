//! When steps are due.

use std::time::{Duration, Instant};

/// One frame of a 60 Hz screen. Quicker steps are taken in batches.
pub(super) const FRAME: Duration = Duration::from_micros(16_667);

/// Steps that are later than this are dropped, so that a stall is not followed by a burst.
const MAX_LAG: Duration = Duration::from_millis(250);

const LEAST_INTERVAL: Duration = Duration::from_micros(1);

/// A fixed-rate timer with one beat per step. Time spent stepping and drawing does not slow it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clock {
    last_beat: Instant,
    last_asked: Instant,
    /// The most beats returned at once. It adapts to how many steps the engine can run in a frame.
    batch: u32,
}

impl Clock {
    /// The first beat comes one interval from now.
    pub(super) fn starting(now: Instant) -> Self {
        Self { last_beat: now, last_asked: now, batch: 1 }
    }

    /// The first beat is now.
    pub(super) fn overdue(now: Instant, interval: Duration) -> Self {
        Self::starting(now.checked_sub(interval).unwrap_or(now))
    }

    pub(super) fn next_beat(&self, interval: Duration) -> Option<Instant> {
        Some(self.last_beat.checked_add(interval)?.max(self.last_asked + FRAME))
    }

    /// How many beats have come since it was last asked.
    pub(super) fn beats(&mut self, now: Instant, interval: Duration) -> u32 {
        let interval = interval.max(LEAST_INTERVAL);
        self.limit_lag(now, interval.saturating_add(MAX_LAG));
        let due = now.saturating_duration_since(self.last_beat).as_nanos() / interval.as_nanos();
        let beats = due.min(self.batch.into()) as u32;
        if due > self.batch.into() {
            self.batch *= 2;
        }
        if beats > 0 {
            (self.last_beat, self.last_asked) = (self.last_beat + interval * beats, now);
        }
        beats
    }

    /// Drops the beats that are more than `lag` late.
    pub(super) fn limit_lag(&mut self, now: Instant, lag: Duration) {
        self.last_beat = self.last_beat.max(now.checked_sub(lag).unwrap_or(self.last_beat));
    }

    /// Shrinks the batch if the last one took more than a frame.
    pub(super) fn note_cost(&mut self, cost: Duration) {
        if cost > FRAME {
            self.batch = (self.batch / 4).max(1);
        }
    }
}
