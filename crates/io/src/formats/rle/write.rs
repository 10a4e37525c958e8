//! Encoding runs.

use std::io::{self, Write};

use torula_life::internal::{embedded_table, visit_state_runs};
use torula_life::{Point, Run, Topology};

use super::body::LETTERS;
use crate::document::Document;
use crate::tools::{Out, WriteError, golly, notes};

const MAX_LINE: usize = 70;

/// The 20 digits of the largest count, and a symbol.
const MAX_ITEM: usize = 22;

pub(crate) fn write(out: &mut Out<'_>, document: &Document) -> Result<(), WriteError> {
    let world = &document.world;
    // A pattern that is too wide is refused before a byte is written.
    let runs = world.pattern().runs()?;
    // With the whole board as its box, the pattern is in place even for readers that skip `Pos`.
    let frame = world.framed_pattern().frame().clone();
    let is_tube = world.topology().size().is_none() && world.topology() != Topology::PLANE;
    if is_tube || frame.top_left != Point::ORIGIN || !world.generation().is_zero() {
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
    let mut go_to = |items: &mut Items<'_, '_>, run: Run, dead: u8| {
        let (run_row, run_col) = (run.row + margin.row as u64, run.col + margin.col as u64);
        if run_row > row {
            items.push(run_row - row, *b"$")?;
            (row, col) = (run_row, 0);
        }
        if run_col > col {
            items.push(run_col - col, [dead])?;
        }
        col = run_col + run.len;
        io::Result::Ok(())
    };
    if world.rule().states() == 2 {
        for run in runs {
            go_to(&mut items, run, b'b')?;
            items.push(run.len, *b"o")?;
        }
    } else {
        visit_state_runs(world.pattern(), |run, state| {
            go_to(&mut items, run, b'.')?;
            let (prefix, letter) =
                ((state - 1) / LETTERS as u8, b'A' + (state - 1) % LETTERS as u8);
            Ok::<_, WriteError>(match prefix {
                0 => items.push(run.len, [letter]),
                _ => items.push(run.len, [b'o' + prefix, letter]),
            }?)
        })?;
    }
    items.push(1, *b"!")?;
    items.end_line(items.length)?;
    Ok(embedded_table(world.rule())
        .into_iter()
        .flat_map(str::lines)
        .try_for_each(|line| writeln!(out, "{line}"))?)
}

/// Gathers items into lines, and never splits one.
struct Items<'a, 'b> {
    out: &'a mut Out<'b>,
    line: [u8; MAX_LINE + MAX_ITEM],
    length: usize,
}

impl Items<'_, '_> {
    #[inline]
    fn push<const N: usize>(&mut self, mut count: u64, symbol: [u8; N]) -> io::Result<()> {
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
        self.line[end..end + N].copy_from_slice(&symbol);
        self.length = end + N;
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
