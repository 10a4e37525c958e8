//! The symbols in a line of text: one for each character, or for a word such as `TRUE` or `1.0`.

use crate::tools::classify::{fields, is_padding, is_title};
use crate::tools::{Line, Result};

/// A symbol, and the text from where it is spelled.
pub(super) type Cell<'a> = (char, &'a str);

pub(super) const BLANK: char = ' ';

/// It is a frame or a divider in a drawing that has two other symbols.
pub(super) const BAR: char = '|';

/// The symbol for `-1`.
pub(super) const MINUS: char = '−';

/// Asks for the colored form of the character before it.
pub(super) const EMOJI_SELECTOR: char = '\u{FE0F}';

const WORDS: [(&str, char); 13] = [
    ("true", '1'),
    ("false", '0'),
    ("alive", '1'),
    ("live", '1'),
    ("dead", '0'),
    ("yes", '1'),
    ("no", '0'),
    ("on", '1'),
    ("off", '0'),
    ("none", '.'),
    ("null", '.'),
    ("nil", '.'),
    ("-1", MINUS),
];

/// A line without the separators at its ends.
pub(super) fn trimmed<'a>(line: &Line<'a>) -> &'a str {
    let text = line.text.trim_matches(is_padding);
    // Spreadsheets write `sep=;` to tell each other the separator.
    if text == "sep=" { "" } else { text }
}

/// How many cells a row has, besides bars.
pub(super) fn count(text: &str) -> usize {
    cells(text).filter(|cell| cell.0 != BAR).count()
}

/// The cells of a row, whether they are packed or separated.
pub(super) fn cells(text: &str) -> impl Iterator<Item = Cell<'_>> + Clone {
    // Alone on a line, `1.` and `-1` are two packed cells.
    let has_words = text.trim_matches(is_padding).len() > 2;
    fields(text).flat_map(move |field| {
        let symbol = word(field).filter(|_| has_words || !field.contains('1'));
        let packed = characters(if symbol.is_some() { "" } else { field });
        symbol.map(|symbol| (symbol, field)).into_iter().chain(packed)
    })
}

pub(super) fn characters(text: &str) -> impl Iterator<Item = Cell<'_>> + Clone {
    let shown = text.char_indices().filter(|&(_, symbol)| symbol != EMOJI_SELECTOR);
    shown.map(|(at, symbol)| (if is_bar(symbol) { BAR } else { symbol }, &text[at..]))
}

pub(super) fn is_bar(symbol: char) -> bool {
    matches!(symbol, BAR | '│' | '┃' | '║')
}

pub(super) fn is_framed(text: &str) -> bool {
    text.starts_with(is_bar) && text.ends_with(is_bar)
}

/// The symbol that a whole field stands for, if it is a word or a number with a fraction.
#[inline]
pub(super) fn word(field: &str) -> Option<char> {
    if field.len() < 2 {
        return None;
    }
    let whole = without_zero_fraction(field);
    match whole {
        "0" | "1" => whole.chars().next(),
        _ => WORDS.iter().find(|(word, _)| whole.eq_ignore_ascii_case(word)).map(|it| it.1),
    }
}

/// A spreadsheet may write `1` as `1.0`, and numpy as `1.` or `1.000e+00`.
pub(super) fn without_zero_fraction(field: &str) -> &str {
    let number = field.strip_suffix("e+00").or(field.strip_suffix("E+00")).unwrap_or(field);
    match number.trim_end_matches('0').strip_suffix('.') {
        Some(whole) if whole.ends_with(|symbol: char| symbol.is_ascii_digit()) => whole,
        _ => field,
    }
}

/// The different symbols of a line, besides bars, up to `limit` of them.
pub(super) fn kinds(text: &str, limit: usize) -> Vec<char> {
    let mut kinds = Vec::new();
    for (symbol, _) in cells(text) {
        if kinds.len() == limit {
            break;
        } else if symbol != BAR && !kinds.contains(&symbol) {
            kinds.push(symbol);
        }
    }
    kinds
}

/// Whether a line has few enough symbols to be a row of some board.
pub(crate) fn is_two_toned(text: &str) -> bool {
    kinds(text, 3).len() <= 2
}

/// Whether a line may be a title, a comment or a ruled line. It is a row only if it is like the others.
pub(super) fn may_be_text(text: &str) -> bool {
    is_ruled(text) || text.starts_with('#') || text.starts_with("//") || is_title(text)
}

pub(super) fn is_ruled(text: &str) -> bool {
    let is_stroke = |symbol| "-=+_~:|' ".contains(symbol) || ('─'..='╿').contains(&symbol);
    text.len() > 2 && text.chars().all(is_stroke)
}

/// Refuses a row with a terminal's escape codes in it, since its colors may be what tells the cells apart.
pub(super) fn check_escapes(line: Line<'_>) -> Result<()> {
    let Some((before, coded)) = line.text.split_once("\x1b[") else { return Ok(()) };
    let is_parameter = |symbol: char| symbol.is_ascii_digit() || ";?".contains(symbol);
    let shown =
        coded.split("\x1b[").flat_map(|it| it.trim_start_matches(is_parameter).chars().skip(1));
    let shown: String = before.chars().chain(shown).collect();
    if count(&shown) < 2 || !is_two_toned(&shown) {
        return Ok(());
    }
    let cause = "this row has a terminal's escape codes; print it without color or cursor movement";
    Err(line.error(&line.text[before.len()..], cause))
}

/// Refuses the two ways in which skipping commas and semicolons would change a row.
pub(super) fn check_separators(line: Line<'_>, text: &str) -> Result<()> {
    let separator = match (text.find(','), text.contains(';')) {
        (Some(comma), true) => {
            return Err(line.error(&text[comma..], "the row has both commas and semicolons"));
        }
        (Some(_), false) => ',',
        (None, true) => ';',
        (None, false) => return Ok(()),
    };
    match text.split(separator).find(|field| field.chars().all(is_padding)) {
        Some(empty) => Err(line.error(empty, "this cell is empty")),
        None => Ok(()),
    }
}
