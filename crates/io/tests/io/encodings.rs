use std::io::{self, Read};

use torula_io::Document;

use crate::support::*;

/// One file of each format that is text, with a name where it can have one.
const TEXTS: [&str; 11] = [
    "Zoë’s\n* . *\n* * .\n",
    "Zoë’s\n2 3\n1 0 1\n1 1 0\n",
    "X.X\nXX.\n",
    "#N Zoë’s\nx = 3, y = 2, rule = B36/S23\nobo$\n2o!\n",
    "!Name: Zoë’s\nO.O\n\nOO\n",
    "#Life 1.05\n#D Zoë’s\n#P 1 2\n*.*\n**\n",
    "#Life 1.06\n0 0\n2 0\n",
    "[M2]\n#N Zoë’s\n*.*$**$\n4 0 0 0 1\n",
    "#MCell 4.20\n#D Zoë’s\n#L A.A$\n#L 2A\n",
    "xq4_153\n",
    "P1\n# Zoë’s\n3 2\n101\n110\n",
];

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes_of).collect()
}

fn windows_1252(text: &str) -> Vec<u8> {
    text.chars().map(|symbol| if symbol == '’' { 0x92 } else { symbol as u8 }).collect()
}

fn variants(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let (start, rest) = text.as_bytes().split_at(5);
    vec![
        text.trim_end().into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', "\r\r\n").into(),
        text.replacen('\n', "\r\n", 1).into(),
        text.replace('\n', " \t\n").into(),
        text.replace(' ', "\u{A0}").into(),
        format!("\n \n{text}\n\n\x1A").into(),
        marked.clone().into(),
        windows_1252(text),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
        gzip(utf16(&marked, u16::to_le_bytes)),
        [gzip(start), gzip(rest)].concat(),
    ]
}

/// Gives a byte at a time, and is interrupted before each.
struct Trickle<'a>(&'a [u8], bool);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1 = !self.1;
        if self.1 {
            Err(io::ErrorKind::Interrupted.into())
        } else {
            (&mut self.0).take(1).read(buffer)
        }
    }
}

#[test]
fn every_format_survives_every_way_of_saving_it() {
    for text in TEXTS {
        for (index, bytes) in variants(text).iter().enumerate() {
            let found: Result<Document, _> = torula_io::read(&bytes[..]).map_err(|e| e.to_string());
            assert_eq!(found, Ok(read(text)), "variant {index} of {text:?}");
        }
    }
}

#[test]
fn input_may_come_in_any_pieces() {
    let text = format!("!Name: 🦎 Zoë\n{}", "O.O\n\nOO\n".repeat(100));
    for bytes in variants(&text).into_iter().filter(|bytes| *bytes != windows_1252(&text)) {
        assert_eq!(torula_io::read(Trickle(&bytes, false)).unwrap(), read(&text));
    }
}

#[test]
fn gzip_is_checked_to_its_end() {
    let mut bytes = gzip(format!("3o!\n{}", "ignored text\n".repeat(100_000)));
    assert_eq!(refusal(&bytes[..bytes.len() - 3]), "the gzip data is cut short");
    let checksum = bytes.len() - 6;
    bytes[checksum] ^= 1;
    assert_eq!(refusal(bytes), "the gzip data is damaged");
}

#[test]
fn a_header_is_found_after_any_number_of_comments() {
    let document = read(format!("{}x = 3, y = 1\n3o!", "#C a long preamble\n".repeat(50_000)));
    assert_eq!((picture(&document).as_str(), document.comments.len()), ("XXX", 50_000));
}

#[test]
fn gzip_may_have_several_members_and_padding() {
    let padded = [gzip("ob2o$3o"), vec![0; 3], gzip("$bo!"), vec![0; 20_000]].concat();
    assert_eq!(picture(&read(&padded)), SAMPLE);
    assert!(refusal([&padded, &b"not gzip at all"[..]].concat()).contains("gzip"));
}
