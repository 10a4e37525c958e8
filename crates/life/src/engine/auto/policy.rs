//! When to change engines. Times are in seconds, and areas in cells.
//!
//! This is the ski-rental rule. *Regret* is the time that the other engine would have saved, and
//! the change comes once that passes the *stake*: the time that HashLife may lose while it warms its
//! cache. Each time that it does lose that, the stake grows. So there are few changes, and a trial
//! of HashLife is in the end long enough.

/// The cost of a change there and back, which is the first stake.
const CHANGE: f64 = 1e-3;
const CHANGE_PER_CELL: f64 = 0.5e-9;
const STAKE_GROWTH: f64 = 3.0;

/// A run can afford a stake of this share of all that the tiles would take.
const MOST_RISK: f64 = 1.0 / 32.0;

/// A guess at how fast a pattern grows, as it would by sending out gliders.
const AREA_PER_GENERATION: f64 = 100.0;

/// The first stake is also at least this share of what the tiles would take, up to a limit.
const FIRST_RISK: f64 = 1.0 / 256.0;
const LONG_RUN_STAKE: f64 = 0.03;

/// The limit instead while HashLife finds its small squares again, as in a large machine. Its time
/// then goes to warming the cache, and is not lost.
const WARM_UP: f64 = 0.1;

/// What leaving HashLife's cache behind costs, for each byte.
const CACHE_WORTH: f64 = 1e-9;

/// A generation of one cell in the tiles with one lane, until they are timed. It is that of a fast
/// processor, since a guess that is too high keeps chaos in HashLife.
const FIRST_GUESS: f64 = 5e-11;

/// While HashLife runs, this share of the time may go to each of counting its area and timing the
/// tiles on a copy.
const UPKEEP: f64 = 1.0 / 40.0;

/// HashLife's time as a multiple of the tiles', for each unit of novelty. On pure chaos it is about
/// 3, but novelty is overestimated: HashLife finds repeats that the sample misses.
const NOVELTY_COST: f64 = 1.5;

/// The least share of the tiles' time that counts as regret, in case order has gone unnoticed.
const LEAST_REGRET: f64 = 1.0 / 512.0;

/// What HashLife remembers.
#[derive(Clone, Copy, Default)]
pub(super) struct Cache {
    pub bytes: usize,
    pub is_of_use: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Policy {
    /// The tiles' time for a generation of one cell, until they are timed.
    guess: f64,
    regret: f64,
    /// How often the stake was lost.
    losses: i32,
    /// The time that the tiles have run, in all.
    in_tiles: f64,
    /// Their time for a generation when they last ran, and the area of the pattern then.
    tiles_pace: Option<(f64, f64)>,
    /// The area that the pattern occupies, as the running engine last counted it.
    area: f64,
    /// What the area gained in a generation between HashLife's last two counts, and the
    /// generations since.
    growth: f64,
    uncounted: f64,
    /// HashLife's time until its area is counted again, and since the tiles were timed.
    until_count: f64,
    since_probe: f64,
}

impl Policy {
    /// For vectors of so many lanes.
    pub(super) fn new(lanes: usize) -> Self {
        Self { guess: FIRST_GUESS / lanes as f64, ..Self::default() }
    }

    fn tiles_would_take(&self, generations: f64) -> f64 {
        let per_cell = self.tiles_pace.map_or(self.guess, |(time, area)| time / area.max(1.0));
        generations * self.area * per_cell
    }

    /// Their time for HashLife's next leap, in which a pattern may grow severalfold.
    fn tiles_would_leap(&self, generations: f64) -> f64 {
        let gain = self.growth * (self.uncounted + generations / 2.0);
        self.tiles_would_take(generations) * (1.0 + gain / self.area.max(1.0))
    }

    fn cost_of_change(&self) -> f64 {
        CHANGE + CHANGE_PER_CELL * self.area
    }

    /// What a run can put at risk from the first, with `left` generations to go.
    fn first_risk(&self, left: f64) -> f64 {
        let growth = 1.0 + AREA_PER_GENERATION * left / self.area.max(1.0);
        FIRST_RISK * growth * self.tiles_would_take(left)
    }

    fn stake(&self, left: f64) -> f64 {
        let for_length = LONG_RUN_STAKE.min(self.first_risk(left));
        self.cost_of_change().max(for_length) * STAKE_GROWTH.powi(self.losses)
    }

    /// How long HashLife may take for a leap, before the tiles take over.
    pub(super) fn allowance(&self, leap: f64, left: f64, cache: Cache) -> f64 {
        let warm_up = if cache.is_of_use { WARM_UP.min(self.first_risk(left)) } else { 0.0 };
        let patience = self.stake(left).max(warm_up) + CACHE_WORTH * cache.bytes as f64;
        patience - self.regret + self.tiles_would_leap(leap)
    }

    pub(super) fn hashlife_ran(&mut self, generations: f64, time: f64) {
        self.regret = (self.regret + time - self.tiles_would_leap(generations)).max(0.0);
        self.uncounted += generations;
        self.until_count -= time;
        self.since_probe += time;
    }

    pub(super) fn is_count_due(&self) -> bool {
        self.until_count <= 0.0
    }

