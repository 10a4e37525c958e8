//! Boards that are drawn in text, with a symbol for every cell. Each is a torus of its own size.
//!
//! The labs' three formats are written by `print`, and whatever people type is read. A `survey` of
//! the first lines finds the `alphabet` and the layout: plain rows, rows of `blanks`, or a `list`.
//! Then `read` sorts the lines into rows, a `size` and text, and the rows make up `boards`.
//!
//! One rule holds throughout: a line that looks like a row or a size is never passed over in silence.

mod alphabet;
mod blanks;
mod boards;
mod cut;
pub(crate) mod field;
mod likeness;
mod list;
mod print;
mod read;
mod sample;
pub(crate) mod size;
mod survey;
pub(crate) mod symbols;
mod table;

pub(crate) use boards::Wanted;
pub(crate) use print::{NUMERIC, PRINTED, SPACED, Style, write};
pub use print::{Printable, to_numeric, to_printed, to_spaced};
pub(crate) use read::read;
