//! The labs' three formats: tables with a mark for every cell, each a torus of its own size.

mod print;
mod read;

pub(crate) use print::write;
pub use print::{Printable, to_numeric, to_printed, to_spaced};
pub(crate) use read::read;

/// How a table of cells is spelled.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub dead: u8,
    pub alive: u8,
    /// Whether a blank is written between cells. Readers take any separator, or none.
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
