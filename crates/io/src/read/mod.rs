//! The front door for reading: from any bytes to a document.

mod bytes;
mod sniff;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use bytes::Input;
use torula_grid::Grid;
use torula_life::Pattern;

use crate::document::Document;
use crate::format::Format;
use crate::formats::{apgcode, cells, lab, life105, life106, macrocell, mcell, pbm, rle};
use crate::tools::classify::starts_with_magic;
use crate::tools::{Lines, Metadata, ReadError, ReadErrorKind, ReadOptions, Result};

/// Reads a pattern in any format, compressed or not. The input needs no buffering.
///
/// # Errors
///
/// If the input fails, is in no known format, breaks the rules of its format, names a rule that
/// is not supported, or passes a default [`Limit`](crate::Limit).
pub fn read(input: impl Read) -> Result<Document> {
    ReadOptions::new().read(input)
}

/// Reads a file. Its content decides the format, and its extension plays no part.
///
/// # Errors
///
/// As for [`read`], and the error names the file.
pub fn load(path: impl AsRef<Path>) -> Result<Document> {
    ReadOptions::new().load(path)
}

/// Reads a file as a plain grid: the whole board, or on the plane the box that the file gives.
///
/// ```
/// use torula_grid::Pos;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("board.txt");
/// std::fs::write(&path, ". * .\n. . *\n")?;
/// let grid = torula_io::load_grid(&path)?;
/// assert!(grid[Pos::new(1, 2)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As for [`load`], or if the grid would pass [`Limit::BoardBytes`](crate::Limit) at a byte a cell.
#[doc(alias = "boardFromFile")]
pub fn load_grid(path: impl AsRef<Path>) -> Result<Grid<bool>> {
    ReadOptions::new().load_grid(path)
}

impl ReadOptions {
    /// Like [`read`], with these options.
    ///
    /// # Errors
    ///
    /// As for [`read`].
    pub fn read(&self, input: impl Read) -> Result<Document> {
        self.read_input(Input::open(Box::new(input), self.max_decompressed_bytes)?)
    }

    /// Like [`load`], with these options.
    ///
    /// # Errors
    ///
    /// As for [`load`].
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Document> {
        let document = File::open(&path).map_err(ReadError::from).and_then(|file| self.read(file));
        document.map_err(|error| error.in_file(path.as_ref()))
    }

    /// Like [`load_grid`], with these options.
    ///
    /// # Errors
    ///
    /// As for [`load_grid`].
    pub fn load_grid(&self, path: impl AsRef<Path>) -> Result<Grid<bool>> {
        let pattern = self.load(&path)?.world.framed_pattern();
        self.expand(&pattern).map_err(|kind| ReadError::new(kind).in_file(path.as_ref()))
    }

    fn expand(&self, pattern: &Pattern) -> Result<Grid<bool>, ReadErrorKind> {
        let frame = pattern.frame();
        self.check_list::<bool>((&frame.rows * &frame.cols).try_into().unwrap_or(u64::MAX))?;
        Ok(Grid::from(&*pattern.to_bits()?))
    }

    fn read_input(&self, mut input: Input<'_>) -> Result<Document> {
        let mut metadata = Metadata::default();
        let may_be_pbm = self.format.is_none_or(|format| format == Format::Pbm);
        let (format, pattern) = if may_be_pbm && starts_with_magic(&input.head, b"P4") {
            (Format::Pbm, pbm::read_raw(&mut input.stream, &mut metadata, self)?)
        } else {
            let mut lines = Lines::new(&mut input.stream, &input.head, self);
            let titles = sniff::take_titles(&mut lines, &mut metadata)?;
            let format = self.format.map_or_else(|| sniff::format(&mut lines, titles), Ok)?;
            (format, read_text(format, &mut lines, &mut metadata)?)
        };
        input.close()?;
        metadata.finish(format, pattern)
    }
}

/// Reads text in any format, as [`read`] does.
///
/// ```
/// let glider: torula_io::Document = "bo$2bo$3o!".parse()?;
/// assert_eq!(glider.world.pattern().population(), 5);
/// # Ok::<(), torula_io::ReadError>(())
/// ```
impl FromStr for Document {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self> {
        read(text.as_bytes())
    }
}

fn read_text(format: Format, lines: &mut Lines<'_>, metadata: &mut Metadata) -> Result<Pattern> {
    match format {
        Format::Spaced => lab::read(lab::SPACED, lines, metadata),
        Format::Numeric => lab::read(lab::NUMERIC, lines, metadata),
        Format::Printed => lab::read(lab::PRINTED, lines, metadata),
        Format::Rle => rle::read(lines, metadata),
        Format::Cells => cells::read(lines, metadata),
        Format::Life105 => life105::read(lines, metadata),
        Format::Life106 => life106::read(lines, metadata),
        Format::Macrocell => macrocell::read(lines, metadata),
        Format::MCell => mcell::read(lines, metadata),
        Format::Apgcode => apgcode::read(lines, metadata),
        Format::Pbm => pbm::read_plain(lines, metadata),
    }
}
