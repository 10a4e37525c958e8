use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use crate::{Pos, Size};

/// A rectangle of cells of any type, stored row after row in one allocation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid with `value` in every cell.
    pub fn filled(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self::from_fn(size, |_| value.clone())
    }

    /// A grid whose cells are made by `cell`, in row-major order.
    pub fn from_fn(size: Size, cell: impl FnMut(Pos) -> T) -> Self {
        let positions =
            (0..size.rows).flat_map(|row| (0..size.cols).map(move |col| Pos::new(row, col)));
        Self { size, cells: positions.map(cell).collect() }
    }

    /// The number of rows and columns.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, pos: Pos) -> &T {
        self.size.assert_contains(pos);
        &self.cells[pos.row * self.size.cols + pos.col]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        self.size.assert_contains(pos);
        &mut self.cells[pos.row * self.size.cols + pos.col]
    }
}
