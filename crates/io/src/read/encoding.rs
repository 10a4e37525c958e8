//! From bytes to characters: UTF-16, UTF-8, and Latin-1 for whatever is neither.

use std::collections::VecDeque;
use std::io::{self, BufReader, Bytes, Read};
use std::iter;

/// Makes a UTF-16 code unit of two bytes, in one order or the other.
type Unit = fn([u8; 2]) -> u16;

pub(super) enum Encoding {
    /// UTF-8 or Latin-1, which [`decode`] tells apart line by line.
    Bytes,
    Utf16(Unit),
}

impl Encoding {
    pub(super) const MAX_MARK_BYTES: usize = 3;

    /// The encoding of a file that starts so, and the length of its byte-order mark.
    pub(super) fn detect(head: &[u8]) -> (Self, usize) {
        match head {
            [0xEF, 0xBB, 0xBF, ..] => (Self::Bytes, 3),
            [0xFF, 0xFE, ..] => (Self::Utf16(u16::from_le_bytes), 2),
            [0xFE, 0xFF, ..] => (Self::Utf16(u16::from_be_bytes), 2),
            [1..=255, 0, 1..=255, 0, ..] => (Self::Utf16(u16::from_le_bytes), 0),
            [0, 1..=255, 0, 1..=255, ..] => (Self::Utf16(u16::from_be_bytes), 0),
            _ => (Self::Bytes, 0),
        }
    }
}

/// What Windows means by the bytes 0x80 to 0x9F, which are control codes in Latin-1 proper.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ";

/// One line as text, rid of the invisible characters that pasting and old editors leave behind.
pub(super) fn decode(mut line: Vec<u8>) -> String {
    const DOS_END_OF_FILE: u8 = 0x1A;
    line.pop_if(|last| *last == DOS_END_OF_FILE);
    let text = String::from_utf8(line)
        .unwrap_or_else(|error| error.as_bytes().iter().map(|&byte| latin1(byte)).collect());
    if text.is_ascii() {
        return text;
    }
    text.replace(['\u{FEFF}', '\u{200B}'], "").replace(['\u{A0}', '\u{202F}'], " ")
}

fn latin1(byte: u8) -> char {
    let windows = byte.checked_sub(0x80).and_then(|index| WINDOWS_1252.chars().nth(index.into()));
    windows.unwrap_or(byte.into())
}

/// Reads UTF-16 as UTF-8. What is not valid becomes U+FFFD, which no format takes for a cell.
pub(super) struct Utf16Decoder<R> {
    bytes: Bytes<BufReader<R>>,
    unit: Unit,
    decoded: VecDeque<u8>,
}

impl<R: Read> Utf16Decoder<R> {
    pub(super) fn new(source: R, unit: Unit) -> Self {
        Self { bytes: BufReader::new(source).bytes(), unit, decoded: VecDeque::new() }
    }

    fn next_unit(&mut self) -> io::Result<Option<u16>> {
        let Some(first) = self.bytes.next().transpose()? else { return Ok(None) };
        let second = self.bytes.next().transpose()?;
        Ok(Some(second.map_or(0xFFFD, |second| (self.unit)([first, second]))))
    }
}

impl<R: Read> Read for Utf16Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoded.len() < buffer.len()
            && let Some(first) = self.next_unit()?
        {
            let starts_pair = (0xD800..0xDC00).contains(&first);
            let second = if starts_pair { self.next_unit()? } else { None };
            for symbol in char::decode_utf16(iter::once(first).chain(second)) {
                let symbol = symbol.unwrap_or(char::REPLACEMENT_CHARACTER);
                self.decoded.extend(symbol.encode_utf8(&mut [0; 4]).bytes());
            }
        }
        self.decoded.read(buffer)
    }
}
