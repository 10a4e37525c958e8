//! From a document to bytes.

mod error;
pub(crate) mod notes;
mod replace;

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};
use std::path::Path;

pub use error::{WriteError, WriteErrorKind};
pub use replace::replace_file;
pub(crate) use replace::replaceable_target;
use torula_grid::{BitGrid, Size};
use torula_life::{Boundary, Count, Rule, World};

use crate::formats::{cells, lab, life105, life106, macrocell, pbm, rle};
use crate::{Document, Format, Limit, Warning, golly};

/// Where the formats write to.
pub(crate) type Out<'a> = BufWriter<&'a mut dyn Write>;

/// The part of writing that is left when nothing but the output can fail.
type Job<'a> = Box<dyn FnOnce(&mut Out<'_>) -> io::Result<()> + 'a>;

const BUFFER_BYTES: usize = 1 << 20;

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
pub fn write(
    output: impl Write,
    document: &Document,
    format: Format,
) -> Result<Vec<Warning>, WriteError> {
    WriteOptions::new().write(output, document, format)
}

/// Writes a document to a file by [`replace_file`], compressed if the path ends in `.gz`.
///
/// # Errors
///
/// As for [`write`](write()). The error names the file, and the old file is left as it was.
pub fn save(
    path: impl AsRef<Path>,
    document: &Document,
    format: Format,
) -> Result<Vec<Warning>, WriteError> {
    WriteOptions::new().save(path, document, format)
}

/// The limits within which to write.
///
/// ```
/// use torula_io::{Format, Limit, WriteOptions};
///
/// let line = torula_io::read("1001o!".as_bytes())?;
/// let error = WriteOptions::new().max_cells(1000).write(Vec::new(), &line, Format::Life106);
/// assert_eq!(error.unwrap_err().limit(), Some(Limit::Cells));
/// # Ok::<(), torula_io::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct WriteOptions {
    max_cells: u64,
}

impl Default for WriteOptions {
    fn default() -> Self {
        Self::new()
    }
}

impl WriteOptions {
    /// Each [`Limit`] has its default.
    pub const fn new() -> Self {
        Self { max_cells: Limit::Cells.default_value() }
    }

    /// Sets how many cells may be spelled out.
    ///
    /// RLE, Life 1.05 and Life 1.06 count the live cells. Plaintext and the labs' formats count the
    /// dead too. PBM counts each eight as one, and macrocell expands nothing.
    pub const fn max_cells(self, cells: u64) -> Self {
        Self { max_cells: cells }
    }

    /// Like [`write`](write()), with these options.
    ///
    /// # Errors
    ///
    /// As for [`write`](write()).
    pub fn write(
        &self,
        mut output: impl Write,
        document: &Document,
        format: Format,
    ) -> Result<Vec<Warning>, WriteError> {
        run(self.prepare(document, format)?, &mut output)?;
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
    ) -> Result<Vec<Warning>, WriteError> {
        let path = path.as_ref();
        let job = self.prepare(document, format).map_err(|error| error.in_file(path))?;
        replace_file(path, |file| run(job, file)).map_err(|e| WriteError::from(e).in_file(path))?;
        Ok(warnings(&document.world, format))
    }

    /// Makes every check, and lays the cells out as the format needs them.
    fn prepare<'a>(&self, document: &'a Document, format: Format) -> Result<Job<'a>, WriteError> {
        let world = &document.world;
        let table = |style: lab::Style| -> Result<Job<'a>, WriteError> {
            let bits = self.bitmap(world, 1)?;
            Ok(Box::new(move |out| lab::write(out, style, &bits)))
        };
        if matches!(format, Format::Rle | Format::Life105 | Format::Life106) {
            Limit::Cells.check(world.pattern().population(), self.max_cells)?;
        }
        match format {
            Format::Spaced => table(lab::SPACED),
            Format::Numeric => table(lab::NUMERIC),
            Format::Printed => table(lab::PRINTED),
            Format::Cells => {
                let bits = self.bitmap(world, 1)?;
                Ok(Box::new(move |out| cells::write(out, document, &bits)))
            }
            Format::Pbm => {
                let bits = self.bitmap(world, 8)?;
                Ok(Box::new(move |out| pbm::write(out, document, &bits)))
            }
            Format::Rle => {
                let runs = world.pattern().runs()?;
                Ok(Box::new(move |out| rle::write(out, document, runs)))
            }
            Format::Life105 => {
                let runs = world.pattern().runs()?;
                Ok(Box::new(move |out| life105::write(out, document, runs)))
            }
            Format::Life106 => Ok(Box::new(move |out| life106::write(out, document))),
            Format::Macrocell => {
                let tree = world.pattern().to_quadtree(&macrocell::center(world.topology()))?;
                Ok(Box::new(move |out| macrocell::write(out, document, &tree)))
            }
            Format::MCell | Format::Apgcode => Err(WriteErrorKind::NotWritable(format).into()),
        }
    }

    /// The whole board or frame, for a format that packs `packing` cells as one.
    pub(crate) fn bitmap<'a>(
        &self,
        world: &'a World,
        packing: u64,
    ) -> Result<Cow<'a, BitGrid>, WriteError> {
        let area = world.framed_pattern().frame().clone();
        let area: Count = area.rows * area.cols;
        if area.is_zero() {
            // No format of rows can be read back with no cell at all.
            return Ok(Cow::Owned(BitGrid::new(Size::new(1, 1))));
        }
        if area > Count::from(self.max_cells) * packing {
            return Err(Limit::Cells.passed(self.max_cells).into());
        }
        Ok(world.to_bits()?)
    }
}

pub(crate) fn run(job: Job<'_>, output: &mut dyn Write) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, output);
    job(&mut out)?;
    out.flush()
}

/// How the file will differ from the world, when it is read back.
fn warnings(world: &World, format: Format) -> Vec<Warning> {
    let implied_edges = match format {
        _ if format.is_lab() => Boundary::Wrap,
        Format::Cells | Format::Life106 => Boundary::Unbounded,
        Format::Rle | Format::Macrocell if golly::stores_complement(world) => {
            return vec![Warning::GollyComplement];
        }
        _ => return Vec::new(),
    };
    let mut warnings = Vec::new();
    if *world.rule() != Rule::LIFE {
        warnings.push(Warning::RuleLost(format, world.rule().clone()));
    }
    if world.topology().boundary() != Some(implied_edges) {
        warnings.push(Warning::TopologyLost(format, world.topology()));
    }
    warnings
}
