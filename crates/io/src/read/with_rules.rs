//! Reading files in the rules of every family.

use std::io::Read;
use std::path::Path;

use torula_life::RuleBook;

use super::from_file;
use crate::document::Document;
use crate::formats::drawn::Wanted;
use crate::tools::{ReadOptions, Result, Rules};

/// Reads patterns in any rule that its [`RuleBook`] gives, with all their states.
/// [`ReadOptions::with_rules`] makes it.
///
/// ```
/// use torula_io::ReadOptions;
/// use torula_life::{Point, RuleBook};
///
/// let reader = ReadOptions::new().with_rules(RuleBook::new());
/// let wire = reader.read("x = 4, y = 1, rule = WireWorld\nBA2C!".as_bytes())?;
/// assert_eq!(wire.world.pattern().state(&Point::new(0, 3)), 3);
/// # Ok::<(), torula_io::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Reader {
    options: ReadOptions,
    book: RuleBook,
}

impl ReadOptions {
    /// These options, and the rules of a book. Without one, only rules of two states and eight
    /// neighbors are read.
    pub fn with_rules(self, book: RuleBook) -> Reader {
        Reader { options: self, book }
    }
}

impl Reader {
    /// Like [`read`](crate::read()). A table that the file brings along comes before the book's.
    ///
    /// # Errors
    ///
    /// As for [`read`](crate::read()).
    pub fn read(&self, input: impl Read) -> Result<Document> {
        self.read_by(self.book.clone(), input)
    }

    /// Like [`load`](crate::load). Tables are also looked for beside the file, before the book's folders.
    ///
    /// # Errors
    ///
    /// As for [`load`](crate::load).
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Document> {
        let path = path.as_ref();
        let book = self.book.clone().folder_first(path.parent().unwrap_or(path));
        from_file(path, |file| self.read_by(book, file))
    }

    fn read_by(&self, book: RuleBook, input: impl Read) -> Result<Document> {
        let rules = Rules { book: Some(book), keeps_marks: self.options.keeps_marks };
        Ok(self.options.read_boards(input, Wanted::One, rules)?.last)
    }
}
