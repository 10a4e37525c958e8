//! All that a reader learns besides the cells.

use torula_life::{Bounds, Count, Pattern, World};

use crate::document::Document;
use crate::format::Format;
use crate::text::{NAME_LABEL, after_prefix, without_controls};
use crate::tools::{FileRule, ReadError, Result, golly};
use crate::warning::Warning;

/// About how much memory comments may take. A small gzip file can hold a billion of them.
const MAX_COMMENT_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(crate) struct Metadata {
    pub rule: FileRule,
    pub generation: Count,
    name: Option<String>,
    comments: Vec<String>,
    comment_bytes: usize,
    /// Only a file's first comment can be its name, so that any later one stays a comment.
    past_label: bool,
    warnings: Vec<Warning>,
}

impl Metadata {
    pub(crate) fn warn(&mut self, warning: Warning) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Keeps the first name as the name, and any other as a comment.
    pub(crate) fn name(&mut self, text: &str) {
        match without_controls(text).trim_start() {
            "" => {}
            name if self.name.is_none() => self.name = Some(name.to_owned()),
            name => self.comment(name),
        }
    }

    pub(crate) fn comment(&mut self, text: &str) {
        self.comment_bytes = self.comment_bytes.saturating_add(size_of::<String>() + text.len());
        if self.comment_bytes > MAX_COMMENT_BYTES {
            return self.warn(Warning::CommentsDropped);
        }
        self.comments.push(without_controls(text));
    }

    /// Keeps a comment of a format that has no other place for a name.
    pub(crate) fn comment_or_name(&mut self, text: &str) {
        match after_prefix(text.trim_start(), NAME_LABEL) {
            Some(name) if !self.past_label => self.name(name),
            _ => self.comment(text),
        }
        self.past_label = true;
    }

    /// Keeps the text after a `#` by its tag letter: a name, an author or a comment.
    pub(crate) fn tagged_note(&mut self, text: &str) {
        match text.split_at_checked(1) {
            Some(("N", name)) => self.name(name),
            Some(("O", author)) => self.comment(&format!("Author: {}", author.trim_start())),
            Some(("C" | "c" | "d", comment)) => self.comment(after_blank(comment)),
            Some(("D", comment)) => self.comment_or_name(after_blank(comment)),
            _ => self.comment(after_blank(text)),
        }
    }

    /// The document, with `pattern` where it lies. On a board, the origin is the top-left cell.
    pub(crate) fn finish(mut self, format: Format, mut pattern: Pattern) -> Result<Document> {
        // A header may overstate the box: only live cells are bound to be on the board.
        let board = self.rule.topology().size().map(Bounds::from);
        if board.is_some_and(|board| !board.encloses(pattern.frame())) {
            pattern = if pattern.is_empty() { Pattern::default() } else { pattern.trimmed() };
        }
        let position = pattern.frame().top_left.clone();
        let world = World::builder(pattern).rule(self.rule.spec).position(position);
        let world = world.generation(self.generation).build().map_err(ReadError::new)?;
        if matches!(format, Format::Rle | Format::Macrocell) && golly::stores_complement(&world) {
            self.warnings.push(Warning::GollyComplement);
        }
        let Self { name, comments, warnings, .. } = self;
        Ok(Document { world, format, name, comments, warnings })
    }
}

/// Drops the blank that follows a comment's tag, and keeps any further indentation.
pub(crate) fn after_blank(text: &str) -> &str {
    text.strip_prefix(' ').unwrap_or(text)
}
