//! How long a leap may be.
//!
//! A leap that is stopped is lost, so each should be a few seconds' work at most. But only longer
//! leaps find what repeats over longer times, so they grow for as long as that pays. Work is
//! counted in squares computed, of which a core does two or three million a second.

use crate::geometry::Count;

const FIRST_LOG: u32 = 6;

/// A leap is at most 2^`MOST_STEP` times as long as the one before.
const MOST_STEP: u32 = 4;

/// Each leap aims at this multiple of the last one's work, but within these bounds.
const GROWTH: f64 = 4.0;
const LEAST_WORK: f64 = 4096.0;
const MOST_WORK: f64 = 2e6;

/// If work grows more slowly than this power of the length, shorter leaps would save little.
const SLIGHT_POWER: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub(super) struct Pace {
    /// The next leap may be about 2^`log` generations.
    log: u32,
    /// The generations and the work of the last leap that was as long as it could be.
    last: Option<(f64, f64)>,
    /// Work goes as this power of the length: 0 if all is known, and 3 if chaos fills the plane.
    power: f64,
}

impl Pace {
    pub(super) fn new() -> Self {
        Self { log: FIRST_LOG, last: None, power: 1.0 }
    }

    /// The next leap of a run that has `left` to go.
    ///
    /// Odd generations cost a visit to every small square. So they go first, before the pattern
    /// grows, and leave a round number.
    pub(super) fn next(&self, left: &Count) -> Count {
        let whole = Count::from(1u32) << self.log;
        match Count(&left.0 % &whole.0) {
            odd if odd == *left || !odd.is_zero() && odd.bits() == self.log.into() => odd,
            odd => odd + whole,
        }
    }

    pub(super) fn finished(&mut self, leap: &Count, work: u64) {
        if leap.bits() < self.log.into() {
            return;
        }
        let (length, work) = (leap.to_f64(), work.max(1) as f64);
        if let Some((last_length, last_work)) = self.last.replace((length, work))
            && (length / last_length).log2().abs() > 0.5
        {
            self.power = (work / last_work).log(length / last_length).clamp(0.0, 3.0);
        }
        // The length always changes, so that the next leap shows the power again.
        if work > MOST_WORK && self.power >= SLIGHT_POWER && self.log > 0 {
            self.log -= 1;
        } else {
            let aim = (GROWTH * work).clamp(LEAST_WORK, MOST_WORK);
            let step = (aim / work).log2() / self.power.max(SLIGHT_POWER);
            self.log += (step.round() as u32).clamp(1, MOST_STEP);
        }
    }

    /// Notes that a leap was stopped, or ran out of memory.
    pub(super) fn abandoned(&mut self, leap: &Count) {
        self.log = (leap.bits() as u32).saturating_sub(MOST_STEP);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The work of each leap in a run, for a pattern on which a leap costs `cost` of its length.
    fn works(total: u64, cost: impl Fn(f64) -> f64) -> Vec<f64> {
        let (mut pace, mut left, mut works) = (Pace::new(), Count::from(total), Vec::new());
        while !left.is_zero() {
            let leap = pace.next(&left);
            let work = cost(leap.to_f64());
            pace.finished(&leap, work as u64);
            left = left.checked_sub(&leap).unwrap();
            works.push(work);
            assert!(works.len() < 1000, "the leaps do not grow");
        }
        works
    }

    #[test]
    fn leaps_through_chaos_stay_short() {
        let works = works(1_000_003, |length| 500.0 * length);
        assert!(works.iter().all(|&work| work < 3.0 * MOST_WORK), "{works:?}");
        assert!(works.len() < 400, "{works:?}");
    }

    #[test]
    fn leaps_grow_if_short_ones_cost_as_much() {
        assert!(works(1 << 40, |length| 5.0 * MOST_WORK + 1e5 * length.log2()).len() < 45);
    }
}
