//! A file, or the standard stream that stands in for one.

use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::{PathBufValueParser, TypedValueParser, ValueParser, ValueParserFactory};
use torula::io::{Document, ReadOptions};

use crate::messages;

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

    /// Reads a pattern, and passes on the reader's warnings.
    pub(crate) fn read(&self, options: &ReadOptions) -> Result<Document> {
        let document = match self {
            Self::Standard => options.read(io::stdin().lock()).context(self.name())?,
            Self::File(path) => options.load(path)?,
        };
        for warning in &document.warnings {
            messages::warn(format!("{}: {warning}", self.name()));
        }
        Ok(document)
    }
}
