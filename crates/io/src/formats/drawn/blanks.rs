//! Drawings whose dead cells are blanks, or empty fields. There a mark's place tells its column.

use std::iter;

use torula_grid::Size;

use super::symbols::{self, BAR, BLANK, Cell, is_bar};
use crate::format::Format;
use crate::tools::Ambiguity;

/// A size widens short rows, but a false one must not take all memory.
const MAX_PADDED_WIDTH: usize = 1 << 16;

/// Where the cells of a row lie.
#[derive(Clone, Copy)]
pub(super) struct Blanks {
    /// What divides the fields. Without it, each character is a cell.
    separator: Option<char>,
    /// If a blank lies between cells, whether the marks are in the even columns or the odd.
    parity: Option<usize>,
    pub width: usize,
    /// Whether rows keep the blanks at their ends. Then an empty line is no row.
    pub keeps_ends: bool,
    /// Whether all rows are of one length.
    is_even: bool,
    /// Whether the marks are all in one column, which leaves open whether blanks lie between cells.
    is_one_column: bool,
}

impl Blanks {
    /// The layout of these `rows`, which have one symbol among them. `others` are the lines with none.
    ///
    /// It is `None` if the rows are better read as a board with every cell alive.
    pub(super) fn survey(
        rows: &[&str],
        others: &[&str],
        size: Option<Size>,
        format: Option<Format>,
    ) -> Result<Option<Self>, Ambiguity> {
        let is_in_rows = |&mark: &char| rows.iter().any(|row| unframed(row).contains(mark));
        let separator = [',', ';', '\t', BAR, '│'].into_iter().find(is_in_rows);
        let mut blanks = Self {
            separator,
            parity: None,
            width: 0,
            keeps_ends: false,
            is_even: false,
            is_one_column: false,
        };
        blanks.measure(rows);
        let is_dead_row =
            |line: &&str| blanks.is_dead_row(line) && blanks.drawn(line).count() == blanks.width;
        let has_dead_row = others.iter().any(is_dead_row);
        let is_same = rows.iter().all(|row| row.trim_end() == rows[0].trim_end());
        let is_full = match size {
            Some(size) => {
                rows.len().is_multiple_of(size.rows)
                    && rows.iter().all(|row| symbols::count(row) == size.cols)
            }
            None => is_same && blanks.is_full(rows[0], format),
        };
        if is_full && !has_dead_row {
            return Ok(None);
        }
        if separator.is_none() {
            blanks.parity = blanks.find_parity(rows, size, format)?;
            blanks.measure(rows);
        }
        blanks.keeps_ends |= has_dead_row && blanks.is_even;
        blanks.width = blanks.width.max(size.map_or(0, |size| size.cols.min(MAX_PADDED_WIDTH)));
        Ok(Some(blanks))
    }

    fn measure(&mut self, rows: &[&str]) {
        let layout = *self;
        let widths = || rows.iter().map(|row| layout.drawn(row).count());
        self.width = widths().max().unwrap_or(0);
        self.is_even = widths().min() == Some(self.width);
        let ends_blank = |row: &&str| row.ends_with(BLANK) || row.ends_with(is_bar);
        self.keeps_ends = self.is_even && (self.separator.is_some() || rows.iter().any(ends_blank));
    }

    /// Whether a row has no dead cell, given that a blank or a separator may follow each mark.
    fn is_full(&self, row: &str, format: Option<Format>) -> bool {
        let is_spaced = self.separator.is_none()
            && format != Some(Format::Printed)
            && symbols::count(row) > 1
            && row.trim().split(BLANK).all(|field| symbols::count(field) == 1);
        let marks = self.drawn(row).take_while(|cell| cell.0 != BLANK).count();
        is_spaced || marks + 1 >= self.drawn(row).count() && marks > 0
    }

    /// Whether the text shows where the board ends.
    pub(super) fn has_sure_margins(&self) -> bool {
        self.keeps_ends && !self.is_one_column
    }

    fn find_parity(
        &mut self,
        rows: &[&str],
        size: Option<Size>,
        format: Option<Format>,
    ) -> Result<Option<usize>, Ambiguity> {
        let layout = *self;
        let marks = rows.iter().flat_map(|row| layout.drawn(row).enumerate());
        let mut columns = marks.filter(|(_, cell)| cell.0 != BLANK).map(|(column, _)| column);
        let Some(first) = columns.next() else { return Ok(None) };
        let mut is_one_column = true;
        for column in columns {
            if column % 2 != first % 2 {
                return Ok(None);
            }
            is_one_column &= column == first;
        }
        match (format, size) {
            (Some(Format::Spaced), _) => Ok(Some(first % 2)),
            (Some(Format::Printed), _) => Ok(None),
            (_, Some(size)) if self.width > size.cols => Ok(Some(first % 2)),
            (_, Some(size)) if self.width == size.cols && self.is_even => Ok(None),
            _ if is_one_column => {
                self.is_one_column = true;
                Ok(None)
            }
            _ => Err(Ambiguity::Blanks),
        }
    }

    /// Whether a line with no mark is surely a row: it has blanks, or the separators of a whole row.
    pub(super) fn is_dead_row(&self, line: &str) -> bool {
        match self.separator {
            Some(_) => self.drawn(line).count() == self.width,
            None => !line.is_empty() && line.trim().is_empty(),
        }
    }

    /// The cells of a line, with dead ones added up to the width.
    pub(super) fn cells<'a>(&self, line: &'a str) -> impl Iterator<Item = Cell<'a>> + use<'a> {
        let missing = self.width.saturating_sub(self.drawn(line).count());
        self.drawn(line).chain(iter::repeat_n((BLANK, &line[line.len()..]), missing))
    }

    /// The cells that a line spells out.
    pub(super) fn drawn<'a>(&self, line: &'a str) -> Box<dyn Iterator<Item = Cell<'a>> + 'a> {
        let (text, parity) = (unframed(line), self.parity);
        match self.separator {
            Some(_) if text.is_empty() => Box::new(iter::empty()),
            Some(separator) => Box::new(text.split(separator).flat_map(|field| {
                let blank = symbols::cells(field).next().is_none().then_some((BLANK, field));
                symbols::cells(field).chain(blank)
            })),
            None => {
                let is_cell = move |(column, (symbol, _)): &(usize, Cell<'_>)| {
                    *symbol != BLANK || parity.is_none_or(|parity| column % 2 == parity)
                };
                Box::new(symbols::characters(text).enumerate().filter(is_cell).map(|it| it.1))
            }
        }
    }
}

fn unframed(line: &str) -> &str {
    line.trim().strip_prefix(is_bar).and_then(|rest| rest.strip_suffix(is_bar)).unwrap_or(line)
}
