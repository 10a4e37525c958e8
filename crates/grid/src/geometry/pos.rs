//! The place of a cell.

use core::fmt;
use core::ops::Sub;

use crate::Offset;

/// The place of a cell, counted from 0 at the top left. Positions sort in row-major order.
///
/// There is no `+`, because a step can leave the grid: see [`Size::step`](crate::Size::step). Nor
/// does a tuple stand for a position, because it would not say which axis comes first.
///
/// ```
/// # use torula_grid::*;
/// let (rook, king) = (Pos::new(7, 0), Pos::new(0, 4));
/// assert_eq!(king - rook, Offset::new(-7, 4));
/// assert_eq!(rook.checked_add(king - rook), Some(king));
/// assert_eq!(rook.checked_add(Direction::West), None);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pos {
    /// How many rows lie above.
    pub row: usize,
    /// How many columns lie to the left.
    pub col: usize,
}

impl Pos {
    /// The top left cell.
    pub const ORIGIN: Self = Self::new(0, 0);

    /// The position at `row` and `col`.
    #[inline]
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// This position moved by `offset`, or `None` if a coordinate would be negative or overflow.
    #[inline]
    pub fn checked_add(self, offset: impl Into<Offset>) -> Option<Self> {
        let Offset { rows, cols } = offset.into();
        Some(Self::new(self.row.checked_add_signed(rows)?, self.col.checked_add_signed(cols)?))
    }
}

/// The offset that leads from `from` to this position, crossing no edge.
impl Sub for Pos {
    type Output = Offset;

    #[inline]
    fn sub(self, from: Self) -> Offset {
        Offset::new(
            self.row.wrapping_sub(from.row).cast_signed(),
            self.col.wrapping_sub(from.col).cast_signed(),
        )
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}
