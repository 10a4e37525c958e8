//! A borrowed rectangle whose rows are slices.

use core::fmt;
use core::ops::{Index, Range};

use crate::iter::Counted;
use crate::{BoundsError, Grid, GridIter, GridLike, Pos, Rect, Size, text};

/// A borrowed rectangle of a [`Grid`], with its own top left cell at (0, 0).
///
/// Its rows are slices, so it cannot cross a wrapped edge; a [`Window`](crate::Window) can.
///
/// ```
/// # use torula_grid::*;
/// let sheet = grid![[1, 2, 3], [4, 5, 6], [7, 8, 9]];
/// let corner = sheet.view(Rect::from_ranges(1..3, 1..3))?;
/// assert_eq!(corner[Pos::new(0, 0)], 5);
/// assert!(corner.rows().eq([[5, 6], [8, 9]]));
/// # Ok::<(), BoundsError>(())
/// ```
pub struct View<'a, T> {
    pub(super) layout: Layout,
    pub(super) cells: &'a [T],
}

/// The position of a view's cells in a slice that runs from its first cell to its last row.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) size: Size,
    /// The distance in cells between the starts of consecutive rows. Zero if rows are empty.
    pub(super) row_pitch: usize,
}

impl Layout {
    #[inline]
    pub(super) fn whole(size: Size) -> Self {
        Self { size, row_pitch: size.cols }
    }

    /// The layout of `rect`, and the part of the slice that it spans.
    pub(super) fn narrow(self, rect: Rect) -> Result<(Self, Range<usize>), BoundsError> {
        self.size.check_encloses(rect)?;
        let size = rect.size;
        if size.is_empty() {
            return Ok((Self::whole(size), 0..0));
        }
        let start = self.index_of(rect.origin);
        let len = (size.rows - 1) * self.row_pitch + size.cols;
        Ok((Self { size, ..self }, start..start + len))
    }

    #[inline]
    #[track_caller]
    pub(super) fn index_of(self, pos: Pos) -> usize {
        self.size.assert_contains(pos);
        pos.row * self.row_pitch + pos.col
    }

    #[inline]
    pub(super) fn area(self) -> usize {
        self.size.rows * self.size.cols
    }
}

impl<T> Grid<T> {
    /// Borrows the whole grid as a view.
    #[inline]
    pub fn as_view(&self) -> View<'_, T> {
        View { layout: Layout::whole(self.size), cells: &self.cells }
    }

    /// Borrows the cells under `rect`.
    ///
    /// # Errors
    ///
    /// If `rect` reaches outside the grid.
    pub fn view(&self, rect: Rect) -> Result<View<'_, T>, BoundsError> {
        self.as_view().view(rect)
    }
}

impl<'a, T> View<'a, T> {
    /// Narrows the view to the cells under `rect`.
    ///
    /// # Errors
    ///
    /// If `rect` reaches outside the view.
    pub fn view(self, rect: Rect) -> Result<Self, BoundsError> {
        let (layout, span) = self.layout.narrow(rect)?;
        Ok(Self { layout, cells: &self.cells[span] })
    }

    /// One row, or `None` if there is no such row.
    #[inline]
    pub fn row(self, row: usize) -> Option<&'a [T]> {
        (row < self.layout.size.rows).then(|| self.slice_of(row))
    }

    /// Every row, from the top.
    #[inline]
    pub fn rows(self) -> impl GridIter<Item = &'a [T]> {
        (0..self.layout.size.rows).map(move |row| self.slice_of(row))
    }

    /// The cells, in row-major order.
    #[inline]
    pub fn iter(self) -> impl GridIter<Item = &'a T> {
        Counted::new(self.layout.area(), self.rows().flatten())
    }

    #[inline]
    pub(super) fn into_cells(self) -> impl GridIter<Item = (Pos, &'a T)> {
        let cells = self.rows().enumerate().flat_map(|(row, cells)| {
            cells.iter().enumerate().map(move |(col, cell)| (Pos::new(row, col), cell))
        });
        Counted::new(self.layout.area(), cells)
    }

    #[inline]
    fn slice_of(self, row: usize) -> &'a [T] {
        &self.cells[row * self.layout.row_pitch..][..self.layout.size.cols]
    }
}

impl<T> GridLike for View<'_, T> {
    type Cell = T;

    #[inline]
    fn size(&self) -> Size {
        self.layout.size
    }

    #[inline]
    fn cells(&self) -> impl GridIter<Item = (Pos, &T)> {
        self.into_cells()
    }
}

impl<T> Index<Pos> for View<'_, T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, pos: Pos) -> &T {
        &self.cells[self.layout.index_of(pos)]
    }
}

// Deriving these would demand that the borrowed cells be `Copy` too.
impl<T> Copy for View<'_, T> {}

impl<T> Clone for View<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: PartialEq> PartialEq for View<'_, T> {
    fn eq(&self, other: &Self) -> bool {
        self.size() == other.size() && self.iter().eq(other.iter())
    }
}

impl<T: Eq> Eq for View<'_, T> {}

impl<T: fmt::Debug> fmt::Debug for View<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::debug_cells(f, "View", self)
    }
}

impl<T: fmt::Display> fmt::Display for View<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::write_cells(f, self.size(), |pos| &self[pos])
    }
}
