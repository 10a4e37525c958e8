//! Collecting runs into a pattern.

use std::sync::Arc;

use torula_grid::{BitGrid, Size};

use super::runs::BitmapRuns;
use super::{Cells, Pattern, PatternError, Run};
use crate::geometry::{Bounds, Point};
use crate::pattern::bits;

/// Collects runs, in any order, into a [`Pattern`] whose frame starts at the origin.
///
/// It keeps a list of runs until a bitmap of the expected box would be smaller, so a box that is
/// vast, or overstated, costs nothing.
///
/// ```
/// use torula_life::{PatternBuilder, Run};
///
/// let mut builder = PatternBuilder::new(17_000_000, 19_000_000);
/// builder.push(Run { row: 16_999_999, col: 5, len: 3 })?;
/// assert_eq!(builder.finish().population(), 3);
/// # Ok::<(), torula_life::PatternError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct PatternBuilder {
    rows: u64,
    cols: u64,
    /// The words of the expected box, or none while the list is the smaller.
    bitmap: Vec<u64>,
    /// The runs that are not in the bitmap.
    list: Vec<Run>,
}

impl PatternBuilder {
    /// A builder that expects a box of this size. The frame grows if runs lie beyond it.
    pub fn new(rows: u64, cols: u64) -> Self {
        Self { rows, cols, ..Self::default() }
    }

    /// Brings a run of cells to life. Runs may touch and overlap.
    ///
    /// # Errors
    ///
    /// If the run reaches row or column 2^64 - 1, or memory runs out.
    #[inline]
    pub fn push(&mut self, run: Run) -> Result<(), PatternError> {
        if run.row == u64::MAX || run.col.checked_add(run.len).is_none() {
            return Err(PatternError::TooWide);
        }
        if run.len == 0 || self.paint(run) {
            return Ok(());
        }
        if self.list.len() == self.list.capacity() {
            self.make_room()?;
            // A single run left in the list would turn the whole bitmap back into runs.
            if self.paint(run) {
                return Ok(());
            }
        }
        self.list.push(run);
        Ok(())
    }

    /// The pattern.
    pub fn finish(self) -> Pattern {
        let Self { rows, cols, bitmap, mut list } = self;
        if !bitmap.is_empty() {
            let size = Size::new(rows as usize, cols as usize);
            let bitmap =
                BitGrid::from_words(size, bitmap).expect("the words were made for this size");
            if list.is_empty() {
                return bitmap.into();
            }
            list.extend(BitmapRuns::new(&bitmap));
        }
        list.sort_unstable();
        list.dedup_by(|next, run| {
            let touches = run.row == next.row && next.col <= run.end();
            if touches {
                run.len = run.len.max(next.end() - run.col);
            }
            touches
        });
        let rows = list.last().map_or(rows, |last| rows.max(last.row + 1));
        let cols = list.iter().map(Run::end).fold(cols, u64::max);
        let frame = Bounds { top_left: Point::ORIGIN, rows: rows.into(), cols: cols.into() };
        Pattern::framed(frame, Point::ORIGIN, Cells::Runs(Arc::new(list)))
    }

    /// Puts the run in the bitmap, if there is one and the run fits.
    #[inline]
    fn paint(&mut self, run: Run) -> bool {
        let fits = !self.bitmap.is_empty() && run.row < self.rows && run.end() <= self.cols;
        if fits {
            let row = &mut self.bitmap[(run.row * self.cols.div_ceil(64)) as usize..];
            bits::fill(row, run.col as usize..run.end() as usize);
        }
        fits
    }

    #[cold]
    fn make_room(&mut self) -> Result<(), PatternError> {
        let words = self.rows.saturating_mul(self.cols.div_ceil(64));
        if self.bitmap.is_empty() && words <= size_of_val(&self.list[..]) as u64 / 8 {
            self.bitmap = bytemuck::try_zeroed_vec(words as usize).unwrap_or_default();
            let mut list = std::mem::take(&mut self.list);
            list.retain(|&run| !self.paint(run));
            self.list = list;
        }
        self.list.try_reserve(1).map_err(PatternError::refused)
    }
}
