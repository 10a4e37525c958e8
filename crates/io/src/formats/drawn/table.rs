//! The rows that have been read, at a bit a cell. Memory follows the rows that come, and never the
//! size that is promised.

use std::mem;

use torula_grid::{BitGrid, Size};
use torula_life::internal::counted;

use super::alphabet::Alphabet;
use super::symbols::Cell;
use crate::tools::{ReadError, ReadOptions, Result};

/// Rows of one length.
#[derive(Default)]
pub(super) struct Table {
    pub size: Size,
    /// The rows before which there is a gap, such as an empty line.
    pub gaps: Vec<usize>,
    /// Into how many equal parts wide gaps divide the first row.
    pub abreast: usize,
    first_line: usize,
    words: Vec<u64>,
}

/// One row, in memory that serves for the next too.
#[derive(Default)]
pub(super) struct Row {
    pub cols: usize,
    words: Vec<u64>,
}

impl Row {
    /// Becomes these cells, or gives the first that is not in the alphabet.
    pub(super) fn pack<'a>(
        &mut self,
        mut cells: impl Iterator<Item = Cell<'a>>,
        alphabet: &Alphabet,
    ) -> Result<(), Cell<'a>> {
        self.words.clear();
        let (mut word, mut cols) = (0, 0);
        cells.try_for_each(|cell| {
            word |= u64::from(alphabet.state(cell.0).ok_or(cell)?) << (cols % 64);
            cols += 1;
            if cols % 64 == 0 {
                self.words.push(mem::take(&mut word));
            }
            Ok(())
        })?;
        self.words.extend((cols % 64 != 0).then_some(word));
        self.cols = cols;
        Ok(())
    }
}

impl Table {
    /// A table for rows like the one on this line.
    pub(super) fn new(first_line: usize, cols: usize, abreast: usize) -> Self {
        Self { size: Size::new(0, cols), abreast, first_line, ..Self::default() }
    }

    /// What to say of a row, if it has the wrong length.
    pub(super) fn complaint(&self, row: &Row) -> Option<String> {
        let (line, cols) = (self.first_line, self.size.cols);
        let found = || counted(row.cols, "cell");
        (row.cols != cols).then(|| format!("this row has {}, but line {line} has {cols}", found()))
    }

    pub(super) fn push(&mut self, row: &Row, after_gap: bool, options: &ReadOptions) -> Result<()> {
        if after_gap && self.size.rows > 0 {
            options.check_list::<usize>(self.gaps.len() as u64).map_err(ReadError::new)?;
            self.gaps.push(self.size.rows);
        }
        self.size.rows += 1;
        options.check_board(self.size).map_err(ReadError::new)?;
        self.words.try_reserve(row.words.len()).map_err(ReadError::out_of_memory)?;
        self.words.extend_from_slice(&row.words);
        Ok(())
    }

    /// Whether gaps divide the rows. A gap after every row is only double spacing.
    pub(super) fn is_stacked(&self) -> bool {
        !self.gaps.is_empty() && self.gaps.len() < self.size.rows - 1
    }

    pub(super) fn into_bits(mut self) -> BitGrid {
        self.words.shrink_to_fit();
        BitGrid::from_words(self.size, self.words).expect("every row has the same length")
    }
}
