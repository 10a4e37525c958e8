//! Writing names and comments so that they stay so, whatever they contain.

use std::io::{self, Write};

use crate::document::Document;
use crate::text::{NAME_LABEL, after_prefix, without_controls};
use crate::tools::Out;

/// Golly reads a macrocell file's lines in pieces of 10,000 bytes, and others in pieces of 20,000.
/// It takes a comment's second piece for cells.
const MAX_LINE_BYTES: usize = 9_900;

/// Writes the name after `#N` and the comments after `#C`.
pub(crate) fn write_tagged(out: &mut Out<'_>, document: &Document) -> io::Result<()> {
    name(document).iter().try_for_each(|name| write_line(out, "#N ", name))?;
    comments(document).try_for_each(|comment| write_line(out, "#C ", &comment))
}

/// Writes the name as a first comment with a label, for formats that have only one `tag`.
///
/// With no name, the label alone is written if the format `needs_a_line`, or if the first comment
/// would otherwise be taken for the name.
pub(crate) fn write_labeled(
    out: &mut Out<'_>,
    document: &Document,
    tag: &str,
    needs_a_line: bool,
) -> io::Result<()> {
    let name = name(document);
    let is_labeled = |comment: String| after_prefix(comment.trim_start(), NAME_LABEL).is_some();
    if needs_a_line || name.is_some() || comments(document).next().is_some_and(is_labeled) {
        write_line(out, tag, &format!("{NAME_LABEL} {}", name.unwrap_or_default()))?;
    }
    comments(document).try_for_each(|comment| write_line(out, tag, &comment))
}

fn name(document: &Document) -> Option<String> {
    Some(without_controls(&document.name.as_ref()?.replace('\n', " ")))
}

fn comments(document: &Document) -> impl Iterator<Item = String> {
    document.comments.iter().flat_map(|comment| comment.split('\n')).map(without_controls)
}

fn write_line(out: &mut Out<'_>, tag: &str, mut text: &str) -> io::Result<()> {
    loop {
        let (piece, rest) = text.split_at(text.floor_char_boundary(MAX_LINE_BYTES));
        writeln!(out, "{}", format!("{tag}{piece}").trim_end())?;
        if rest.is_empty() {
            return Ok(());
        }
        text = rest;
    }
}
