//! Reading tables of cells, as people type them and as spreadsheets save them.

use torula_grid::{BitGrid, Size};
use torula_life::internal::counted;
use torula_life::{Pattern, Topology};

use super::Style;
use crate::tools::classify::{fields, is_padding, is_title};
use crate::tools::{Line, Lines, Metadata, ReadError, Result, after_blank};
use crate::warning::Warning;

pub(crate) fn read(
    style: Style,
    lines: &mut Lines<'_>,
    metadata: &mut Metadata,
) -> Result<Pattern> {
    let options = lines.options;
    let mut table = Table::new(style);
    while let Some(line) = lines.next()? {
        let text = line.text.trim_matches(is_padding);
        let is_first = table.size.rows == 0 && table.promised.is_none();
        if let Some(comment) = text.strip_prefix('#') {
            table.check_comment(line, text);
            metadata.comment(after_blank(comment));
        } else if table.size.rows == 0 && is_title(text) {
            metadata.name(text);
        } else if is_first && style.has_size && is_size_line(text) {
            table.promised = Some(read_size(line, text)?);
        } else if !text.is_empty() {
            table.push_row(line, text)?;
            options.check_board(table.size).map_err(ReadError::new)?;
        }
        if let Some((_, error)) = table.false_comment.take_if(|(cols, _)| *cols == table.size.cols)
        {
            return Err(error);
        }
    }
    if style.has_size && table.promised.is_none() {
        metadata.warn(Warning::MissingSize);
    }
    let bits = table.finish()?;
    metadata.rule.spec.topology = Some(Topology::torus(bits.size()));
    Ok(bits.into())
}

/// A spreadsheet may write `1` as `1.0`.
fn without_zero_fraction(field: &str) -> &str {
    match field.split_once('.') {
        Some((whole, zeros)) if !whole.is_empty() && zeros.bytes().all(|b| b == b'0') => whole,
        _ => field,
    }
}

/// Whether the first line of a numeric file is meant as its size. Two values always are.
fn is_size_line(text: &str) -> bool {
    let is_cells = |field| without_zero_fraction(field).bytes().all(|byte| b"01".contains(&byte));
    match fields(text).count() {
        1 => !fields(text).all(is_cells),
        count => count == 2,
    }
}

fn read_size(line: Line<'_>, text: &str) -> Result<Size> {
    let mut numbers = fields(text).map(without_zero_fraction);
    let (Some(rows), Some(cols)) = (numbers.next(), numbers.next()) else {
        return Err(line.error(text, "expected the size as two numbers, 'rows cols'"));
    };
    let size = Size::new(
        line.parse("the number of rows", rows)?,
        line.parse("the number of columns", cols)?,
    );
    if size.rows == 0 || size.cols == 0 {
        return Err(line.error(text, "the size 'rows cols' must be at least 1 by 1"));
    }
    Ok(size)
}

/// The rows so far. Memory follows the rows that come, never the size that is promised.
struct Table {
    style: Style,
    promised: Option<Size>,
    size: Size,
    words: Vec<u64>,
    /// The first row's line, by number and as typed.
    first_line: (usize, String),
    /// The error to give if no cell turns out to be dead: see [`Table::check_layout`].
    uneven_layout: Option<ReadError>,
    /// The error to give if rows turn out to have this length: see [`Table::check_comment`].
    false_comment: Option<(usize, ReadError)>,
}

impl Table {
    fn new(style: Style) -> Self {
        Self {
            style,
            promised: None,
            size: Size::new(0, 0),
            words: Vec::new(),
            first_line: (0, String::new()),
            uneven_layout: None,
            false_comment: None,
        }
    }

    fn push_row(&mut self, line: Line<'_>, text: &str) -> Result<()> {
        if let Some(Size { rows, .. }) = self.promised
            && rows == self.size.rows
        {
            let cause =
                format!("the header promises {}, but here is one more", counted(rows, "row"));
            return Err(line.error(text, cause));
        }
        check_separators(line, text)?;
        let cols = self.push_cells(line, text)?;
        if self.size.rows == 0 {
            self.size.cols = self.promised.map_or(cols, |size| size.cols);
            self.first_line = (line.number, line.text.trim_end().to_owned());
        }
        if cols != self.size.cols {
            return Err(self.ragged(line, text, cols));
        }
        self.check_layout(line, text);
        self.size.rows += 1;
        Ok(())
    }

