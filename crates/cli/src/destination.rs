//! Where a pattern is written, and in which format.

use std::cell::Cell;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use torula::analysis::Identity;
use torula::io::internal::extension;
use torula::io::{
    Document, Format, Warning, WriteError, WriteErrorKind, WriteOptions, check_replaceable,
};
use torula::life::World;
use torula_view::{Picture, PictureFormat, PictureOptions};

use crate::flags::{DisplayFlags, LimitFlags, Output, PictureFlags, Place, values};
use crate::signals::{self, Policy};
use crate::{apgcode, messages};

/// A place and a format. They are checked before a run, so that a typo does not cost its result.
pub(crate) struct Destination {
    place: Place,
    pub output: Output,
    options: WriteOptions,
    picture_options: PictureOptions,
    /// Each checkpoint would give the same warnings again.
    warned: Cell<Vec<Warning>>,
}

impl Destination {
    /// The format is the one `asked` for, else that of the file's extension, else the source's.
    pub(crate) fn new(
        place: Place,
        asked: Option<Output>,
        source: &Document,
        display: &DisplayFlags,
        picture: &PictureFlags,
        limits: &LimitFlags,
    ) -> Result<Self> {
        let output = match &place {
            Place::File(path) => {
                check_replaceable(path)
                    .with_context(|| format!("cannot write {}", path.display()))?;
                match asked.or(PictureFormat::from_path(path).map(Output::Picture)) {
                    Some(output) => output,
                    None => Output::Pattern(format_of_file(path, source)?),
                }
            }
            Place::Standard => asked.unwrap_or(Output::Pattern(writable(source))),
        };
        if let Output::Pattern(format) = output
            && !format.holds(source.world.rule())
        {
            return Err(WriteError::from(WriteErrorKind::States(format)).into());
        }
        ensure!(
            matches!(output, Output::Picture(_)) || *picture == PictureFlags::default(),
            "--area, --margin, --grid, --theme and --colors are for png and gif, not {}",
            output.name()
        );
        let options = limits.write_options();
        let picture_options = picture.apply(display.picture_options(limits));
        if let (Output::Picture(format), Some(board)) = (output, source.world.topology().size()) {
            picture_options.check(board, format)?;
        }
        Ok(Self { place, output, options, picture_options, warned: Cell::default() })
    }

    pub(crate) fn check_not_binary_on_terminal(&self) -> Result<()> {
        let is_binary = matches!(self.output, Output::Pattern(Format::Pbm) | Output::Picture(_));
        ensure!(
            !(is_binary && self.place == Place::Standard && io::stdout().is_terminal()),
            "{} is binary, and would garble the terminal; write to a file, or choose a format with --to",
            self.output.name()
        );
        Ok(())
    }

    /// Refuses before a run a board that is too large for a format of whole rows.
    pub(crate) fn check_size(&self, start: &World) -> Result<()> {
        if let (Output::Pattern(format), Some(_)) = (self.output, start.topology().size())
            && (format.is_lab() || matches!(format, Format::Cells | Format::Pbm))
            && let Err(error) = self.options.check(start, format)
            && error.limit().is_some()
        {
            return Err(error.into());
        }
        Ok(())
    }

    /// Refuses what cannot be written again and again during a run.
    pub(crate) fn check_checkpoints(&self) -> Result<()> {
        let name = self.output.name();
        ensure!(
            self.animation().is_none() && self.output != Output::Pattern(Format::Apgcode),
            "the {name} format is written once, at the end, so it cannot have --checkpoint-every"
        );
        ensure!(
            !self.is_stream(),
            "for --checkpoint-every, -o must name a file, not a pipe or a device"
        );
        Ok(())
    }

    /// How to draw the generations on the way, if they are wanted as well as the last.
    pub(crate) fn animation(&self) -> Option<&PictureOptions> {
        (self.output == Output::Picture(PictureFormat::Gif)).then_some(&self.picture_options)
    }

    pub(crate) fn follow(&mut self, identity: &Identity) {
        self.picture_options = self.picture_options.clone().follow(identity);
    }

    /// The path, unless this is standard output.
    pub(crate) fn file(&self) -> Option<&Path> {
        match &self.place {
            Place::File(path) => Some(path),
            Place::Standard => None,
        }
    }

    /// Whether writing can wait without end for a reader.
    fn is_stream(&self) -> bool {
        self.file().is_none_or(|path| path.exists() && !path.is_file())
    }

    /// Writes the document, and warns of what the format cannot hold.
    pub(crate) fn write(&self, document: &Document) -> Result<()> {
        if self.is_stream() {
            // A large board scrolls by for minutes, and a pipe may never be read.
            signals::set_policy(Policy::Exit);
        }
        let warnings = match (self.output, self.file()) {
            (Output::Picture(format), _) => {
                return self.write_picture(&self.picture_options.draw(&document.world)?, format);
            }
            (Output::Pattern(Format::Apgcode), file) => apgcode::write(&document.world, file)?,
            (Output::Pattern(format), Some(path)) => self.options.save(path, document, format)?,
            (Output::Pattern(format), None) => {
                self.options.write(io::stdout(), document, format).context("standard output")?
            }
        };
        let warned = self.warned.replace(warnings.clone());
        warnings.iter().filter(|it| !warned.contains(it)).for_each(messages::warn);
        Ok(())
    }

    pub(crate) fn write_picture(&self, picture: &Picture, format: PictureFormat) -> Result<()> {
        match self.file() {
            Some(path) => Ok(picture.save(path, format)?),
            None => {
                let (bytes, mut stdout) = (picture.encode(format)?, io::stdout().lock());
                stdout.write_all(&bytes).and_then(|()| stdout.flush()).context("standard output")
            }
        }
    }

    /// Writes the result of a run, or if that fails, rescues it.
    pub(crate) fn keep(&self, document: &Document) -> Result<()> {
        self.write(document).inspect_err(|_| self.rescue(document))
    }

    /// Tries to save the document as a macrocell file beside the destination.
    pub(crate) fn rescue(&self, document: &Document) {
        let path = self.file().filter(|_| !self.is_stream());
        if let Some(Ok(path)) = path.map(|path| self.options.rescue(path, document)) {
            messages::saved(document.world.generation(), &path);
        }
    }
}

fn format_of_file(path: &Path, source: &Document) -> Result<Format> {
    let (name, named) = (path.display(), source.format.saved_as(path));
    let format = named.unwrap_or(writable(source));
    ensure!(values::can_write(format), "{name}: {format} is only read; choose a format with --to");
    if named.is_none() && extension(path).is_some() {
        messages::warn(format!("{name}: unknown extension, so writing {format}; see --to"));
    }
    Ok(format)
}

/// The format that a pattern goes out in, unless another is chosen.
fn writable(source: &Document) -> Format {
    let format = source.format;
    if format.is_writable() && format.holds(source.world.rule()) { format } else { Format::Rle }
}
