//! Sorting the lines of a drawing into rows, sizes and text.

use torula_grid::BitGrid;
use torula_life::Topology;

use super::alphabet::Alphabet;
use super::boards::{Boards, Wanted};
use super::cut::abreast;
use super::likeness::{Likeness, Spelling, is_doubled};
use super::list::{Item, List};
use super::size::{self, Promise};
use super::survey::{Layout, Survey, survey};
use super::symbols::{self, BAR, Cell, count, is_two_toned, may_be_text, trimmed};
use super::table::Row;
use crate::format::Format;
use crate::series::Series;
use crate::tools::classify::{fields, is_title};
use crate::tools::{Line, Lines, Metadata, ReadOptions, Result, after_blank};
use crate::warning::Warning;

pub(crate) fn read(lines: &mut Lines<'_>, wanted: Wanted) -> Result<Series> {
    let options = lines.options;
    let mut reader =
        Reader::new(survey(&lines.look_ahead()?, wanted.size(), options)?, wanted, options);
    let mut list = List::default();
    while let Some(line) = lines.next()? {
        match reader.layout {
            Layout::List => reader.take_list_line(line, &mut list)?,
            _ => reader.take_line(line)?,
        }
    }
    list.finish()?;
    reader.finish()
}

struct Reader<'a> {
    options: &'a ReadOptions,
    is_printout: bool,
    layout: Layout,
    alphabet: Alphabet,
    /// How many cells most rows have.
    width: usize,
    spelling: Option<Spelling>,
    /// The number and the length of the last line that was a title.
    title: Option<(usize, usize)>,
    row: Row,
    boards: Boards<'a>,
    metadata: Metadata,
    /// A size in a title or a comment, and its line.
    mentioned: Option<(usize, Promise)>,
    /// Whether a row has had separators between its cells.
    is_separated: bool,
}

impl<'a> Reader<'a> {
    fn new(
        Survey { layout, alphabet, width, spelling }: Survey,
        wanted: Wanted,
        options: &'a ReadOptions,
    ) -> Self {
        let empty_row = match layout {
            Layout::Blanks(blanks) if !blanks.keeps_ends => {
                let mut row = Row::default();
                row.pack(blanks.cells(""), &alphabet).ok().map(|()| row)
            }
            _ => None,
        };
        Self {
            options,
            is_printout: wanted != Wanted::One,
            layout,
            alphabet,
            width,
            spelling,
            title: None,
            row: Row::default(),
            boards: Boards::new(options, wanted, empty_row),
            metadata: Metadata::default(),
            mentioned: None,
            is_separated: false,
        }
    }

