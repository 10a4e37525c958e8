//! The front door: from any bytes to a document.

mod bytes;
mod draft;
mod encoding;
mod error;
mod lines;
mod sniff;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use bytes::Input;
pub(crate) use draft::{Draft, after_blank};
pub use error::{ReadError, ReadErrorKind};
pub(crate) use lines::{Line, Lines};
pub(crate) use sniff::is_title;
use torula_grid::{Grid, Size};
use torula_life::{Count, Pattern};

use crate::formats::{apgcode, cells, lab, life105, life106, macrocell, mcell, pbm, rle};
use crate::{Document, Format, Limit, LimitError};

/// Reads a pattern in any format, compressed or not. The input needs no buffering.
///
/// # Errors
///
/// If the input fails, is in no known format, breaks the rules of its format, names a rule that
/// is not supported, or passes a default [`Limit`].
pub fn read(input: impl Read) -> Result<Document, ReadError> {
    ReadOptions::new().read(input)
}

/// Reads a file. Its content decides the format, and its extension plays no part.
///
/// # Errors
///
/// As for [`read`], and the error names the file.
pub fn load(path: impl AsRef<Path>) -> Result<Document, ReadError> {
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
/// As for [`load`], or if the grid would pass [`Limit::BoardBytes`] at a byte a cell.
#[doc(alias = "boardFromFile")]
pub fn load_grid(path: impl AsRef<Path>) -> Result<Grid<bool>, ReadError> {
    ReadOptions::new().load_grid(path)
}

/// How to read: in which format, and within which limits.
///
/// ```
/// use torula_io::{Format, Limit, ReadOptions};
///
/// let options = ReadOptions::new().format(Format::Pbm).max_board_bytes(1 << 20);
/// let error = options.read("P4 10000 10000\n".as_bytes()).unwrap_err();
/// assert_eq!(error.limit(), Some(Limit::BoardBytes));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct ReadOptions {
    format: Option<Format>,
    max_decompressed_bytes: u64,
    pub(crate) max_line_bytes: u64,
    max_board_bytes: u64,
    pub(crate) max_macrocell_level: u64,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self::new()
    }
}

impl ReadOptions {
    /// The format is told by content, and each [`Limit`] has its default.
    pub const fn new() -> Self {
        Self {
            format: None,
            max_decompressed_bytes: Limit::DecompressedBytes.default_value(),
            max_line_bytes: Limit::LineBytes.default_value(),
            max_board_bytes: Limit::BoardBytes.default_value(),
            max_macrocell_level: Limit::MacrocellLevel.default_value(),
        }
    }

    /// Reads the content as this format, whatever it looks like.
    pub const fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Sets how many bytes gzip data may inflate to.
    pub const fn max_decompressed_bytes(self, bytes: u64) -> Self {
        Self { max_decompressed_bytes: bytes, ..self }
    }

    /// Sets the longest line of text. Text is read a line at a time.
    pub const fn max_line_bytes(self, bytes: u64) -> Self {
        Self { max_line_bytes: bytes, ..self }
    }

    /// Sets the memory for the cells that are read.
    ///
    /// PBM and the labs' formats count a bit a cell, and so does RLE whose header gives the right
    /// box, if that is less. Otherwise each run, listed cell or node counts some 24 bytes.
    pub const fn max_board_bytes(self, bytes: u64) -> Self {
        Self { max_board_bytes: bytes, ..self }
    }

    /// Sets the highest level of a macrocell node. None can be above
    /// [`Quadtree::MAX_LEVEL`](torula_life::Quadtree::MAX_LEVEL).
    pub const fn max_macrocell_level(self, level: u32) -> Self {
        Self { max_macrocell_level: level as u64, ..self }
    }

    /// Like [`read`], with these options.
    ///
    /// # Errors
    ///
    /// As for [`read`].
    pub fn read(&self, input: impl Read) -> Result<Document, ReadError> {
        self.read_input(Input::open(Box::new(input), self.max_decompressed_bytes)?)
    }

    /// Like [`load`], with these options.
    ///
    /// # Errors
    ///
    /// As for [`load`].
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Document, ReadError> {
        let document = File::open(&path).map_err(ReadError::from).and_then(|file| self.read(file));
        document.map_err(|error| error.in_file(path.as_ref()))
    }

    /// Like [`load_grid`], with these options.
    ///
    /// # Errors
    ///
    /// As for [`load_grid`].
    pub fn load_grid(&self, path: impl AsRef<Path>) -> Result<Grid<bool>, ReadError> {
        let pattern = self.load(&path)?.world.framed_pattern();
        self.expand(&pattern).map_err(|kind| ReadError::new(kind).in_file(path.as_ref()))
    }

    fn expand(&self, pattern: &Pattern) -> Result<Grid<bool>, ReadErrorKind> {
        let frame = pattern.frame();
        Limit::BoardBytes.check(&frame.rows * &frame.cols, self.max_board_bytes)?;
        Ok(Grid::from(&*pattern.to_bits()?))
    }

    /// Refuses a bitmap that would take too much memory.
    pub(crate) fn check_board(&self, size: Size) -> Result<(), LimitError> {
        let bytes = Count::from(size.rows) * size.cols.div_ceil(64) * size_of::<u64>();
        Limit::BoardBytes.check(bytes, self.max_board_bytes)
    }

    /// Refuses a list of `count` items that would take too much memory.
    #[inline]
    pub(crate) fn check_memory<T>(&self, count: u64) -> Result<(), LimitError> {
        if count > self.max_board_bytes / size_of::<T>() as u64 {
            return Err(Limit::BoardBytes.passed(self.max_board_bytes));
        }
        Ok(())
    }

    fn read_input(&self, mut input: Input<'_>) -> Result<Document, ReadError> {
        let mut draft = Draft::default();
        let may_be_pbm = self.format.is_none_or(|format| format == Format::Pbm);
        let (format, pattern) = if may_be_pbm && pbm::starts_with_magic(&input.head, b"P4") {
            (Format::Pbm, pbm::read_raw(&mut input.stream, &mut draft, self)?)
        } else {
            let mut lines = Lines::new(&mut input.stream, &input.head, self.max_line_bytes);
            let titles = sniff::take_titles(&mut lines, &mut draft)?;
            let format = self.format.map_or_else(|| sniff::format(&mut lines, titles), Ok)?;
            (format, self.read_text(format, &mut lines, &mut draft)?)
        };
        input.close()?;
        draft.finish(format, pattern)
    }

    fn read_text(
        &self,
        format: Format,
        lines: &mut Lines<'_>,
        draft: &mut Draft,
    ) -> Result<Pattern, ReadError> {
        match format {
            Format::Spaced => lab::read(lab::SPACED, lines, draft, self),
            Format::Numeric => lab::read(lab::NUMERIC, lines, draft, self),
            Format::Printed => lab::read(lab::PRINTED, lines, draft, self),
            Format::Rle => rle::read(lines, draft, self),
            Format::Cells => cells::read(lines, draft, self),
            Format::Life105 => life105::read(lines, draft, self),
            Format::Life106 => life106::read(lines, draft, self),
            Format::Macrocell => macrocell::read(lines, draft, self),
            Format::MCell => mcell::read(lines, draft, self),
            Format::Apgcode => apgcode::read(lines, draft, self),
            Format::Pbm => pbm::read_plain(lines, draft, self),
        }
    }
}
