//! The owned grid, and access to single cells.

mod build;
mod iterate;
mod reshape;
mod view;
mod view_mut;

use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

pub use view::View;
pub use view_mut::ViewMut;

use crate::{Edges, GridIter, GridLike, Offset, Pos, Size};

/// A rectangle of cells of any type, stored row after row in one allocation.
///
/// Import [`GridLike`] for neighbors, rays, columns, windows, `map` and `mask`.
///
/// ```
/// use torula_grid::{Grid, GridLike, Pos, Size};
///
/// let mut board = Grid::filled(Size::new(2, 3), '.');
/// board[Pos::new(1, 2)] = 'x';
/// assert_eq!(board.to_string(), "...\n..x");
/// assert_eq!(board.position(|&mark| mark == 'x'), Some(Pos::new(1, 2)));
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// The number of rows and columns.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cell at `pos`, or `None` outside the grid.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.size.contains(pos).then(|| &self[pos])
    }

    /// The cell at `pos` to change, or `None` outside the grid.
    #[inline]
    pub fn get_mut(&mut self, pos: Pos) -> Option<&mut T> {
        self.size.contains(pos).then(|| &mut self[pos])
    }

    /// The cell at `offset` from `from` to change, or `None` if that is beyond a clipped edge.
    #[inline]
    pub fn get_offset_mut(
        &mut self,
        from: Pos,
        offset: impl Into<Offset>,
        edges: Edges,
    ) -> Option<&mut T> {
        self.size.step(from, offset, edges).map(|pos| &mut self[pos])
    }

    /// Exchanges two cells.
    ///
    /// # Panics
    ///
    /// If either position is outside the grid.
    #[track_caller]
    pub fn swap(&mut self, a: Pos, b: Pos) {
        let (a, b) = (self.index_of(a), self.index_of(b));
        self.cells.swap(a, b);
    }

    /// Puts `value` in every cell.
    pub fn fill(&mut self, value: T)
    where
        T: Clone,
    {
        self.cells.fill(value);
    }

    /// All the cells, row after row.
    #[inline]
    pub fn as_slice(&self) -> &[T] {
        &self.cells
    }

    /// All the cells to change, row after row.
    #[inline]
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// Consumes the grid and returns its cells, row after row.
    pub fn into_vec(self) -> Vec<T> {
        self.cells
    }

    #[inline]
    #[track_caller]
    fn index_of(&self, pos: Pos) -> usize {
        self.size.assert_contains(pos);
        pos.row * self.size.cols + pos.col
    }
}

impl<T> GridLike for Grid<T> {
    type Cell = T;

    #[inline]
    fn size(&self) -> Size {
        self.size
    }

    #[inline]
    fn iter(&self) -> impl GridIter<Item = &T> {
        self.cells.iter()
    }

    #[inline]
    fn cells(&self) -> impl GridIter<Item = (Pos, &T)> {
        Grid::cells(self)
    }

    fn map<U>(&self, f: impl FnMut(&T) -> U) -> Grid<U> {
        Grid::from_parts(self.size, self.iter().map(f).collect())
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, pos: Pos) -> &T {
        &self.cells[self.index_of(pos)]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        let index = self.index_of(pos);
        &mut self.cells[index]
    }
}
