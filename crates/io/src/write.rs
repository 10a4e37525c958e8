//! The front door for writing: from a document to bytes.

use std::borrow::Cow;
use std::io::Write;
use std::path::{Path, PathBuf};

use torula_grid::{BitGrid, Size};
use torula_life::{Boundary, PatternError, Rule, World};

use crate::document::Document;
use crate::format::{Format, without_gzip};
use crate::formats::{cells, drawn, life105, life106, macrocell, pbm, rle};
use crate::tools::{Out, WriteError, WriteErrorKind, WriteOptions, buffered, golly, replace_file};
use crate::warning::Warning;

type Result<T, E = WriteError> = std::result::Result<T, E>;

/// Writes a document, and tells what the format could not hold. The output needs no buffering.
///
/// ```
/// use torula_io::{Format, Warning};
///
/// let highlife = torula_io::read("x = 3, y = 1, rule = B36/S23\n3o!".as_bytes())?;
/// let mut text = Vec::new();
/// let warnings = torula_io::write(&mut text, &highlife, Format::Life106)?;
/// assert_eq!(text, b"#Life 1.06\n0 0\n1 0\n2 0\n");
/// assert!(matches!(warnings[..], [Warning::RuleLost(..)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the output fails; or, before any byte is written, if the format is not
/// [writable](Format::is_writable) or the pattern is too large for it.
pub fn write(output: impl Write, document: &Document, format: Format) -> Result<Vec<Warning>> {
    WriteOptions::new().write(output, document, format)
}

/// A world as the text of an RLE file.
///
/// ```
/// use torula_io::{Document, to_rle};
///
/// let glider = "bo$2bo$3o!".parse::<Document>()?.world;
/// assert!(to_rle(&glider)?.ends_with("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the pattern is too large for the format.
pub fn to_rle(world: &World) -> Result<String> {
    let mut text = Vec::new();
    write(&mut text, &Document::new(world.clone()), Format::Rle)?;
    Ok(String::from_utf8(text).expect("RLE is ASCII"))
}

/// Writes a document to a file by [`replace_file`], compressed if the path ends in `.gz`.
///
/// # Errors
///
/// As for [`write`](write()). The error names the file, and the old file is left as it was.
pub fn save(path: impl AsRef<Path>, document: &Document, format: Format) -> Result<Vec<Warning>> {
    WriteOptions::new().save(path, document, format)
}

impl WriteOptions {
    /// Like [`write`](write()), with these options.
    ///
    /// # Errors
    ///
    /// As for [`write`](write()).
    pub fn write(
        &self,
        mut out: impl Write,
        document: &Document,
        format: Format,
    ) -> Result<Vec<Warning>> {
        self.check(&document.world, format)?;
        buffered(&mut out, |out| self.write_checked(out, document, format))?;
        Ok(warnings(&document.world, format))
    }

    /// Like [`save`], with these options.
    ///
    /// # Errors
    ///
    /// As for [`save`].
    pub fn save(
        &self,
        path: impl AsRef<Path>,
        document: &Document,
        format: Format,
    ) -> Result<Vec<Warning>> {
        let path = path.as_ref();
        let write =
            |file: &mut dyn Write| buffered(file, |out| self.write_checked(out, document, format));
        let saved = self.check(&document.world, format).and_then(|()| replace_file(path, write));
        saved.map_err(|error| error.in_file(path))?;
        Ok(warnings(&document.world, format))
    }

    /// Saves a document that could not be saved to `path`, as a macrocell file beside it, and
    /// returns that file's path. Macrocell holds any world, however large.
    ///
    /// For `soup.rle` it is `soup.rescued.mc`, or `soup.rescued-2.mc` if that exists, and so on.
    /// The cap on memory is passed if there is no other way.
    ///
    /// # Errors
    ///
    /// As for [`save`].
    pub fn rescue(&self, path: impl AsRef<Path>, document: &Document) -> Result<PathBuf> {
        let path = path.as_ref().with_file_name(without_gzip(path.as_ref()));
        let numbered = (2u64..).map(|number| format!("rescued-{number}.mc"));
        let mut names =
            ["rescued.mc".to_owned()].into_iter().chain(numbered).map(|it| path.with_extension(it));
        let free = names.find(|it| it.symlink_metadata().is_err()).expect("a folder is finite");
        self.save(&free, document, Format::Macrocell).or_else(|error| match error.kind() {
            WriteErrorKind::Pattern(PatternError::OutOfMemory { .. }) => {
                save(&free, document, Format::Macrocell)
            }
            _ => Err(error),
        })?;
        Ok(free)
    }

    /// Says whether a world is within the limits of a format, without writing it.
    ///
    /// # Errors
    ///
    /// If the format is not [writable](Format::is_writable), cannot [hold](Format::holds) the rule, or the
    /// pattern is too large for it.
    pub fn check(&self, world: &World, format: Format) -> Result<()> {
        match format {
            _ if format.is_writable() && !format.holds(world.rule()) => {
                Err(WriteErrorKind::States(format).into())
            }
            Format::Spaced | Format::Numeric | Format::Printed | Format::Cells => {
                self.check_area(world, 1)
            }
            Format::Pbm => self.check_area(world, 8),
            Format::Rle | Format::Life105 | Format::Life106 => {
                self.check_cells(&world.pattern().population(), 1)
            }
            Format::Macrocell => Ok(()),
            Format::MCell | Format::Apgcode => Err(WriteErrorKind::NotWritable(format).into()),
        }
    }

    fn write_checked(&self, out: &mut Out<'_>, document: &Document, format: Format) -> Result<()> {
        let world = &document.world;
        match format {
            Format::Spaced => drawn::write(out, drawn::SPACED, &*bitmap(world)?)?,
            Format::Numeric => drawn::write(out, drawn::NUMERIC, &*bitmap(world)?)?,
            Format::Printed => drawn::write(out, drawn::PRINTED, &*bitmap(world)?)?,
            Format::Cells => cells::write(out, document, &*bitmap(world)?)?,
            Format::Pbm => pbm::write(out, document, &*bitmap(world)?)?,
            Format::Rle => rle::write(out, document)?,
            Format::Life105 => life105::write(out, document, self)?,
            Format::Life106 => life106::write(out, document)?,
            Format::Macrocell => macrocell::write(out, document, self)?,
            Format::MCell | Format::Apgcode => unreachable!("the check refuses it"),
        }
        Ok(())
    }
}

/// How the file will differ from the world, when torula or Golly reads it.
fn warnings(world: &World, format: Format) -> Vec<Warning> {
    let implied_edges = match format {
        _ if format.is_lab() => Boundary::Wrap,
        Format::Cells | Format::Life106 => Boundary::Unbounded,
        _ => return golly::warnings(world, format),
    };
    let mut warnings = golly::warnings(world, format);
    if *world.rule() != Rule::LIFE {
        warnings.push(Warning::RuleLost(format, world.rule().clone()));
    }
    if world.topology().boundary() != Some(implied_edges) {
        warnings.push(Warning::TopologyLost(format, world.topology()));
    }
    warnings
}

/// The whole board or frame. An empty one is given a cell, or no format of rows would read back.
fn bitmap(world: &World) -> Result<Cow<'_, BitGrid>, PatternError> {
    let frame = world.framed_pattern().frame().clone();
    let is_empty = frame.rows.is_zero() || frame.cols.is_zero();
    if is_empty { Ok(Cow::Owned(BitGrid::new(Size::square(1)))) } else { world.to_bits() }
}
