//! Where a pattern is written, and in which format.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use torula::io::{Document, Format, Warning, WriteOptions};

use crate::flags::{LimitFlags, Place};
use crate::{interrupt, messages};

/// A place and a format. They are settled before a run, so that a slip does not cost its result.
#[derive(Debug)]
pub(crate) struct Destination {
    place: Place,
    format: Format,
    options: WriteOptions,
}

impl Destination {
    /// The format is the one `asked` for, else that of the file's extension, else the source's.
    pub(crate) fn new(
        place: Place,
        asked: Option<Format>,
        source: &Document,
        limits: &LimitFlags,
    ) -> Result<Self> {
        let format = match &place {
            Place::File(path) => {
                check_path(path).with_context(|| format!("cannot write {}", path.display()))?;
                asked.map_or_else(|| format_of_file(path, source.format), Ok)?
            }
            Place::Standard => asked.unwrap_or(writable(source.format)),
        };
        ensure!(
            !(format == Format::Pbm && place == Place::Standard && io::stdout().is_terminal()),
            "pbm is binary, and would garble the terminal; write to a file, or choose a format with --to"
        );
        Ok(Self { place, format, options: limits.write_options() })
    }

    /// The path, unless this is standard output.
    pub(crate) fn file(&self) -> Option<&Path> {
        match &self.place {
            Place::File(path) => Some(path),
            Place::Standard => None,
        }
    }

    /// Writes the document, and warns of what the format cannot hold.
    pub(crate) fn write(&self, document: &Document) -> Result<()> {
        self.write_quietly(document)?.iter().for_each(messages::warn);
        Ok(())
    }

    pub(crate) fn write_quietly(&self, document: &Document) -> Result<Vec<Warning>> {
        if let Some(path) = self.file() {
            return Ok(self.options.save(path, document, self.format)?);
        }
        // A large board scrolls by for minutes, and must not be unstoppable.
        interrupt::allow();
        self.options.write(io::stdout().lock(), document, self.format).context("standard output")
    }
}

fn check_path(path: &Path) -> Result<()> {
    ensure!(!path.is_dir(), "it is a folder; name a file");
    if let Some(folder) = path.parent().filter(|folder| !folder.as_os_str().is_empty()) {
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    }
    Ok(())
}

fn format_of_file(path: &Path, source: Format) -> Result<Format> {
    let name = path.display();
    if let Some(format) = Format::from_path(path) {
        ensure!(format.is_writable(), "{name}: {format} is only read; choose a format with --to");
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
