//! Guessing periods and linear growth from the population history.
//! The results are heuristic: equal populations do not prove equal cells.

/// How many periods growth must last to be reported.
pub(crate) const PERIODS_OF_GROWTH: usize = 8;

/// How many of the latest populations must repeat at a lag to make it a candidate period.
const MIN_MATCH: usize = 16;

/// Linear growth of `gain` cells a period, from generation `from` to the end of the history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Growth {
    pub from: usize,
    pub period: u64,
    pub gain: u64,
}

/// The growth that began earliest, with its least period.
pub(crate) fn growth(populations: &[u64]) -> Option<Growth> {
    let long_enough = |period: usize| ((PERIODS_OF_GROWTH - 2) * period).max(populations.len() / 8);
    let by_phase = lag_of_phases(populations, long_enough).map(|period| {
        let from = populations.len() - 2 * period - steady_phases(populations, period).count();
        let gain = populations[from + period].saturating_sub(populations[from]);
        Growth { from, period: period as u64, gain }
    });
    let by_phase = by_phase.filter(|growth| growth.gain > 0);
    even_growth(populations).into_iter().chain(by_phase).min_by_key(|growth| growth.from)
}

/// The least lag at which the population has lately grown steadily, if only for three periods.
pub(crate) fn growth_lag(populations: &[u64]) -> Option<u64> {
    lag_of_phases(populations, |lag| lag.max(populations.len() / 8)).map(|lag| lag as u64)
}

/// The least lag at which each phase has its own steady gain, for as many values as are `needed`.
/// The gains differ where the output oscillates, as a beacon does.
fn lag_of_phases(populations: &[u64], needed: impl Fn(usize) -> usize) -> Option<usize> {
    let last = populations.len().checked_sub(1)?;
    (1..=last / 3).find(|&lag| {
        populations[last] > populations[last - lag]
            && steady_phases(populations, lag).nth(needed(lag).max(MIN_MATCH) - 1).is_some()
    })
}

/// The trailing generations that gained as much in `lag` as they did in the `lag` before.
fn steady_phases(populations: &[u64], lag: usize) -> impl Iterator<Item = usize> {
    (2 * lag..populations.len()).rev().take_while(move |&generation| {
        let [now, before, earlier] = [0, lag, 2 * lag].map(|ago| populations[generation - ago]);
        now + earlier == 2 * before
    })
}

/// As [`growth`], where every phase gains the same.
fn even_growth(populations: &[u64]) -> Option<Growth> {
    let changes: Vec<_> = populations.windows(2).map(|two| two[1].wrapping_sub(two[0])).collect();
    let last = changes.len();
    let with_period = |(period, matched): (usize, usize)| {
        let gain = populations[last].saturating_sub(populations[last - period]);
        let is_steady = gain > 0 && period + matched >= PERIODS_OF_GROWTH * period;
        is_steady.then(|| Growth { from: last - period - matched, period: period as u64, gain })
    };
    match_lengths(&changes).filter_map(with_period).min_by_key(|growth| growth.from)
}

/// The shortest candidate period that has been seen twice.
pub(crate) fn shortest_period(populations: &[u64]) -> Option<u64> {
    let repeats = |&lag: &usize| {
        let pairs = populations.iter().rev().zip(populations.iter().rev().skip(lag));
        pairs.take_while(|(late, early)| late == early).nth(lag.max(MIN_MATCH) - 1).is_some()
    };
    (1..=populations.len() / 2).find(repeats).map(|lag| lag as u64)
}

/// The longest candidate period. In a short history, half of the populations must match.
pub(crate) fn longest_period(populations: &[u64]) -> Option<u64> {
    longest_lag(populations, |_| MIN_MATCH.min(populations.len() / 2))
}

/// The same, with the lags that too little history is left to rule out.
pub(crate) fn longest_possible_period(populations: &[u64]) -> Option<u64> {
    longest_lag(populations, |lag| MIN_MATCH.min(populations.len() - lag))
}

fn longest_lag(populations: &[u64], needed: impl Fn(usize) -> usize) -> Option<u64> {
    let repeats = match_lengths(populations).filter(|&(lag, len)| len >= needed(lag));
    repeats.map(|(lag, _)| lag as u64).last()
}

/// For each lag from 1 up, how many trailing values equal the value `lag` places earlier.
/// This is the Z-array of the reversed sequence, and takes linear time.
fn match_lengths(values: &[u64]) -> impl Iterator<Item = (usize, usize)> {
    let back = |steps: usize| values[values.len() - 1 - steps];
    let mut lengths = vec![0; values.len()];
    // The Z-box: the lag whose match reaches farthest back, and where that match ends.
    let (mut known_lag, mut known_end) = (0, 0);
    for lag in 1..values.len() {
        let mut matched =
            if lag < known_end { lengths[lag - known_lag].min(known_end - lag) } else { 0 };
        while lag + matched < values.len() && back(matched) == back(lag + matched) {
            matched += 1;
        }
        lengths[lag] = matched;
        if lag + matched > known_end {
            (known_lag, known_end) = (lag, lag + matched);
        }
    }
    lengths.into_iter().enumerate().skip(1)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn match_lengths_agree_with_a_naive_count(values in prop::collection::vec(0..2u64, 0..40)) {
            let matched = |lag: usize| {
                let pairs = values.iter().rev().zip(values.iter().rev().skip(lag));
                (lag, pairs.take_while(|(late, early)| late == early).count())
            };
            prop_assert!(match_lengths(&values).eq((1..values.len()).map(matched)));
        }
    }

    #[test]
    fn growth_takes_eight_periods() {
        let steady = (0..).map(|generation| 20 + generation / 2 * 3 + generation % 2 * 7);
        let populations: Vec<u64> = [5, 90, 1].into_iter().chain(steady).take(20).collect();
        assert_eq!(growth(&populations), Some(Growth { from: 3, period: 2, gain: 3 }));
        assert_eq!(growth(&populations[..19]), None);
        assert_eq!(growth(&[7; 50]), None);
    }

    #[test]
    fn phases_may_gain_differently() {
        // A beacon every six generations.
        let beacons = (0..).map(|generation| 40 + generation / 6 * (6 + generation % 2 * 2));
        let populations: Vec<u64> = [5, 90].into_iter().chain(beacons).take(60).collect();
        assert_eq!(growth(&populations), Some(Growth { from: 2, period: 6, gain: 6 }));
        assert_eq!((growth(&populations[..40]), growth_lag(&populations[..40])), (None, Some(6)));
    }
}
