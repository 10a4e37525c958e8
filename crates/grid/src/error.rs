//! The error types.

use crate::{Rect, Size};

/// A grid's area overflows `usize`, or its cells do not fit in memory.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a grid of {} rows and {} columns does not fit in memory", size.rows, size.cols)]
#[non_exhaustive]
pub struct SizeError {
    /// The size that was asked for.
    pub size: Size,
}

impl SizeError {
    /// Unwraps the result of a `try_` constructor, for its panicking counterpart.
    #[track_caller]
    pub(crate) fn or_panic<T>(result: Result<T, Self>) -> T {
        match result {
            Ok(grid) => grid,
            Err(error) => panic!("{error}"),
        }
    }
}

/// The cells given do not make the rectangle that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// A flat buffer is too long or too short.
    #[error("a {size} grid needs a buffer of length {expected}, not {found}")]
    Length {
        /// The size that was asked for.
        size: Size,
        /// The length which that size needs.
        expected: usize,
        /// The length of the buffer.
        found: usize,
    },
    /// A row is not as long as the others.
    #[error("row {row} has length {found}, but the other rows have length {expected}")]
    RaggedRow {
        /// The row at fault, counted from 0.
        row: usize,
        /// The length of the other rows.
        expected: usize,
        /// The length of this one.
        found: usize,
    },
    /// A column is not as long as the others.
    #[error("column {col} has length {found}, but the other columns have length {expected}")]
    RaggedColumn {
        /// The column at fault, counted from 0.
        col: usize,
        /// The length of the other columns.
        expected: usize,
        /// The length of this one.
        found: usize,
    },
    /// Two grids that should have the same size do not.
    #[error("a {left} grid cannot be paired with a {right} grid")]
    Mismatch {
        /// The size of the first grid.
        left: Size,
        /// The size of the second.
        right: Size,
    },
    /// The index of a new row is greater than the number of rows.
    #[error("row {row} would leave a gap after a {size} grid")]
    DetachedRow {
        /// The index that was asked for.
        row: usize,
        /// The size of the grid.
        size: Size,
    },
    /// The index of a new column is greater than the number of columns.
    #[error("column {col} would leave a gap after a {size} grid")]
    DetachedColumn {
        /// The index that was asked for.
        col: usize,
        /// The size of the grid.
        size: Size,
    },
    /// The grid would be too large.
    #[error(transparent)]
    TooLarge(#[from] SizeError),
}

/// A rectangle reaches outside its grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rectangle {rect} reaches outside a {size} grid")]
#[non_exhaustive]
pub struct BoundsError {
    /// The rectangle that was asked for.
    pub rect: Rect,
    /// The size of the grid.
    pub size: Size,
}

/// A text is not a valid grid. Lines and columns count from 1, as an editor's do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// A character stands for no cell.
    #[error("line {line}, column {column}: {found:?} does not stand for a cell")]
    Symbol {
        /// The line of the character.
        line: usize,
        /// Its place in the line, in characters.
        column: usize,
        /// The character.
        found: char,
    },
    /// A line is not as long as the first.
    #[error("line {line} has length {found}, but the lines above have length {expected}")]
    Ragged {
        /// The line at fault.
        line: usize,
        /// The length of the lines above, in characters.
        expected: usize,
        /// The length of this one.
        found: usize,
    },
}
