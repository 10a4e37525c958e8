//! Netpbm's bitmap, in which 1 is alive: `P1` spells cells as digits, and `P4` packs them in bytes.

mod bands;
mod header;

use std::io::{self, BufRead, ErrorKind, Read, Write};

pub use bands::{PbmReader, PbmWriter};
use header::Header;
use torula_grid::{BitGrid, Pos, Size};
use torula_life::Pattern;
use torula_life::internal::counted;

use crate::document::Document;
use crate::tools::classify::starts_with_magic;
use crate::tools::{Lines, Metadata, Out, ReadError, ReadOptions, Result};
use crate::warning::Warning;

/// Rows are converted in pieces of this many words, which stay in the cache.
const PIECE_WORDS: usize = 2048;

/// Reads `P1`.
pub(crate) fn read_plain(lines: &mut Lines<'_>, metadata: &mut Metadata) -> Result<Pattern> {
    let options = lines.options;
    let mut header = Header::new("P1");
    let mut bits: Option<BitGrid> = None;
    let mut next = Pos::new(0, 0);
    'raster: while let Some(line) = lines.next()? {
        let digits = header.read(line, metadata)?;
        if digits.is_empty() {
            continue;
        }
        let bits = match &mut bits {
            Some(bits) => bits,
            None => bits.insert(BitGrid::try_new(header.size(options)?).map_err(ReadError::new)?),
        };
        for (at, digit) in digits.char_indices().filter(|(_, symbol)| !symbol.is_whitespace()) {
            match digit {
                _ if next.row == bits.size().rows => {
                    // Netpbm allows any text after a blank. More cells mean that the size is wrong.
                    let is_cells = digits[at..].chars().all(|it| "01 \t".contains(it));
                    if is_cells || digits[..at].ends_with(['0', '1']) {
                        return Err(line.expected("nothing after the last row", &digits[at..]));
                    }
                    metadata.warn(Warning::TrailingData);
                    break 'raster;
                }
                '0' | '1' => bits.set(next, digit == '1'),
                _ => return Err(line.expected("'0' or '1'", &digits[at..])),
            }
            next.col += 1;
            if next.col == bits.size().cols {
                next = Pos::new(next.row + 1, 0);
            }
        }
    }
    match bits {
        Some(bits) if next.row == bits.size().rows => header.place(bits.into(), metadata),
        _ => Err(cut_short(header.size(options)?.rows, next.row)),
    }
}

/// Reads `P4`.
pub(crate) fn read_raw(
    input: &mut dyn BufRead,
    metadata: &mut Metadata,
    options: &ReadOptions,
) -> Result<Pattern> {
    let (header, text) = read_raw_header(input, metadata, options)?;
    let bits = read_rows(input, header.size(options)?)?;
    check_end(input, &text, metadata)?;
    header.place(bits.into(), metadata)
}

/// Reads the header of `P4`, and returns its bytes as well.
fn read_raw_header(
    input: &mut dyn BufRead,
    metadata: &mut Metadata,
    options: &ReadOptions,
) -> Result<(Header, Vec<u8>)> {
    let text = header::take_bytes(input, options)?;
    let mut header = Header::new("P4");
    let mut unread = &text[..];
    let mut lines = Lines::new(&mut unread, &text, options);
    while let Some(line) = lines.next()? {
        header.read(line, metadata)?;
    }
    Ok((header, text))
}

/// A line end or another picture may follow, unless the header's CR LF has shifted every row.
fn check_end(input: &mut dyn BufRead, header: &[u8], metadata: &mut Metadata) -> Result<()> {
    let mut extra = Vec::new();
    input.take(8).read_to_end(&mut extra)?;
    match extra.trim_ascii_start() {
        _ if extra.is_empty() => Ok(()),
        [] if matches!(&extra[..], b"\n" | b"\r\n") && !header.ends_with(b"\r") => Ok(()),
        next if starts_with_magic(next, b"P4") && !header.ends_with(b"\r") => {
            metadata.warn(Warning::TrailingData);
            Ok(())
        }
        _ => Err(ReadError::new("there is more data than the header's size accounts for")),
    }
}

fn read_rows(input: &mut dyn BufRead, size: Size) -> Result<BitGrid> {
    // Memory that is only reserved costs nothing, so neither does an overstated size.
    let mut words = Vec::new();
    let reserved = words.try_reserve_exact(size.rows * size.cols.div_ceil(64));
    reserved.map_err(ReadError::out_of_memory)?;
    let mut piece = [[0; 8]; PIECE_WORDS];
    for row in 0..size.rows {
        for index in 0..size.cols.div_ceil(64 * PIECE_WORDS) {
            let length = piece_bytes(size.cols, index);
            let bytes = &mut piece.as_flattened_mut()[..length];
            input.read_exact(bytes).map_err(|error| match error.kind() {
                ErrorKind::UnexpectedEof => cut_short(size.rows, row),
                _ => error.into(),
            })?;
            let filled = piece[..length.div_ceil(8)].iter();
            words.extend(filled.map(|&bytes| mirror_bytes(u64::from_le_bytes(bytes))));
        }
    }
    Ok(BitGrid::from_words(size, words).expect("every row was read"))
}

fn cut_short(promised: usize, found: usize) -> ReadError {
    let promised = counted(promised, "row");
    ReadError::new(format!("the header promises {promised}, but the file ends after {found}"))
}

/// How many bytes the piece at `index` has, in a row of `cols` cells.
fn piece_bytes(cols: usize, index: usize) -> usize {
    (cols.div_ceil(8) - index * PIECE_WORDS * 8).min(PIECE_WORDS * 8)
}

/// PBM has the leftmost cell in a byte's highest bit, and a [`BitGrid`] in the lowest.
fn mirror_bytes(word: u64) -> u64 {
    word.reverse_bits().swap_bytes()
}

/// Writes `P4`, for a document whose board or frame is `bits`.
pub(crate) fn write(out: &mut Out<'_>, document: &Document, bits: &BitGrid) -> io::Result<()> {
    header::write(out, document, bits.size())?;
    write_rows(out, bits)
}

fn write_rows(out: &mut Out<'_>, bits: &BitGrid) -> io::Result<()> {
    let mut piece = [[0; 8]; PIECE_WORDS];
    for words in bits.words().chunks(bits.words_per_row().max(1)) {
        for (index, words) in words.chunks(PIECE_WORDS).enumerate() {
            for (bytes, &word) in piece.iter_mut().zip(words) {
                *bytes = mirror_bytes(word).to_le_bytes();
            }
            out.write_all(&piece.as_flattened()[..piece_bytes(bits.size().cols, index)])?;
        }
    }
    Ok(())
}
