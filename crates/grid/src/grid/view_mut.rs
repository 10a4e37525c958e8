//! A borrowed rectangle that can be written.

use core::fmt;
use core::ops::{Index, IndexMut};

use either::Either;

use super::view::Layout;
use crate::iter::Counted;
use crate::{BoundsError, Edges, Grid, GridLike, Offset, Pos, Rect, Size, View, text};

/// A mutably borrowed rectangle of a [`Grid`], with its own top left cell at (0, 0).
///
/// ```
/// # use torula_grid::*;
/// let mut room = Grid::filled(Size::new(3, 4), '#');
/// room.view_mut(Rect::from(room.size()).inset(1))?.fill('.');
/// assert_eq!(room.to_string(), "####\n#..#\n####");
/// # Ok::<(), BoundsError>(())
/// ```
pub struct ViewMut<'a, T> {
    layout: Layout,
    cells: &'a mut [T],
}

impl<T> Grid<T> {
    /// Borrows the whole grid as a mutable view.
    #[inline]
    pub fn as_view_mut(&mut self) -> ViewMut<'_, T> {
        ViewMut { layout: Layout::whole(self.size), cells: &mut self.cells }
    }

    /// Borrows the cells under `rect`, to change them.
    ///
    /// # Errors
    ///
    /// If `rect` reaches outside the grid.
    pub fn view_mut(&mut self, rect: Rect) -> Result<ViewMut<'_, T>, BoundsError> {
        self.as_view_mut().into_part(rect)
    }
}

impl<'a, T> ViewMut<'a, T> {
    /// The same cells, read-only.
    #[inline]
    pub fn as_view(&self) -> View<'_, T> {
        View { layout: self.layout, cells: self.cells }
    }

    /// Borrows the cells under `rect`, to change them.
    ///
    /// # Errors
    ///
    /// If `rect` reaches outside the view.
    pub fn view_mut(&mut self, rect: Rect) -> Result<ViewMut<'_, T>, BoundsError> {
        self.reborrow().into_part(rect)
    }

    /// The first `rows` rows and the rest, to change independently; or `None` if there are fewer.
    pub fn split_at_row(self, rows: usize) -> Option<(Self, Self)> {
        let Layout { size, row_pitch } = self.layout;
        let rest = size.rows.checked_sub(rows)?;
        let (above, below) = self.cells.split_at_mut(self.cells.len().min(rows * row_pitch));
        let part =
            |rows, cells| Self { layout: Layout { size: Size { rows, ..size }, row_pitch }, cells };
        Some((part(rows, above), part(rest, below)))
    }

    /// The cell at `pos` to change, or `None` outside the view.
    #[inline]
    pub fn get_mut(&mut self, pos: Pos) -> Option<&mut T> {
        self.size().contains(pos).then(|| &mut self[pos])
    }

    /// One row to change, or `None` if there is no such row.
    #[inline]
    pub fn row_mut(&mut self, row: usize) -> Option<&mut [T]> {
        let Layout { size, row_pitch } = self.layout;
        (row < size.rows).then(|| &mut self.cells[row * row_pitch..][..size.cols])
    }

    /// Every row to change, from the top.
    #[inline]
    pub fn rows_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut [T]> + ExactSizeIterator {
        self.reborrow().into_rows()
    }

    /// The cells to change, in row-major order.
    #[inline]
    pub fn iter_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut T> + ExactSizeIterator {
        Counted::new(self.layout.area(), self.rows_mut().flatten())
    }

    /// Every cell to change with its position, in row-major order.
    #[inline]
    pub fn cells_mut(
        &mut self,
    ) -> impl DoubleEndedIterator<Item = (Pos, &mut T)> + ExactSizeIterator {
        self.reborrow().into_cells()
    }

    /// Puts `value` in every cell.
    pub fn fill(&mut self, value: T)
    where
        T: Clone,
    {
        self.iter_mut().for_each(|cell| cell.clone_from(&value));
    }

    /// Copies `source` in, as [`Grid::paste`] does.
    pub fn paste(&mut self, at: impl Into<Offset>, source: &impl GridLike<Cell = T>, edges: Edges)
    where
        T: Clone,
    {
        let (size, at) = (self.size(), at.into());
        size.limit_to_wrapped(source.size(), edges).positions().for_each(|from| {
            if let Some(to) = size.step(from, at, edges) {
                self[to].clone_from(&source[from]);
            }
        });
    }

    fn reborrow(&mut self) -> ViewMut<'_, T> {
        ViewMut { layout: self.layout, cells: self.cells }
    }

    fn into_part(self, rect: Rect) -> Result<Self, BoundsError> {
        let (layout, span) = self.layout.narrow(rect)?;
        Ok(Self { layout, cells: &mut self.cells[span] })
    }

    #[inline]
    pub(super) fn into_rows(
        self,
    ) -> impl DoubleEndedIterator<Item = &'a mut [T]> + ExactSizeIterator {
        let Layout { size, row_pitch } = self.layout;
        if size.cols == 0 {
            // `chunks_mut` panics on a chunk size of zero.
            Either::Left((0..size.rows).map(|_| <&mut [T]>::default()))
        } else {
            Either::Right(self.cells.chunks_mut(row_pitch).map(move |row| &mut row[..size.cols]))
        }
    }

    #[inline]
    pub(super) fn into_cells(
        self,
    ) -> impl DoubleEndedIterator<Item = (Pos, &'a mut T)> + ExactSizeIterator {
        let area = self.layout.area();
        let cells = self.into_rows().enumerate().flat_map(|(row, cells)| {
            cells.iter_mut().enumerate().map(move |(col, cell)| (Pos::new(row, col), cell))
        });
        Counted::new(area, cells)
    }
}

impl<T> GridLike for ViewMut<'_, T> {
    type Cell = T;

    #[inline]
    fn size(&self) -> Size {
        self.layout.size
    }
}

impl<T> Index<Pos> for ViewMut<'_, T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, pos: Pos) -> &T {
        &self.cells[self.layout.index_of(pos)]
    }
}

impl<T> IndexMut<Pos> for ViewMut<'_, T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        &mut self.cells[self.layout.index_of(pos)]
    }
}

impl<T: fmt::Debug> fmt::Debug for ViewMut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::debug_cells(f, "ViewMut", self)
    }
}

impl<T: fmt::Display> fmt::Display for ViewMut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_view().fmt(f)
    }
}
