//! Apgcodes, such as `xq4_153`: a kind and a number, then cells in the extended Wechsler format.
//!
//! The cells are cut into strips five rows high, and each column of a strip is one base-32 digit.

use torula_life::{Count, Pattern, Run, World};

use crate::tools::classify::{APGCODE_KINDS, APGCODE_LABELS, split_apgcode};
use crate::tools::{
    Line, Lines, Metadata, ReadError, ReadOptions, Result, RunList, WriteError, WriteOptions,
};

const STRIP_ROWS: usize = 5;

/// The digits of columns are the first 32. The lengths of long gaps use them all.
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The empty columns that `y0` stands for.
const LEAST_LONG_GAP: usize = 4;

pub(crate) fn read(lines: &mut Lines<'_>, metadata: &mut Metadata) -> Result<Pattern> {
    let options = lines.options;
    let mut pattern = None;
    while let Some(line) = lines.next()? {
        let text = line.text.trim();
        if let Some(note) = text.strip_prefix('#') {
            metadata.tagged_note(note);
        } else if pattern.is_some() && !text.is_empty() {
            return Err(line.expected("nothing after the apgcode", text));
        } else if !text.is_empty() {
            pattern = Some(read_code(line, text, options)?);
        }
    }
    pattern.ok_or_else(|| ReadError::new("there is no apgcode"))
}

fn read_code(line: Line<'_>, text: &str, options: &ReadOptions) -> Result<Pattern> {
    let (kind, number, cells) = split_apgcode(text).unwrap_or_default();
    if APGCODE_LABELS.contains(&kind) {
        return Err(line.error(text, format!("an apgcode that starts with {kind} holds no cells")));
    } else if !APGCODE_KINDS.contains(&kind) {
        return Err(line.error(text, "expected an apgcode, such as xq4_153"));
    }
    let promised: Count = line.parse("a population or a period", number)?;
    let pattern = decode(line, cells, options)?;
    let population = pattern.population();
    if kind == "xs" && population != promised {
        let cause = format!("the apgcode promises {promised} cells, but holds {population}");
        return Err(line.error(number, cause));
    }
    Ok(pattern)
}

fn decode(line: Line<'_>, text: &str, options: &ReadOptions) -> Result<Pattern> {
    let digit = |at: usize| {
        let value = text.as_bytes().get(at).and_then(|byte| DIGITS.iter().position(|d| d == byte));
        value.ok_or_else(|| line.expected("a digit or a small letter in the apgcode", &text[at..]))
    };
    let mut cells = RunList::new(0, 0, options);
    let (mut at, mut top, mut col) = (0, 0, 0);
    while at < text.len().max(1) {
        let value = digit(at)?;
        match DIGITS[value] {
            b'w' => col += 2,
            b'x' => col += 3,
            b'y' => {
                at += 1;
                col += (LEAST_LONG_GAP + digit(at)?) as u64;
            }
            b'z' => (top, col) = (top + STRIP_ROWS as u64, 0),
            _ => {
                for row in (0..STRIP_ROWS as u64).filter(|row| value >> row & 1 == 1) {
                    cells.push(Run { row: top + row, col, len: 1 }).map_err(ReadError::new)?;
                }
                col += 1;
            }
        }
        at += 1;
    }
    Ok(cells.finish())
}

/// The part of an apgcode after the underscore, for a pattern as it lies.
///
/// The canonical code of an object takes the shortest of these, and then the first in ASCII order,
/// over all its phases and orientations. An empty pattern gives `0`.
///
/// ```
/// let glider = torula_io::read("3o$2bo$bo!".as_bytes())?;
/// assert_eq!(torula_io::extended_wechsler(glider.world.pattern())?, "153");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the box around the live cells passes the default of [`Limit::Cells`](crate::Limit::Cells).
pub fn extended_wechsler(pattern: &Pattern) -> Result<String, WriteError> {
    if pattern.is_empty() {
        return Ok("0".to_owned());
    }
    let world = World::new(pattern.clone().trimmed());
    WriteOptions::new().check_area(&world, 1)?;
    let bits = world.to_bits()?;
    let mut code = String::new();
    for top in (0..bits.size().rows).step_by(STRIP_ROWS) {
        if top > 0 {
            code.push('z');
        }
        let rows = top..bits.size().rows.min(top + STRIP_ROWS);
        let mut next_col = 0;
        for word in 0..bits.words_per_row() {
            let words = rows.clone().map(|row| bits.row_words(row)[word]);
            let mut taken = words.clone().fold(0, |taken, word| taken | word);
            while taken != 0 {
                let bit = taken.trailing_zeros() as usize;
                let value =
                    words.clone().rev().fold(0, |value, word| 2 * value + (word >> bit & 1));
                push_gap(&mut code, 64 * word + bit - next_col);
                code.push(DIGITS[value as usize].into());
                (next_col, taken) = (64 * word + bit + 1, taken & (taken - 1));
            }
        }
    }
    Ok(code)
}

fn push_gap(code: &mut String, mut gap: usize) {
    while gap >= LEAST_LONG_GAP {
        let digit = (gap - LEAST_LONG_GAP).min(DIGITS.len() - 1);
        code.extend(['y', DIGITS[digit].into()]);
        gap -= LEAST_LONG_GAP + digit;
    }
    code.push_str(["", "0", "w", "x"][gap]);
}
