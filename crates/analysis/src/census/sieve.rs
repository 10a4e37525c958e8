//! The quick way from a soup on the plane to its objects.
//!
//! No lifespan is wanted here, so a soup runs in whole strides, and is not tried as ash until its
//! population has been quiet for a while.

use torula_grid::{BitGrid, Offset, Size};
use torula_life::{Control, Simd, Tiled, World};

use crate::apgcode::Apgcode;
use crate::ash::Ash;
use crate::ash::catalog::Catalog;
use crate::error::AnalysisError;

/// A stride is quiet if it ends with the population of this many strides before. That suits the
/// periods that divide 24, which are nearly all.
const LAG: usize = 3;

/// The first try comes after this many quiet strides in a row.
const QUIET_STRIDES: u64 = 3;

/// For the sake of other periods, a soup is also tried at this age, and each time that doubles.
const OLD_AGE: u64 = 8192;

/// A soup is given up once it has this many live cells more than it had room for at the start.
const MAX_GROWTH: u64 = 50_000;

/// What one thread keeps from soup to soup.
#[derive(Debug)]
pub(super) struct Sieve<'a> {
    generations: u64,
    control: &'a Control<'a>,
    plane: Tiled,
    catalog: Catalog<'a>,
}

impl<'a> Sieve<'a> {
    /// `sample` is any soup of the census.
    pub(super) fn new(
        sample: &World,
        generations: u64,
        simd: Simd,
        control: &'a Control<'a>,
    ) -> Result<Self, AnalysisError> {
        let plane = Tiled::with_simd(sample.clone(), simd)?;
        Ok(Self {
            generations,
            control,
            plane,
            catalog: Catalog::new(sample.rule(), simd, control)?,
        })
    }

    /// Calls `found` with each object of a soup, and tells whether the soup settled.
    pub(super) fn sift(
        &mut self,
        soup: &BitGrid,
        found: impl FnMut(&Apgcode),
    ) -> Result<bool, AnalysisError> {
        self.plane.load(soup.ones().map(Offset::from))?;
        let ash = self.settle(soup.size());
        let objects = ash.as_ref().and_then(|ash| ash.list(&mut self.catalog));
        Ok(objects.map(|objects| objects.into_iter().for_each(found)).is_some())
    }

    fn settle(&mut self, size: Size) -> Option<Ash> {
        let max_population = (size.rows * size.cols) as u64 + MAX_GROWTH;
        let mut populations = [u64::MAX; LAG];
        let (mut quiet, mut next_try) = (0, QUIET_STRIDES);
        let mut age = 0;
        while age < self.generations {
            let stride = Tiled::STRIDE.min(self.generations - age);
            self.plane.run(stride);
            age += stride;
            let population = self.plane.count_alive();
            if population > max_population || self.control.should_stop() {
                return None;
            }
            (quiet, next_try) = match populations[0] == population {
                true => (quiet + 1, next_try),
                false => (0, QUIET_STRIDES),
            };
            populations = [populations[1], populations[2], population];

            // The longer the wait has been, the longer the periods that are worth looking for.
            let max_period = if age >= OLD_AGE && age.is_power_of_two() {
                age / 64
            } else if quiet == next_try {
                next_try *= 2;
                2 * quiet
            } else {
                continue;
            };
            if let Some(ash) = Ash::of(self.plane.cells(), max_period, &mut self.catalog) {
                return Some(ash);
            }
        }
        Ash::of(self.plane.cells(), OLD_AGE / 64, &mut self.catalog)
    }
}
