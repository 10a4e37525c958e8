//! Ways to make a grid.

use alloc::vec::Vec;

use crate::{Grid, Pos, ShapeError, Size, SizeError};

/// Writes a [`Grid`] as a list of rows.
///
/// ```
/// use torula_grid::{Size, grid};
///
/// let keypad = grid![
///     [1, 2, 3],
///     [4, 5, 6],
/// ];
/// assert_eq!(keypad.size(), Size::new(2, 3));
/// ```
///
/// Rows of different lengths do not compile:
///
/// ```compile_fail,E0308
/// let ragged = torula_grid::grid![[1, 2], [3]];
/// ```
#[macro_export]
macro_rules! grid {
    () => {
        $crate::Grid::default()
    };
    ($($row:expr),+ $(,)?) => {
        $crate::Grid::from([$($row),+])
    };
}

impl<T> Grid<T> {
    /// A grid with the default value in every cell.
    ///
    /// # Panics
    ///
    /// If it does not fit in memory. For a size that comes from outside, use
    /// [`try_new`](Self::try_new).
    #[track_caller]
    pub fn new(size: Size) -> Self
    where
        T: Default,
    {
        SizeError::or_panic(Self::try_new(size))
    }

    /// A grid with the default value in every cell.
    ///
    /// # Errors
    ///
    /// If it does not fit in memory.
    pub fn try_new(size: Size) -> Result<Self, SizeError>
    where
        T: Default,
    {
        Self::try_from_fn(size, |_| T::default())
    }

    /// A grid with `value` in every cell.
    ///
    /// # Panics
    ///
    /// If it does not fit in memory. For a size that comes from outside, use
    /// [`try_filled`](Self::try_filled).
    #[track_caller]
    pub fn filled(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        SizeError::or_panic(Self::try_filled(size, value))
    }

    /// A grid with `value` in every cell.
    ///
    /// ```
    /// # use torula_grid::*;
    /// assert_eq!(Grid::try_filled(Size::new(1, 2), 7), Ok(grid![[7, 7]]));
    /// assert!(Grid::try_filled(Size::square(usize::MAX), 7).is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// If it does not fit in memory.
    pub fn try_filled(size: Size, value: T) -> Result<Self, SizeError>
    where
        T: Clone,
    {
        let mut cells = try_allocate(size)?;
        cells.resize(size.rows * size.cols, value);
        Ok(Self { size, cells })
    }

    /// A grid whose cells are made by `cell`, in row-major order.
    ///
    /// ```
    /// # use torula_grid::*;
    /// let checks = Grid::from_fn(Size::new(2, 3), |pos| (pos.row + pos.col) % 2);
    /// assert_eq!(checks, grid![[0, 1, 0], [1, 0, 1]]);
    /// ```
    ///
    /// # Panics
    ///
    /// If it does not fit in memory. For a size that comes from outside, use
    /// [`try_from_fn`](Self::try_from_fn).
    #[track_caller]
    pub fn from_fn(size: Size, cell: impl FnMut(Pos) -> T) -> Self {
        SizeError::or_panic(Self::try_from_fn(size, cell))
    }

    /// A grid whose cells are made by `cell`, in row-major order.
    ///
    /// # Errors
    ///
    /// If it does not fit in memory.
    pub fn try_from_fn(size: Size, mut cell: impl FnMut(Pos) -> T) -> Result<Self, SizeError> {
        let mut cells = try_allocate(size)?;
        size.positions().for_each(|pos| cells.push(cell(pos)));
        Ok(Self { size, cells })
    }

    /// Takes `cells`, which are in row-major order, without copying them.
    ///
    /// # Errors
    ///
    /// If there are too many cells or too few.
    pub fn from_vec(size: Size, cells: Vec<T>) -> Result<Self, ShapeError> {
        let expected = size.checked_area().ok_or(SizeError { size })?;
        if cells.len() != expected {
            return Err(ShapeError::Length { size, expected, found: cells.len() });
        }
        Ok(Self { size, cells })
    }

    /// A grid of these rows, from the top.
    ///
    /// ```
    /// # use torula_grid::*;
    /// let table = "a,b\nc,d".lines().map(|line| line.split(','));
    /// assert_eq!(Grid::from_rows(table), Ok(grid![["a", "b"], ["c", "d"]]));
    /// ```
    ///
    /// # Errors
    ///
    /// If the rows differ in length.
    pub fn from_rows(
        rows: impl IntoIterator<Item: IntoIterator<Item = T>>,
    ) -> Result<Self, ShapeError> {
        let mut grid = Self::default();
        for row in rows {
            grid.push_row(row)?;
        }
        Ok(grid)
    }

    /// `cells` must have one cell for each position of `size`.
    pub(crate) fn from_parts(size: Size, cells: Vec<T>) -> Self {
        debug_assert_eq!(size.checked_area(), Some(cells.len()));
        Self { size, cells }
    }
}

fn try_allocate<T>(size: Size) -> Result<Vec<T>, SizeError> {
    let mut cells = Vec::new();
    let area = size.checked_area().ok_or(SizeError { size })?;
    cells.try_reserve_exact(area).map_err(|_| SizeError { size })?;
    Ok(cells)
}

/// The grid with no rows and no columns.
impl<T> Default for Grid<T> {
    fn default() -> Self {
        Self { size: Size::default(), cells: Vec::new() }
    }
}

impl<T, const ROWS: usize, const COLS: usize> From<[[T; COLS]; ROWS]> for Grid<T> {
    fn from(rows: [[T; COLS]; ROWS]) -> Self {
        Self { size: Size::new(ROWS, COLS), cells: Vec::from(rows).into_flattened() }
    }
}

impl<T> TryFrom<Vec<Vec<T>>> for Grid<T> {
    type Error = ShapeError;

    fn try_from(rows: Vec<Vec<T>>) -> Result<Self, ShapeError> {
        Self::from_rows(rows)
    }
}
