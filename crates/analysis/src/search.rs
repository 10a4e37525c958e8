//! The limits of a search.

use torula_life::Simd;

/// Generations that a search may run past its limit, to confirm a cycle that began within it.
pub(crate) const LOOKAHEAD: u64 = 128;

/// How long to follow a pattern before calling it [unknown](crate::Kind::Unknown).
///
/// ```
/// use torula_analysis::Search;
/// use torula_life::Control;
///
/// let acorn = torula_io::read("bo$3bo$2o2b3o!".as_bytes())?.world;
/// let verdict = Search::new().generations(1000).identify(&acorn, &Control::new())?;
/// assert_eq!(verdict.to_string(), "unknown after 1000 generations");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Search {
    pub(crate) generations: u64,
    pub(crate) max_population: u64,
    pub(crate) simd: Simd,
}

impl Default for Search {
    fn default() -> Self {
        Self::new()
    }
}

impl Search {
    /// How many generations are searched, unless another number is given.
    pub const DEFAULT_GENERATIONS: u64 = 100_000;

    /// The population that ends a search on the plane, unless another is given.
    pub const DEFAULT_MAX_POPULATION: u64 = 1_000_000;

    /// A search within the default limits.
    pub fn new() -> Self {
        Self {
            generations: Self::DEFAULT_GENERATIONS,
            max_population: Self::DEFAULT_MAX_POPULATION,
            simd: Simd::best(),
        }
    }

    /// Sets the latest generation at which the pattern's final behavior may begin.
    pub fn generations(self, generations: u64) -> Self {
        Self { generations, ..self }
    }

    /// Ends a search on the plane once the population exceeds both this and twice its initial
    /// value, which bounds memory. A board with more live cells than this gets no code or objects.
    pub fn max_population(self, max_population: u64) -> Self {
        Self { max_population, ..self }
    }

    /// Chooses the SIMD level, which changes the speed and never the answer.
    pub fn simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }
}
