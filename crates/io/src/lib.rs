//! Readers and writers for Life pattern files. A fault in a file is reported with its cause and place.
//!
//! ```
//! use torula_io::Format;
//!
//! let glider = torula_io::read("#N Glider\nx = 3, y = 3\nbo$2bo$3o!".as_bytes())?;
//! assert_eq!(glider.format, Format::Rle);
//! assert_eq!(glider.world.pattern().population(), 5);
//!
//! let mut text = Vec::new();
//! torula_io::write(&mut text, &glider, Format::Cells)?;
//! assert_eq!(text, b"!Name: Glider\n.O.\n..O\nOOO\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`read`] and [`load`] undo gzip, decode the text, tell the [`Format`] by content, and give a
//! [`Document`]. [`write`](write()) and [`save`] go the other way. [`ReadOptions`] and
//! [`WriteOptions`] do the same under other [limits](Limit). For rules with more states or a
//! larger neighborhood, there is the [`Reader`].
//!
//! For a plain grid of booleans there are [`load_grid`], [`to_spaced`], [`to_numeric`] and
//! [`to_printed`]. [`load_field`] reads a grid of any characters, and [`ReadOptions::read_series`] a
//! printout of several boards.

// Each module uses only those before it: format, limit, text, warning, document, series, tools,
// formats, read, write.
mod document;
mod format;
mod formats;
mod limit;
mod read;
mod series;
mod text;
mod tools;
mod warning;
mod write;

pub use document::Document;
pub use format::{Format, ParseFormatError};
pub use formats::apgcode::extended_wechsler;
pub use formats::drawn::{Printable, to_numeric, to_printed, to_spaced};
pub use formats::pbm::{PbmReader, PbmWriter};
pub use limit::{Limit, LimitError};
pub use read::{Reader, load, load_field, load_grid, read};
pub use series::Series;
pub use tools::{Ambiguity, ReadError, ReadErrorKind, ReadOptions};
pub use tools::{WriteError, WriteErrorKind, WriteOptions};
pub use tools::{check_replaceable, replace_file};
pub use warning::Warning;
pub use write::{save, to_rle, write};

/// What torula's own crates share. It is no part of the API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::format::extension;
    pub use crate::text::printable;
    pub use crate::tools::abandon_drafts;
    pub use crate::tools::classify::is_apgcode;
}
