//! All that a reader learns besides the cells.

use std::mem::discriminant;

use torula_life::{Bounds, Count, Pattern, Point, Rule, World};

use crate::document::Document;
use crate::format::Format;
use crate::text::{NAME_LABEL, after_prefix, without_controls};
use crate::tools::{FileRule, ReadError, Result, Rules, golly};
use crate::warning::Warning;

/// About how much memory comments may take. A small gzip file can hold a billion of them.
const MAX_COMMENT_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(crate) struct Metadata {
    pub rules: Rules,
    pub rule: FileRule,
    pub generation: Count,
    name: Option<String>,
    comments: Vec<String>,
    comment_bytes: usize,
    /// Only a file's first comment can be its name, so that any later one stays a comment.
    past_label: bool,
    /// A rule that a title names, with the title's line.
    titled_rule: Option<(usize, Rule)>,
    warnings: Vec<Warning>,
}

impl Metadata {
    pub(crate) fn new(rules: Rules) -> Self {
        Self { rules, ..Self::default() }
    }

    /// Keeps the first warning of each kind.
    pub(crate) fn warn(&mut self, warning: Warning) {
        if !self.warnings.iter().any(|kept| discriminant(kept) == discriminant(&warning)) {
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

    /// Notes a rule such as `B36/S23` among words, to warn if the file is read under another.
    pub(crate) fn look_for_rule(&mut self, line: usize, words: &str) {
        let words = words.split(|symbol: char| !symbol.is_alphanumeric() && !"/-".contains(symbol));
        let mut rules = words.filter(|word| word.starts_with(['B', 'b']) && word.contains('/'));
        if let Some(rule) = rules.find_map(|word| word.parse().ok()) {
            self.titled_rule = Some((line, rule));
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
        let (topology, frame) = (self.rule.topology(), pattern.frame());
        let corners = [frame.top_left.clone(), frame.end() - Point::new(1, 1)];
        let is_within = match topology.size() {
            Some(size) => Bounds::from(size).encloses(frame),
            None => corners.iter().all(|corner| topology.contains(corner)),
        };
        if !is_within {
            pattern = if pattern.is_empty() { Pattern::default() } else { pattern.trimmed() };
        }
        self.warnings.extend(self.rule.has_lost_marks.then_some(Warning::MarksDropped));
        let position = pattern.frame().top_left.clone();
        let world = World::builder(pattern).rule(self.rule.spec).position(position);
        let world = world.generation(self.generation).build().map_err(ReadError::new)?;
        if matches!(format, Format::Rle | Format::Macrocell) && golly::stores_complement(&world) {
            self.warnings.push(Warning::GollyComplement);
        }
        if let Some((line, _)) = self.titled_rule.filter(|(_, rule)| rule != world.rule()) {
            self.warnings.push(Warning::UnusedRule(line));
        }
        let Self { name, comments, warnings, .. } = self;
        Ok(Document { world, format, name, comments, warnings })
    }
}

/// Drops the blank that follows a comment's tag, and keeps any further indentation.
pub(crate) fn after_blank(text: &str) -> &str {
    text.strip_prefix(' ').unwrap_or(text)
}
