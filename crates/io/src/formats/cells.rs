//! Plaintext: `!` comments, then rows of `.` and `O`, which may be short or empty.

use std::io;

use torula_grid::BitGrid;
use torula_life::{Bounds, Pattern, Point, Run};

use super::drawn::{self, Style};
use crate::document::Document;
use crate::tools::{Lines, Metadata, Out, ReadError, Result, RunList, notes};
use crate::warning::Warning;

const STYLE: Style = Style { dead: b'.', alive: b'O', is_spaced: false, has_size: false };

pub(crate) fn read(lines: &mut Lines<'_>, metadata: &mut Metadata) -> Result<Pattern> {
    let mut cells = RunList::new(0, 0, lines.options);
    let (mut row, mut rows, mut cols) = (0, 0, 0);
    let mut first_indent = None;
    while let Some(line) = lines.next()? {
        let text = line.text.trim();
        if let Some(comment) = text.strip_prefix(['!', '#']) {
            if text.len() > 1 && text.bytes().all(|mark| b"#.".contains(&mark)) {
                metadata.warn(Warning::SkippedRow(line.number));
            }
            metadata.comment_or_name(comment);
            // Empty lines among the opening comments are not rows.
            if rows == 0 {
                row = 0;
            }
            continue;
        }
        if !text.is_empty() {
            // A whole file may be indented, but uneven blanks would be standing for dead cells.
            let indent = line.text.len() - line.text.trim_start().len();
            if *first_indent.get_or_insert(indent) != indent {
                let cause = "the rows are unevenly indented; write dead cells as '.'";
                return Err(line.error(text, cause));
            }
            if let Some(at) = text.find(|mark| !".Oo*Xx".contains(mark)) {
                return Err(line.expected("'.' or 'O'", &text[at..]));
            }
            let mut col = 0;
            for live in text.split('.') {
                let len = live.len() as u64;
                if len > 0 {
                    cells.push(Run { row, col, len }).map_err(ReadError::new)?;
                }
                col += len + 1;
            }
            (rows, cols) = (row + 1, text.len().max(cols));
        }
        row += 1;
    }
    let frame = Bounds { top_left: Point::ORIGIN, rows: rows.into(), cols: cols.into() };
    Ok(cells.finish().with_frame(frame).expect("the frame spans every row"))
}

pub(crate) fn write(out: &mut Out<'_>, document: &Document, bits: &BitGrid) -> io::Result<()> {
    // With no `!` line, rows of dots alone would read back as a printed board.
    notes::write_labeled(out, document, "!", true)?;
    drawn::write(out, STYLE, bits)
}
