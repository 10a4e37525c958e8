//! Runs of live cells, collected within the limit on memory.

use torula_grid::Size;
use torula_life::{Pattern, PatternBuilder, Run};

use crate::tools::{ReadErrorKind, ReadOptions};

/// A [`PatternBuilder`] that refuses to outgrow [`Limit::BoardBytes`](crate::Limit::BoardBytes).
///
/// Two bytes of a file can be a run, so a small gzip file can hold a billion of them.
pub(crate) struct RunList<'a> {
    cells: PatternBuilder,
    options: &'a ReadOptions,
    rows: u64,
    cols: u64,
    runs: u64,
    /// Whether the runs so far can be kept as a bitmap of the box, which is within the limit.
    fits_bitmap: bool,
}

impl<'a> RunList<'a> {
    /// A list that expects a box of this size, which may be 0 by 0.
    pub(crate) fn new(rows: u64, cols: u64, options: &'a ReadOptions) -> Self {
        let size = usize::try_from(rows).ok().zip(cols.try_into().ok());
        let fits_bitmap =
            size.is_some_and(|(rows, cols)| options.check_board(Size::new(rows, cols)).is_ok());
        Self { cells: PatternBuilder::new(rows, cols), options, rows, cols, runs: 0, fits_bitmap }
    }

    /// An empty list for the same box.
    pub(crate) fn sibling(&self) -> Self {
        Self::new(self.rows, self.cols, self.options)
    }

    #[inline]
    pub(crate) fn push(&mut self, run: Run) -> Result<(), ReadErrorKind> {
        self.cells.push(run)?;
        self.runs += 1;
        self.fits_bitmap &= run.row < self.rows && run.col + run.len <= self.cols;
        if !self.fits_bitmap {
            self.options.check_list::<Run>(self.runs)?;
        }
        Ok(())
    }

    pub(crate) fn finish(self) -> Pattern {
        self.cells.finish()
    }
}
