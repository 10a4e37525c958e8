//! The bit-packed grid: its layout, and access to cells and words.

mod count;
mod pixels;
mod sets;
mod shift;
mod transform;
mod words;

use alloc::vec::Vec;
use core::ops::Index;
use core::slice::{ChunksExact, ChunksExactMut};

use crate::{Grid, GridLike, Pos, Rect, ShapeError, Size, SizeError};

/// A rectangle of booleans at one bit a cell, which is also a set of positions.
///
/// It is a [`GridLike`] with `bool` cells. Its bulk operations work on 64 cells at a time.
///
/// ```
/// # use torula_grid::*;
/// let floor: BitGrid = "###.#".parse()?;
/// let mice: BitGrid = "#.#.#".parse()?;
///
/// // Every mouse steps east at once, and those that find no floor fall.
/// let mice = mice.shifted(Direction::East, Edges::WRAPPED) & &floor;
/// assert_eq!(mice.to_string(), "##...");
/// assert_eq!(mice.count_ones(), 2);
/// # Ok::<(), ParseError>(())
/// ```
///
/// # Set operations
///
/// `&`, `|`, `^` and `-` give the intersection, union, symmetric difference and difference, and
/// `!` the complement. The result has the size of the left side. If the right side has another
/// size, it counts as [resized](Self::resized) to match.
///
/// # Layout
///
/// Each row takes a whole number of words. Column `c` is bit `c % 64` of word `c / 64`, and the
/// padding bits after the last column are always zero.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct BitGrid {
    size: Size,
    words: Vec<u64>,
}

impl BitGrid {
    /// A grid with every cell clear.
    ///
    /// # Panics
    ///
    /// If it does not fit in memory. For a size that comes from outside, use
    /// [`try_new`](Self::try_new).
    #[track_caller]
    pub fn new(size: Size) -> Self {
        SizeError::or_panic(Self::try_new(size))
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

    /// A grid with `value` in every cell.
    ///
    /// # Panics
    ///
    /// If it does not fit in memory.
    #[track_caller]
    pub fn filled(size: Size, value: bool) -> Self {
        if value { !Self::new(size) } else { Self::new(size) }
    }

    /// A grid whose cells are made by `cell`, in row-major order.
    ///
    /// # Panics
    ///
    /// If it does not fit in memory.
    #[track_caller]
    pub fn from_fn(size: Size, mut cell: impl FnMut(Pos) -> bool) -> Self {
        let mut grid = Self::new(size);
        for (row, words) in grid.word_rows_mut().enumerate() {
            for (word, first) in words.iter_mut().zip((0..).step_by(64)) {
                *word = (0..64.min(size.cols - first))
                    .fold(0, |word, bit| word | u64::from(cell(Pos::new(row, first + bit))) << bit);
            }
        }
        grid
    }

    /// Takes `words` without copying them, and clears their padding.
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

    /// The words of one row.
    ///
    /// # Panics
    ///
    /// If there is no such row.
    #[inline]
    #[track_caller]
    pub fn row_words(&self, row: usize) -> &[u64] {
        assert!(row < self.size.rows, "row {row} is outside a {} grid", self.size);
        &self.words[row * self.words_per_row()..][..self.words_per_row()]
    }

    /// Consumes the grid and returns its words, row after row.
    pub fn into_words(self) -> Vec<u64> {
        self.words
    }

    /// Passes all the words to `edit`, then clears any padding bits that it set.
    ///
    /// ```
    /// # use torula_grid::*;
    /// let mut stripes = BitGrid::new(Size::new(2, 5));
    /// stripes.edit_words(|words| words.fill(0x5555_5555_5555_5555));
    /// assert_eq!(stripes.words(), [0b10101, 0b10101]);
    /// ```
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

    /// Writes the cell at `pos`.
    ///
    /// # Panics
    ///
    /// If `pos` is outside the grid.
    #[inline]
    #[track_caller]
    pub fn set(&mut self, pos: Pos, value: bool) {
        self.replace(pos, value);
    }

    /// Writes the cell at `pos`, and returns its old value.
    ///
    /// # Panics
    ///
    /// If `pos` is outside the grid.
    #[inline]
    #[track_caller]
    pub fn replace(&mut self, pos: Pos, value: bool) -> bool {
        let (index, bit) = self.locate(pos);
        let old = self.words[index];
        self.words[index] = if value { old | bit } else { old & !bit };
        old & bit != 0
    }

    /// Flips the cell at `pos`.
    ///
    /// # Panics
    ///
    /// If `pos` is outside the grid.
    #[inline]
    #[track_caller]
    pub fn toggle(&mut self, pos: Pos) {
        let (index, bit) = self.locate(pos);
        self.words[index] ^= bit;
    }

    /// Exchanges two cells.
    ///
    /// # Panics
    ///
    /// If either position is outside the grid.
    #[track_caller]
    pub fn swap(&mut self, a: Pos, b: Pos) {
        let from_b = self.replace(b, self[a]);
        self.set(a, from_b);
    }

    /// Writes `value` to every cell.
    pub fn fill(&mut self, value: bool) {
        self.edit_words(|words| words.fill(if value { u64::MAX } else { 0 }));
    }

    /// Writes `value` to every cell under `rect`. What lies outside the grid is ignored.
    pub fn fill_rect(&mut self, rect: Rect, value: bool) {
        let Some(rect) = rect.intersection(self.size.into()) else { return };
        for row in rect.rows() {
            let row = self.row_words_mut(row);
            for (index, bits) in words::covering(rect.cols()) {
                row[index] = if value { row[index] | bits } else { row[index] & !bits };
            }
        }
    }

    /// The index of the word that holds `pos`, and its bit in that word.
    #[inline]
    #[track_caller]
    fn locate(&self, pos: Pos) -> (usize, u64) {
        self.size.assert_contains(pos);
        (pos.row * self.words_per_row() + pos.col / 64, 1 << (pos.col % 64))
    }

    fn row_words_mut(&mut self, row: usize) -> &mut [u64] {
        let stride = self.words_per_row();
        &mut self.words[row * stride..][..stride]
    }

    /// The words of each row, if the rows have any.
    fn word_rows(&self) -> ChunksExact<'_, u64> {
        self.words.chunks_exact(self.words_per_row().max(1))
    }

