//! Grids as text: a row to a line, and a character to a cell.

use alloc::vec::Vec;
use core::fmt::{self, Debug, Display, Formatter, Write};
use core::str::FromStr;

use crate::{BitGrid, Grid, GridLike, ParseError, Pos, Size};

impl<T> Grid<T> {
    /// Reads a row from each line of `text`, and a cell from each character.
    ///
    /// Empty lines before the first row and after the last are ignored. Spaces are characters
    /// like any other, except in an indented literal: if the text ends in a line of blanks that is
    /// not as long as the row above, those blanks and the rows' common indentation are dropped.
    ///
    /// ```
    /// # use torula_grid::*;
    /// let digits = |text| Grid::parse_with(text, |symbol| symbol.to_digit(10));
    /// assert_eq!(digits("12\n34\n"), Ok(grid![[1, 2], [3, 4]]));
    ///
    /// let indented = "
    ///     12
    ///     34
    ///     ";
    /// assert_eq!(digits(indented), digits("12\n34"));
    ///
    /// let error = digits("12\n3x").unwrap_err();
    /// assert_eq!(error.to_string(), "line 2, column 2: 'x' does not stand for a cell");
    /// ```
    ///
    /// # Errors
    ///
    /// If `cell` gives `None` for a character, or the lines differ in length.
    pub fn parse_with(text: &str, cell: impl FnMut(char) -> Option<T>) -> Result<Self, ParseError> {
        let (_, last) = text.rsplit_once('\n').unwrap_or_default();
        let is_closing_line = indentation(last) == last.len()
            && !last.is_empty()
            && text.lines().any(|row| row.chars().count() != last.len() && !row.trim().is_empty());
        Self::parse_lines(text, is_closing_line, cell)
    }

    fn parse_lines(
        text: &str,
        is_indented: bool,
        mut cell: impl FnMut(char) -> Option<T>,
    ) -> Result<Self, ParseError> {
        let mut text = text.trim_end_matches(['\r', '\n']);
        let mut indent = 0;
        if is_indented {
            let closing = text.rsplit_once('\n').filter(|(_, last)| last.trim().is_empty());
            text = closing.map_or(text, |(rows, _)| rows.trim_end_matches(['\r', '\n']));
            // The first line follows the opening quote, so it need not be indented.
            let rows = text.lines().skip(1).filter(|row| !row.is_empty());
            indent = rows.map(indentation).min().unwrap_or(0);
        }
        let lines = (1..).zip(text.lines());
        let mut size = Size::default();
        let mut cells = Vec::new();
        for (line, symbols) in lines.skip_while(|(_, symbols)| symbols.is_empty()) {
            let row_start = cells.len();
            for (column, found) in (1..).zip(symbols.chars()).skip(indent.min(indentation(symbols)))
            {
                cells.push(cell(found).ok_or(ParseError::Symbol { line, column, found })?);
            }
            let found = cells.len() - row_start;
            if size.rows > 0 && found != size.cols {
                return Err(ParseError::Ragged { line, expected: size.cols, found });
            }
            size = Size::new(size.rows + 1, found);
        }
        Ok(Self::from_parts(size, cells))
    }
}

/// How many blanks a line starts with.
fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// Takes each character as it is. See [`Grid::parse_with`].
impl FromStr for Grid<char> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse_with(text, Some)
    }
}

/// Reads `.` as a clear cell, and one of `#`, `X`, `O` and `*` as a set one: whichever comes first.
/// The rows may be indented. See [`Grid::parse_with`].
impl FromStr for BitGrid {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        // Two marks in one text would mean two kinds of cell.
        let mark = text.chars().find(|symbol| "#XO*".contains(*symbol));
        let cells = Grid::parse_lines(text, true, |symbol| match symbol {
            _ if Some(symbol) == mark => Some(true),
            '.' => Some(false),
            _ => None,
        })?;
        Ok(Self::from(&cells))
    }
}

/// A row to a line, with nothing between cells. A width or a precision applies to each cell.
///
/// ```
/// # use torula_grid::*;
/// assert_eq!(format!("{:3}", grid![[1, 20], [30, 4]]), "  1 20\n 30  4");
/// ```
impl<T: Display> Display for Grid<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_cells(f, self.size(), |pos| &self[pos])
    }
}

/// A row to a line, with `#` for a set cell and `.` for a clear one.
impl Display for BitGrid {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_cells(f, self.size(), |pos| if self[pos] { '#' } else { '.' })
    }
}

impl<T: Debug> Debug for Grid<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        debug_cells(f, "Grid", self)
    }
}

/// The size and then the picture, so that a failed assertion can be read.
impl Debug for BitGrid {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "BitGrid {}\n{self}", self.size())
    }
}

/// What `core::fmt::from_fn` does from Rust 1.93 on.
pub(crate) fn formatted(write: impl Fn(&mut Formatter<'_>) -> fmt::Result) -> impl Debug + Display {
    struct Formatted<F>(F);

    impl<F: Fn(&mut Formatter<'_>) -> fmt::Result> Display for Formatted<F> {
        fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
            self.0(f)
        }
    }

    impl<F: Fn(&mut Formatter<'_>) -> fmt::Result> Debug for Formatted<F> {
        fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
            self.0(f)
        }
    }

    Formatted(write)
}

pub(crate) fn write_cells<D: Display>(
    f: &mut Formatter<'_>,
    size: Size,
    symbol: impl Fn(Pos) -> D,
) -> fmt::Result {
    size.positions().try_for_each(|pos| {
        if pos.col == 0 && pos.row > 0 {
            f.write_char('\n')?;
        }
        symbol(pos).fmt(f)
    })
}

pub(crate) fn debug_cells(
    f: &mut Formatter<'_>,
    name: &str,
    grid: &impl GridLike<Cell: Debug>,
) -> fmt::Result {
    let Size { rows, cols } = grid.size();
    let row = |row| {
        let cells = move || (0..cols).map(move |col| &grid[Pos::new(row, col)]);
        formatted(move |f| f.debug_list().entries(cells()).finish())
    };
    write!(f, "{name} {} ", grid.size())?;
    f.debug_list().entries((0..rows).map(row)).finish()
}
