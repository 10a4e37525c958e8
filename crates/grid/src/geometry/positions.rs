//! The row-major walk over a rectangle.

use core::iter::FusedIterator;
use core::ops::Range;

use crate::Pos;

#[derive(Clone)]
pub(super) struct Positions {
    cols: Range<usize>,
    front: Pos,
    /// Just past the last position, in the same row as it or at the start of the next.
    back: Pos,
    len: usize,
}

impl Positions {
    #[inline]
    pub(super) fn new(rows: Range<usize>, cols: Range<usize>) -> Self {
        Self {
            front: Pos::new(rows.start, cols.start),
            back: Pos::new(rows.end, cols.start),
            len: rows.len().saturating_mul(cols.len()),
            cols,
        }
    }
}

impl Iterator for Positions {
    type Item = Pos;

    #[inline]
    fn next(&mut self) -> Option<Pos> {
        self.len = self.len.checked_sub(1)?;
        let pos = self.front;
        self.front.col += 1;
        if self.front.col == self.cols.end {
            self.front = Pos::new(pos.row + 1, self.cols.start);
        }
        Some(pos)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len, Some(self.len))
    }

    /// The two nested loops that one would write by hand, which the compiler can vectorize.
    #[inline]
    fn fold<B, F: FnMut(B, Pos) -> B>(mut self, mut folded: B, mut f: F) -> B {
        while self.len > 0 {
            let Pos { row, col: first } = self.front;
            let in_row = self.len.min(self.cols.end - first);
            for col in first..first + in_row {
                folded = f(folded, Pos::new(row, col));
            }
            self.len -= in_row;
            self.front = Pos::new(row + 1, self.cols.start);
        }
        folded
    }
}

impl DoubleEndedIterator for Positions {
    #[inline]
    fn next_back(&mut self) -> Option<Pos> {
        self.len = self.len.checked_sub(1)?;
        if self.back.col == self.cols.start {
            self.back = Pos::new(self.back.row - 1, self.cols.end);
        }
        self.back.col -= 1;
        Some(self.back)
    }
}

impl ExactSizeIterator for Positions {}

impl FusedIterator for Positions {}
