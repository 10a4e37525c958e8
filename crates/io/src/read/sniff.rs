//! Telling the text formats apart by content.
//!
//! A wrong guess must end in an error and never in a wrong pattern, so every reader refuses what
//! it does not understand, and only lines of plain words are passed over as titles.

use torula_grid::Size;

use crate::format::Format;
use crate::formats::drawn::symbols::is_two_toned;
use crate::formats::drawn::{Wanted, size};
use crate::formats::rle;
use crate::text::split_word;
use crate::tools::classify::{announced_format, is_padding, is_title, starts_with_magic};
use crate::tools::{Line, Lines, Metadata, ReadError, ReadErrorKind, Result};

/// Stands for any drawing. Its reader finds which of the labs' formats is nearest.
const DRAWING: Format = Format::Printed;

/// With more lines of words than this at its top, a file is prose.
const MAX_TITLE_LINES: usize = 100;

/// A small gzip file can hold billions of blank lines, which would take minutes to pass.
const MAX_LEADING_LINES: usize = 1_000_000;

/// Passes the lines at the top of a file that have not even a blank, which could be a dead cell.
pub(super) fn pass_empty_lines(lines: &mut Lines<'_>) -> Result<()> {
    while let Some(line) = lines.peek(0)?.filter(|line| line.text.is_empty()) {
        check_leading(line)?;
        lines.next()?;
    }
    Ok(())
}

fn check_leading(line: Line<'_>) -> Result<()> {
    if line.number <= MAX_LEADING_LINES {
        return Ok(());
    }
    Err(ReadError::new(format!(
        "the file starts with {MAX_LEADING_LINES} blank lines, which is the limit; remove them"
    )))
}

/// Passes the blank lines and titles at the top of a file, and keeps the titles.
pub(super) fn take_titles(lines: &mut Lines<'_>, metadata: &mut Metadata) -> Result<()> {
    let mut titles = 0;
    while let Some(line) = lines.peek(0)?.filter(|_| titles <= MAX_TITLE_LINES) {
        check_leading(line)?;
        let text = line.text.trim_matches(is_padding);
        if is_title(text) {
            metadata.look_for_rule(line.number, text);
            metadata.name(text);
            titles += 1;
        } else if !text.is_empty() {
            return Ok(());
        }
        lines.next()?;
    }
    let kind = if titles == 0 { ReadErrorKind::Empty } else { ReadErrorKind::Unrecognized(None) };
    Err(ReadError::new(kind))
}

/// The format of the text, which is left unread.
pub(super) fn format(lines: &mut Lines<'_>, wanted: Wanted) -> Result<Format> {
    let is_told_alive = lines.options.has_alive();
    let ahead = lines.look_ahead()?;
    let (mut titles, mut comments, mut others) = (0, 0, 0);
    let (mut has_block_tags, mut is_drawing) = (false, is_told_alive);
    for (index, line) in ahead.iter().enumerate() {
        let text = line.text.trim_matches(is_padding);
        if let Some(format) = announced_format(text) {
            return Ok(format);
        } else if let Some(what) = foreign(text) {
            return Err(ReadError::new(ReadErrorKind::Unrecognized(Some(what))));
        } else if text.starts_with('#') {
            has_block_tags |= matches!(split_word(text).0, "#P" | "#R");
            *if is_two_toned(text) { &mut others } else { &mut comments } += 1;
        } else if text.contains(char::is_alphabetic) && size::parse(text).is_some() {
            (is_drawing, others) = (true, others + 1);
        } else if is_title(text) {
            (titles, others) = (titles + 1, others + 1);
        } else if rle::is_data(text) && (!is_told_alive || text.contains('!')) {
            // Scripts quote runs too, and it is their code that gives the rule and the place.
            let cause = "these runs follow other text, but no header 'x = W, y = H'";
            return if titles > 1 { Err(line.error(text, cause)) } else { Ok(Format::Rle) };
        } else if has_block_tags && text.starts_with(['.', '*']) {
            return Ok(Format::Life105);
        } else if !text.is_empty() {
            let has_notes = ahead[index..].iter().any(|line| line.text.trim().starts_with('!'));
            let is_plaintext = has_notes && text.starts_with(is_plaintext_mark)
                || !is_drawing && is_bare_plaintext(&ahead, index, wanted.size());
            return Ok(if is_plaintext { Format::Cells } else { DRAWING });
        }
    }
    // Only RLE files are known to start with thousands of comments.
    Ok(if others == 0 || comments > others.max(1000) { Format::Rle } else { DRAWING })
}

/// What a file is, if its line shows that it is no pattern.
fn foreign(text: &str) -> Option<&'static str> {
    let starts = |magic| starts_with_magic(text.as_bytes(), magic) && !is_title(text);
    if text.starts_with('<') && !is_two_toned(text) {
        Some("a web page")
    } else if starts(b"P2") || starts(b"P5") {
        Some("a grayscale picture (PGM)")
    } else {
        (starts(b"P3") || starts(b"P6")).then_some("a color picture (PPM)")
    }
}

fn is_plaintext_mark(mark: char) -> bool {
    ".*OoXx".contains(mark)
}

/// Whether the lines from the `first` row on are plaintext without its `!` lines: packed rows with
/// `O` or `*`. Those lie on the plane, unless a board of a known `size` is expected, and they are
/// just so many of those, or a rectangle with a dead margin.
fn is_bare_plaintext(lines: &[Line<'_>], first: usize, size: Option<Size>) -> bool {
    let is_row = |text: &&str| !text.is_empty() && !text.trim_start().starts_with('#');
    let rows: Vec<_> =
        lines[first..].iter().map(|line| line.text.trim_end()).filter(is_row).collect();
    let indent = rows[0].len() - rows[0].trim_start().len();
    let is_packed = |row: &&str| {
        let marks = row.trim_start();
        row.len() - marks.len() == indent && marks.chars().all(|mark| ".*Oo".contains(mark))
    };
    let has = |marks: &[char]| rows.iter().any(|row| row.contains(marks));
    let width = rows[0].len() - indent;
    let hash_row = "#".repeat(width);
    let has_hash_row = lines.iter().any(|line| line.text.trim() == hash_row);
    let kinds = ['*', 'O', 'o'].into_iter().filter(|&mark| has(&[mark])).count();
    let is_dead = |row: &&str| !row.contains(['*', 'O', 'o']);
    let has_margin = [rows[0], rows[rows.len() - 1]].iter().any(is_dead)
        || rows.iter().all(|row| row.trim_start().starts_with('.'))
        || rows.iter().all(|row| row.ends_with('.'));
    let is_boards = size.is_some_and(|size| {
        (has_margin || width == size.cols && rows.len() % size.rows == 0)
            && rows.iter().all(|row| row.len() == rows[0].len())
    });
    rows.iter().all(is_packed)
        && (has(&['O', 'o']) || has(&['*']) && rows.iter().any(|row| row.len() > indent + 1))
        // Without dots, one of two kinds of mark must be the dead one.
        && (has(&['.']) || kinds == 1 && !has_hash_row)
        && !is_boards
}
