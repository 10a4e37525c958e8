//! Points and rectangles on the unbounded plane.

use std::fmt;
use std::ops::{Add, Sub};

use torula_grid::{Offset, Pos, Size};

use super::number::{Coord, Count};

/// A cell of the plane. Rows grow downward and columns to the right.
///
/// On a board, the top-left cell is [`Point::ORIGIN`].
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Point {
    /// The row, which pattern files call `y`.
    pub row: Coord,
    /// The column, which pattern files call `x`.
    pub col: Coord,
}

impl Point {
    /// Row 0, column 0.
    pub const ORIGIN: Self = Self { row: Coord::ZERO, col: Coord::ZERO };

    /// The point at this row and column.
    pub fn new(row: impl Into<Coord>, col: impl Into<Coord>) -> Self {
        Self { row: row.into(), col: col.into() }
    }

    /// The same place as a position in a grid, if it can be one.
    pub fn to_pos(&self) -> Option<Pos> {
        Some(Pos::new((&self.row).try_into().ok()?, (&self.col).try_into().ok()?))
    }

    /// The step to it from the origin, if that fits in machine words.
    pub(crate) fn to_offset(&self) -> Option<Offset> {
        Some(Offset::new((&self.row).try_into().ok()?, (&self.col).try_into().ok()?))
    }

    /// Which quarter of its aligned square of side 2^`level` the point lies in, in reading order.
    pub(crate) fn quarter(&self, level: u32) -> usize {
        let half = |coord: &Coord| usize::from(coord.0.bit(u64::from(level) - 1));
        2 * half(&self.row) + half(&self.col)
    }

    /// The corner of a quarter of the square of side 2^`level` that starts here.
    pub(crate) fn quarter_corner(&self, level: u32, quarter: usize) -> Self {
        let step = |half: usize| Coord::from(half) << (level - 1);
        Self::new(&self.row + step(quarter / 2), &self.col + step(quarter % 2))
    }
}

impl From<Pos> for Point {
    fn from(pos: Pos) -> Self {
        Self::new(pos.row, pos.col)
    }
}

impl Add for &Point {
    type Output = Point;

    fn add(self, other: Self) -> Point {
        Point::new(&self.row + &other.row, &self.col + &other.col)
    }
}

impl Sub for &Point {
    type Output = Point;

    fn sub(self, other: Self) -> Point {
        Point::new(&self.row - &other.row, &self.col - &other.col)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        &self + &other
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        &self - &other
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, self.col)
    }
}

/// A rectangle of the plane.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bounds {
    /// Its first cell.
    pub top_left: Point,
    /// Its height.
    pub rows: Count,
    /// Its width.
    pub cols: Count,
}

impl Bounds {
    /// The rectangle with these two cells as its corners.
    pub fn spanning(a: &Point, b: &Point) -> Self {
        Self {
            top_left: Point::new((&a.row).min(&b.row), (&a.col).min(&b.col)),
            rows: (&a.row - &b.row).unsigned_abs() + 1u32,
            cols: (&a.col - &b.col).unsigned_abs() + 1u32,
        }
    }

    /// The point just below and to the right of the last cell.
    pub fn end(&self) -> Point {
        &self.top_left + &Point::new(self.rows.clone(), self.cols.clone())
    }

    /// The height and width as machine integers, if they fit.
    pub fn size(&self) -> Option<Size> {
        Some(Size::new((&self.rows).try_into().ok()?, (&self.cols).try_into().ok()?))
    }

    /// Whether the cell lies inside.
    pub fn contains(&self, point: &Point) -> bool {
        let (start, end) = (&self.top_left, self.end());
        (&start.row..&end.row).contains(&&point.row) && (&start.col..&end.col).contains(&&point.col)
    }

    /// Whether all of `other` lies inside.
    pub fn encloses(&self, other: &Self) -> bool {
        let (end, other_end) = (self.end(), other.end());
        self.top_left.row <= other.top_left.row
            && self.top_left.col <= other.top_left.col
            && other_end.row <= end.row
            && other_end.col <= end.col
    }

    /// The cells that lie in both, if there are any.
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        let ([a, b], ends) = ([&self.top_left, &other.top_left], [self.end(), other.end()]);
        let first = Point::new((&a.row).max(&b.row), (&a.col).max(&b.col));
        let [a, b] = ends.map(|end| end - Point::new(1, 1));
        let last = Point::new(a.row.min(b.row), a.col.min(b.col));
        (first.row <= last.row && first.col <= last.col).then(|| Self::spanning(&first, &last))
    }

    /// The least rectangle around both. One that has no cells counts for nothing.
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        let is_empty = |it: &Self| it.rows.is_zero() || it.cols.is_zero();
        if is_empty(self) || is_empty(other) {
            return if is_empty(other) { self } else { other }.clone();
        }
        let ([a, b], ends) = ([&self.top_left, &other.top_left], [self.end(), other.end()]);
        let first = Point::new((&a.row).min(&b.row), (&a.col).min(&b.col));
        let [a, b] = ends.map(|end| end - Point::new(1, 1));
        Self::spanning(&first, &Point::new(a.row.max(b.row), a.col.max(b.col)))
    }

    pub(crate) fn shifted(self, by: &Point) -> Self {
        Self { top_left: &self.top_left + by, ..self }
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} wide and {} high at {}", self.cols, self.rows, self.top_left)
    }
}

/// The rectangle that a board of this size covers.
impl From<Size> for Bounds {
    fn from(size: Size) -> Self {
        Self { top_left: Point::ORIGIN, rows: size.rows.into(), cols: size.cols.into() }
    }
}
