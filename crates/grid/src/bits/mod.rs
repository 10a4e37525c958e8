use alloc::vec::Vec;
use core::ops::Index;

use crate::{Grid, Pos, ShapeError, Size, SizeError};

/// A rectangle of booleans at one bit a cell.
///
/// Each row takes a whole number of words. Column `c` is bit `c % 64` of word `c / 64`, and the
/// padding bits after the last column are always zero.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BitGrid {
    size: Size,
    words: Vec<u64>,
}

impl BitGrid {
    /// A grid with every cell clear. Panics if it does not fit in memory.
    pub fn new(size: Size) -> Self {
        Self::try_new(size).unwrap_or_else(|error| panic!("{error}"))
    }

    /// A grid with every cell clear, whose memory is not touched until it is written.
    ///
    /// # Errors
    ///
    /// If the grid does not fit in memory.
    pub fn try_new(size: Size) -> Result<Self, SizeError> {
        let words = bytemuck::allocation::try_zeroed_vec(word_count(size)?);
        Ok(Self { size, words: words.map_err(|()| SizeError { size })? })
    }

    /// A grid whose cells are made by `cell`, in row-major order.
    pub fn from_fn(size: Size, mut cell: impl FnMut(Pos) -> bool) -> Self {
        let mut grid = Self::new(size);
        for row in 0..size.rows {
            for pos in (0..size.cols).map(|col| Pos::new(row, col)) {
                grid.set(pos, cell(pos));
            }
        }
        grid
    }

    /// Adopts `words` without copying them, and clears their padding.
    ///
    /// # Errors
    ///
    /// If there are too many words or too few.
    pub fn from_words(size: Size, words: Vec<u64>) -> Result<Self, ShapeError> {
        let expected = word_count(size)?;
        if words.len() != expected {
            return Err(ShapeError::Length { size, expected, found: words.len() });
        }
        let mut grid = Self { size, words };
        grid.clear_padding();
        Ok(grid)
    }

    /// The number of rows and columns.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// How many words hold one row.
    #[inline]
    pub fn words_per_row(&self) -> usize {
        self.size.cols.div_ceil(64)
    }

    /// All the words, row after row.
    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// The words of one row. Panics if there is no such row.
    #[inline]
    pub fn row_words(&self, row: usize) -> &[u64] {
        &self.words[row * self.words_per_row()..][..self.words_per_row()]
    }

    /// Lends all the words to `edit`, then clears any padding bits that it set.
    pub fn edit_words<R>(&mut self, edit: impl FnOnce(&mut [u64]) -> R) -> R {
        let result = edit(&mut self.words);
        self.clear_padding();
        result
    }

    /// The cell at `pos`, or `None` outside the grid.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<bool> {
        self.size.contains(pos).then(|| self[pos])
    }

    /// Writes the cell at `pos`. Panics outside the grid.
    #[inline]
    pub fn set(&mut self, pos: Pos, value: bool) {
        self.size.assert_contains(pos);
        let index = pos.row * self.words_per_row() + pos.col / 64;
        let bit = pos.col % 64;
        self.words[index] = self.words[index] & !(1 << bit) | u64::from(value) << bit;
    }

    /// How many cells are set.
    pub fn count_ones(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The positions of the set cells, in row-major order.
    pub fn ones(&self) -> impl Iterator<Item = Pos> + Clone + '_ {
        let width = self.words_per_row();
        self.words.iter().enumerate().flat_map(move |(index, &word)| {
            let mut rest = word;
            core::iter::from_fn(move || {
                let bit = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
                rest &= rest - 1;
                Some(Pos::new(index / width, index % width * 64 + bit))
            })
        })
    }

    fn clear_padding(&mut self) {
        if self.size.cols.is_multiple_of(64) {
            return;
        }
        let padding = u64::MAX << (self.size.cols % 64);
        let width = self.words_per_row();
        for last in self.words.iter_mut().skip(width - 1).step_by(width) {
            // A needless write would make the system commit a page that is still untouched.
            if *last & padding != 0 {
                *last &= !padding;
            }
        }
    }
}

fn word_count(size: Size) -> Result<usize, SizeError> {
    size.rows.checked_mul(size.cols.div_ceil(64)).ok_or(SizeError { size })
}

impl Index<Pos> for BitGrid {
    type Output = bool;

    #[inline]
    fn index(&self, pos: Pos) -> &bool {
        self.size.assert_contains(pos);
        if self.row_words(pos.row)[pos.col / 64] >> (pos.col % 64) & 1 == 1 {
            &true
        } else {
            &false
        }
    }
}

impl From<&Grid<bool>> for BitGrid {
    fn from(grid: &Grid<bool>) -> Self {
        Self::from_fn(grid.size(), |pos| grid[pos])
    }
}

impl From<&BitGrid> for Grid<bool> {
    fn from(bits: &BitGrid) -> Self {
        Self::from_fn(bits.size(), |pos| bits[pos])
    }
}
