//! Running a soup on the plane to its objects, without finding its settling generation.
//!
//! The population is sampled every [`Tiled::STRIDE`] generations. A sample is *quiet* if it equals
//! the one [`LAG`] samples earlier, and several in a row trigger a test for [`Ash`]. A soup that
//! lasts is also tested for sources and replicators.

use torula_grid::Size;
use torula_life::{Control, Pattern, Tiled, World, WorldError};

use super::replicator;
use super::tally::Cause;
use crate::apgcode::Apgcode;
use crate::arena::Arena;
use crate::ash::Ash;
use crate::ash::cache::OrbitCache;
use crate::error::Result;
use crate::search::Search;
use crate::source::Forecast;
use crate::trend;

/// Three samples span 24 generations, a multiple of nearly every period that occurs.
const LAG: usize = 3;

/// How many consecutive quiet samples trigger the first try. The count doubles after a failure.
const QUIET_SAMPLES: u64 = 3;

/// The generations between two looks for any other period in the samples.
const PERIOD_INTERVAL: u64 = 512;

/// To catch what the samples miss, a soup is also tried at each power of two from this generation on.
const FIRST_FORCED_TRY: u64 = 8192;

/// Most soups have settled by this generation. The others are tested for growth.
const FIRST_GROWTH_TRY: u64 = 2048;

/// At this many samples, the older half is dropped.
const MAX_SAMPLES: usize = 1 << 14;

/// A soup is abandoned once its population exceeds its initial area by more than this.
const MAX_GROWTH: u64 = 50_000;

/// One thread's engine and orbit cache, reused from soup to soup.
#[derive(Debug)]
pub(super) struct PlaneRunner<'a> {
    generations: u64,
    max_population: u64,
    arena: Arena,
    cache: OrbitCache<'a>,
    samples: Vec<u64>,
}

impl<'a> PlaneRunner<'a> {
    /// `sample` is any soup of the census.
    pub(super) fn new(sample: &World, search: &Search, control: &Control<'a>) -> Result<Self> {
        let arena = Arena::new(Tiled::with_simd(sample.clone(), search.simd)?);
        let cache = OrbitCache::new(sample.rule(), search.simd, control)?;
        let Size { rows, cols } = sample.to_bits().map_err(WorldError::from)?.size();
        let (generations, max_population) = (search.generations, (rows * cols) as u64 + MAX_GROWTH);
        Ok(Self { generations, max_population, arena, cache, samples: Vec::new() })
    }

    /// Calls `found` with each object of a soup, or tells why the soup did not settle.
    pub(super) fn run(
        &mut self,
        soup: &Pattern,
        found: impl FnMut(&Apgcode),
    ) -> Result<Option<Cause>> {
        self.arena.load(soup)?;
        let ash = match self.settle() {
            Ok(ash) => ash,
            Err(cause) => return Ok(Some(cause)),
        };
        let bodies = ash.bodies.iter().chain(self.arena.escaped());
        let Some(objects) = Ash::list(bodies, &mut self.cache) else {
            return Ok(Some(Cause::OutlastsSearch));
        };
        objects.into_iter().for_each(found);
        Ok(None)
    }

    /// The ash, without the ships that have escaped.
    fn settle(&mut self) -> Result<Ash, Cause> {
        let Self { generations, max_population, arena, cache, samples } = self;
        samples.clear();
        let (mut quiet, mut next_try) = (0, QUIET_SAMPLES);
        let mut growth = GrowthWatch::default();
        let mut age = 0;
        while age < *generations {
            let interval = Tiled::STRIDE.min(*generations - age);
            arena.run(interval, cache);
            age += interval;
            let population = arena.population();
            if population > *max_population || cache.control.should_stop() {
                return Err(growth.cause_or(Cause::GrowsTooLarge));
            }
            (quiet, next_try) = match samples.iter().nth_back(LAG - 1) == Some(&population) {
                true => (quiet + 1, next_try),
                false => (0, QUIET_SAMPLES),
            };
            if samples.len() == MAX_SAMPLES {
                samples.drain(..MAX_SAMPLES / 2);
            }
            samples.push(population);
            if age >= FIRST_GROWTH_TRY && age.is_multiple_of(replicator::INTERVAL) {
                growth.look(age, samples, arena, cache)?;
            }

            // The period limit grows with the wait, which amortizes the cost of a try.
            let max_period = if age >= FIRST_FORCED_TRY && age.is_power_of_two() {
                age / 64
            } else if quiet == next_try {
                next_try *= 2;
                2 * quiet
            } else if quiet < QUIET_SAMPLES
                && age.is_multiple_of(PERIOD_INTERVAL)
                && let Some(period) = trend::shortest_period(samples)
            {
                period * Tiled::STRIDE
            } else {
                continue;
            };
            if let Some(ash) = Ash::on(&arena.plane, max_period, cache) {
                return Ok(ash);
            }
        }
        let ash = Ash::on(&arena.plane, FIRST_FORCED_TRY / 64, cache);
        ash.ok_or(growth.cause_or(Cause::OutlastsSearch))
    }
}

/// What is known of a soup's growth.
#[derive(Default)]
struct GrowthWatch {
    fronts: Option<[isize; 4]>,
    next_forecast: u64,
    forecast: Option<Forecast>,
}

impl GrowthWatch {
    /// The sources that were found but not proved, if there are any.
    fn cause_or(self, cause: Cause) -> Cause {
        self.forecast.map_or(cause, |it| Cause::SeemsToGrow(it.sources))
    }

    /// Fails if the soup need not be followed further.
    fn look(
        &mut self,
        age: u64,
        samples: &[u64],
        arena: &Arena,
        cache: &mut OrbitCache<'_>,
    ) -> Result<(), Cause> {
        let before = self.fronts.replace(arena.fronts());
        if age >= self.next_forecast {
            let lag = trend::growth_lag(samples).map(|lag| lag * Tiled::STRIDE);
            self.next_forecast = age + if lag.is_some() { age / 2 } else { age / 16 };
            Forecast::renew(&mut self.forecast, lag, arena, cache);
            if let Some(proved) = self.forecast.take_if(|it| it.future.is_some()) {
                return Err(Cause::Grows(proved.sources));
            }
        }
        let replicates = before.is_some_and(|before| replicator::leads(arena, before, cache));
        if replicates { Err(Cause::Replicates) } else { Ok(()) }
    }
}
