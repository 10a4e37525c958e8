//! Writing tables of cells.

use std::borrow::Cow;
use std::io::{self, Write};

use torula_grid::{BitGrid, Grid, Size};

/// How a table of cells is spelled.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub dead: u8,
    pub alive: u8,
    /// Whether a blank is written between cells.
    pub is_spaced: bool,
    /// Whether a line `rows cols` comes first.
    pub has_size: bool,
}

pub(crate) const SPACED: Style =
    Style { dead: b'.', alive: b'*', is_spaced: true, has_size: false };
pub(crate) const NUMERIC: Style =
    Style { dead: b'0', alive: b'1', is_spaced: true, has_size: true };
pub(crate) const PRINTED: Style =
    Style { dead: b'.', alive: b'X', is_spaced: false, has_size: false };

/// A rectangle of cells that can be printed: a [`Grid<bool>`] or a [`BitGrid`].
pub trait Printable: sealed::Sealed {}

impl Printable for Grid<bool> {}
impl Printable for BitGrid {}

mod sealed {
    use super::{BitGrid, Cow, Grid};

    pub trait Sealed {
        fn as_bitmap(&self) -> Cow<'_, BitGrid>;
    }

    impl Sealed for Grid<bool> {
        fn as_bitmap(&self) -> Cow<'_, BitGrid> {
            Cow::Owned(self.into())
        }
    }

    impl Sealed for BitGrid {
        fn as_bitmap(&self) -> Cow<'_, BitGrid> {
            Cow::Borrowed(self)
        }
    }
}

/// A grid as lines of `.` and `*` with blanks between them.
///
/// ```
/// use torula_grid::{Grid, Size};
///
/// let diagonal = Grid::from_fn(Size::new(2, 3), |pos| pos.row == pos.col);
/// assert_eq!(torula_io::to_spaced(&diagonal), "* . .\n. * .\n");
/// assert_eq!(torula_io::to_numeric(&diagonal), "2 3\n1 0 0\n0 1 0\n");
/// assert_eq!(torula_io::to_printed(&diagonal), "X..\n.X.\n");
/// ```
pub fn to_spaced(cells: &impl Printable) -> String {
    to_text(SPACED, &cells.as_bitmap())
}

/// A grid as a line `rows cols`, then lines of `0` and `1` with blanks between them.
pub fn to_numeric(cells: &impl Printable) -> String {
    to_text(NUMERIC, &cells.as_bitmap())
}

/// A grid as lines of `.` and `X`.
#[doc(alias = "printBoard")]
pub fn to_printed(cells: &impl Printable) -> String {
    to_text(PRINTED, &cells.as_bitmap())
}

fn to_text(style: Style, bits: &BitGrid) -> String {
    let mut text = Vec::new();
    write(&mut text, style, bits).expect("a vector takes all that is written to it");
    String::from_utf8(text).expect("the marks are ASCII")
}

pub(crate) fn write(out: &mut impl Write, style: Style, bits: &BitGrid) -> io::Result<()> {
    let Size { rows, cols } = bits.size();
    if style.has_size {
        writeln!(out, "{rows} {cols}")?;
    }
    // Each mark takes the last byte of its slot, so blanks come before marks, and a row skips one.
    let blanks = usize::from(style.is_spaced);
    let slot = blanks + 1;
    let mut text = [b' '; 128];
    for row in 0..rows {
        for (index, word) in bits.row_words(row).iter().enumerate() {
            let count = (cols - index * 64).min(64);
            for bit in 0..count {
                text[bit * slot + blanks] =
                    if word >> bit & 1 == 1 { style.alive } else { style.dead };
            }
            out.write_all(&text[if index == 0 { blanks } else { 0 }..count * slot])?;
        }
        out.write_all(b"\n")?;
    }
    Ok(())
}