    /// Notes HashLife's area, and the time that it took to count.
    pub(super) fn counted(&mut self, area: f64, time: f64) {
        if self.uncounted > 0.0 {
            self.growth = (area - self.area).max(0.0) / self.uncounted;
        }
        (self.area, self.uncounted, self.until_count) = (area, 0.0, time / UPKEEP);
    }

    pub(super) fn is_probe_due(&self) -> bool {
        UPKEEP * self.since_probe > self.cost_of_change()
    }

    /// Notes the tiles' time for a generation of a copy, unless they could not hold it.
    pub(super) fn probed(&mut self, pace: Option<f64>) {
        self.since_probe = 0.0;
        self.tiles_pace = pace.map(|pace| (pace, self.area)).or(self.tiles_pace);
    }

    pub(super) fn tiles_ran(&mut self, generations: f64, time: f64, area: f64, novelty: f64) {
        self.regret += time * (1.0 - NOVELTY_COST * novelty).max(LEAST_REGRET);
        self.in_tiles += time;
        // One leg is a noisy sample.
        let pace = time / generations;
        let smoothed = self.tiles_pace.map_or(pace, |(old, _)| 0.75 * old + 0.25 * pace);
        self.tiles_pace = Some((smoothed, area));
        self.area = area;
    }

    /// Whether the tiles should give way, with `left` generations to go.
    pub(super) fn is_trial_due(&self, left: f64) -> bool {
        let stake = self.stake(left);
        // They wait for as much regret as the last trial lost. If the run is too short to afford
        // the stake, they wait longer after each trial that failed.
        let is_affordable = stake < MOST_RISK * (self.in_tiles + self.tiles_would_take(left));
        let doubts = if is_affordable { 0 } else { (self.losses - 1).clamp(0, 3) };
        self.regret > stake * STAKE_GROWTH.powi(doubts - 1)
    }

    /// Notes that HashLife takes over, and counts this area.
    pub(super) fn trial_starts(&mut self, area: f64) {
        (self.regret, self.area, self.since_probe) = (0.0, area, 0.0);
        (self.growth, self.uncounted) = (0.0, 0.0);
        self.tiles_pace = self.tiles_pace.map(|(time, _)| (time, area));
    }

    /// Notes that HashLife gives way, or could not take over.
    pub(super) fn raise_stake(&mut self) {
        (self.regret, self.losses) = (0.0, self.losses + 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The time of a run, and how often it changes engines. The tiles take a millisecond for a leg,
    /// and HashLife `hashlife(time since it took over)`.
    fn simulate(legs: u32, novelty: f64, hashlife: impl Fn(f64) -> f64) -> (f64, u32) {
        let mut policy = Policy { area: 1e6, ..Policy::new(4) };
        let (mut total, mut changes, mut in_hashlife) = (0.0, 0, Some(0.0));
        for left in (0..legs).rev().map(|legs| f64::from(legs) * 100.0) {
            let time = in_hashlife.map_or(1e-3, &hashlife);
            total += time;
            if let Some(so_far) = &mut in_hashlife {
                *so_far += time;
                let is_late = time > policy.allowance(100.0, left, Cache::default());
                policy.hashlife_ran(100.0, time);
                if is_late {
                    policy.raise_stake();
                    (in_hashlife, changes) = (None, changes + 1);
                }
            } else {
                policy.tiles_ran(100.0, time, 1e6, novelty);
                if policy.is_trial_due(left) {
                    policy.trial_starts(1e6);
                    (in_hashlife, changes) = (Some(0.0), changes + 1);
                }
            }
        }
        (total, changes)
    }

    #[test]
    fn chaos_stays_in_the_tiles() {
        let (time, changes) = simulate(100_000, 1.0, |_| 3e-3);
        assert!(time < 101.0 && changes < 10, "{time} {changes}");
    }

    #[test]
    fn order_that_hashlife_cannot_use_costs_little() {
        let (time, changes) = simulate(100_000, 0.0, |_| 3e-3);
        assert!(time < 125.0 && changes < 20, "{time} {changes}");
    }

    #[test]
    fn a_leap_is_allowed_for_the_area_that_it_will_gain() {
        let allowance = |earlier_area| {
            let mut policy = Policy::new(4);
            policy.counted(earlier_area, 0.0);
            policy.hashlife_ran(1e3, 0.0);
            policy.counted(1e6, 0.0);
            policy.allowance(4e3, 1e9, Cache::default())
        };
        // From 0.5e6 cells to 1e6 in 1,000 generations, so the next 4,000 average 2e6.
        let extra = allowance(0.5e6) - allowance(1e6);
        assert!((extra - 4e3 * 1e6 * FIRST_GUESS / 4.0).abs() < 1e-9, "{extra}");
    }

    #[test]
    fn only_a_long_run_waits_for_a_useful_cache_to_warm() {
        let policy = Policy { area: 1e6, ..Policy::new(4) };
        let waits =
            |left, is_of_use| policy.allowance(64.0, left, Cache { bytes: 0, is_of_use }) > 0.06;
        assert!(waits(1e6, true) && !waits(1e6, false) && !waits(1e3, true));
    }

    #[test]
    fn a_trial_is_in_the_end_long_enough_to_warm_the_cache() {
        let (time, _) = simulate(100_000, 0.1, |so_far| if so_far < 1.0 { 3e-3 } else { 1e-6 });
        assert!(time < 4.0, "{time}");
    }
}
