//! The smallest square that a [`Tree`](super::Tree) is read in.

use std::array;

/// 32 rows of 32 cells, with column 0 in the lowest bit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Leaf(pub [u32; Self::SIDE]);

impl Leaf {
    pub(crate) const LEVEL: u32 = 5;
    pub(crate) const SIDE: usize = 1 << Self::LEVEL;
    pub(crate) const EMPTY: Self = Self([0; Self::SIDE]);

    /// The leaf at a row and column within the square of four.
    #[inline]
    pub(crate) fn within([nw, ne, sw, se]: [&Self; 4], top: usize, left: usize) -> Self {
        Self(array::from_fn(|row| {
            let (row, is_north) = ((top + row) % Self::SIDE, top + row < Self::SIDE);
            let (west, east) = if is_north { (nw, ne) } else { (sw, se) };
            ((u64::from(west.0[row]) | u64::from(east.0[row]) << Self::SIDE) >> left) as u32
        }))
    }

    /// The square of four, a word to each row.
    #[inline(always)]
    pub(crate) fn rows_of([nw, ne, sw, se]: [&Self; 4]) -> [u64; 2 * Self::SIDE] {
        let mut rows = [0; 2 * Self::SIDE];
        for row in 0..Self::SIDE {
            rows[row] = u64::from(nw.0[row]) | u64::from(ne.0[row]) << Self::SIDE;
            rows[Self::SIDE + row] = u64::from(sw.0[row]) | u64::from(se.0[row]) << Self::SIDE;
        }
        rows
    }

    /// The rows that have a live cell, a bit each.
    pub(super) fn live_rows(&self) -> u32 {
        self.0.iter().rfold(0, |rows, &row| rows << 1 | u32::from(row != 0))
    }

    /// The columns that have a live cell, a bit each.
    pub(super) fn live_cols(&self) -> u32 {
        self.0.iter().fold(0, |cols, row| cols | row)
    }
}
