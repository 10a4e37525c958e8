//! Bit-parallel translation: shifting, pasting and cropping, by copying rows at a bit offset.

use alloc::vec;

use super::words;
use crate::geometry::Axis;
use crate::{BitGrid, BoundsError, Edges, Offset, Pos, Rect, Size, SizeError};

impl BitGrid {
    /// A copy with every cell moved by `offset`. Clear cells enter over a clipped edge.
    ///
    /// ```
    /// # use torula_grid::*;
    /// let row: BitGrid = "##..".parse()?;
    /// assert_eq!(row.shifted(Direction::West, Edges::CLIPPED).to_string(), "#...");
    /// assert_eq!(row.shifted(Direction::West, Edges::WRAPPED).to_string(), "#..#");
    /// # Ok::<(), ParseError>(())
    /// ```
    #[must_use]
    pub fn shifted(&self, offset: impl Into<Offset>, edges: Edges) -> Self {
        let mut shifted = Self::new(self.size);
        shifted.paste(offset, self, edges);
        shifted
    }

    /// Moves every cell by `offset`. What leaves by one side enters by the other.
    pub fn roll(&mut self, offset: impl Into<Offset>) {
        *self = self.shifted(offset, Edges::WRAPPED);
    }

    /// Copies `source` in, clear cells too, as [`Grid::paste`](crate::Grid::paste) does.
    pub fn paste(&mut self, at: impl Into<Offset>, source: &Self, edges: Edges) {
        let size = self.size.limit_to_wrapped(source.size, edges);
        if size.is_empty() || self.size.is_empty() {
            return;
        }
        if size != source.size {
            return self.paste(at, &source.part(size.into()), edges);
        }
        let (at, (rows, cols)) = (at.into(), self.size.axes(edges));
        let shift = if cols.wraps { at.cols % cols.len.cast_signed() } else { at.cols };

        let solid_row = !Self::new(Size::new(1, size.cols));
        let mut covered = vec![0; self.words_per_row()];
        or_row(&mut covered, solid_row.words(), shift, cols);

        // A small grid costs no more than its own rows, however tall the source is.
        let above = if rows.wraps { 0 } else { at.rows.min(0).unsigned_abs() };
        for (row, source_row) in source.word_rows().enumerate().skip(above).take(rows.len) {
            if let Some(row) = rows.advance(row, at.rows, 1) {
                let target = self.row_words_mut(row);
                target.iter_mut().zip(&covered).for_each(|(word, covered)| *word &= !covered);
                or_row(target, source_row, shift, cols);
            }
        }
    }

    /// A copy of the cells under `rect`.
    ///
    /// # Errors
    ///
    /// If `rect` reaches outside the grid.
    pub fn cropped(&self, rect: Rect) -> Result<Self, BoundsError> {
        self.size.check_encloses(rect)?;
        Ok(self.part(rect))
    }

    /// A copy of another size. Cells keep their positions, and new ones are clear.
    ///
    /// # Errors
    ///
    /// If it does not fit in memory.
    pub fn resized(&self, size: Size) -> Result<Self, SizeError> {
        Ok(Self::try_new(size)? | self)
    }

    /// A copy inside a border of `value`, which is `margin` cells wide.
    ///
    /// # Errors
    ///
    /// If it does not fit in memory.
    #[doc(alias = "border")]
    pub fn padded(&self, margin: usize, value: bool) -> Result<Self, SizeError> {
        let mut padded = Self::try_new(self.size.padded(margin))?;
        padded.fill(value);
        padded.paste(Pos::new(margin, margin), self, Edges::CLIPPED);
        Ok(padded)
    }

    fn part(&self, rect: Rect) -> Self {
        let mut part = Self::new(rect.size);
        for (target, row) in part.word_rows_mut().zip(rect.rows()) {
            words::or_shifted(target, self.row_words(row), -rect.origin.col.cast_signed());
            words::clear_padding(target, rect.size.cols);
        }
        part
    }
}

/// Sets in `target`, a row along `cols`, the bits of `source` moved `shift` columns right.
/// If the row wraps, neither the shift nor the source may exceed the row's length.
#[inline]
fn or_row(target: &mut [u64], source: &[u64], shift: isize, cols: Axis) {
    words::or_shifted(target, source, shift);
    if cols.wraps && shift != 0 {
        words::or_shifted(target, source, shift - shift.signum() * cols.len.cast_signed());
    }
    words::clear_padding(target, cols.len);
}
