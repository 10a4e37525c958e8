//! Why a file was not written.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use torula_life::PatternError;

use crate::format::Format;
use crate::limit::{Limit, LimitError};
use crate::text::without_controls;

/// Why a document could not be written.
///
/// It prints the file, if known, and the cause. If the output failed, [`Error::source`] is the
/// [`io::Error`].
#[derive(Debug)]
pub struct WriteError {
    kind: WriteErrorKind,
    path: Option<PathBuf>,
}

/// The cause of a [`WriteError`]. A [`Limit`] is checked before a byte is written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteErrorKind {
    /// The output failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The format is only for reading.
    #[error("the {0} format can be read but not written")]
    NotWritable(Format),
    /// The rule has more states than the format, or a table that only the file could keep.
    #[error("the {0} format cannot hold this rule's states or its table; rle and mc can")]
    States(Format),
    /// The pattern cannot be laid out as the format needs.
    #[error(transparent)]
    Pattern(#[from] PatternError),
    /// A limit of the [`WriteOptions`](crate::WriteOptions) was passed.
    #[error("{0}; the mc format has no such limit")]
    Limit(LimitError),
}

impl From<LimitError> for WriteErrorKind {
    fn from(error: LimitError) -> Self {
        Self::Limit(error)
    }
}

impl WriteError {
    /// The cause.
    pub fn kind(&self) -> &WriteErrorKind {
        &self.kind
    }

    /// The file, if it was saved by its path.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The limit that was passed, if that is the cause.
    pub fn limit(&self) -> Option<Limit> {
        match &self.kind {
            WriteErrorKind::Limit(error) => Some(error.limit),
            _ => None,
        }
    }

    /// The same error, naming the file that it is about.
    #[must_use]
    pub fn in_file(self, path: impl Into<PathBuf>) -> Self {
        Self { path: Some(path.into()), ..self }
    }
}

impl<T: Into<WriteErrorKind>> From<T> for WriteError {
    fn from(cause: T) -> Self {
        Self { kind: cause.into(), path: None }
    }
}

impl fmt::Display for WriteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = self.path() {
            write!(f, "{}: ", without_controls(&path.to_string_lossy()))?;
        }
        self.kind.fmt(f)
    }
}

impl Error for WriteError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        match &self.kind {
            WriteErrorKind::Io(error) => Some(error),
            _ => None,
        }
    }
}
