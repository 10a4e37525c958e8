//! Patterns as pictures in text.

use std::fmt;
use std::str::FromStr;

use torula_grid::{BitGrid, ParseError};

use super::Pattern;

/// The most cells that are drawn.
const MAX_DRAWN: u64 = 1 << 24;

/// Reads a picture as [`BitGrid`] does, with its corner at the origin. `torula-io` reads RLE and the
/// other formats.
///
/// ```
/// # use torula_life::Pattern;
/// let glider: Pattern = "
///     .O.
///     ..O
///     OOO
/// ".parse()?;
/// assert_eq!(glider.to_string(), ".#.\n..#\n###");
/// # Ok::<(), torula_grid::ParseError>(())
/// ```
impl FromStr for Pattern {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.parse::<BitGrid>().map(Self::from)
    }
}

/// Draws the frame, with `#` for a live cell and `.` for a dead one. A frame of over 2^24 cells is
/// only described.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_small = &self.frame.rows * &self.frame.cols <= MAX_DRAWN;
        match is_small.then(|| self.to_bits()) {
            Some(Ok(bits)) => bits.fmt(f),
            _ => write!(f, "{} live cells in a frame {}", self.population(), self.frame),
        }
    }
}
