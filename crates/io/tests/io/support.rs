use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use torula_io::{Document, Format};

/// A pattern with no symmetry, as [`picture`] draws it.
pub(crate) const SAMPLE: &str = "X.XX/XXX./.X..";

#[track_caller]
pub(crate) fn read(bytes: impl AsRef<[u8]>) -> Document {
    torula_io::read(bytes.as_ref()).unwrap()
}

/// The message with which these bytes are refused.
#[track_caller]
pub(crate) fn refusal(bytes: impl AsRef<[u8]>) -> String {
    torula_io::read(bytes.as_ref()).unwrap_err().to_string()
}

/// Checks that each file is refused with a message that starts so.
#[track_caller]
pub(crate) fn assert_refused(cases: &[(&str, &str)]) {
    for (text, start) in cases {
        let message = refusal(text);
        assert!(message.starts_with(start), "{text:?} gave {message:?}");
    }
}

/// Checks that each file is of `format`, and holds the [`SAMPLE`] under `rule`.
#[track_caller]
pub(crate) fn assert_sample(format: Format, rule: &str, texts: &[&str]) {
    for text in texts {
        let document = torula_io::read(text.as_bytes()).unwrap_or_else(|e| panic!("{text:?}: {e}"));
        assert_eq!(document.format, format, "{text:?}");
        assert_eq!(picture(&document), SAMPLE, "{text:?}");
        assert_eq!(document.world.rule_spec().to_string(), rule, "{text:?}");
    }
}

/// The board, or the frame, as rows joined by `/`.
pub(crate) fn picture(document: &Document) -> String {
    torula_io::to_printed(&*document.world.to_bits().unwrap()).trim_end().replace('\n', "/")
}

/// The live cells as (row, column), in reading order.
pub(crate) fn cells(document: &Document) -> Vec<(i128, i128)> {
    let number = |coord| i128::try_from(&coord).unwrap();
    let mut cells: Vec<_> =
        document.world.pattern().points().map(|at| (number(at.row), number(at.col))).collect();
    cells.sort_unstable();
    cells
}

#[track_caller]
pub(crate) fn written(document: &Document, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    torula_io::write(&mut bytes, document, format).unwrap();
    bytes
}

#[track_caller]
pub(crate) fn converted(text: &str, format: Format) -> String {
    String::from_utf8(written(&read(text), format)).unwrap()
}

pub(crate) fn writable() -> impl Iterator<Item = Format> {
    Format::ALL.iter().copied().filter(|format| format.is_writable())
}

pub(crate) fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

/// A macrocell file of a square with every cell alive, 2^`level` on a side.
pub(crate) fn full_square(level: u32) -> String {
    let branches = (4..=level).map(|k| format!("{k}{}\n", format!(" {}", k - 3).repeat(4)));
    format!("[M2]\n{}\n{}", "********$".repeat(8), branches.collect::<String>())
}
