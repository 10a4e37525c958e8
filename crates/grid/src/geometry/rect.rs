//! Rectangles of positions.

use core::fmt;
use core::ops::Range;

use super::positions::Positions;
use crate::{GridIter, Offset, Pos, Size};

/// A rectangle of positions.
///
/// ```
/// # use torula_grid::*;
/// let room = Rect::new(Pos::new(1, 2), Size::new(3, 4));
/// let hall = Rect::from_ranges(3..4, 0..20);
/// assert!(room.contains(Pos::new(3, 5)));
/// assert_eq!(room.intersection(hall), Some(Rect::from_ranges(3..4, 2..6)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    /// The top left corner.
    pub origin: Pos,
    /// The extent.
    pub size: Size,
}

impl Rect {
    /// The rectangle of `size` whose top left corner is `origin`.
    #[inline]
    pub const fn new(origin: Pos, size: Size) -> Self {
        Self { origin, size }
    }

    /// The rectangle where these rows and columns cross.
    #[inline]
    pub fn from_ranges(rows: Range<usize>, cols: Range<usize>) -> Self {
        Self::new(Pos::new(rows.start, cols.start), Size::new(rows.len(), cols.len()))
    }

    /// The smallest rectangle that holds all of `positions`, or `None` if there are none.
    ///
    /// ```
    /// # use torula_grid::*;
    /// let bounds = Rect::enclosing([Pos::new(4, 1), Pos::new(2, 3)]);
    /// assert_eq!(bounds, Some(Rect::from_ranges(2..5, 1..4)));
    /// ```
    pub fn enclosing(positions: impl IntoIterator<Item = Pos>) -> Option<Self> {
        positions.into_iter().map(|pos| Self::new(pos, Size::square(1))).reduce(Self::union)
    }

    /// The rows that it covers.
    #[inline]
    pub const fn rows(self) -> Range<usize> {
        self.origin.row..self.origin.row.saturating_add(self.size.rows)
    }

    /// The columns that it covers.
    #[inline]
    pub const fn cols(self) -> Range<usize> {
        self.origin.col..self.origin.col.saturating_add(self.size.cols)
    }

    /// Whether `pos` lies inside.
    #[inline]
    pub fn contains(self, pos: Pos) -> bool {
        self.rows().contains(&pos.row) && self.cols().contains(&pos.col)
    }

    /// Every position inside, in row-major order.
    #[inline]
    pub fn positions(self) -> impl GridIter<Item = Pos> {
        Positions::new(self.rows(), self.cols())
    }

    /// The positions in both rectangles, or `None` if there are none.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let overlap = |a: Range<usize>, b: Range<usize>| a.start.max(b.start)..a.end.min(b.end);
        let (rows, cols) = (overlap(self.rows(), other.rows()), overlap(self.cols(), other.cols()));
        Some(Self::from_ranges(rows, cols)).filter(|shared| !shared.size.is_empty())
    }

    /// The smallest rectangle that holds the positions of both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let hull = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        if other.size.is_empty() {
            self
        } else if self.size.is_empty() {
            other
        } else {
            Self::from_ranges(hull(self.rows(), other.rows()), hull(self.cols(), other.cols()))
        }
    }

    /// This rectangle moved by `offset`, or `None` if its origin would be negative or overflow.
    pub fn checked_add(self, offset: impl Into<Offset>) -> Option<Self> {
        Some(Self::new(self.origin.checked_add(offset)?, self.size))
    }

    /// What is left inside a border `margin` cells wide, which may be nothing.
    ///
    /// ```
    /// # use torula_grid::*;
    /// assert_eq!(Rect::from(Size::new(5, 9)).inset(2), Rect::from_ranges(2..3, 2..7));
    /// ```
    #[inline]
    #[must_use]
    pub fn inset(self, margin: usize) -> Self {
        let shrink =
            |all: Range<usize>| all.start.saturating_add(margin)..all.end.saturating_sub(margin);
        Self::from_ranges(shrink(self.rows()), shrink(self.cols()))
    }
}

/// The whole of a grid of that size.
impl From<Size> for Rect {
    #[inline]
    fn from(size: Size) -> Self {
        Self::new(Pos::ORIGIN, size)
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.size, self.origin)
    }
}