    fn word_rows_mut(&mut self) -> ChunksExactMut<'_, u64> {
        let stride = self.words_per_row();
        self.words.chunks_exact_mut(stride.max(1))
    }

    fn clear_padding(&mut self) {
        let cols = self.size.cols;
        if !cols.is_multiple_of(64) {
            self.word_rows_mut().for_each(|row| words::clear_padding(row, cols));
        }
    }
}

fn word_count(size: Size) -> Result<usize, SizeError> {
    size.rows.checked_mul(size.cols.div_ceil(64)).ok_or(SizeError { size })
}

impl GridLike for BitGrid {
    type Cell = bool;

    #[inline]
    fn size(&self) -> Size {
        self.size
    }
}

impl Index<Pos> for BitGrid {
    type Output = bool;

    #[inline]
    #[track_caller]
    fn index(&self, pos: Pos) -> &bool {
        let (index, bit) = self.locate(pos);
        if self.words[index] & bit != 0 { &true } else { &false }
    }
}

/// Sets the cell at each position. One outside the grid panics, as indexing does.
///
/// ```
/// # use torula_grid::*;
/// let mut mines = BitGrid::new(Size::new(2, 3));
/// mines.extend([Pos::new(0, 2), Pos::new(1, 0)]);
/// assert_eq!(mines.to_string(), "..#\n#..");
/// ```
impl Extend<Pos> for BitGrid {
    fn extend<I: IntoIterator<Item = Pos>>(&mut self, positions: I) {
        positions.into_iter().for_each(|pos| self.set(pos, true));
    }
}

impl From<Grid<bool>> for BitGrid {
    fn from(grid: Grid<bool>) -> Self {
        Self::from(&grid)
    }
}

impl From<&Grid<bool>> for BitGrid {
    fn from(grid: &Grid<bool>) -> Self {
        grid.mask(|&cell| cell)
    }
}

impl From<BitGrid> for Grid<bool> {
    fn from(bits: BitGrid) -> Self {
        bits.to_grid()
    }
}

impl From<&BitGrid> for Grid<bool> {
    fn from(bits: &BitGrid) -> Self {
        bits.to_grid()
    }
}
