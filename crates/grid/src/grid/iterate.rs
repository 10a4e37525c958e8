//! Iterators in memory order, which can yield slices and mutable references.

use alloc::vec;
use core::slice;

use either::Either;

use crate::{Direction, Edges, Grid, GridIter, Pos};

impl<T> Grid<T> {
    /// The cells, in row-major order.
    #[inline]
    pub fn iter(&self) -> slice::Iter<'_, T> {
        self.cells.iter()
    }

    /// The cells to change, in row-major order.
    #[inline]
    pub fn iter_mut(&mut self) -> slice::IterMut<'_, T> {
        self.cells.iter_mut()
    }

    /// Every cell with its position, in row-major order.
    #[inline]
    #[doc(alias = "indexed_iter", alias = "enumerate")]
    pub fn cells(&self) -> impl GridIter<Item = (Pos, &T)> {
        self.as_view().into_cells()
    }

    /// Every cell to change with its position, in row-major order.
    ///
    /// ```
    /// # use torula_grid::*;
    /// let mut table = grid![[1, 1], [1, 1]];
    /// for (pos, cell) in table.cells_mut() {
    ///     *cell += 10 * pos.row;
    /// }
    /// assert_eq!(table, grid![[1, 1], [11, 11]]);
    /// ```
    #[inline]
    pub fn cells_mut(
        &mut self,
    ) -> impl DoubleEndedIterator<Item = (Pos, &mut T)> + ExactSizeIterator {
        self.as_view_mut().into_cells()
    }

    /// One row, or `None` if there is no such row.
    #[inline]
    pub fn row(&self, row: usize) -> Option<&[T]> {
        self.as_view().row(row)
    }

    /// One row to change, or `None` if there is no such row.
    #[inline]
    pub fn row_mut(&mut self, row: usize) -> Option<&mut [T]> {
        let cols = self.size.cols;
        (row < self.size.rows).then(|| &mut self.cells[row * cols..][..cols])
    }

    /// Every row, from the top.
    #[inline]
    pub fn rows(&self) -> impl GridIter<Item = &[T]> {
        self.as_view().rows()
    }

    /// Every row to change, from the top.
    ///
    /// ```
    /// # use torula_grid::*;
    /// let mut hands = grid![[3, 1, 2], [9, 8, 7]];
    /// hands.rows_mut().for_each(<[_]>::sort);
    /// assert_eq!(hands, grid![[1, 2, 3], [7, 8, 9]]);
    /// ```
    #[inline]
    pub fn rows_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut [T]> + ExactSizeIterator {
        self.as_view_mut().into_rows()
    }

    /// The cells of one column to change, from the top, or `None` if there is no such column.
    pub fn column_mut(
        &mut self,
        col: usize,
    ) -> Option<impl DoubleEndedIterator<Item = &mut T> + ExactSizeIterator> {
        (col < self.size.cols).then(|| self.rows_mut().map(move |row| &mut row[col]))
    }

    /// The cells to change along a ray, from just after `from` to the border.
    ///
    /// To write along a ray that wraps, index by the positions of [`Size::ray`](crate::Size::ray).
    ///
    /// ```
    /// # use torula_grid::*;
    /// let mut dark = Grid::filled(Size::square(3), '.');
    /// dark.ray_mut(Pos::new(2, 0), Direction::NorthEast).for_each(|(_, cell)| *cell = '/');
    /// assert_eq!(dark.to_string(), "../\n./.\n...");
    /// ```
    pub fn ray_mut(
        &mut self,
        from: Pos,
        direction: Direction,
    ) -> impl DoubleEndedIterator<Item = (Pos, &mut T)> + ExactSizeIterator {
        let positions = self.size.ray(from, direction, Edges::CLIPPED);
        let mut indices = positions.clone().map(|pos| self.index_of(pos));
        let (first, second) = (indices.next().unwrap_or(0), indices.next());
        let gap = second.map_or(1, |second| second.abs_diff(first));
        let cells = if second.is_some_and(|second| second < first) {
            Either::Left(self.cells[..=first].iter_mut().rev())
        } else {
            Either::Right(self.cells[first..].iter_mut())
        };
        positions.zip(cells.step_by(gap))
    }
}

impl<T> IntoIterator for Grid<T> {
    type Item = T;
    type IntoIter = vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.cells.into_iter()
    }
}

impl<'a, T> IntoIterator for &'a Grid<T> {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut Grid<T> {
    type Item = &'a mut T;
    type IntoIter = slice::IterMut<'a, T>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}
