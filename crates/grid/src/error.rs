use crate::Size;

/// A grid is too large to count, or to fit in memory.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a grid of {} rows and {} columns does not fit in memory", size.rows, size.cols)]
#[non_exhaustive]
pub struct SizeError {
    /// The size that was asked for.
    pub size: Size,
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
    /// The grid would be too large.
    #[error(transparent)]
    TooLarge(#[from] SizeError),
}
