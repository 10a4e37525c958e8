//! Life 1.05: blocks of `.` and `*`, each under a line `#P x y`.

use std::io::{self, Write};

use torula_life::{Pattern, PatternError, Point, Run, World};

use crate::document::Document;
use crate::text::{after_prefix, tagged_value};
use crate::tools::classify::is_include;
use crate::tools::{
    Line, Lines, Metadata, Out, Result, Scatter, WriteError, WriteOptions, golly, notes, read_point,
};

/// Blocks are cut from squares of this side, which keeps rows within the format's 80 characters.
const BLOCK_SIDE: u64 = 64;

pub(crate) fn read(lines: &mut Lines<'_>, metadata: &mut Metadata) -> Result<Pattern> {
    let mut cells = Scatter::new(lines.options);
    let mut row_start = Point::ORIGIN;
    while let Some(line) = lines.next()? {
        let text = line.text.trim();
        match tagged_value(text, "#P") {
            Some("") => row_start = Point::ORIGIN,
            Some(position) => row_start = read_point(line, position)?,
            None if text.is_empty() => {}
            None if text.starts_with('#') => read_tag(line, text, metadata)?,
            None => {
                for (col, mark) in text.bytes().enumerate() {
                    match mark {
                        b'.' => {}
                        b'*' => cells.push(Point::new(&row_start.row, &row_start.col + col))?,
                        _ => return Err(line.expected("'.' or '*'", &text[col..])),
                    }
                }
                row_start.row += 1;
            }
        }
    }
    cells.finish(&golly::origin(metadata.rule.topology()))
}

/// Reads the `#` lines that Life 1.05 and 1.06 share.
pub(super) fn read_tag(line: Line<'_>, text: &str, metadata: &mut Metadata) -> Result<()> {
    if is_include(text) {
        return Err(
            line.error(text, "XLife's #I lines, which place copies of a pattern, are not read")
        );
    } else if let Some(rule) = tagged_value(text, "#R") {
        metadata.rule = metadata.rules.parse(line, rule)?;
    } else if after_prefix(text, "#Life").is_none() {
        // A bare `#N` stands for Conway's rule, which holds anyway, and so is an empty name.
        metadata.tagged_note(&text[1..]);
    }
    Ok(())
}

pub(crate) fn write(
    out: &mut Out<'_>,
    document: &Document,
    options: &WriteOptions,
) -> Result<(), WriteError> {
    let world = &document.world;
    let mut runs = world.pattern().runs()?.peekable();
    // The list doubles as it grows, and sorting copies half of it.
    let max_pieces = options.working_bytes(world) / size_of::<Run>() / 3;
    writeln!(out, "#Life 1.05")?;
    notes::write_labeled(out, document, "#D ", false)?;
    writeln!(out, "{}", rule_line(world))?;

    let corner = &world.pattern().frame().top_left - &golly::origin(world.topology());
    while let Some(band) = runs.peek().map(|run| run.row / BLOCK_SIDE) {
        let mut pieces = Vec::new();
        while let Some(run) = runs.next_if(|run| run.row / BLOCK_SIDE == band) {
            pieces.extend(cut_at_blocks(run).take(max_pieces - pieces.len()));
            if pieces.len() == max_pieces {
                return Err(PatternError::OutOfMemory { cap: options.cap() }.into());
            }
        }
        pieces.sort_by_key(|run| run.col / BLOCK_SIDE);
        for block in pieces.chunk_by(|a, b| a.col / BLOCK_SIDE == b.col / BLOCK_SIDE) {
            write_block(out, &corner, block)?;
        }
    }
    Ok(())
}

/// The format knows only `survival/birth`. Other rules are spelled as Golly reads them.
fn rule_line(world: &World) -> String {
    let spelling = world.rule_spec().to_string();
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    match spelling.strip_prefix('B').and_then(|rest| rest.split_once("/S")) {
        Some(("3", "23")) => "#N".into(),
        Some((births, survivals)) if is_digits(births) && is_digits(survivals) => {
            format!("#R {survivals}/{births}")
        }
        _ => format!("#R {spelling}"),
    }
}

fn cut_at_blocks(run: Run) -> impl Iterator<Item = Run> {
    let last = run.col + (run.len - 1);
    (run.col / BLOCK_SIDE..=last / BLOCK_SIDE).map(move |block| {
        let col = run.col.max(block * BLOCK_SIDE);
        Run { row: run.row, col, len: last.min(block * BLOCK_SIDE + (BLOCK_SIDE - 1)) - col + 1 }
    })
}

/// Writes the runs of one block, which are in row-major order.
fn write_block(out: &mut Out<'_>, corner: &Point, runs: &[Run]) -> io::Result<()> {
    let left = runs.iter().map(|run| run.col).fold(u64::MAX, u64::min);
    let (mut row, mut col) = (runs[0].row, left);
    writeln!(out, "#P {} {}", &corner.col + left, &corner.row + row)?;
    for run in runs {
        if run.row > row {
            out.write_all(b"\n")?;
            (row + 1..run.row).try_for_each(|_| out.write_all(b".\n"))?;
            (row, col) = (run.row, left);
        }
        out.write_all(&[b'.'; BLOCK_SIDE as usize][..(run.col - col) as usize])?;
        out.write_all(&[b'*'; BLOCK_SIDE as usize][..run.len as usize])?;
        col = run.col + run.len;
    }
    out.write_all(b"\n")
}
