//! Run-length encoding: `#` lines, a header `x = W, y = H, rule = R`, then runs up to a `!`.

mod body;
mod header;
mod write;

pub(crate) use body::Body;
use header::Header;
use torula_life::Pattern;
pub(crate) use write::write;

use crate::tools::classify::{is_rle_header, is_title};
use crate::tools::{Lines, Metadata, ReadError, Result};
use crate::warning::Warning;

/// Whether a line with no header above it is runs, and not a row of some other format.
pub(crate) fn is_data(text: &str) -> bool {
    let has_count = text.contains(|symbol: char| symbol.is_ascii_digit());
    let is_drawn = text.contains('.') && text.chars().all(|symbol| ".$ ".contains(symbol));
    let is_code = text.split('!').next().is_some_and(|runs| runs.contains(['=', '[']));
    text.starts_with(|symbol: char| symbol.is_ascii_digit() || "bo$.A".contains(symbol))
        && !is_drawn
        && !is_code
        && (text.contains(['$', '!', 'b']) || has_count && text.contains('o'))
}

pub(crate) fn read(lines: &mut Lines<'_>, metadata: &mut Metadata) -> Result<Pattern> {
    let options = lines.options;
    let mut header = Header::default();
    let mut body = loop {
        let Some(line) = lines.next()? else {
            if !header.is_present() {
                return Err(ReadError::new("there are only comments, and no pattern"));
            }
            break header.start_body(metadata, options)?;
        };
        let mut data = line.text.trim();
        if data.starts_with('#') {
            header.read_tag(line, data, metadata)?;
            continue;
        } else if is_rle_header(data) {
            data = header.read_fields(line, data, &metadata.rules)?;
        } else if !header.is_present() && is_title(data) {
            metadata.look_for_rule(line.number, data);
            metadata.comment(data);
            continue;
        }
        if !data.is_empty() {
            let mut body = header.start_body(metadata, options)?;
            body.feed(line, data)?;
            break body;
        }
    };
    while !body.has_ended()
        && let Some(line) = lines.next()?
    {
        match line.text.trim_start().strip_prefix('#') {
            Some(note) => metadata.tagged_note(note),
            None => body.feed(line, line.text)?,
        }
    }
    if !body.has_ended() {
        metadata.warn(Warning::MissingEnd);
    }
    header.settle_rule(lines, metadata)?;
    Ok(body.finish(&mut metadata.rule)?.moved_by(&header.top_left(metadata.rule.topology())))
}
