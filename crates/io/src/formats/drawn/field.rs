//! A grid of squares that are empty or hold any one character, as Lab A's field of moose is.

use torula_grid::{Grid, Size};
use torula_life::internal::counted;

use super::alphabet;
use super::list::{self, Item, List};
use super::symbols::{self, BAR, BLANK, trimmed};
use crate::tools::classify::{fields, is_title};
use crate::tools::{Line, Lines, ReadError, Result};

const NOT_SINGLE: &str = "a square must be one character, such as 'm' for a moose";

pub(crate) fn read(lines: &mut Lines<'_>) -> Result<Grid<Option<char>>> {
    let options = lines.options;
    let mut list = list::rows_among(&lines.look_ahead()?).map(|_| List::default());
    let mut field = Field::default();
    while let Some(line) = lines.next()? {
        match &mut list {
            Some(list) => field.take_list_line(line, list)?,
            None => field.take_line(line, trimmed(&line))?,
        }
        let squares = field.squares.len() + list.as_ref().map_or(0, List::pending);
        options.check_list::<Option<char>>(squares as u64).map_err(ReadError::new)?;
    }
    list.iter().try_for_each(List::finish)?;
    if field.squares.is_empty() {
        return Err(ReadError::new("there are no rows of squares"));
    }
    Ok(Grid::from_vec(field.size, field.squares).expect("every row has the same length"))
}

#[derive(Default)]
struct Field {
    size: Size,
    squares: Vec<Option<char>>,
    has_ended: bool,
}

impl Field {
    fn take_line(&mut self, line: Line<'_>, text: &str) -> Result<()> {
        let row = || symbols::cells(text).map(|(symbol, _)| symbol);
        let has_empty = row().any(is_empty);
        let words = text.strip_prefix('#').or((self.size.rows == 0).then_some(text));
        // A row has few kinds of occupant, and mostly empty squares.
        let has_squares = text.contains("..") || fields(text).any(|field| field == ".");
        let is_words = |text| is_title(text) && symbols::kinds(text, 5).len() == 5 && !has_squares;
        let is_frame = symbols::is_ruled(text) && text.contains(['+', '=']);
        if text.is_empty() || is_frame || words.is_some_and(is_words) {
            return Ok(());
        } else if text.contains(BAR) {
            return self.take_barred_line(line, text);
        } else if !has_empty && (line.text.contains("  ") || line.text.contains("\t\t")) {
            return Err(line.error(text, "empty squares seem to be left blank; write them as '.'"));
        }
        symbols::check_separators(line, text)?;
        check_single(line, fields(text))?;
        self.push(line, text, row().collect())
    }

    /// Takes a row whose squares lie between bars, or are all within one pair of them.
    fn take_barred_line(&mut self, line: Line<'_>, text: &str) -> Result<()> {
        let inside = text.strip_prefix(BAR).and_then(|it| it.strip_suffix(BAR)).unwrap_or(text);
        if !inside.contains(BAR) {
            return self.take_line(line, inside);
        } else if symbols::is_ruled(text) && text.contains("--") {
            return Ok(());
        }
        let square = |field| match *symbols::cells(field).collect::<Vec<_>>() {
            [] => Ok(BLANK),
            [(symbol, _)] => Ok(symbol),
            _ => Err(line.error(field, NOT_SINGLE)),
        };
        self.push(line, text, inside.split(BAR).map(square).collect::<Result<_>>()?)
    }

    fn take_list_line(&mut self, line: Line<'_>, list: &mut List) -> Result<()> {
        let Some(items) = list.feed(line)? else {
            let is_changed = line.text.contains("] =") && !trimmed(&line).starts_with('#');
            let cause = "code is not run, so write this square into the list";
            return if is_changed { Err(line.error(trimmed(&line), cause)) } else { Ok(()) };
        };
        for item in items {
            match item {
                Item::Row(row, place) => self.push(line, place, row)?,
                Item::End => self.has_ended = true,
            }
        }
        Ok(())
    }

    fn push(&mut self, line: Line<'_>, place: &str, row: Vec<char>) -> Result<()> {
        if self.has_ended {
            return Err(line.error(place, "here is a second list; keep one in a file"));
        } else if self.size.rows > 0 && row.len() != self.size.cols {
            let (found, cols) = (counted(row.len(), "square"), self.size.cols);
            return Err(
                line.error(place, format!("this row has {found}, but the first has {cols}"))
            );
        }
        self.size = Size::new(self.size.rows + 1, row.len());
        self.squares.extend(row.into_iter().map(|symbol| (!is_empty(symbol)).then_some(symbol)));
        Ok(())
    }
}

fn is_empty(symbol: char) -> bool {
    symbol == '0' || alphabet::is_empty(symbol)
}

/// Refuses a word among squares that stand apart.
fn check_single<'a>(line: Line<'_>, fields: impl Iterator<Item = &'a str> + Clone) -> Result<()> {
    let has_single = fields.clone().any(|field| symbols::count(field) == 1);
    let word = fields.filter(|_| has_single).find(|field| symbols::count(field) > 1);
    word.map_or(Ok(()), |word| Err(line.error(word, NOT_SINGLE)))
}
