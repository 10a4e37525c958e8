//! The queries that all grids share. Each pairs the positions from [`Size`] with their cells.

use core::fmt::Display;
use core::ops::Index;

use crate::geometry::Patch;
use crate::{
    BitGrid, Direction, Edges, Grid, GridIter, Neighborhood, Offset, Pos, Rect, ShapeError, Size,
    Window, text,
};

/// Read-only queries on any rectangle of cells.
///
/// [`Grid`], [`BitGrid`], the views and [`Window`] implement it. So can your own type, with an
/// `Index<Pos>` and a [`size`](Self::size).
///
/// ```
/// # use torula_grid::*;
/// fn peaks(heights: &impl GridLike<Cell = u8>, edges: Edges) -> BitGrid {
///     BitGrid::from_fn(heights.size(), |pos| {
///         let mut around = heights.neighbors(pos, Neighborhood::FOUR, edges);
///         around.all(|(_, &other)| other < heights[pos])
///     })
/// }
///
/// let ridge = grid![[5, 1, 3, 1, 4]];
/// assert_eq!(peaks(&ridge, Edges::CLIPPED).to_string(), "#.#.#");
/// assert_eq!(peaks(&ridge, Edges::WRAPPED).to_string(), "#.#..");
/// ```
pub trait GridLike: Index<Pos, Output = <Self as GridLike>::Cell> {
    /// What a cell holds.
    type Cell;

    /// The number of rows and columns. Indexing must succeed at every position inside it.
    fn size(&self) -> Size;

    /// The number of columns.
    #[inline]
    fn width(&self) -> usize {
        self.size().cols
    }

    /// The number of rows.
    #[inline]
    fn height(&self) -> usize {
        self.size().rows
    }

    /// The number of cells, or `usize::MAX` if there are more.
    #[inline]
    #[doc(alias = "len")]
    fn area(&self) -> usize {
        self.size().checked_area().unwrap_or(usize::MAX)
    }

    /// The cell at `pos`, or `None` outside the grid.
    #[inline]
    fn get(&self, pos: Pos) -> Option<&Self::Cell> {
        self.size().contains(pos).then(|| &self[pos])
    }

    /// The cell at `offset` from `from`, or `None` if that is beyond a clipped edge.
    #[inline]
    fn get_offset(
        &self,
        from: Pos,
        offset: impl Into<Offset>,
        edges: Edges,
    ) -> Option<&Self::Cell> {
        self.size().step(from, offset, edges).map(|pos| &self[pos])
    }

    /// The cell at any signed row and column of a torus. Only an empty grid gives `None`.
    ///
    /// ```
    /// # use torula_grid::*;
    /// assert_eq!(grid![[1, 2], [3, 4]].get_wrapped(-1, 10), Some(&3));
    /// ```
    #[inline]
    fn get_wrapped(&self, row: isize, col: isize) -> Option<&Self::Cell> {
        self.get_offset(Pos::ORIGIN, Offset::new(row, col), Edges::WRAPPED)
    }

    /// The cells, in row-major order.
    #[inline]
    fn iter(&self) -> impl GridIter<Item = &Self::Cell> {
        self.cells().map(|(_, cell)| cell)
    }

    /// Every cell with its position, in row-major order.
    #[inline]
    fn cells(&self) -> impl GridIter<Item = (Pos, &Self::Cell)> {
        with_cells(self, self.size().positions())
    }

    /// Every position, in row-major order. It borrows nothing, so the grid can be written meanwhile.
    #[inline]
    fn positions(&self) -> impl GridIter<Item = Pos> + use<Self> {
        self.size().positions()
    }

    /// The positions whose cells pass `test`, in row-major order.
    ///
    /// ```
    /// # use torula_grid::*;
    /// let map = grid![['$', '.'], ['.', '$']];
    /// assert!(map.positions_where(|&cell| cell == '$').eq([Pos::new(0, 0), Pos::new(1, 1)]));
    /// assert_eq!(map.count(|&cell| cell == '$'), 2);
    /// ```
    #[inline]
    fn positions_where(
        &self,
        mut test: impl FnMut(&Self::Cell) -> bool,
    ) -> impl DoubleEndedIterator<Item = Pos> {
        self.cells().filter_map(move |(pos, cell)| test(cell).then_some(pos))
    }

