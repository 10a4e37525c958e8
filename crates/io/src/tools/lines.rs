//! Text as numbered lines, whatever they end in, with a little lookahead.

use std::collections::VecDeque;
use std::io::{self, BufRead, ErrorKind};
use std::mem;
use std::str::FromStr;

use encoding_rs::WINDOWS_1252;

use crate::tools::read_error::Cause;
use crate::tools::wrapper::Wrapper;
use crate::tools::{ReadError, ReadOptions, Result};

/// About how much memory the lines that were only peeked at may take.
const LOOKAHEAD_BYTES: usize = 1 << 20;

/// One line, without its ending.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    /// Where a slice of this line starts in it.
    pub(crate) fn offset_of(self, part: &str) -> usize {
        part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr())
    }

    /// An error that points at the start of `part`, which is a slice of this line.
    #[cold]
    pub(crate) fn error(self, part: &str, cause: impl Cause) -> ReadError {
        let (before, after) =
            self.text.split_at_checked(self.offset_of(part)).unwrap_or((self.text, ""));
        ReadError::new(cause).at(self.number, before, after)
    }

    /// An error that says what should have stood at the start of `part`, and what does.
    #[cold]
    pub(crate) fn expected(self, wanted: &str, part: &str) -> ReadError {
        let found = part.chars().next().map_or("nothing".into(), |symbol| format!("{symbol:?}"));
        self.error(part, format!("expected {wanted}, but found {found}"))
    }

    /// The value that `word`, a slice of this line, spells.
    pub(crate) fn parse<T: FromStr>(self, wanted: &str, word: &str) -> Result<T> {
        word.parse().map_err(|_| match word {
            "" => self.expected(wanted, word),
            _ => self.error(word, format!("expected {wanted}, but found {word:?}")),
        })
    }
}

pub(crate) struct Lines<'a> {
    source: &'a mut dyn BufRead,
    pub options: &'a ReadOptions,
    /// Whether lines end in CR CR LF, as text does that was converted for Windows twice.
    doubled_returns: bool,
    /// Whether the last line ended in CR, so that an LF may yet be part of its ending.
    after_return: bool,
    wrapper: Wrapper,
    current: String,
    number: usize,
    ahead: VecDeque<String>,
    ahead_bytes: usize,
}

impl<'a> Lines<'a> {
    /// The lines of `source`, whose first bytes are `head`.
    pub(crate) fn new(source: &'a mut dyn BufRead, head: &[u8], options: &'a ReadOptions) -> Self {
        let first_ending = head.iter().position(|byte| b"\r\n".contains(byte));
        Self {
            source,
            options,
            doubled_returns: first_ending.is_some_and(|at| head[at..].starts_with(b"\r\r\n")),
            after_return: false,
            wrapper: Wrapper::new(!options.has_alive()),
            current: String::new(),
            number: 0,
            ahead: VecDeque::new(),
            ahead_bytes: 0,
        }
    }

    pub(crate) fn next(&mut self) -> Result<Option<Line<'_>>> {
        let spare = mem::take(&mut self.current).into_bytes();
        self.current = if let Some(text) = self.ahead.pop_front() {
            self.ahead_bytes -= footprint(&text);
            text
        } else if let Some(text) = self.read_line(spare)? {
            text
        } else {
            return Ok(None);
        };
        self.number += 1;
        Ok(Some(Line { number: self.number, text: &self.current }))
    }

    /// The line after the next `skipped`, unless the text or the lookahead ends before it.
    pub(crate) fn peek(&mut self, skipped: usize) -> Result<Option<Line<'_>>> {
        while self.ahead.len() <= skipped
            && self.ahead_bytes < LOOKAHEAD_BYTES
            && let Some(text) = self.read_line(Vec::new())?
        {
            self.ahead_bytes += footprint(&text);
            self.ahead.push_back(text);
        }
        Ok(self.ahead.get(skipped).map(|text| Line { number: self.number + skipped + 1, text }))
    }

    /// As many of the coming lines as the lookahead holds.
    pub(crate) fn look_ahead(&mut self) -> Result<Vec<Line<'_>>> {
        self.peek(usize::MAX)?;
        Ok((self.number + 1..)
            .zip(&self.ahead)
            .map(|(number, text)| Line { number, text })
            .collect())
    }

    /// Reads a line into the memory of `spare`.
    fn read_line(&mut self, spare: Vec<u8>) -> Result<Option<String>> {
        Ok(self.read_bytes(spare)?.map(|line| self.wrapper.strip(decode(line))))
    }

    fn read_bytes(&mut self, mut line: Vec<u8>) -> Result<Option<Vec<u8>>> {
        line.clear();
        if mem::take(&mut self.after_return) && fill(self.source)?.starts_with(b"\n") {
            self.source.consume(1);
        }
        let other_ending = if self.doubled_returns { b'\n' } else { b'\r' };
        loop {
            let bytes = fill(self.source)?;
            if bytes.is_empty() {
                return Ok((!line.is_empty()).then_some(line));
            }
            let ending = bytes.iter().position(|&byte| byte == b'\n' || byte == other_ending);
            let length = ending.unwrap_or(bytes.len());
            self.options.check_line(line.len() + length).map_err(ReadError::new)?;
            line.try_reserve(length).map_err(ReadError::out_of_memory)?;
            line.extend_from_slice(&bytes[..length]);
            if ending.is_some() {
                self.after_return = bytes[length] == b'\r';
                self.source.consume(length + 1);
                while line.pop_if(|last| *last == b'\r').is_some() {}
                return Ok(Some(line));
            }
            self.source.consume(length);
        }
    }
}

/// One line as text, without the invisible characters that pasting and old editors leave behind.
fn decode(mut line: Vec<u8>) -> String {
    const DOS_END_OF_FILE: u8 = 0x1A;
    line.pop_if(|last| *last == DOS_END_OF_FILE);
    // Released versions read a line that is not UTF-8 as Windows-1252, so that guess must stay.
    let text = String::from_utf8(line).unwrap_or_else(|error| {
        WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into()
    });
    if text.is_ascii() {
        return text;
    }
    text.replace(['\u{FEFF}', '\u{200B}'], "").replace(['\u{A0}', '\u{202F}'], " ")
}

fn footprint(text: &str) -> usize {
    size_of::<String>() + text.len()
}

/// [`BufRead::fill_buf`], tried again if a signal interrupts it.
pub(crate) fn fill(source: &mut dyn BufRead) -> io::Result<&[u8]> {
    loop {
        match source.fill_buf() {
            Ok([]) => return Ok(&[]),
            Ok(_) => return source.fill_buf(),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
}
