//! The forum tags and Markdown fences that come along when a pattern is copied from a page.

use crate::text::{after_prefix, before_suffix};
use crate::tools::classify::is_rle_header;

/// What opens a block of code, and what closes it.
const TAGS: [(&str, &str); 5] = [
    ("[code]", "[/code]"),
    ("[pre]", "[/pre]"),
    ("[quote]", "[/quote]"),
    ("<pre>", "</pre>"),
    ("<code>", "</code>"),
];

/// The label and the button that phpBB puts above a block of code.
const BUTTON: &str = "Code: Select all";

/// Further down, a file that had no wrapper so far is not searched for one, which would slow it.
const SEARCHED_LINES: usize = 200;

pub(super) struct Wrapper {
    lines: usize,
    has_opened: bool,
    /// Whether `~~~` is a fence. Otherwise it may be a row of cells.
    takes_tildes: bool,
}

impl Wrapper {
    pub(super) fn new(takes_tildes: bool) -> Self {
        Self { lines: 0, has_opened: false, takes_tildes }
    }

    /// The next line of a file, without what wraps it.
    pub(super) fn strip(&mut self, line: String) -> String {
        self.lines = self.lines.saturating_add(1);
        if self.lines > SEARCHED_LINES && !self.has_opened {
            return line;
        }
        let mut inner = line.as_str();
        while let Some(rest) = self.after_opening(inner) {
            (inner, self.has_opened) = (rest, true);
        }
        // Without an opening tag, a closing one is just the end of a comment.
        while self.has_opened
            && let Some(rest) = TAGS.iter().find_map(|tag| before_suffix(inner.trim_end(), tag.1))
        {
            inner = rest;
        }
        if inner.len() == line.len() { line } else { inner.to_owned() }
    }

    fn after_opening<'a>(&self, line: &'a str) -> Option<&'a str> {
        let text = line.trim_start();
        if text.starts_with(['#', '!']) {
            return None;
        }
        let tildes = text.strip_prefix("~~~").filter(|_| self.takes_tildes);
        let fence = text.strip_prefix("```").map(|rest| rest.trim_start_matches('`')).or(tildes);
        if fence.is_some_and(|language| language.trim().chars().all(char::is_alphanumeric)) {
            return Some("");
        }
        let after_tag = text.match_indices(['[', '<']).find_map(|(at, _)| {
            let rest = &text[at..];
            let with_language = || Some(after_prefix(rest, "[code=")?.split_once(']')?.1);
            TAGS.iter().find_map(|tag| after_prefix(rest, tag.0)).or_else(with_language)
        });
        after_tag.or_else(|| after_prefix(text, BUTTON)).or_else(|| buried_header(text))
    }
}

/// An RLE header that has a rule, and words before it.
fn buried_header(text: &str) -> Option<&str> {
    let header = &text[text.find(" x = ")? + 1..];
    let has_words_before = !is_rle_header(text) && !text.contains(['!', '$', '"']);
    (has_words_before && header.contains("y = ") && header.contains("rule = ")).then_some(header)
}
