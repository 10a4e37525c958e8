//! Moving cells about, and changing a grid's size.

use alloc::vec::Vec;
use core::mem;

use crate::{
    BoundsError, Edges, Grid, GridLike, Offset, Pos, Rect, ShapeError, Size, SizeError, Symmetry,
};

impl<T: Clone> Grid<T> {
    /// A copy of the cells under `rect`.
    ///
    /// # Errors
    ///
    /// If `rect` reaches outside the grid. [`window`](GridLike::window) clips or wraps instead.
    pub fn cropped(&self, rect: Rect) -> Result<Self, BoundsError> {
        Ok(self.view(rect)?.to_grid())
    }

    /// A copy of another size. Cells keep their positions, and new ones hold `fill`.
    ///
    /// ```
    /// # use torula_grid::*;
    /// assert_eq!(grid![[1, 2, 3]].resized(Size::square(2), 0)?, grid![[1, 2], [0, 0]]);
    /// # Ok::<(), SizeError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it does not fit in memory.
    pub fn resized(&self, size: Size, fill: T) -> Result<Self, SizeError> {
        Self::try_from_fn(size, |pos| self.get(pos).unwrap_or(&fill).clone())
    }

    /// A copy inside a border of `value`, which is `margin` cells wide.
    ///
    /// ```
    /// # use torula_grid::*;
    /// assert_eq!(grid![['a', 'b']].padded(1, '#')?.to_string(), "####\n#ab#\n####");
    /// # Ok::<(), SizeError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it does not fit in memory.
    #[doc(alias = "border")]
    pub fn padded(&self, margin: usize, value: T) -> Result<Self, SizeError> {
        let mut padded = Self::try_filled(self.size.padded(margin), value)?;
        padded.paste(Pos::new(margin, margin), self, Edges::CLIPPED);
        Ok(padded)
    }

    /// A copy that is turned or mirrored.
    #[must_use]
    #[doc(alias = "rotate", alias = "flip", alias = "transpose")]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let (size, undo) = (symmetry.map_size(self.size), symmetry.inverse());
        Self::from_fn(size, |pos| self[undo.map_pos(pos, size).expect("in the grid")].clone())
    }

    /// Copies `source` in, with its top left cell `at` a position or a signed offset from ours.
    ///
    /// Cells beyond a clipped edge are dropped. On a wrapped axis, `source` is cut to fit.
    ///
    /// ```
    /// # use torula_grid::*;
    /// let mut screen = Grid::filled(Size::new(1, 5), '.');
    /// screen.paste(Pos::new(0, 3), &grid![['<', '=', '>']], Edges::WRAPPED);
    /// assert_eq!(screen.to_string(), ">..<=");
    /// ```
    pub fn paste(&mut self, at: impl Into<Offset>, source: &impl GridLike<Cell = T>, edges: Edges) {
        self.as_view_mut().paste(at, source, edges);
    }
}

impl<T> Grid<T> {
    /// Moves every cell by `offset`, in place. What leaves by one side enters by the other.
    ///
    /// ```
    /// # use torula_grid::*;
    /// let mut belt = grid![[1, 2, 3], [4, 5, 6]];
    /// belt.roll(Direction::East);
    /// assert_eq!(belt, grid![[3, 1, 2], [6, 4, 5]]);
    /// ```
    pub fn roll(&mut self, offset: impl Into<Offset>) {
        if let Some(corner) = self.size.step(Pos::ORIGIN, offset, Edges::WRAPPED) {
            self.cells.rotate_right(corner.row * self.size.cols);
            self.rows_mut().for_each(|row| row.rotate_right(corner.col));
        }
    }

    /// Adds a row at the bottom.
    ///
    /// # Errors
    ///
    /// As [`insert_row`](Self::insert_row).
    pub fn push_row(&mut self, cells: impl IntoIterator<Item = T>) -> Result<(), ShapeError> {
        self.insert_row(self.size.rows, cells)
    }

    /// Adds a column on the right.
    ///
    /// # Errors
    ///
    /// As [`insert_column`](Self::insert_column).
    pub fn push_column(&mut self, cells: impl IntoIterator<Item = T>) -> Result<(), ShapeError> {
        self.insert_column(self.size.cols, cells)
    }

    /// Adds a row at index `row`, moving the later ones down. A 0x0 grid takes one of any length.
    ///
    /// ```
    /// # use torula_grid::*;
    /// // Clear a full line, and let the rest fall.
    /// let mut well = grid![[0, 1], [1, 1]];
    /// assert_eq!(well.remove_row(1), Some(vec![1, 1]));
    /// well.insert_row(0, [0, 0])?;
    /// assert_eq!(well, grid![[0, 0], [0, 1]]);
    /// # Ok::<(), ShapeError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the row has the wrong length or would leave a gap. The grid is then unchanged.
    pub fn insert_row(
        &mut self,
        row: usize,
        cells: impl IntoIterator<Item = T>,
    ) -> Result<(), ShapeError> {
        if row > self.size.rows {
            return Err(ShapeError::DetachedRow { row, size: self.size });
        }
        let cells = Vec::from_iter(cells);
        let (expected, found) = (self.size.cols, cells.len());
        if found != expected && self.size != Size::default() {
            return Err(ShapeError::RaggedRow { row, expected, found });
        }
        let rows = self.size.rows.checked_add(1).ok_or(SizeError { size: self.size })?;
        self.cells.splice(row * found..row * found, cells);
        self.size = Size::new(rows, found);
        Ok(())
    }

    /// Adds a column at index `col`, moving the later ones right. A 0x0 grid takes one of any
    /// length.
    ///
    /// # Errors
    ///
    /// If the column has the wrong length or would leave a gap. The grid is then unchanged.
    pub fn insert_column(
        &mut self,
        col: usize,
        cells: impl IntoIterator<Item = T>,
    ) -> Result<(), ShapeError> {
        if col > self.size.cols {
            return Err(ShapeError::DetachedColumn { col, size: self.size });
        }
        let column = Vec::from_iter(cells);
        let (expected, found) = (self.size.rows, column.len());
        if found != expected && self.size != Size::default() {
            return Err(ShapeError::RaggedColumn { col, expected, found });
        }
        let cols = self.size.cols.checked_add(1).ok_or(SizeError { size: self.size })?;
        let mut old = mem::take(&mut self.cells).into_iter();
        self.cells.reserve_exact(old.len() + found);
        for cell in column {
            self.cells.extend(old.by_ref().take(col));
            self.cells.push(cell);
            self.cells.extend(old.by_ref().take(self.size.cols - col));
        }
        self.size = Size::new(found, cols);
        Ok(())
    }

    /// Takes out a row, moving the later ones up; or gives `None` if there is no such row.
    pub fn remove_row(&mut self, row: usize) -> Option<Vec<T>> {
        let Size { rows, cols } = self.size;
        (row < rows).then(|| {
            self.size.rows -= 1;
            self.cells.drain(row * cols..(row + 1) * cols).collect()
        })
    }

    /// Takes out a column, moving the later ones left; or gives `None` if there is no such column.
    pub fn remove_column(&mut self, col: usize) -> Option<Vec<T>> {
        let cols = self.size.cols;
        (col < cols).then(|| {
            let mut columns = (0..cols).cycle();
            self.size.cols -= 1;
            self.cells.extract_if(.., |_| columns.next() == Some(col)).collect()
        })
    }
}
