//! Telling the text formats apart by content.
//!
//! A wrong guess must end in an error and never in a wrong pattern, so every reader refuses what
//! it does not understand, and only lines of plain words are passed over as titles.

use crate::format::Format;
use crate::formats::rle;
use crate::text::split_word;
use crate::tools::classify::{announced_format, is_padding, is_title};
use crate::tools::{Lines, Metadata, ReadError, ReadErrorKind, Result};

/// With more lines of words than this at its top, a file is prose.
const MAX_TITLE_LINES: usize = 100;

/// A small gzip file can hold billions of blank lines, which would take minutes to pass.
const MAX_LEADING_LINES: usize = 1_000_000;

/// Passes the blank lines and titles at the top of a file, and keeps and counts the titles.
pub(super) fn take_titles(lines: &mut Lines<'_>, metadata: &mut Metadata) -> Result<usize> {
    let mut titles = 0;
    while let Some(line) = lines.peek(0)? {
        if line.number > MAX_LEADING_LINES {
            let cause = format!(
                "the file starts with {MAX_LEADING_LINES} blank lines, which is the limit; remove them"
            );
            return Err(ReadError::new(cause));
        }
        let text = line.text.trim_matches(is_padding);
        // Spreadsheets write `sep=;` to tell each other the separator.
        if !text.is_empty() && text != "sep=" {
            if !is_title(text) {
                return Ok(titles);
            }
            metadata.name(text);
            titles += 1;
        }
        if titles > MAX_TITLE_LINES {
            break;
        }
        lines.next()?;
    }
    let kind = if titles == 0 { ReadErrorKind::Empty } else { ReadErrorKind::Unrecognized(None) };
    Err(ReadError::new(kind))
}

/// The format of the text that follows so many `titles`. It is left unread.
pub(super) fn format(lines: &mut Lines<'_>, mut titles: usize) -> Result<Format> {
    let mut has_block_tags = false;
    let mut skipped = 0;
    while let Some(line) = lines.peek(skipped)? {
        let text = line.text.trim_matches(is_padding);
        if let Some(format) = announced_format(text) {
            return Ok(format);
        }
        if text.is_empty() || text.starts_with('#') || is_title(text) {
            has_block_tags |= matches!(split_word(text).0, "#P" | "#R");
            titles += usize::from(is_title(text));
            skipped += 1;
            continue;
        }
        return match text.as_bytes()[0] {
            // Scripts quote runs too, and it is their code that gives the rule and the place.
            _ if rle::is_data(text) && titles > 1 => {
                Err(line.error(text, "these runs follow other text, but no header 'x = W, y = H'"))
            }
            _ if rle::is_data(text) => Ok(Format::Rle),
            b'0'..=b'9' => Ok(Format::Numeric),
            b'.' | b'*' if has_block_tags => Ok(Format::Life105),
            b'.' | b'*' | b'X' | b'x' | b'O' | b'o' => picture_format(lines, skipped),
            b'<' => Err(ReadError::new(ReadErrorKind::Unrecognized(Some("a web page")))),
            _ => Err(line.error(text, ReadErrorKind::Unrecognized(None))),
        };
    }
    // Only RLE files are known to start with thousands of comments.
    Ok(Format::Rle)
}

/// Tells apart the formats that are only rows of marks.
fn picture_format(lines: &mut Lines<'_>, mut skipped: usize) -> Result<Format> {
    let [mut crosses, mut circles, mut stars, mut separated, mut wide] = [false; 5];
    while let Some(line) = lines.peek(skipped)? {
        let text = line.text.trim_matches(is_padding);
        if text.starts_with('!') {
            return Ok(Format::Cells);
        }
        if !text.starts_with('#') {
            crosses |= text.contains(['X', 'x']);
            circles |= text.contains(['O', 'o']);
            stars |= text.contains('*');
            separated |= text.contains(is_padding);
            wide |= text.len() > 1;
        }
        skipped += 1;
    }
    Ok(if stars && separated {
        Format::Spaced
    } else if crosses {
        Format::Printed
    } else if circles || stars && wide {
        Format::Cells
    } else if separated || !wide {
        Format::Spaced
    } else {
        Format::Printed
    })
}
