//! Nested lists, as JSON, Python, numpy and C write them. The innermost lists are the rows, and so
//! is a string of several characters.

use std::mem;

use super::size;
use super::symbols::{self, BLANK};
use crate::tools::{Line, ReadError, Result};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
const QUOTES: [char; 2] = ['"', '\''];

pub(super) enum Item<'a> {
    /// The symbols of a row, and the place where it ends.
    Row(Vec<char>, &'a str),
    /// The end of a list of rows.
    End,
}

/// What came last.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    /// An opening bracket, and perhaps cells. It is a row, unless another bracket opens.
    Cells,
    /// A row, so that only more rows may follow.
    Rows,
    #[default]
    Other,
}

#[derive(Default)]
pub(super) struct List {
    depth: usize,
    state: State,
    row: Vec<char>,
}

impl List {
    /// The rows that end on a line, or `None` if it is no part of a list.
    pub(super) fn feed<'a>(&mut self, line: Line<'a>) -> Result<Option<Vec<Item<'a>>>> {
        let Some(mut rest) = (if self.depth > 0 { Some(line.text) } else { start(line.text) })
        else {
            return Ok(None);
        };
        let mut items = Vec::new();
        loop {
            rest = rest
                .trim_start_matches(|symbol: char| symbol.is_whitespace() || ",;".contains(symbol));
            let is_comment =
                rest.starts_with("//") || rest.starts_with('#') && self.state != State::Cells;
            if rest.is_empty() || is_comment {
                return Ok(Some(items));
            } else if let Some(after) = rest.strip_prefix(OPENERS) {
                if self.depth == 0 && !items.is_empty() {
                    return Err(line.error(rest, "a second list begins on this line"));
                }
                self.row.clear();
                (self.depth, self.state, rest) = (self.depth + 1, State::Cells, after);
            } else if self.depth == 0 {
                if rest.starts_with(['*', '+']) {
                    return Err(line.error(rest, "lists must be written out, not computed"));
                }
                return Ok(Some(items));
            } else if let Some(after) = rest.strip_prefix(CLOSERS) {
                items.extend(self.close(rest));
                rest = after;
            } else {
                rest = self.take_value(line, rest, &mut items)?;
            }
        }
    }

    fn close<'a>(&mut self, place: &'a str) -> Option<Item<'a>> {
        self.depth -= 1;
        match mem::take(&mut self.state) {
            State::Cells => {
                self.state = if self.depth > 0 { State::Rows } else { State::Other };
                Some(Item::Row(mem::take(&mut self.row), place))
            }
            State::Rows => Some(Item::End),
            State::Other => None,
        }
    }

    /// Takes the string or the word at the start of `text`, and gives the rest.
    fn take_value<'a>(
        &mut self,
        line: Line<'a>,
        text: &'a str,
        items: &mut Vec<Item<'a>>,
    ) -> Result<&'a str> {
        let quote = text.chars().next().filter(|symbol| QUOTES.contains(symbol));
        let (value, rest) = match quote {
            Some(quote) => text[1..]
                .split_once(quote)
                .ok_or_else(|| line.error(text, "this string is not closed"))?,
            None => text.split_at(text.find(ends_word).unwrap_or(text.len())),
        };
        let is_named =
            rest.trim_start().starts_with(':') || value.ends_with([':', '=']) && quote.is_none();
        if is_named && self.state != State::Rows {
            // A key of a JSON object, or an argument such as `dtype=int`.
            self.state = State::Other;
        }
        let cells: Vec<_> = match symbols::word(value) {
            Some(symbol) => vec![symbol],
            None if value.is_empty() => vec![BLANK],
            None => symbols::characters(value).map(|(symbol, _)| symbol).collect(),
        };
        match self.state {
            State::Other => {}
            _ if value == "..." && quote.is_none() => {
                return Err(line.error(text, "'...' stands for cells that were not printed"));
            }
            _ if quote.is_some() && cells.len() > 1 && self.row.is_empty() => {
                items.push(Item::Row(cells, text));
                self.state = State::Rows;
            }
            State::Rows => return Err(line.expected("a row in brackets", text)),
            State::Cells if quote.is_some() && cells.len() > 1 => {
                return Err(line.error(text, "a cell must be one character"));
            }
            State::Cells => self.row.extend(cells),
        }
        Ok(rest)
    }

    /// How many cells wait for the end of their row.
    pub(super) fn pending(&self) -> usize {
        self.row.len()
    }

    pub(super) fn finish(&self) -> Result<()> {
        match self.depth {
            0 => Ok(()),
            _ => Err(ReadError::new("the list is not closed, so the file may be cut short")),
        }
    }
}

fn ends_word(symbol: char) -> bool {
    symbol.is_whitespace()
        || [&[',', ';'][..], &OPENERS, &CLOSERS, &QUOTES].iter().any(|it| it.contains(&symbol))
}

/// A line from the bracket that opens a list, and not an index or a remark.
fn start(text: &str) -> Option<&str> {
    let text = text.trim_start();
    if text.starts_with('#') || text.starts_with("//") {
        return None;
    }
    let opens = |(at, bracket): &(usize, &str)| {
        let inside = text[at + 1..].trim_start();
        let is_row = || {
            inside.split(CLOSERS).next().is_some_and(|cells| {
                symbols::is_two_toned(&cells.replace(QUOTES, " ")) || cells.contains(',')
            })
        };
        inside.is_empty()
            || inside.starts_with(OPENERS)
            || inside.starts_with(QUOTES) && *bracket != "("
            || *at == 0 && is_row()
    };
    text.match_indices(OPENERS).find(opens).map(|(at, _)| &text[at..])
}

/// The rows of the lists among these lines, unless the board is drawn outside brackets.
pub(super) fn rows_among(lines: &[Line<'_>]) -> Option<Vec<Vec<char>>> {
    let (mut list, mut rows, mut outside) = (List::default(), Vec::new(), 0);
    for &line in lines {
        // The reader will meet the same fault, and report it.
        let Ok(items) = list.feed(line) else { return (outside == 0).then_some(rows) };
        let text = symbols::trimmed(&line);
        let is_drawn =
            !text.is_empty() && symbols::is_two_toned(text) && size::parse(text).is_none();
        outside += usize::from(items.is_none() && is_drawn);
        for item in items.into_iter().flatten() {
            if let Item::Row(row, _) = item {
                rows.push(row);
            }
        }
    }
    (rows.len() > outside || outside == 0 && list.depth > 0).then_some(rows)
}
