//! A file, or the standard stream that stands in for one.

use std::fs::File;
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser, ValueParser, ValueParserFactory};
use torula::grid::Size;
use torula::io::internal::is_apgcode;
use torula::io::{Document, ReadError, ReadOptions, Reader, Series, Warning};

use crate::{failure, messages};

/// Somewhere to read or write.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// Standard input or output, which is spelled `-`.
    Standard,
    File(PathBuf),
}

impl ValueParserFactory for Place {
    type Parser = ValueParser;

    fn value_parser() -> ValueParser {
        let place =
            |path: PathBuf| if path.as_os_str() == "-" { Self::Standard } else { Self::File(path) };
        PathBufValueParser::new().map(place).into()
    }
}

impl Place {
    /// What messages call it, as a source.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Standard => "standard input".to_owned(),
            Self::File(path) => path.display().to_string(),
        }
    }

    /// The folder that a file is in.
    pub(crate) fn folder(&self) -> Option<&Path> {
        if let Self::File(path) = self { path.parent() } else { None }
    }

    /// Whether the two are one file, or are both the standard stream.
    pub(crate) fn is(&self, other: &Self) -> bool {
        let real = |path: &PathBuf| path.canonicalize().or_else(|_| path::absolute(path)).ok();
        match (self, other) {
            (Self::File(path), Self::File(other)) => real(path) == real(other),
            _ => self == other,
        }
    }

    /// The name, if it is that of no file and looks like an apgcode.
    fn apgcode(&self) -> Option<&str> {
        let Self::File(path) = self else { return None };
        let is_code = |name: &&str| is_apgcode(name) && !name.contains(['.', '/']);
        path.to_str().filter(is_code).filter(|_| !path.exists())
    }

    /// Reads a pattern, and passes on the reader's warnings.
    pub(crate) fn read(&self, reader: &Reader) -> Result<Document> {
        let document = match self {
            Self::Standard => self.read_with(|input| reader.read(input))?,
            Self::File(_) if let Some(code) = self.apgcode() => {
                reader.read(code.as_bytes()).context(self.name())?
            }
            Self::File(path) => reader.load(path)?,
        };
        self.warn(&document.warnings);
        Ok(document)
    }

    /// Like [`read`](Self::read), for a printout of boards that should be of this size.
    pub(crate) fn read_series(&self, options: &ReadOptions, size: Option<Size>) -> Result<Series> {
        let series = self.read_with(|input| options.read_series(input, size))?;
        self.warn(series.warnings());
        Ok(series)
    }

    pub(crate) fn read_with<T>(
        &self,
        read: impl FnOnce(&mut dyn Read) -> Result<T, ReadError>,
    ) -> Result<T> {
        match self {
            Self::Standard => read(&mut io::stdin().lock()).context(self.name()),
            Self::File(path) => {
                let content =
                    File::open(path).map_err(ReadError::from).and_then(|mut file| read(&mut file));
                Ok(content.map_err(|error| error.in_file(path))?)
            }
        }
    }

    fn warn(&self, warnings: &[Warning]) {
        for warning in warnings {
            let remedy = failure::warning_remedy(warning).map(|remedy| format!("; {remedy}"));
            messages::warn(format!("{}: {warning}{}", self.name(), remedy.unwrap_or_default()));
        }
    }

    /// This place, or if it is a folder, the files in and below it by name. Those that are hidden
    /// are left out, and so is the `other` one.
    pub(crate) fn files_besides(&self, other: &Self) -> Result<Vec<Self>> {
        let Self::File(folder) = self else { return Ok(vec![self.clone()]) };
        if !folder.is_dir() {
            return Ok(vec![self.clone()]);
        }
        let mut files = Vec::new();
        list_files(folder, &mut files)
            .with_context(|| format!("cannot list {}", folder.display()))?;
        if let Self::File(other) = other
            && let Ok(other) = other.canonicalize()
        {
            files.retain(|file| {
                file.canonicalize().is_ok_and(|file| file != other) || !file.exists()
            });
        }
        ensure!(!files.is_empty(), "the folder {} has no answers", folder.display());
        files.sort();
        Ok(files.into_iter().map(Self::File).collect())
    }
}

fn list_files(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in folder.read_dir()? {
        let entry = entry?;
        // Archives from macOS add a folder of that name.
        if entry.file_name().as_encoded_bytes().starts_with(b".") || entry.file_name() == "__MACOSX"
        {
            continue;
        }
        // A link to a folder is not followed, since it may lead in a circle.
        if entry.file_type()?.is_dir() {
            list_files(&entry.path(), files)?;
        } else {
            files.push(entry.path());
        }
    }
    Ok(())
}