    /// How many cells pass `test`.
    #[inline]
    fn count(&self, mut test: impl FnMut(&Self::Cell) -> bool) -> usize {
        self.iter().filter(|cell| test(cell)).count()
    }

    /// The first position, in row-major order, whose cell passes `test`.
    ///
    /// ```
    /// # use torula_grid::*;
    /// let maze = grid![['#', '.'], ['S', '.']];
    /// assert_eq!(maze.position(|&cell| cell == 'S'), Some(Pos::new(1, 0)));
    /// ```
    fn position(&self, mut test: impl FnMut(&Self::Cell) -> bool) -> Option<Pos> {
        self.cells().find_map(|(pos, cell)| test(cell).then_some(pos))
    }

    /// The cells of one column from the top, or `None` if there is no such column.
    fn column(&self, col: usize) -> Option<impl GridIter<Item = &Self::Cell>> {
        (col < self.size().cols).then(|| column_of(self, col))
    }

    /// Every column, from the left.
    ///
    /// ```
    /// # use torula_grid::*;
    /// let sales = grid![[1, 2], [30, 40]];
    /// let totals: Vec<i32> = sales.columns().map(Iterator::sum).collect();
    /// assert_eq!(totals, [31, 42]);
    /// ```
    fn columns(&self) -> impl GridIter<Item = impl GridIter<Item = &Self::Cell>> {
        (0..self.size().cols).map(move |col| column_of(self, col))
    }

    /// Every straight line that runs in `direction`, from end to end: with a diagonal direction,
    /// the diagonals. See [`Size::lanes`].
    ///
    /// ```
    /// # use torula_grid::*;
    /// let letters: Grid<char> = "abc\ndef".parse()?;
    /// let diagonals = letters.lanes(Direction::SouthEast, Edges::CLIPPED);
    /// let texts: Vec<String> = diagonals.map(|lane| lane.map(|(_, c)| c).collect()).collect();
    /// assert_eq!(texts, ["d", "ae", "bf", "c"]);
    /// # Ok::<(), ParseError>(())
    /// ```
    #[doc(alias = "diagonals")]
    fn lanes(
        &self,
        direction: Direction,
        edges: Edges,
    ) -> impl GridIter<Item = impl GridIter<Item = (Pos, &Self::Cell)>> {
        self.size().lanes(direction, edges).map(move |lane| with_cells(self, lane))
    }

    /// The cells reached from `from` by repeating `step`. See [`Size::ray`].
    ///
    /// ```
    /// # use torula_grid::*;
    /// let rank: Grid<char> = "R..p.k".parse()?;
    /// let mut sight = rank.ray(Pos::new(0, 0), Direction::East, Edges::CLIPPED);
    /// assert_eq!(sight.find(|&(_, &piece)| piece != '.'), Some((Pos::new(0, 3), &'p')));
    /// # Ok::<(), ParseError>(())
    /// ```
    #[inline]
    fn ray(
        &self,
        from: Pos,
        step: impl Into<Offset>,
        edges: Edges,
    ) -> impl GridIter<Item = (Pos, &Self::Cell)> {
        with_cells(self, self.size().ray(from, step, edges))
    }

    /// The cells near `center`, each once. See [`Size::neighbors`].
    #[inline]
    fn neighbors(
        &self,
        center: Pos,
        neighborhood: Neighborhood,
        edges: Edges,
    ) -> impl GridIter<Item = (Pos, &Self::Cell)> {
        with_cells(self, self.size().neighbors(center, neighborhood, edges))
    }