    fn likeness(&self) -> Likeness<'_> {
        Likeness { alphabet: &self.alphabet, width: self.width }
    }

    fn take_line(&mut self, line: Line<'_>) -> Result<()> {
        let text = trimmed(&line);
        let is_dead_row =
            || matches!(self.layout, Layout::Blanks(blanks) if blanks.is_dead_row(line.text));
        if text.is_empty() && !is_dead_row() {
            self.boards.push_empty_line();
            return Ok(());
        } else if self.take_size(line, text)? {
            return Ok(());
        }
        match self.layout {
            Layout::List => self.take_code(line, text),
            _ => self.take_row(line, text),
        }
    }

    /// Takes a line if it is a size. In a printout, numbers are also headings and answers to prompts.
    fn take_size(&mut self, line: Line<'_>, text: &str) -> Result<bool> {
        let (has_rows, promise) = (self.boards.has_rows(), &self.boards.promise);
        if has_rows && !self.is_printout {
            return Ok(false);
        }
        let Some(size) = size::above_rows(text, self.width, !has_rows && !promise.is_made()) else {
            return Ok(false);
        };
        if promise.size().is_some_and(|size| size.cols == count(text))
            && self.likeness().is_all_cells(text)
        {
            return Ok(false);
        }
        if !has_rows && !self.boards.promise.add(line, size) && !self.is_printout {
            self.metadata.warn(Warning::UnusedSize(line.number));
        }
        self.boards.interrupt()?;
        Ok(true)
    }

    /// Takes a line as a row if it is like the others, and else as text.
    fn take_row(&mut self, line: Line<'_>, text: &str) -> Result<()> {
        let layout = self.layout;
        let packed = match layout {
            Layout::Blanks(blanks) => self.row.pack(blanks.cells(line.text), &self.alphabet),
            _ => self.row.pack(marks(text, layout), &self.alphabet),
        };
        if let Err(stranger) = packed {
            return self.take_misfit(line, text, stranger);
        }
        let Layout::Marks { .. } = layout else {
            return self.boards.push(&self.row, line, || 1, |_| line.text);
        };
        if self.row.cols == 0 || self.is_ruled_line(text) {
            return self.take_text(line, text);
        }
        let is_underline = self.title == Some((line.number - 1, text.len())) && is_stroke(text);
        if is_underline && self.boards.size().is_none() {
            self.metadata.warn(Warning::UnderlineAsRow(line.number));
        }
        symbols::check_separators(line, text)?;
        self.is_separated |= !self.boards.has_rows() && fields(text).nth(1).is_some();
        let place = |col| marks(text, layout).nth(col).map_or(&text[text.len()..], |cell| cell.1);
        self.boards.push(&self.row, line, || abreast(text), place)
    }

    /// Whether the line that was just packed only happens to be made of one of the board's symbols.
    fn is_ruled_line(&self, text: &str) -> bool {
        let is_far_off = self.row.cols > self.width + 1 || self.row.cols == 1 && self.width > 2;
        let is_unlike = || self.spelling.is_some_and(|usual| usual != Spelling::of(text));
        is_stroke(text) && (is_far_off || is_unlike())
    }

    /// Takes a line with a symbol that is not in the alphabet: a new kind of cell, text, or a typo.
    fn take_misfit(&mut self, line: Line<'_>, text: &str, (symbol, place): Cell<'_>) -> Result<()> {
        symbols::check_escapes(line)?;
        if let Some((prompt, row)) = self.split_prompt(text) {
            self.take_text(line, prompt)?;
            return self.take_row(line, row);
        }
        let (likeness, is_as_wide) = (self.likeness(), count(text) == self.width);
        // A printout has text of any kind.
        let is_text =
            may_be_text(text) || self.is_printout && (!is_as_wide || likeness.known(text) == 0);
        let is_typo = if text.starts_with('#') {
            likeness.is_row_behind_hash(text)
        } else {
            let is_among_rows = self.boards.has_rows() && !self.is_printout && is_title(text);
            (is_among_rows || !may_be_text(text)) && likeness.is_mostly_cells(text)
        };
        let strangers = symbols::kinds(text, 3).into_iter().filter(|&it| !self.alphabet.has(it));
        let may_be_row = !is_text || is_as_wide && strangers.count() == 1;
        if may_be_row && self.alphabet.learn(symbol).map_err(|cause| line.error(place, cause))? {
            self.take_row(line, text)
        } else if is_text && !is_typo {
            self.take_text(line, text)
        } else {
            Err(line.error(place, self.alphabet.complaint(symbol)))
        }
    }

    /// A prompt and the row that follows it, as a program prints them whose input is redirected.
    fn split_prompt<'t>(&self, text: &'t str) -> Option<(&'t str, &'t str)> {
        let (prompt, row) = text.rsplit_once([':', '?', '>'])?;
        let is_row = count(row) == self.width && self.likeness().is_all_cells(row);
        // A short row of digits is more likely the answer to the prompt.
        (self.is_printout
            && matches!(self.layout, Layout::Marks { .. })
            && self.width > 3
            && is_row)
            .then_some((prompt, row.trim_start()))
    }

    /// Takes a title, a comment or a ruled line.
    fn take_text(&mut self, line: Line<'_>, text: &str) -> Result<()> {
        // With a size, a missing row is noticed anyway.
        let is_checked = self.boards.promise.is_made() || self.boards.size().is_some();
        if !is_checked
            && (self.likeness().is_row_shaped(text) || self.likeness().is_mostly_cells(text))
        {
            self.metadata.warn(Warning::SkippedRow(line.number));
        }
        if let Some(size) = size::mentioned(text) {
            self.mentioned.get_or_insert((line.number, Promise::of(size)));
        }
        self.metadata.look_for_rule(line.number, text);
        if let Some(comment) = text.strip_prefix('#').or(text.strip_prefix("//")) {
            self.metadata.comment(after_blank(comment));
        } else if is_title(text) && self.boards.has_rows() {
            self.metadata.comment(text);
            return self.boards.end(line.number);
        } else if is_title(text) {
            self.metadata.name(text);
            self.title = Some((line.number, text.len()));
        }
        self.boards.interrupt()
    }

    /// Takes a line that lies outside the brackets of a list.
    fn take_code(&mut self, line: Line<'_>, text: &str) -> Result<()> {
        let sets_cell = text.contains("] =") && !text.starts_with('#');
        if sets_cell || is_two_toned(text) && !may_be_text(text) {
            self.metadata.warn(Warning::SkippedRow(line.number));
        }
        self.take_text(line, text)
    }

    fn take_list_line(&mut self, line: Line<'_>, list: &mut List) -> Result<()> {
        let Some(items) = list.feed(line)? else { return self.take_line(line) };
        self.options.check_line(list.pending()).map_err(|cause| line.error(line.text, cause))?;
        self.metadata.look_for_rule(line.number, line.text);
        items.into_iter().try_for_each(|item| match item {
            Item::Row(symbols, place) => self.take_list_row(line, &symbols, place),
            Item::End => self.boards.end(line.number),
        })
    }

    fn take_list_row<'t>(
        &mut self,
        line: Line<'t>,
        symbols: &[char],
        place: &'t str,
    ) -> Result<()> {
        if symbols.is_empty() {
            return Err(line.error(place, "this row has no cells"));
        }
        while let Err((symbol, _)) =
            self.row.pack(symbols.iter().map(|&it| (it, place)), &self.alphabet)
        {
            if !self.alphabet.learn(symbol).map_err(|cause| line.error(place, cause))? {
                return Err(line.error(place, self.alphabet.complaint(symbol) + " in this row"));
            }
        }
        self.boards.push(&self.row, line, || 1, |_| place)
    }

    fn finish(mut self) -> Result<Series> {
        let (mut boards, is_divided) = self.boards.finish()?;
        let (last, format) = (boards.pop().expect("rows make a board"), self.format());
        self.warn_of_doubts(&last, is_divided);
        let document = |bits: BitGrid, mut metadata: Metadata| {
            metadata.rule.spec.topology = Some(Topology::torus(bits.size()));
            metadata.finish(format, bits.into())
        };
        let earlier = boards.into_iter().map(|bits| document(bits, Metadata::default()));
        Ok(Series {
            earlier: earlier.collect::<Result<_>>()?,
            last: document(last, self.metadata)?,
            symbols: Some(self.alphabet.symbols()),
        })
    }

    fn warn_of_doubts(&mut self, board: &BitGrid, is_divided: bool) {
        let is_unsized = !self.boards.promise.is_made() && !self.is_printout;
        let is_numeric = self.format() == Format::Numeric;
        // The spaced and numeric formats write a full board with blanks between the cells.
        let is_own = "*1".contains(self.alphabet.symbols()[1]) || self.options.format.is_some();
        let doubt = match self.layout {
            Layout::Marks { .. } if is_unsized && is_numeric => Some(Warning::MissingSize),
            Layout::Marks { .. } if is_unsized && self.is_separated && !is_own && board.all() => {
                Some(Warning::BlanksBetweenCells)
            }
            _ if is_unsized && !self.is_separated && is_doubled(board) => {
                Some(Warning::DoubledCells)
            }
            Layout::Blanks(blanks) if !blanks.has_sure_margins() => Some(Warning::BlankMargins),
            _ => None,
        };
        let divided = (is_unsized && is_divided).then_some(Warning::SeveralBoards);
        let unused = self.mentioned.take_if(|(_, size)| !size.is_kept_by(board.size()));
        for warning in [doubt, divided, unused.map(|(line, _)| Warning::UnusedSize(line))] {
            warning.into_iter().for_each(|warning| self.metadata.warn(warning));
        }
    }

    /// The format that writes boards most like this one.
    fn format(&self) -> Format {
        self.options.format.unwrap_or(match self.alphabet.symbols() {
            ['0', '1'] => Format::Numeric,
            _ if self.alphabet.has('X') => Format::Printed,
            _ if self.is_separated || self.width == 1 => Format::Spaced,
            [_, '*'] => Format::Spaced,
            _ => Format::Printed,
        })
    }
}

/// The cells of a line whose blanks are nothing.
fn marks(text: &str, layout: Layout) -> impl Iterator<Item = Cell<'_>> {
    let has_bars = matches!(layout, Layout::Marks { has_bars: true });
    symbols::cells(text).filter(move |cell| !has_bars | (cell.0 != BAR))
}

/// Whether a line is one symbol repeated, and one that is also used for ruling.
fn is_stroke(text: &str) -> bool {
    may_be_text(text) && symbols::kinds(text, 2).len() == 1
}
