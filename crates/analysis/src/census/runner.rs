//! Running a soup on the plane to its objects, without finding its settling generation.
//!
//! The population is sampled every [`Tiled::STRIDE`] generations. A sample is *quiet* if it equals
//! the one [`LAG`] samples earlier, and several in a row trigger a test for [`Ash`].

use torula_grid::{BitGrid, Offset, Size};
use torula_life::{Control, Tiled, World};

use crate::apgcode::Apgcode;
use crate::ash::Ash;
use crate::ash::cache::OrbitCache;
use crate::error::Result;
use crate::search::Search;

/// Three samples span 24 generations, a multiple of nearly every period that occurs.
const LAG: usize = 3;

/// How many consecutive quiet samples trigger the first try. The count doubles after a failure.
const QUIET_SAMPLES: u64 = 3;

/// To catch other periods, a soup is also tried at each power of two from this generation on.
const FIRST_FORCED_TRY: u64 = 8192;

/// A soup is abandoned once its population exceeds its initial area by more than this.
const MAX_GROWTH: u64 = 50_000;

/// One thread's engine and orbit cache, reused from soup to soup.
#[derive(Debug)]
pub(super) struct PlaneRunner<'a> {
    generations: u64,
    plane: Tiled,
    cache: OrbitCache<'a>,
}

impl<'a> PlaneRunner<'a> {
    /// `sample` is any soup of the census.
    pub(super) fn new(sample: &World, search: &Search, control: &Control<'a>) -> Result<Self> {
        let plane = Tiled::with_simd(sample.clone(), search.simd)?;
        let cache = OrbitCache::new(sample.rule(), search.simd, control)?;
        Ok(Self { generations: search.generations, plane, cache })
    }

    /// Calls `found` with each object of a soup, and tells whether the soup settled.
    pub(super) fn run(&mut self, soup: &BitGrid, found: impl FnMut(&Apgcode)) -> Result<bool> {
        self.plane.load(soup.ones().map(Offset::from))?;
        let ash = self.settle(soup.size());
        let objects = ash.as_ref().and_then(|ash| ash.list(&mut self.cache));
        Ok(objects.map(|objects| objects.into_iter().for_each(found)).is_some())
    }

    fn settle(&mut self, size: Size) -> Option<Ash> {
        let max_population = (size.rows * size.cols) as u64 + MAX_GROWTH;
        let mut populations = [u64::MAX; LAG];
        let (mut quiet, mut next_try) = (0, QUIET_SAMPLES);
        let mut age = 0;
        while age < self.generations {
            let interval = Tiled::STRIDE.min(self.generations - age);
            self.plane.run(interval);
            age += interval;
            let population = self.plane.count_alive();
            if population > max_population || self.cache.control.should_stop() {
                return None;
            }
            (quiet, next_try) = match populations[0] == population {
                true => (quiet + 1, next_try),
                false => (0, QUIET_SAMPLES),
            };
            populations = [populations[1], populations[2], population];

            // The period limit grows with the wait, which amortizes the cost of a try.
            let max_period = if age >= FIRST_FORCED_TRY && age.is_power_of_two() {
                age / 64
            } else if quiet == next_try {
                next_try *= 2;
                2 * quiet
            } else {
                continue;
            };
            if let Some(ash) = Ash::of(self.plane.cells(), max_period, &mut self.cache) {
                return Some(ash);
            }
        }
        Ash::of(self.plane.cells(), FIRST_FORCED_TRY / 64, &mut self.cache)
    }
}
