//! How long a leap may be.
//!
//! A leap that is stopped is lost, so each should be a few seconds' work at most. But only longer
//! leaps find what repeats over longer times, so they grow for as long as that pays. Work is
//! counted in squares computed, of which a core does one to five million a second.

use crate::geometry::Count;

const FIRST_LOG: u32 = 6;

/// A leap is at most 2^`MOST_STEP` times as long as the one before.
const MOST_STEP: u32 = 4;

/// Each leap aims at this multiple of the last one's work, but within these bounds.
const GROWTH: f64 = 4.0;
const LEAST_WORK: f64 = 4096.0;
const MOST_WORK: f64 = 1e6;

/// A leap is given up for a shorter one at this much work, or more if shorter ones took as much.
/// What it found is remembered, so little is lost.
const LIMIT: u64 = 3_000_000;

/// If work grows more slowly than this power of the length, shorter leaps would save little.
const SLIGHT_POWER: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub(super) struct Pace {
    /// The next leap may be about 2^`log` generations.
    log: u32,
    /// The generations and the work of the last leap that was as long as it could be.
    last: Option<(f64, f64)>,
    /// Work goes as this power of the length: 0 if all is known, and 3 if chaos fills the plane.
    /// These are the last two estimates, the later first.
    powers: [f64; 2],
    /// The work at which the next leap is given up.
    pub limit: u64,
}

impl Pace {
    pub(super) fn new() -> Self {
        Self { log: FIRST_LOG, last: None, powers: [1.0; 2], limit: LIMIT }
    }

    /// The next leap of a run that has `left` to go.
    ///
    /// Odd generations cost a visit to every small square. So they go first, before the pattern
    /// grows, and leave a round number.
    pub(super) fn next(&self, left: &Count) -> Count {
        let whole = Count::ONE << self.log;
        match left % &whole {
            odd if odd == *left || !odd.is_zero() && odd.bits() == self.log.into() => odd,
            odd => odd + whole,
        }
    }

    pub(super) fn finished(&mut self, leap: &Count, work: u64) {
        self.limit = LIMIT.max(work / 2 * 3);
        if leap.bits() < self.log.into() {
            return;
        }
        let (length, work) = (leap.to_f64(), work.max(1) as f64);
        if let Some((last_length, last_work)) = self.last.replace((length, work))
            && (length / last_length).log2().abs() > 0.5
        {
            let power = (work / last_work).log(length / last_length).clamp(0.0, 3.0);
            self.powers = [power, self.powers[0]];
        }
        // A pattern's growth hides what a shorter leap saves, so one low estimate is not trusted.
        let power = self.powers[0].max(self.powers[1]);
        // The length always changes, so that the next leap shows the power again.
        if work * power.exp2() > 2.0 * MOST_WORK && power >= SLIGHT_POWER && self.log > 0 {
            self.log -= 1;
        } else {
            let aim = (GROWTH * work).clamp(LEAST_WORK, MOST_WORK);
            let step = (aim / work).log2() / self.powers[0].max(SLIGHT_POWER);
            self.log += (step.round() as u32).clamp(1, MOST_STEP);
        }
    }

    /// Notes that a leap was stopped, passed the limit, or ran out of memory.
    pub(super) fn abandoned(&mut self, leap: &Count, work: u64) {
        self.limit = self.limit.max(2 * work);
        self.log = (leap.bits() as u32).saturating_sub(MOST_STEP);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The work of each leap in a run, where `cost` is given its first generation and its length.
    fn works(total: u64, cost: impl Fn(f64, f64) -> f64) -> Vec<f64> {
        let (mut pace, mut left, mut works) = (Pace::new(), Count::from(total), Vec::new());
        while !left.is_zero() {
            let leap = pace.next(&left);
            let work = cost(total as f64 - left.to_f64(), leap.to_f64());
            works.push(work.min(pace.limit as f64));
            if work > pace.limit as f64 {
                pace.abandoned(&leap, pace.limit);
            } else {
                pace.finished(&leap, work as u64);
                left -= leap;
            }
            assert!(works.len() < 1000, "the leaps do not grow");
        }
        works
    }

    #[test]
    fn leaps_through_chaos_stay_short() {
        let works = works(1_000_003, |_, length| 500.0 * length);
        assert!(works.iter().all(|&work| work <= LIMIT as f64), "{works:?}");
        assert!(works.len() < 800, "{works:?}");
    }

    #[test]
    fn leaps_through_an_explosion_stay_short() {
        for rate in [1e-5, 3e-5, 1e-4, 3e-4] {
            let works = works(10_000, |age, length| rate * ((age + length).powi(3) - age.powi(3)));
            assert!(works.iter().all(|&work| work < 2.0 * LIMIT as f64), "{works:?}");
        }
    }

    #[test]
    fn leaps_grow_if_short_ones_cost_as_much() {
        assert!(works(1 << 40, |_, length| 5.0 * MOST_WORK + 1e5 * length.log2()).len() < 60);
    }
}
