//! Why a file was refused, and where.

use std::collections::TryReserveError;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use torula_grid::{Size, SizeError};
use torula_life::internal::process_limit;
use torula_life::{PatternError, RuleError, WorldError};

use crate::limit::{Limit, LimitError};
use crate::text::{printable, without_controls};

pub(crate) type Result<T, E = ReadError> = std::result::Result<T, E>;

/// Why a file could not be read.
///
/// It prints on one line, with no control character, whatever the file held.
///
/// ```
/// let error = torula_io::read(". * .\n. ? .\n".as_bytes()).unwrap_err();
/// assert_eq!(error.to_string(), "line 2, column 3: expected '.' or '*', but found '?'");
/// assert_eq!(error.excerpt().unwrap(), ". ? .\n  ^");
/// ```
#[derive(Debug)]
pub struct ReadError(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ReadErrorKind,
    path: Option<PathBuf>,
    place: Option<Place>,
}

#[derive(Debug)]
struct Place {
    line: usize,
    column: usize,
    excerpt: String,
}

/// The cause of a [`ReadError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The bytes could not be had.
    #[error(transparent)]
    Io(io::Error),
    /// There is nothing but blanks.
    #[error("the file is empty")]
    Empty,
    /// The content is in no known format. If it is known to be something else, this says what.
    #[error("this is {}not a pattern in any known format", .0.map_or(String::new(), |it| format!("{it}, ")))]
    Unrecognized(Option<&'static str>),
    /// The content breaks the rules of its format, in the way described.
    #[error("{0}")]
    Malformed(String),
    /// A drawing can be read in more than one way.
    #[error(transparent)]
    Ambiguous(#[from] Ambiguity),
    /// The rule is misspelled, or of a family that is not supported.
    #[error(transparent)]
    Rule(#[from] RuleError),
    /// The pattern does not suit its board.
    #[error(transparent)]
    World(#[from] WorldError),
    /// The pattern cannot be held.
    #[error(transparent)]
    Pattern(#[from] PatternError),
    /// A limit of the [`ReadOptions`](crate::ReadOptions) was passed.
    #[error(transparent)]
    Limit(#[from] LimitError),
}

/// What a drawing leaves open.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Ambiguity {
    /// Which of these symbols is alive. [`ReadOptions::alive`](crate::ReadOptions::alive) settles it.
    #[error("nothing tells whether {} is alive", .0.iter().map(|it| format!("{it:?}")).collect::<Vec<_>>().join(" or "))]
    Alive(Vec<char>),
    /// Whether blanks are dead cells, or every other one only lies between cells. The format
    /// [`Printed`](crate::Format::Printed) means the first, and [`Spaced`](crate::Format::Spaced) the second.
    #[error(
        "only every other column has marks, so the blanks between them may or may not be cells"
    )]
    Blanks,
    /// Whether pairs of numbers are cells, and if so, which of each is the row. The format
    /// [`Life106`](crate::Format::Life106) reads them with the column first.
    #[error(
        "these look like coordinates, but nothing tells whether the row or the column comes first"
    )]
    Coordinates,
    /// Whether the size or the rows are right, as the one is the other swapped. With a format named,
    /// the rows are taken as they are.
    #[error("the size must be 'rows cols', but the board has {} rows of {}; swap the two numbers", .0.rows, .0.cols)]
    SwappedSize(Size),
}

/// How many characters an excerpt shows on each side of the fault.
const EXCERPT_REACH: usize = 38;

/// A cause may quote the file, and a file's words may be of any length.
const MAX_CAUSE_CHARS: usize = 300;

impl ReadError {
    /// The cause.
    pub fn kind(&self) -> &ReadErrorKind {
        &self.0.kind
    }

    /// The file, if it was opened by its path.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// The line of the fault, counted from 1, if the fault has a place.
    pub fn line(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.line)
    }

    /// The column of the fault, counted in characters from 1, if the fault has a place.
    pub fn column(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.column)
    }

    /// Two lines: the text around the fault, and a caret under it.
    pub fn excerpt(&self) -> Option<&str> {
        self.0.place.as_ref().map(|place| place.excerpt.as_str())
    }

    /// The limit that was passed, if that is the cause.
    pub fn limit(&self) -> Option<Limit> {
        match &self.0.kind {
            ReadErrorKind::Limit(error) => Some(error.limit),
            _ => None,
        }
    }

    /// The same error, naming the file that it is about.
    #[must_use]
    pub fn in_file(mut self, path: impl Into<PathBuf>) -> Self {
        self.0.path = Some(path.into());
        self
    }

    /// A fault with no one place.
    pub(crate) fn new(cause: impl Cause) -> Self {
        Self(Box::new(Details { kind: cause.into_kind(), path: None, place: None }))
    }

    /// The system refused an allocation.
    pub(crate) fn out_of_memory(_: TryReserveError) -> Self {
        Self::new(PatternError::OutOfMemory { cap: process_limit() })
    }

    /// The same error, at the point of a line between `before` and `after`.
    pub(crate) fn at(mut self, line: usize, before: &str, after: &str) -> Self {
        let passed = before.chars().count();
        let hidden = passed.saturating_sub(EXCERPT_REACH);
        let opening = if hidden > 0 { "…" } else { "" };
        let closing = if after.chars().nth(EXCERPT_REACH).is_some() { "…" } else { "" };
        let shown = before.chars().skip(hidden).chain(after.chars().take(EXCERPT_REACH));
        let shown = printable(&shown.collect::<String>());
        let indent = " ".repeat(opening.chars().count() + passed - hidden);
        let excerpt = format!("{opening}{shown}{closing}\n{indent}^");
        self.0.place = Some(Place { line, column: passed + 1, excerpt });
        self
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = self.path() {
            write!(f, "{}: ", without_controls(&path.to_string_lossy()))?;
        }
        if let Some(Place { line, column, .. }) = self.0.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        let cause = without_controls(&self.0.kind.to_string());
        match cause.char_indices().nth(MAX_CAUSE_CHARS) {
            Some((end, _)) => write!(f, "{}…", &cause[..end]),
            None => f.write_str(&cause),
        }
    }
}

/// The message includes the cause, so there is no source. [`kind`](Self::kind) has the cause.
impl Error for ReadError {}

impl From<io::Error> for ReadError {
    /// A refusal from inside a decoder travels as an [`io::Error`], and is unwrapped here.
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self::new(ReadErrorKind::Io(error)))
    }
}

/// What a reader may give as the cause of an error. Plain words mean that the file is malformed.
pub(crate) trait Cause {
    fn into_kind(self) -> ReadErrorKind;
}

impl<T: Into<ReadErrorKind>> Cause for T {
    fn into_kind(self) -> ReadErrorKind {
        self.into()
    }
}

impl Cause for &str {
    fn into_kind(self) -> ReadErrorKind {
        ReadErrorKind::Malformed(self.to_owned())
    }
}

impl Cause for String {
    fn into_kind(self) -> ReadErrorKind {
        ReadErrorKind::Malformed(self)
    }
}

impl Cause for SizeError {
    fn into_kind(self) -> ReadErrorKind {
        PatternError::from(self).into()
    }
}
