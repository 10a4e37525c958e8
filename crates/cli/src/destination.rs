//! Where a pattern is written, and in which format.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use torula::io::{Document, Format, Warning, WriteOptions, replace_file};
use torula_view::{Picture, PictureFormat, PictureOptions};

use crate::flags::{DisplayFlags, LimitFlags, Output, Place, values};
use crate::{apgcode, interrupt, messages};

/// A place and a format. They are settled before a run, so that a slip does not cost its result.
#[derive(Debug)]
pub(crate) struct Destination {
    place: Place,
    output: Output,
    options: WriteOptions,
    picture_options: PictureOptions,
}

impl Destination {
    /// The format is the one `asked` for, else that of the file's extension, else the source's.
    pub(crate) fn new(
        place: Place,
        asked: Option<Output>,
        source: &Document,
        display: &DisplayFlags,
        limits: &LimitFlags,
    ) -> Result<Self> {
        let output = match &place {
            Place::File(path) => {
                check_path(path).with_context(|| format!("cannot write {}", path.display()))?;
                match asked.or(PictureFormat::from_path(path).map(Output::Picture)) {
                    Some(output) => output,
                    None => Output::Pattern(format_of_file(path, source.format)?),
                }
            }
            Place::Standard => asked.unwrap_or(Output::Pattern(writable(source.format))),
        };
        let is_binary = matches!(output, Output::Pattern(Format::Pbm) | Output::Picture(_));
        ensure!(
            !(is_binary && place == Place::Standard && io::stdout().is_terminal()),
            "{} is binary, and would garble the terminal; write to a file, or choose a format with --to",
            output.name()
        );
        let picture_options = display.picture_options(limits);
        if let (Output::Picture(format), Some(board)) = (output, source.world.topology().size()) {
            picture_options.check(board, format)?;
        }
        Ok(Self { place, output, options: limits.write_options(), picture_options })
    }

    /// Refuses before a run what would otherwise fail at a checkpoint.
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

    /// Refuses before a run a board that will be too large to write at the end.
    pub(crate) fn check_size(&self, start: &Document) -> Result<()> {
        // In these formats a board is as long at the end as now, and limits come before any byte.
        if let Output::Pattern(format) = self.output
            && (format.is_lab() || matches!(format, Format::Cells | Format::Pbm))
            && start.world.topology().size().is_some()
            && let Err(error) = self.options.write([0; 0].as_mut_slice(), start, format)
            && error.limit().is_some()
        {
            return Err(error.into());
        }
        Ok(())
    }

    /// How to draw the generations on the way, if they are wanted as well as the last.
    pub(crate) fn animation(&self) -> Option<&PictureOptions> {
        (self.output == Output::Picture(PictureFormat::Gif)).then_some(&self.picture_options)
    }

    #[cfg(feature = "mpi")]
    pub(crate) fn output(&self) -> Output {
        self.output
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
        self.file().is_none_or(is_pipe_or_device)
    }

    /// Writes the document, and warns of what the format cannot hold.
    pub(crate) fn write(&self, document: &Document) -> Result<()> {
        self.write_quietly(document)?.iter().for_each(messages::warn);
        Ok(())
    }

    pub(crate) fn write_quietly(&self, document: &Document) -> Result<Vec<Warning>> {
        if self.is_stream() {
            // A large board scrolls by for minutes, and a pipe may never be read.
            interrupt::allow();
        }
        let format = match self.output {
            Output::Pattern(Format::Apgcode) => {
                return apgcode::write(&document.world, self.file());
            }
            Output::Pattern(format) => format,
            Output::Picture(format) => {
                self.write_picture(&self.picture_options.draw(&document.world)?, format)?;
                return Ok(Vec::new());
            }
        };
        if let Some(path) = self.file() {
            return Ok(self.options.save(path, document, format)?);
        }
        self.options.write(io::stdout().lock(), document, format).context("standard output")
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
}

fn check_path(path: &Path) -> Result<()> {
    ensure!(!path.is_dir(), "it is a folder; name a file");
    if let Some(folder) = path.parent().filter(|folder| !folder.as_os_str().is_empty()) {
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    }
    // Only trying tells whether a file can be replaced. This try gives up before the first byte.
    if !is_pipe_or_device(path)
        && let Err(Some(error)) = replace_file(path, |_| Err::<(), Option<io::Error>>(None))
    {
        return Err(error.into());
    }
    Ok(())
}

fn is_pipe_or_device(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

fn format_of_file(path: &Path, source: Format) -> Result<Format> {
    let name = path.display();
    if let Some(format) = Format::from_path(path) {
        ensure!(
            values::can_write(format),
            "{name}: {format} is only read; choose a format with --to"
        );
        return Ok(format);
    }
    let unzipped = path.to_string_lossy().to_lowercase();
    match Path::new(unzipped.trim_end_matches(".gz")).extension() {
        Some(extension) if extension == "txt" && source.is_lab() => Ok(source),
        Some(extension) if extension == "txt" => Ok(Format::Spaced),
        Some(_) => {
            let format = writable(source);
            messages::warn(format!("{name}: unknown extension, so writing {format}; see --to"));
            Ok(format)
        }
        None => Ok(writable(source)),
    }
}

/// The format that a pattern goes out in if it came in as `source`.
fn writable(source: Format) -> Format {
    if source.is_writable() { source } else { Format::Rle }
}
