//! The extent of a grid, and single steps across it.

use core::fmt;

use crate::{BoundsError, Edges, GridIter, Metric, Offset, Pos, Rect};

/// The extent of a grid.
///
/// A size has the queries that need only positions. Its iterators borrow nothing, so the grid
/// can be written while they run:
///
/// ```
/// # use torula_grid::*;
/// let mut heat = Grid::filled(Size::new(2, 3), 0);
/// for pos in heat.size().neighbors(Pos::new(0, 0), Neighborhood::FOUR, Edges::WRAPPED_COLS) {
///     heat[pos] += 1;
/// }
/// assert_eq!(heat, grid![[0, 1, 1], [1, 0, 0]]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Size {
    /// The height.
    pub rows: usize,
    /// The width.
    pub cols: usize,
}

impl Size {
    /// A size of `rows` by `cols`.
    #[inline]
    pub const fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols }
    }

    /// A size of `side` by `side`.
    #[inline]
    pub const fn square(side: usize) -> Self {
        Self::new(side, side)
    }

    /// The number of cells, or `None` if it overflows.
    #[doc(alias = "area", alias = "len")]
    #[inline]
    pub const fn checked_area(self) -> Option<usize> {
        self.rows.checked_mul(self.cols)
    }

    /// Whether there are no cells.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.rows == 0 || self.cols == 0
    }

    /// Whether a grid of this size has a cell at `pos`.
    #[inline]
    pub const fn contains(self, pos: Pos) -> bool {
        pos.row < self.rows && pos.col < self.cols
    }

    /// Every position, in row-major order.
    #[inline]
    pub fn positions(self) -> impl GridIter<Item = Pos> {
        Rect::from(self).positions()
    }

    /// Where `offset` leads from `from`, or `None` if that is beyond a clipped edge. Only the
    /// destination is checked, so `from` may lie outside the grid.
    ///
    /// ```
    /// # use torula_grid::*;
    /// let (board, corner) = (Size::square(8), Pos::new(0, 7));
    /// assert_eq!(board.step(corner, Direction::East, Edges::CLIPPED), None);
    /// assert_eq!(board.step(corner, Offset::new(-2, 1), Edges::WRAPPED), Some(Pos::new(6, 0)));
    /// ```
    #[inline]
    pub fn step(self, from: Pos, offset: impl Into<Offset>, edges: Edges) -> Option<Pos> {
        self.advance(from, offset.into(), 1, edges)
    }

    /// The shortest offset from one position to another, which may cross a wrapped edge.
    ///
    /// ```
    /// # use torula_grid::*;
    /// let (ship, rock) = (Pos::new(1, 1), Pos::new(2, 9));
    /// assert_eq!(Size::square(10).offset_between(ship, rock, Edges::WRAPPED), Offset::new(1, -2));
    /// ```
    pub fn offset_between(self, from: Pos, to: Pos, edges: Edges) -> Offset {
        let (rows, cols) = self.axes(edges);
        Offset::new(rows.shortest(from.row, to.row), cols.shortest(from.col, to.col))
    }

    /// The length of the [shortest offset](Self::offset_between) between two positions.
    pub fn distance(self, from: Pos, to: Pos, metric: Metric, edges: Edges) -> usize {
        self.offset_between(from, to, edges).length(metric)
    }

    #[inline]
    pub(crate) fn advance(self, from: Pos, by: Offset, steps: usize, edges: Edges) -> Option<Pos> {
        let (rows, cols) = self.axes(edges);
        let row = rows.advance(from.row, by.rows, steps)?;
        Some(Pos::new(row, cols.advance(from.col, by.cols, steps)?))
    }

    /// With `margin` more cells on every side. If a side saturates, no grid of that size will fit.
    pub(crate) fn padded(self, margin: usize) -> Self {
        let grown = |len: usize| len.saturating_add(margin.saturating_mul(2));
        Self::new(grown(self.rows), grown(self.cols))
    }

    /// `source`, cut to this size on each wrapped axis, so that pasting it writes no cell twice.
    pub(crate) fn limit_to_wrapped(self, source: Size, edges: Edges) -> Size {
        Size::new(
            if edges.wraps_rows() { source.rows.min(self.rows) } else { source.rows },
            if edges.wraps_cols() { source.cols.min(self.cols) } else { source.cols },
        )
    }

    pub(crate) fn check_encloses(self, rect: Rect) -> Result<(), BoundsError> {
        let fits = |start: usize, len: usize, limit: usize| start <= limit && len <= limit - start;
        let enclosed = fits(rect.origin.row, rect.size.rows, self.rows)
            && fits(rect.origin.col, rect.size.cols, self.cols);
        if enclosed { Ok(()) } else { Err(BoundsError { rect, size: self }) }
    }

    #[inline]
    #[track_caller]
    pub(crate) fn assert_contains(self, pos: Pos) {
        if !self.contains(pos) {
            out_of_bounds(pos, self);
        }
    }
}

/// Out of line, so that a loop that indexes holds nothing but the comparisons.
#[cold]
#[inline(never)]
#[track_caller]
fn out_of_bounds(pos: Pos, size: Size) -> ! {
    panic!("position {pos} is outside a {size} grid")
}

/// Rows, then columns: `3x4`.
impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}
