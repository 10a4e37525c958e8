//! Encoding runs.

use std::io::{self, Write};

use torula_life::{Point, Run};

use crate::document::Document;
use crate::tools::{Out, golly, notes};

const MAX_LINE: usize = 70;

/// The 20 digits of the largest count, and a symbol.
const MAX_ITEM: usize = 21;

/// Writes a document whose pattern has these `runs`.
pub(crate) fn write(
    out: &mut Out<'_>,
    document: &Document,
    runs: impl Iterator<Item = Run>,
) -> io::Result<()> {
    let world = &document.world;
    // With the whole board as its box, the pattern is in place even for readers that skip `Pos`.
    let frame = world.framed_pattern().frame().clone();
    if frame.top_left != Point::ORIGIN || !world.generation().is_zero() {
        let position = &frame.top_left - &golly::origin(world.topology());
        write!(out, "#CXRLE Pos={},{}", position.col, position.row)?;
        if !world.generation().is_zero() {
            write!(out, " Gen={}", world.generation())?;
        }
        writeln!(out)?;
    }
    notes::write_tagged(out, document)?;
    writeln!(out, "x = {}, y = {}, rule = {}", frame.cols, frame.rows, world.rule_spec())?;

    let margin = &world.pattern().frame().top_left - &frame.top_left;
    let margin = margin.to_pos().expect("a pattern lies within its board");
    let mut items = Items { out, line: [0; _], length: 0 };
    let (mut row, mut col) = (0, 0);
    for run in runs {
        let (run_row, run_col) = (run.row + margin.row as u64, run.col + margin.col as u64);
        if run_row > row {
            items.push(run_row - row, b'$')?;
            (row, col) = (run_row, 0);
        }
        if run_col > col {
            items.push(run_col - col, b'b')?;
        }
        items.push(run.len, b'o')?;
        col = run_col + run.len;
    }
    items.push(1, b'!')?;
    items.end_line(items.length)
}

/// Gathers items into lines, and never splits one.
struct Items<'a, 'b> {
    out: &'a mut Out<'b>,
    line: [u8; MAX_LINE + MAX_ITEM],
    length: usize,
}

impl Items<'_, '_> {
    #[inline]
    fn push(&mut self, mut count: u64, symbol: u8) -> io::Result<()> {
        let start = self.length;
        let mut end = start;
        if count < 10 {
            // A count of 1 is written and then overwritten, since in a soup a branch is unpredictable.
            self.line[end] = b'0' + count as u8;
            end += usize::from(count > 1);
        } else {
            end += count.ilog10() as usize + 1;
            for digit in self.line[start..end].iter_mut().rev() {
                *digit = b'0' + (count % 10) as u8;
                count /= 10;
            }
        }
        self.line[end] = symbol;
        self.length = end + 1;
        if self.length > MAX_LINE { self.end_line(start) } else { Ok(()) }
    }

    /// Writes the first `length` bytes as a line, and starts the next with the rest.
    fn end_line(&mut self, length: usize) -> io::Result<()> {
        self.out.write_all(&self.line[..length])?;
        self.line.copy_within(length..self.length, 0);
        self.length -= length;
        self.out.write_all(b"\n")
    }
}
