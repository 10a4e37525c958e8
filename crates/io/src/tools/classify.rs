//! What a line of text looks like: a title, a header, or a row of cells.

use crate::format::Format;
use crate::text::{after_prefix, is_control, split_while, split_word};

/// Whether a line is words, as opposed to a comment, a header, or cells with a typo among them.
pub(crate) fn is_title(text: &str) -> bool {
    // A printout may start with the command that made it.
    let text = text.strip_prefix("$ ").unwrap_or(text);
    let is_cell = |symbol: char| ".*01XxOob".contains(symbol);
    let letters = text.chars().filter(|&symbol| symbol.is_alphabetic() && !is_cell(symbol)).count();
    let has_word = text.split(|symbol: char| !symbol.is_alphabetic()).any(|word| word.len() > 1);
    has_word
        && letters >= 2
        && 2 * letters >= text.matches(is_cell).count()
        && plain_cells(text) < 3
        && !text.starts_with(['#', '<'])
        && !text.contains(|symbol| symbol == '$' || symbol != '\t' && is_control(symbol))
        && announced_format(text).is_none()
}

/// The format that has a line like this, if only one has.
pub(crate) fn announced_format(text: &str) -> Option<Format> {
    let version = after_prefix(text, "#Life").map(str::trim_start);
    let format = match version {
        Some(version) if version.starts_with("1.06") => Format::Life106,
        Some(version) if version.starts_with("1.0") => Format::Life105,
        _ if is_include(text) => Format::Life105,
        _ if text.starts_with("#MCell") => Format::MCell,
        _ if text.starts_with("[M2]") => Format::Macrocell,
        _ if text.starts_with('!') => Format::Cells,
        _ if is_rle_header(text) => Format::Rle,
        _ if is_apgcode(text) => Format::Apgcode,
        _ if starts_with_magic(text.as_bytes(), b"P1") => Format::Pbm,
        _ => return None,
    };
    Some(format)
}

/// Whether a line is `#I name x y …`, which places a copy of a pattern.
pub(crate) fn is_include(text: &str) -> bool {
    let Some((name, place)) = text.strip_prefix("#I ").map(split_word) else { return false };
    let is_number = |word: &str| word.parse::<i64>().is_ok();
    name.starts_with(':') || place.contains(' ') && place.split_whitespace().all(is_number)
}

/// Whether a typist or a spreadsheet may put this character around cells.
pub(crate) fn is_padding(symbol: char) -> bool {
    matches!(symbol, ',' | ';' | '"') || symbol.is_whitespace()
}

pub(crate) fn fields(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_padding).filter(|field| !field.is_empty())
}

/// How many marks of a line can only be cells: those that stand alone, or are packed with dots.
fn plain_cells(text: &str) -> usize {
    let is_cells = |field: &&str| match *field {
        "0" | "1" | "*" | "X" | "x" => true,
        _ => field.contains('.') && field.chars().all(|mark| ".*XxO".contains(mark)),
    };
    fields(text).filter(is_cells).map(str::len).sum()
}

/// Splits `key = rest`.
pub(crate) fn split_field(text: &str) -> Option<(&str, &str)> {
    let (key, rest) = split_while(text, |symbol| symbol.is_ascii_alphabetic());
    Some((key, rest.trim_start().strip_prefix('=')?.trim_start()))
}

pub(crate) fn is_rle_header(text: &str) -> bool {
    let is_known =
        |key: &str| ["x", "y", "rule"].iter().any(|known| key.eq_ignore_ascii_case(known));
    // `x` may also be the name of a list.
    let is_list = |value: &str| value.starts_with('[') || value.contains("([");
    split_field(text).is_some_and(|(key, value)| is_known(key) && !is_list(value))
}

/// Still lifes, oscillators and spaceships, whose codes hold their cells.
pub(crate) const APGCODE_KINDS: [&str; 3] = ["xs", "xp", "xq"];

/// Growing, oversized and chaotic objects, whose codes are only labels.
pub(crate) const APGCODE_LABELS: [&str; 3] = ["yl", "ov", "zz"];

/// Splits a code into its kind, its number and its cells.
pub(crate) fn split_apgcode(text: &str) -> Option<(&str, &str, &str)> {
    let (kind, rest) = text.split_at_checked(2)?;
    let (number, rest) = split_while(rest, |symbol| symbol.is_ascii_digit());
    Some((kind, number, rest.strip_prefix('_')?))
}

/// Whether a text starts as an apgcode does.
pub fn is_apgcode(text: &str) -> bool {
    split_apgcode(text)
        .is_some_and(|(kind, ..)| APGCODE_KINDS.contains(&kind) || APGCODE_LABELS.contains(&kind))
}

/// Whether a Netpbm file starts with `magic`, and not with a title such as "P4 oscillator".
pub(crate) fn starts_with_magic(head: &[u8], magic: &[u8; 2]) -> bool {
    head.strip_prefix(magic).is_some_and(|rest| match rest.trim_ascii_start() {
        [] | [b'#', ..] => true,
        [next, ..] => next.is_ascii_digit() && rest[0].is_ascii_whitespace(),
    })
}
