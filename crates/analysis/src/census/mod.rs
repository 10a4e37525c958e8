//! Counting the objects that random soups leave.

mod replicator;
mod runner;
pub(crate) mod tally;

use std::iter;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[cfg(feature = "rayon")]
use rayon::prelude::*;
use runner::PlaneRunner;
use tally::{Cause, Counts, Seen, Tally};
use torula_grid::Size;
use torula_life::internal::wide_part;
use torula_life::{Control, EngineError, Rule, Simd, Soup, SoupSymmetry, Topology, World};

use crate::apgcode::Apgcode;
use crate::error::{AnalysisError, Result};
use crate::identity::Kind;
use crate::search::Search;

/// How many soups a thread takes at a time.
const BATCH: u64 = 16;

/// 2^64 over the golden ratio (Fibonacci hashing), so that nearby census seeds share no soups.
const SEED_MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;

/// A series of random soups, each to be run until it settles.
///
/// The same choices give the same [`Tally`] on any machine, and with any number of threads.
///
/// ```
/// use torula_analysis::{Census, identify};
/// use torula_life::Control;
///
/// let census = Census::new(1);
/// let tally = census.run(200, &Control::new())?;
/// let (rarest, sightings) = tally.objects().last().unwrap();
///
/// // Any soup can be made again from its seed.
/// let soup = census.soup(sightings.first_seed)?;
/// assert!(identify(&soup)?.objects().unwrap().contains_key(rarest));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Census {
    seed: u64,
    size: Option<Size>,
    symmetry: SoupSymmetry,
    topology: Topology,
    density: f64,
    rule: Rule,
    search: Search,
}

impl Census {
    /// The size of a soup with no symmetry, unless another is given.
    pub const DEFAULT_SIZE: Size = Size::square(16);

    /// The chance of a live cell, unless another is given.
    pub const DEFAULT_DENSITY: f64 = 0.5;

    /// The series of this seed, on the plane and under Conway's rule.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            size: None,
            symmetry: SoupSymmetry::C1,
            topology: Topology::PLANE,
            density: Self::DEFAULT_DENSITY,
            rule: Rule::LIFE,
            search: Search::new(),
        }
    }

    /// Sets the size of a soup on the plane.
    pub fn size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Makes the soups symmetric. Their default size is then [Catagolue's](SoupSymmetry::soup_size).
    pub fn symmetry(self, symmetry: SoupSymmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Sets where the soups run. On a board, a soup is the size of the board.
    pub fn topology(self, topology: Topology) -> Self {
        Self { topology, ..self }
    }

    /// Sets the chance that a cell of a soup is alive.
    pub fn density(self, density: f64) -> Self {
        Self { density, ..self }
    }

    /// Sets the rule.
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Sets how long a soup may run before it counts as [unsettled](Tally::unsettled).
    pub fn generations(self, generations: u64) -> Self {
        Self { search: self.search.generations(generations), ..self }
    }

    /// Chooses the SIMD level, which changes the speed and never the tally.
    pub fn simd(self, simd: Simd) -> Self {
        Self { search: self.search.simd(simd), ..self }
    }

    /// The soup with this soup seed, such as a [`first_seed`](tally::Sightings::first_seed).
    ///
    /// # Errors
    ///
    /// If the density is not between 0 and 1, or the size is empty or too large for memory.
    pub fn soup(&self, seed: u64) -> Result<World> {
        let soup = World::random(Soup::new(seed).with_density(self.density)?);
        let soup = soup.rule(self.rule.clone()).topology(self.topology).symmetry(self.symmetry);
        let size = self.topology.size().or(self.size).unwrap_or(self.symmetry.soup_size());
        Ok(soup.height(size.rows).width(size.cols).build()?)
    }

    /// Runs the first `soups` of the series, on the threads of the current rayon pool. If `control`
    /// says to stop, the tally covers the soups that were finished.
    ///
    /// # Errors
    ///
    /// As for [`soup`](Self::soup), or as for [`Search::identify`].
    pub fn run(&self, soups: u64, control: &Control<'_>) -> Result<Tally> {
        if let Some(what) = wide_part(&self.soup(0)?) {
            let is_b0 = self.rule.family_name().is_none() && self.topology == Topology::PLANE;
            return Err(if is_b0 {
                EngineError::B0OnPlane.into()
            } else {
                AnalysisError::NoCensus(what)
            });
        }
        let taken = AtomicU64::new(0);
        let work = |_thread| self.take_batches(&taken, soups, control);
        #[cfg(feature = "rayon")]
        let threads = (0..rayon::current_num_threads()).into_par_iter();
        #[cfg(not(feature = "rayon"))]
        let threads = 0..1;
        let counts = threads.map(work).collect::<Result<_>>()?;
        Ok(Tally::new(counts, |index| self.seed_of(index)))
    }

    /// One thread's work: it takes the next soups of the series until there are none.
    fn take_batches(&self, taken: &AtomicU64, soups: u64, control: &Control<'_>) -> Result<Counts> {
        let new_runner = || PlaneRunner::new(&self.soup(0)?, &self.search, control);
        let mut runner = (self.topology == Topology::PLANE).then(new_runner).transpose()?;
        let mut counts = Counts::default();
        let batches = iter::repeat_with(|| taken.fetch_add(BATCH, Relaxed))
            .take_while(|&first| first < soups)
            .inspect(|&first| control.report(first as f64 / soups as f64));
        for index in batches.flat_map(|first| first..soups.min(first + BATCH)) {
            let (soup, seen) = (self.soup(self.seed_of(index))?, Seen::once_in(index));
            let found = |apgcode: &Apgcode| counts.objects.add(apgcode, seen);
            let unsettled = match &mut runner {
                Some(runner) => runner.run(soup.pattern(), found)?,
                None => self.run_on_board(&soup, control, found)?,
            };
            let should_stop = control.should_stop();
            counts.soups += u64::from(unsettled.is_none() || !should_stop);
            if should_stop {
                break;
            } else if let Some(cause) = unsettled {
                counts.causes.add(&cause.to_string(), seen);
            }
        }
        Ok(counts)
    }

    /// As [`PlaneRunner::run`], for a soup on a board.
    fn run_on_board(
        &self,
        soup: &World,
        control: &Control<'_>,
        mut found: impl FnMut(&Apgcode),
    ) -> Result<Option<Cause>> {
        // Discard the search's progress reports, since the census makes its own.
        let identity = self.search.identify(soup, &control.on_progress(&drop))?;
        for (apgcode, &count) in identity.objects().into_iter().flatten() {
            (0..count).for_each(|_| found(apgcode));
        }
        Ok(match identity.kind() {
            Kind::Unknown => Some(Cause::OutlastsSearch),
            Kind::Dies => None,
            _ => identity.objects().is_none().then_some(Cause::NeedsEdges),
        })
    }

    fn seed_of(&self, index: u64) -> u64 {
        self.seed.wrapping_mul(SEED_MULTIPLIER).wrapping_add(index)
    }
}