    /// A line that starts with `#` may be a row whose first cell is `#`, or a spreadsheet's `#N/A`.
    /// Passing over it would change the board.
    fn check_comment(&mut self, line: Line<'_>, text: &str) {
        let Style { dead, alive, .. } = self.style;
        let is_mark = |byte: u8| [dead, alive].contains(&byte.to_ascii_uppercase());
        let rest = text.find(is_padding).map_or(&text[1..], |at| &text[at..]);
        let marks = || self.marks(rest).flat_map(str::bytes);
        if marks().any(is_mark) && marks().all(|byte| is_mark(byte) || byte == b'#') {
            self.false_comment = Some((1 + marks().count(), line.expected(&self.wanted(), text)));
        }
    }

    fn wanted(&self) -> String {
        format!("{:?} or {:?}", char::from(self.style.dead), char::from(self.style.alive))
    }

    /// The marks of a row, as runs of bytes with nothing between them.
    fn marks<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        let is_numeric = self.style.has_size;
        fields(text).map(move |field| if is_numeric { without_zero_fraction(field) } else { field })
    }

    /// Appends a row's words, and counts its cells.
    fn push_cells(&mut self, line: Line<'_>, text: &str) -> Result<usize> {
        let Style { dead, alive, .. } = self.style;
        let most_words = text.len().div_ceil(64);
        self.words.try_reserve(most_words).map_err(ReadError::out_of_memory)?;
        let (mut word, mut cols) = (0, 0);
        for marks in self.marks(text) {
            for (at, mark) in marks.bytes().enumerate() {
                let is_alive = mark.to_ascii_uppercase() == alive;
                if !is_alive & (mark != dead) {
                    return Err(line.expected(&self.wanted(), &marks[at..]));
                }
                word |= u64::from(is_alive) << (cols % 64);
                cols += 1;
                if cols % 64 == 0 {
                    self.words.push(std::mem::take(&mut word));
                }
            }
        }
        self.words.extend((cols % 64 != 0).then_some(word));
        Ok(cols)
    }

    /// The error for a row of the wrong length, which points at the first cell extra or missing.
    fn ragged(&self, line: Line<'_>, text: &str, cols: usize) -> ReadError {
        let mut cells = self.marks(text).flat_map(|marks| marks.matches(|_| true));
        let place = cells.nth(self.size.cols).unwrap_or(&text[text.len()..]);
        let authority = match self.promised {
            Some(_) => "the header promises".to_owned(),
            None => format!("line {} has", self.first_line.0),
        };
        let found = counted(cols, "cell");
        line.error(place, format!("this row has {found}, but {authority} {}", self.size.cols))
    }

    /// Rows of only live marks that do not line up were drawn with blanks for the dead cells.
    /// Skipping those blanks would shift the rest.
    fn check_layout(&mut self, line: Line<'_>, text: &str) {
        if self.uneven_layout.is_none() && line.text.trim_end() != self.first_line.1 {
            let dead = char::from(self.style.dead);
            let cause = format!("dead cells seem to be left blank; write them as {dead:?}");
            self.uneven_layout = Some(line.error(text, cause));
        }
    }

    fn finish(self) -> Result<BitGrid> {
        let Self { promised, size, mut words, uneven_layout, .. } = self;
        if let Some(promised) = promised.filter(|promised| promised.rows != size.rows) {
            let promised = counted(promised.rows, "row");
            let cause = format!("the header promises {promised}, but the file has {}", size.rows);
            return Err(ReadError::new(cause));
        }
        if size.rows == 0 {
            return Err(ReadError::new("there are no rows of cells"));
        }
        words.shrink_to_fit();
        let bits = BitGrid::from_words(size, words).expect("every row has the same length");
        match uneven_layout {
            Some(error) if promised.is_none() && bits.count_ones() == size.rows * size.cols => {
                Err(error)
            }
            _ => Ok(bits),
        }
    }
}

/// Refuses the two ways in which skipping commas and semicolons would change a row.
fn check_separators(line: Line<'_>, text: &str) -> Result<()> {
    let separator = match (text.find(','), text.contains(';')) {
        (Some(comma), true) => {
            return Err(line.error(&text[comma..], "the row has both commas and semicolons"));
        }
        (Some(_), false) => ',',
        (None, true) => ';',
        (None, false) => return Ok(()),
    };
    match text.split(separator).find(|field| field.chars().all(is_padding)) {
        Some(empty) => Err(line.error(empty, "this cell is empty")),
        None => Ok(()),
    }
}
