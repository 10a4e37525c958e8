//! Picking out the lines that are most likely rows, before their symbols are known.

use std::collections::BTreeMap;

use super::size::{self, Promise};
use super::symbols::{self, count, is_two_toned, may_be_text, trimmed};
use crate::tools::classify::{fields, is_title};
use crate::tools::{Ambiguity, Line, Result};

pub(super) struct Sample<'a> {
    /// Every line with something on it, but for sizes.
    pub lines: Vec<Line<'a>>,
    /// Those that look most like rows.
    pub rows: Vec<Line<'a>>,
    /// How many cells most rows have.
    pub width: usize,
    pub promise: Promise,
}

impl<'a> Sample<'a> {
    pub(super) fn of(lines: &[Line<'a>]) -> Result<Self> {
        let mut lines: Vec<_> =
            lines.iter().copied().filter(|line| !trimmed(line).is_empty()).collect();
        let data: Vec<_> =
            lines.iter().copied().filter(|line| !may_be_text(trimmed(line))).collect();
        check_coordinates(&data)?;

        // A number alone on a line is a size only if it is shorter or longer than the rows.
        let may_be_row = |line: &Line<'_>| {
            size::parse(trimmed(line)).is_none_or(|size| size.bare_numbers() == Some(1))
        };
        let width =
            usual_width(lines.iter().filter(|line| may_be_row(line) && is_two_toned(line.text)));
        let mut promise = Promise::default();
        lines.retain(|line| {
            let is_first =
                !promise.is_made() && data.first().is_some_and(|it| it.number == line.number);
            let size = size::above_rows(trimmed(line), width, is_first);
            size.map(|size| promise.add(*line, size)).is_none()
        });
        lines
            .iter()
            .find(|line| !may_be_text(trimmed(line)))
            .copied()
            .map_or(Ok(()), check_numbering)?;

        let rows = likeliest_rows(&lines);
        let width = usual_width(&rows);
        Ok(Self { lines, rows, width, promise })
    }
}

/// The first of these that there are: lines of two symbols that cannot be text, other lines that
/// cannot be text, and lines of two symbols that could be.
fn likeliest_rows<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let mut kinds: [Vec<_>; 4] = Default::default();
    for line in lines {
        let text = trimmed(line);
        kinds[2 * usize::from(may_be_text(text)) + usize::from(!is_two_toned(text))].push(*line);
    }
    let [sure, mistyped, mut doubtful, words] = kinds;
    // A ruled line or a short word does not make a board of prose.
    let titles = words.iter().filter(|line| is_title(trimmed(line))).count();
    let cells: usize = doubtful.iter().map(|line| count(line.text)).sum();
    if titles > doubtful.len().max(2) || titles > 0 && cells < 3 {
        doubtful.clear();
    }
    [sure, mistyped, doubtful].into_iter().find(|rows| !rows.is_empty()).unwrap_or_default()
}

/// The length of row that holds the most cells in all.
fn usual_width<'a>(lines: impl IntoIterator<Item = &'a Line<'a>>) -> usize {
    let mut cells = BTreeMap::<usize, usize>::new();
    for width in lines.into_iter().map(|line| count(line.text)) {
        *cells.entry(width).or_default() += width;
    }
    cells.into_iter().max_by_key(|&(_, cells)| cells).map_or(0, |(width, _)| width)
}

/// Refuses lines that are mostly pairs of numbers, unless those are a size and then ones and zeros.
fn check_coordinates(data: &[Line<'_>]) -> Result<()> {
    let is_pair = |line: &&Line<'_>| {
        let mut numbers = fields(line.text).map(|field| field.parse::<i64>().is_ok());
        [numbers.next(), numbers.next(), numbers.next()] == [Some(true), Some(true), None]
    };
    let pairs: Vec<_> = data.iter().filter(is_pair).collect();
    let is_beyond_cells = |text| symbols::cells(text).any(|cell| ('2'..='9').contains(&cell.0));
    match pairs.iter().skip(1).find(|line| is_beyond_cells(line.text)) {
        Some(line) if 2 * pairs.len() > data.len() => {
            Err(line.error(trimmed(line), Ambiguity::Coordinates))
        }
        _ => Ok(()),
    }
}

/// Refuses a first row that numbers the columns.
fn check_numbering(line: Line<'_>) -> Result<()> {
    let numbers = || fields(line.text).map(str::parse::<usize>);
    let counts_from =
        |first: usize| numbers().zip(first..).all(|(number, next)| number == Ok(next));
    if numbers().count() > 2 && (counts_from(0) || counts_from(1)) {
        let cause =
            "this header numbers the columns; save the board without it, and without row numbers";
        return Err(line.error(trimmed(&line), cause));
    }
    Ok(())
}
