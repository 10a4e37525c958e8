//! The front door for reading: from any bytes to a document.

mod bytes;
mod sniff;
mod with_rules;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use bytes::Input;
use torula_grid::{Grid, Size};
use torula_life::Pattern;
pub use with_rules::Reader;

use crate::document::Document;
use crate::format::Format;
use crate::formats::drawn::{self, Wanted};
use crate::formats::{apgcode, cells, life105, life106, macrocell, mcell, pbm, rle};
use crate::series::Series;
use crate::tools::classify::starts_with_magic;
use crate::tools::{Lines, Metadata, ReadError, ReadErrorKind, ReadOptions, Result, Rules};

/// Reads a pattern in any format, compressed or not. The input needs no buffering.
///
/// # Errors
///
/// If the input fails, is in no known format, breaks the rules of its format, names a rule that
/// only a [`Reader`] takes, or passes a default [`Limit`](crate::Limit).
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

/// Reads a grid of squares, each empty or with one character on it: a Python list with `None` for
/// empty, or rows of characters with `.` for empty.
///
/// ```
/// use torula_grid::Pos;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("field.py");
/// std::fs::write(&path, "grid = [[None, 'm'], ['d', None]]")?;
/// let field = torula_io::load_field(&path)?;
/// assert_eq!([field[Pos::new(0, 0)], field[Pos::new(0, 1)]], [None, Some('m')]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the file cannot be read, has no rows or rows of unequal lengths, or passes a default
/// [`Limit`](crate::Limit).
pub fn load_field(path: impl AsRef<Path>) -> Result<Grid<Option<char>>> {
    from_file(path.as_ref(), |file| ReadOptions::new().read_field(file))
}

fn from_file<T>(path: &Path, read: impl FnOnce(File) -> Result<T>) -> Result<T> {
    File::open(path).map_err(ReadError::from).and_then(read).map_err(|error| error.in_file(path))
}

impl ReadOptions {
    /// Like [`read`], with these options.
    ///
    /// # Errors
    ///
    /// As for [`read`].
    pub fn read(&self, input: impl Read) -> Result<Document> {
        Ok(self.read_boards(input, Wanted::One, Rules::default())?.last)
    }

    /// Reads a file that may be a printout of several boards: one below the other or side by side,
    /// and with any text among them. Only drawings hold several.
    ///
    /// If the `size` of a board is known, it tells where one ends and the next begins.
    ///
    /// ```
    /// let printout = "before  after\n.#.     ...\n.#.     ###\n.#.     ...";
    /// let series = torula_io::ReadOptions::new().read_series(printout.as_bytes(), None)?;
    /// assert_eq!((series.boards().count(), series.symbols()), (2, Some(['.', '#'])));
    /// # Ok::<(), torula_io::ReadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`read`].
    pub fn read_series(&self, input: impl Read, size: Option<Size>) -> Result<Series> {
        self.read_boards(input, Wanted::Several(size), Rules::default())
    }

    /// Like [`load`], with these options.
    ///
    /// # Errors
    ///
    /// As for [`load`].
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Document> {
        from_file(path.as_ref(), |file| self.read(file))
    }

    /// Like [`load_field`], from any input and with these options.
    ///
    /// # Errors
    ///
    /// As for [`load_field`].
    pub fn read_field(&self, input: impl Read) -> Result<Grid<Option<char>>> {
        let mut input = Input::open(Box::new(input), self.max_decompressed_bytes)?;
        let field = drawn::field::read(&mut Lines::new(&mut input.stream, &input.head, self))?;
        input.close()?;
        Ok(field)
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

    fn read_boards(&self, input: impl Read, wanted: Wanted, rules: Rules) -> Result<Series> {
        let mut input = Input::open(Box::new(input), self.max_decompressed_bytes)?;
        let may_be_pbm = self.format.is_none_or(|format| format == Format::Pbm);
        let series = if may_be_pbm && starts_with_magic(&input.head, b"P4") {
            let mut metadata = Metadata::new(rules);
            let pattern = pbm::read_raw(&mut input.stream, &mut metadata, self)?;
            metadata.finish(Format::Pbm, pattern)?.into()
        } else {
            read_text(&mut Lines::new(&mut input.stream, &input.head, self), wanted, rules)?
        };
        input.close()?;
        Ok(series)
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

fn read_text(lines: &mut Lines<'_>, wanted: Wanted, rules: Rules) -> Result<Series> {
    sniff::pass_empty_lines(lines)?;
    let format = lines.options.format.map_or_else(|| sniff::format(lines, wanted), Ok)?;
    let read = match format {
        Format::Spaced | Format::Numeric | Format::Printed => return drawn::read(lines, wanted),
        Format::Rle => rle::read,
        Format::Cells => cells::read,
        Format::Life105 => life105::read,
        Format::Life106 => life106::read,
        Format::Macrocell => macrocell::read,
        Format::MCell => mcell::read,
        Format::Apgcode => apgcode::read,
        Format::Pbm => pbm::read_plain,
    };
    let mut metadata = Metadata::new(rules);
    sniff::take_titles(lines, &mut metadata)?;
    let pattern = read(lines, &mut metadata)?;
    Ok(metadata.finish(format, pattern)?.into())
}