    /// The part of the grid under `rect`: cut short by a clipped edge, and continuing over a
    /// wrapped one without repeating a cell.
    fn window(&self, rect: Rect, edges: Edges) -> Window<'_, Self> {
        Window::new(self, Patch::new(self.size(), rect, edges))
    }

    /// The square that reaches `radius` cells from `center` each way, or as much of it as exists.
    ///
    /// ```
    /// # use torula_grid::*;
    /// let map: Grid<char> = "abcd\nefgh\nijkl".parse()?;
    /// let sight = |edges| map.window_around(Pos::new(0, 0), 1, edges).to_string();
    /// assert_eq!(sight(Edges::CLIPPED), "ab\nef");
    /// assert_eq!(sight(Edges::WRAPPED), "lij\ndab\nhef");
    /// # Ok::<(), ParseError>(())
    /// ```
    fn window_around(&self, center: Pos, radius: usize, edges: Edges) -> Window<'_, Self> {
        Window::new(self, Patch::around(self.size(), center, radius, edges).0)
    }

    /// Every whole window of `size`, in the row-major order of their origins. On a torus, each
    /// cell is the origin of one. There are none if `size` is empty or larger than the grid.
    ///
    /// ```
    /// # use torula_grid::*;
    /// let row = grid![['a', 'b', 'c']];
    /// let pairs = row.windows(Size::new(1, 2), Edges::WRAPPED).map(|pair| pair.to_string());
    /// assert!(pairs.eq(["ab", "bc", "ca"]));
    /// ```
    fn windows(&self, size: Size, edges: Edges) -> impl GridIter<Item = Window<'_, Self>> {
        let (rows, cols) = self.size().axes(edges);
        let origins = Size::new(rows.placements(size.rows), cols.placements(size.cols));
        origins.positions().map(move |origin| self.window(Rect::new(origin, size), edges))
    }

    /// A new grid with `f` applied to each cell.
    ///
    /// ```
    /// # use torula_grid::*;
    /// assert_eq!(grid![["a", "bcd"]].map(|text| text.len()), grid![[1, 3]]);
    /// ```
    fn map<U>(&self, mut f: impl FnMut(&Self::Cell) -> U) -> Grid<U> {
        Grid::from_fn(self.size(), |pos| f(&self[pos]))
    }

    /// A new grid with `f` applied to each cell and its counterpart in `other`.
    ///
    /// ```
    /// # use torula_grid::*;
    /// assert_eq!(grid![[1, 2]].zip_with(&grid![[10, 20]], |a, b| a + b)?, grid![[11, 22]]);
    /// # Ok::<(), ShapeError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the grids differ in size.
    fn zip_with<G: GridLike, U>(
        &self,
        other: &G,
        mut f: impl FnMut(&Self::Cell, &G::Cell) -> U,
    ) -> Result<Grid<U>, ShapeError> {
        let (left, right) = (self.size(), other.size());
        if left != right {
            return Err(ShapeError::Mismatch { left, right });
        }
        Ok(Grid::from_fn(left, |pos| f(&self[pos], &other[pos])))
    }

    /// The set of cells that pass `test`. Spatial queries take such a mask.
    ///
    /// ```
    /// # use torula_grid::*;
    /// assert_eq!(grid![[3, 9, 7]].mask(|&depth| depth > 5).to_string(), ".##");
    /// ```
    fn mask(&self, mut test: impl FnMut(&Self::Cell) -> bool) -> BitGrid {
        BitGrid::from_fn(self.size(), |pos| test(&self[pos]))
    }

    /// A copy of the cells, as a grid of its own.
    fn to_grid(&self) -> Grid<Self::Cell>
    where
        Self::Cell: Clone,
    {
        self.map(Clone::clone)
    }

    /// Prints a row to a line, showing each cell as `symbol` says.
    ///
    /// ```
    /// # use torula_grid::*;
    /// let board = grid![[Some('x'), None], [None, Some('o')]];
    /// assert_eq!(board.display_with(|cell| cell.unwrap_or('.')).to_string(), "x.\n.o");
    /// ```
    fn display_with<'a, D: Display>(
        &'a self,
        symbol: impl Fn(&'a Self::Cell) -> D,
    ) -> impl Display {
        text::formatted(move |f| text::write_cells(f, self.size(), |pos| symbol(&self[pos])))
    }
}

#[inline]
fn with_cells<G: GridLike + ?Sized>(
    grid: &G,
    positions: impl GridIter<Item = Pos>,
) -> impl GridIter<Item = (Pos, &G::Cell)> {
    positions.map(move |pos| (pos, &grid[pos]))
}

#[inline]
fn column_of<G: GridLike + ?Sized>(grid: &G, col: usize) -> impl GridIter<Item = &G::Cell> {
    (0..grid.size().rows).map(move |row| &grid[Pos::new(row, col)])
}
