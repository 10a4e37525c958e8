//! What the populations of the generations so far suggest. Nothing here is proof of a repeat.

/// Growth is believed after this many periods.
const PERIODS_OF_GROWTH: usize = 8;

/// This many populations that have been seen before, in the same order, are hardly chance.
const ECHO: usize = 16;

/// Steady growth that lasts to the last generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Growth {
    pub from: usize,
    pub period: usize,
    pub gain: u64,
}

/// The growth that began earliest, with its least period.
pub(crate) fn growth(populations: &[u64]) -> Option<Growth> {
    let changes: Vec<_> = populations.windows(2).map(|two| two[1].wrapping_sub(two[0])).collect();
    let last = changes.len();
    let with_period = |(period, echo): (usize, usize)| {
        let gain = populations[last].saturating_sub(populations[last - period]);
        let is_steady = gain > 0 && period + echo >= PERIODS_OF_GROWTH * period;
        is_steady.then(|| Growth { from: last - period - echo, period, gain })
    };
    echoes(&changes).filter_map(with_period).min_by_key(|growth| growth.from)
}

/// The longest period that the pattern may have, to judge by its latest populations.
pub(crate) fn longest_period(populations: &[u64]) -> Option<u64> {
    let is_repeat = |&(lag, echo): &(usize, usize)| echo >= ECHO.min(populations.len() - lag);
    echoes(populations).filter(is_repeat).map(|(lag, _)| lag as u64).last()
}

/// For each lag from 1 up, how many of the last values equal the value that long before them.
///
/// This is the Z-algorithm from the far end, which takes linear time.
fn echoes(values: &[u64]) -> impl Iterator<Item = (usize, usize)> {
    let back = |steps: usize| values[values.len() - 1 - steps];
    let mut echoes = vec![0; values.len()];
    // The lag whose echo reaches farthest back, and how far that is.
    let (mut known_lag, mut known_end) = (0, 0);
    for lag in 1..values.len() {
        let mut echo =
            if lag < known_end { echoes[lag - known_lag].min(known_end - lag) } else { 0 };
        while lag + echo < values.len() && back(echo) == back(lag + echo) {
            echo += 1;
        }
        echoes[lag] = echo;
        if lag + echo > known_end {
            (known_lag, known_end) = (lag, lag + echo);
        }
    }
    echoes.into_iter().enumerate().skip(1)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn echoes_are_those_found_one_by_one(values in prop::collection::vec(0..2u64, 0..40)) {
            let echo = |lag: usize| {
                let pairs = values.iter().rev().zip(values.iter().rev().skip(lag));
                (lag, pairs.take_while(|(late, early)| late == early).count())
            };
            prop_assert!(echoes(&values).eq((1..values.len()).map(echo)));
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
}
