//! Decoding runs, such as `2bo$3o!`. MCell files hold them too.

use std::hint::select_unpredictable;
use std::ops::RangeInclusive;

use torula_life::{Pattern, PatternError, Run};

use crate::tools::{
    FileRule, Line, ReadError, ReadErrorKind, ReadOptions, Result, RunList, States,
};

/// How many states the letters `A` to `X` name. Each prefix from `p` to `y` adds as many again.
pub(super) const LETTERS: u32 = 24;

pub(crate) struct Body<'a> {
    /// The first of the [layers](States), and as many others as have had a cell.
    cells: RunList<'a>,
    others: Vec<RunList<'a>>,
    states: States,
    /// The letters before those of the states from 25 up.
    prefixes: RangeInclusive<u8>,
    row: u64,
    col: u64,
    /// A count that waits for its symbol, which may be on the next line.
    count: Option<u64>,
    has_ended: bool,
}

impl<'a> Body<'a> {
    /// A decoder that expects a box of this size.
    pub(crate) fn new(rows: u64, cols: u64, states: States, options: &'a ReadOptions) -> Self {
        let cells = RunList::new(rows, cols, options);
        Self {
            cells,
            others: Vec::new(),
            states,
            prefixes: b'p'..=b'y',
            row: 0,
            col: 0,
            count: None,
            has_ended: false,
        }
    }

    /// A decoder for MCell, whose prefixes are `a` to `j`.
    pub(crate) fn for_mcell(states: States, options: &'a ReadOptions) -> Self {
        Self { prefixes: b'a'..=b'j', ..Self::new(0, 0, states, options) }
    }

    /// Whether the closing `!` has come.
    pub(crate) fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub(crate) fn finish(self, rule: &mut FileRule) -> Result<Pattern> {
        let layers = [self.cells].into_iter().chain(self.others).map(RunList::finish).collect();
        rule.assemble(self.states, layers).map_err(ReadError::new)
    }

    fn push(&mut self, run: Run, layers: u32) -> Result<(), ReadErrorKind> {
        if layers & 1 == 1 {
            self.cells.push(run)?;
        }
        for layer in 0..(layers >> 1).checked_ilog2().map_or(0, |last| last as usize + 1) {
            if layer == self.others.len() {
                self.others.push(self.cells.sibling());
            }
            if layers >> 1 >> layer & 1 == 1 {
                self.others[layer].push(run)?;
            }
        }
        Ok(())
    }

    /// Decodes `data`, which is a part of `line`.
    pub(crate) fn feed(&mut self, line: Line<'_>, data: &str) -> Result<()> {
        let bytes = data.as_bytes();
        let mut next = 0;
        loop {
            let is_rle = !self.prefixes.contains(&b'b');
            if is_rle {
                next = self.feed_short_runs(line, data, next)?;
            }
            let Some(&byte) = bytes.get(next) else { break };
            let at = next;
            let fault = |cause: &str| line.error(&data[at..], cause);
            next += 1;
            let layers = match byte {
                b'0'..=b'9' => {
                    let tens = self.count.unwrap_or(0).checked_mul(10);
                    let count = tens.and_then(|tens| tens.checked_add(u64::from(byte - b'0')));
                    self.count =
                        Some(count.ok_or_else(|| fault("the count does not fit in 64 bits"))?);
                    continue;
                }
                b'b' if is_rle => 0,
                b'.' => 0,
                b'o' => 1,
                b'$' => {
                    let rows = self.take_count().map_err(fault)?;
                    self.row =
                        self.row.checked_add(rows).ok_or_else(|| too_wide(line, data, at))?;
                    self.col = 0;
                    continue;
                }
                b'!' => {
                    self.has_ended = true;
                    break;
                }
                b' ' | b'\t' => {
                    let splits_digits = at > 0 && bytes[at - 1].is_ascii_digit();
                    next = data.len() - data[at..].trim_ascii_start().len();
                    if splits_digits && bytes.get(next).is_some_and(u8::is_ascii_digit) {
                        return Err(fault("there is a blank inside the count"));
                    }
                    continue;
                }
                _ => {
                    let (state, length) = self.state(line, &data[at..])?;
                    next = at + length;
                    // As in Golly, an MCell state that the rule lacks is state 1, unless it has only two.
                    let is_beyond = !is_rle && self.states.count > 2 && state >= self.states.count;
                    self.states
                        .layers_of(if is_beyond { 1 } else { state })
                        .map_err(|cause| fault(&cause))?
                }
            };
            let run = Run { row: self.row, col: self.col, len: self.take_count().map_err(fault)? };
            self.col = run.col.checked_add(run.len).ok_or_else(|| too_wide(line, data, at))?;
            self.push(run, layers).map_err(|error| line.error(&data[at..], error))?;
        }
        Ok(())
    }

    /// Decodes runs of under ten cells from `at` on, and tells where they end.
    ///
    /// In a soup nearly all runs are so, and whether the next has a count is unpredictable, so
    /// this loop is branchless on that.
    #[inline]
    fn feed_short_runs(&mut self, line: Line<'_>, data: &str, mut at: usize) -> Result<usize> {
        while self.count.is_none()
            && let Some(&[first, second]) = data.as_bytes().get(at..at + 2)
        {
            let has_count = matches!(first, b'1'..=b'9');
            let len = u64::from(select_unpredictable(has_count, first.wrapping_sub(b'0'), 1));
            let Some(end) = self.col.checked_add(len) else { break };
            let symbol_at = at + usize::from(has_count);
            match select_unpredictable(has_count, second, first) {
                b'b' => {}
                b'o' => {
                    let run = Run { row: self.row, col: self.col, len };
                    self.cells.push(run).map_err(|error| line.error(&data[symbol_at..], error))?;
                }
                _ => break,
            }
            (self.col, at) = (end, symbol_at + 1);
        }
        Ok(at)
    }

    fn take_count(&mut self) -> Result<u64, &'static str> {
        match self.count.take() {
            Some(0) => Err("the count before this is 0"),
            count => Ok(count.unwrap_or(1)),
        }
    }

    /// The numbered state at the start of `text`, and how many bytes spell it.
    fn state(&self, line: Line<'_>, text: &str) -> Result<(u32, usize)> {
        let number = |letter: u8| u32::from(letter - b'A') + 1;
        match *text.as_bytes() {
            [letter @ b'A'..=b'X', ..] => Ok((number(letter), 1)),
            [prefix, letter @ b'A'..=b'X', ..] if self.prefixes.contains(&prefix) => {
                Ok(((u32::from(prefix - self.prefixes.start()) + 1) * LETTERS + number(letter), 2))
            }
            [b'p', ..] if self.states.count == 26 => {
                Err(line.expected("a letter from 'A' to 'X'", &text[1..]))
            }
            // Files of glider syntheses color some of their live cells so.
            [b'p'..=b'y', ..] => Ok((1, 1)),
            _ => Err(line.expected("a count, 'b', 'o', '$' or '!'", text)),
        }
    }
}

fn too_wide(line: Line<'_>, data: &str, at: usize) -> ReadError {
    line.error(&data[at..], PatternError::TooWide)
}
