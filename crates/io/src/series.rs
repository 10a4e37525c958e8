//! What a printout holds.

use crate::document::Document;
use crate::warning::Warning;

/// One board or more, in reading order. See [`ReadOptions::read_series`](crate::ReadOptions::read_series).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    pub(crate) earlier: Vec<Document>,
    /// It has the name, the comments and the warnings of the whole file.
    pub(crate) last: Document,
    pub(crate) symbols: Option<[char; 2]>,
}

impl Series {
    /// The boards, of which there is at least one.
    pub fn boards(&self) -> impl DoubleEndedIterator<Item = &Document> {
        self.earlier.iter().chain([&self.last])
    }

    /// The characters for a dead cell and a live one, if the boards were drawn.
    pub fn symbols(&self) -> Option<[char; 2]> {
        self.symbols
    }

    /// What the reader found doubtful.
    pub fn warnings(&self) -> &[Warning] {
        &self.last.warnings
    }
}

impl From<Document> for Series {
    fn from(last: Document) -> Self {
        Self { earlier: Vec::new(), last, symbols: None }
    }
}
