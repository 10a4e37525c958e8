//! Random boards. A seed gives the same one on every machine and in every release.

use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

#[cfg(feature = "rayon")]
use rayon::prelude::*;
use torula_grid::{BitGrid, Size, SizeError};

use super::WorldError;
use crate::splitmix::{GOLDEN_GAMMA, mix};

/// A random seed. It has 32 bits, so that it is short to type again.
pub fn fresh_seed() -> u64 {
    // The standard library keys its hashes at random.
    RandomState::new().hash_one(()) >> 32
}

/// An endless field of random cells, of which a board takes the top-left corner.
///
/// ```
/// use torula_grid::Size;
/// use torula_life::Soup;
///
/// let soup = Soup::new(7).with_density(0.5)?;
/// let alive = soup.to_bits(Size::new(100, 100))?.count_ones();
/// assert!((4800..5200).contains(&alive));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soup {
    seed: u64,
    density: f64,
}

impl Soup {
    /// The chance of a live cell, unless another is given.
    pub const DEFAULT_DENSITY: f64 = 0.2;

    /// The soup of this seed, at the default density.
    pub const fn new(seed: u64) -> Self {
        Self { seed, density: Self::DEFAULT_DENSITY }
    }

    /// Sets the chance that a cell is alive.
    ///
    /// # Errors
    ///
    /// If `density` is not between 0 and 1.
    pub fn with_density(self, density: f64) -> Result<Self, WorldError> {
        if !(0.0..=1.0).contains(&density) {
            return Err(WorldError::Density(density));
        }
        Ok(Self { density, ..self })
    }

    /// The seed.
    pub const fn seed(&self) -> u64 {
        self.seed
    }

    /// The top-left corner of the soup.
    ///
    /// # Errors
    ///
    /// If a grid of that size does not fit in memory.
    pub fn to_bits(&self, size: Size) -> Result<BitGrid, SizeError> {
        self.band(0..size.rows, size.cols)
    }

    /// Some rows of the soup, made without those above them.
    ///
    /// # Errors
    ///
    /// If a grid of that size does not fit in memory.
    pub fn band(&self, rows: Range<usize>, cols: usize) -> Result<BitGrid, SizeError> {
        let mut bits = BitGrid::try_new(Size::new(rows.len(), cols))?;
        let stride = bits.words_per_row().max(1);
        let fill =
            |(row, words): (usize, &mut [u64])| self.fill_row((rows.start + row) as u64, words);
        bits.edit_words(|words| {
            #[cfg(feature = "rayon")]
            if words.len() > 1 << 14 {
                return words.par_chunks_mut(stride).enumerate().for_each(fill);
            }
            words.chunks_mut(stride).enumerate().for_each(fill);
        });
        Ok(bits)
    }

    fn fill_row(&self, row: u64, words: &mut [u64]) {
        if self.density == 1.0 {
            return words.fill(!0);
        }
        let threshold = (self.density * 2f64.powi(64)) as u64;
        let mut state = mix(mix(self.seed.wrapping_add(GOLDEN_GAMMA)).wrapping_add(row));
        for word in words {
            // Each cell draws a binary fraction, and lives if that is below the density. The 64
            // cells of a word draw a digit at a time, until every comparison is decided.
            let (mut alive, mut undecided, mut digits) = (0, !0, threshold);
            while undecided != 0 && digits != 0 {
                state = state.wrapping_add(GOLDEN_GAMMA);
                let drawn = mix(state);
                let digit = (digits >> 63).wrapping_neg();
                alive |= undecided & digit & !drawn;
                undecided &= !(digit ^ drawn);
                digits <<= 1;
            }
            *word = alive;
        }
    }
}
