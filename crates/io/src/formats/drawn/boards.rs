//! Gathering rows into one board, or into the several of a printout.

use std::mem;

use torula_grid::{BitGrid, Size};

use super::cut::cut;
use super::size::Promise;
use super::table::{Row, Table};
use crate::tools::{Line, ReadError, ReadOptions, Result};

/// How many boards a file may hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    One,
    /// Any number, perhaps of a known size.
    Several(Option<Size>),
}

impl Wanted {
    pub(crate) fn size(self) -> Option<Size> {
        match self {
            Self::Several(size) => size.filter(|size| !size.is_empty()),
            Self::One => None,
        }
    }
}

pub(super) struct Boards<'a> {
    options: &'a ReadOptions,
    wanted: Wanted,
    pub promise: Promise,
    /// The boards before the present table.
    done: Vec<BitGrid>,
    table: Option<Table>,
    /// What an empty line stands for, in a drawing of blanks whose lines were trimmed.
    empty_row: Option<Row>,
    empty_lines: usize,
    after_gap: bool,
    /// The line after which one board can have no more rows.
    end: Option<usize>,
}

impl<'a> Boards<'a> {
    pub(super) fn new(options: &'a ReadOptions, wanted: Wanted, empty_row: Option<Row>) -> Self {
        Self {
            options,
            wanted,
            promise: Promise::default(),
            done: Vec::new(),
            table: None,
            empty_row,
            empty_lines: 0,
            after_gap: false,
            end: None,
        }
    }

    pub(super) fn has_rows(&self) -> bool {
        self.table.is_some()
    }

    /// The length of the present rows.
    pub(super) fn cols(&self) -> usize {
        self.table.as_ref().map_or(0, |table| table.size.cols)
    }

    /// The size that a board should have, if it is known.
    pub(super) fn size(&self) -> Option<Size> {
        self.wanted.size().or(self.promise.size())
    }

    /// Adds the row of a line. If it cannot, the error points at the `place` that is asked for.
    pub(super) fn push<'t>(
        &mut self,
        row: &Row,
        line: Line<'t>,
        abreast: impl FnOnce() -> usize,
        place: impl FnOnce(usize) -> &'t str,
    ) -> Result<()> {
        if let Some(end) = self.end.filter(|_| self.wanted == Wanted::One) {
            let cause = format!(
                "the board ended on line {end}, but here are more rows; keep one board in a file"
            );
            return Err(line.error(place(0), cause));
        }
        if let Some(cause) = self.table.as_ref().and_then(|table| table.complaint(row)) {
            if self.wanted == Wanted::One || !self.after_gap {
                return Err(line.error(place(self.cols()), cause));
            }
            self.cut_table()?;
        }
        // With no size, empty lines above the first row are only space.
        let empty_lines = mem::take(&mut self.empty_lines);
        let dead_rows = if self.has_rows() || self.size().is_some() { empty_lines } else { 0 };
        let table = self.table.get_or_insert_with(|| Table::new(line.number, row.cols, abreast()));
        let dead_rows = self.empty_row.iter().cycle().take(dead_rows);
        dead_rows
            .chain([row])
            .try_for_each(|row| table.push(row, mem::take(&mut self.after_gap), self.options))
    }

    pub(super) fn push_empty_line(&mut self) {
        match self.empty_row {
            Some(_) => self.empty_lines += 1,
            None => self.after_gap = true,
        }
    }

    /// Marks a break in the rows. Empty lines before it are dead rows, as far as a board needs them.
    pub(super) fn interrupt(&mut self) -> Result<()> {
        let (empty_lines, size) = (mem::take(&mut self.empty_lines), self.size());
        if let (Some(size), Some(table), Some(row)) = (size, &mut self.table, &self.empty_row) {
            let rows = table.size.rows;
            let missing = rows.checked_next_multiple_of(size.rows).unwrap_or(rows) - rows;
            (0..missing.min(empty_lines)).try_for_each(|_| table.push(row, false, self.options))?;
        }
        self.after_gap = true;
        Ok(())
    }

    /// Marks the end of a board, on this line.
    pub(super) fn end(&mut self, line: usize) -> Result<()> {
        self.end.get_or_insert(line);
        self.interrupt()
    }

    fn cut_table(&mut self) -> Result<()> {
        let size = self.size();
        self.table.take().map_or(Ok(()), |table| cut(table, size, &mut self.done, self.options))
    }

    /// The boards, and whether gaps divide what was read as one.
    pub(super) fn finish(&mut self) -> Result<(Vec<BitGrid>, bool)> {
        self.interrupt()?;
        if !self.has_rows() {
            return Err(ReadError::new("there are no rows of cells"));
        }
        let Some(table) = self.table.take_if(|_| self.wanted == Wanted::One) else {
            self.cut_table()?;
            return Ok((mem::take(&mut self.done), false));
        };
        self.promise.check(table.size, self.options.format.is_some())?;
        let is_divided = table.is_stacked() || table.abreast > 1;
        Ok((vec![table.into_bits()], is_divided))
    }
}
