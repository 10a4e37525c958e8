//! The size that stands above a drawing: `3 5`, a number on each of two lines, `3x5`, or words.

use torula_grid::Size;
use torula_life::internal::counted;

use super::symbols::{cells, count, without_zero_fraction};
use crate::tools::classify::fields;
use crate::tools::{Ambiguity, Line, ReadError, Result};

const ROW_WORDS: [&str; 9] = ["rows", "row", "nrows", "r", "height", "h", "high", "tall", "lines"];
const COLUMN_WORDS: [&str; 9] =
    ["columns", "column", "cols", "col", "ncols", "c", "width", "w", "wide"];
const CROSS_WORDS: [&str; 3] = ["x", "×", "by"];
const OTHER_WORDS: [&str; 12] = [
    "size",
    "dimensions",
    "board",
    "grid",
    "world",
    "cells",
    "number",
    "num",
    "n",
    "of",
    "and",
    "is",
];

const MAX_LINE_BYTES: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Axis {
    Rows,
    Cols,
}

/// The numbers on one line, and what the words around them say.
#[derive(Default)]
pub(crate) struct SizeLine {
    numbers: Vec<usize>,
    /// The axis of each number, or nothing.
    axes: Vec<Axis>,
    /// Whether it is written as `3x5`, which people write in both orders.
    is_crossed: bool,
    has_words: bool,
}

impl SizeLine {
    /// How many numbers it has, if it has nothing else.
    pub(super) fn bare_numbers(&self) -> Option<usize> {
        (!self.has_words).then_some(self.numbers.len())
    }
}

/// The size that a line gives, if it says nothing else.
pub(crate) fn parse(text: &str) -> Option<SizeLine> {
    let (size, is_all) = scan(text)?;
    let is_crossed_pair = !size.is_crossed || size.numbers.len() == 2;
    (is_all && is_crossed_pair).then_some(size)
}

/// The size that a line gives, unless it is rather a row of `width` cells. Two numbers that come
/// first are always a size.
pub(super) fn above_rows(text: &str, width: usize, is_first: bool) -> Option<SizeLine> {
    let size = parse(text)?;
    let is_binary = cells(text).all(|(symbol, _)| "01".contains(symbol));
    let is_row = match size.bare_numbers() {
        Some(1) => count(text) == width && (is_binary || width > 2),
        Some(_) => is_binary && count(text) == 2 && (!is_first || text.contains(['e', 'E'])),
        None => false,
    };
    (!is_row).then_some(size)
}

/// The size among other words, as in "A glider on a 12x12 board".
pub(super) fn mentioned(text: &str) -> Option<SizeLine> {
    let (size, _) = scan(text)?;
    (size.numbers.len() == 2 && (size.is_crossed || !size.axes.is_empty())).then_some(size)
}

/// The size in a line, and whether every word is part of it.
fn scan(text: &str) -> Option<(SizeLine, bool)> {
    if text.len() > MAX_LINE_BYTES {
        return None;
    }
    let (mut size, mut is_all, mut crosses) = (SizeLine::default(), true, 0);
    for token in fields(text).map(without_zero_fraction).flat_map(tokens) {
        let word = token.to_lowercase();
        let is_number = word.starts_with(|symbol: char| symbol.is_ascii_digit());
        size.has_words |= !is_number;
        match word.as_str() {
            // With a zero in front, it is a row of cells.
            number if is_number && number.len() > 1 && number.starts_with('0') => return None,
            number if is_number => size.numbers.push(number.parse().ok()?),
            word if ROW_WORDS.contains(&word) => size.axes.push(Axis::Rows),
            word if COLUMN_WORDS.contains(&word) => size.axes.push(Axis::Cols),
            word if CROSS_WORDS.contains(&word) => crosses += 1,
            word if OTHER_WORDS.contains(&word) && size.numbers.is_empty() => {}
            "cells" | "and" | "board" | "grid" | "=" | ":" => {}
            _ => is_all = false,
        }
    }
    size.is_crossed = crosses > 0;
    // "Board 3" is a title, and `0x0` and `1x1x` are rows.
    let is_heading = size.numbers.len() == 1
        && size.has_words
        && size.axes.is_empty()
        && !text.to_lowercase().contains("size");
    let is_row = size.has_words && size.numbers.contains(&0) || crosses > 1;
    let is_labeled = size.axes.is_empty() || size.axes.len() == size.numbers.len();
    let is_size = matches!(size.numbers.len(), 1 | 2) && is_labeled && !is_heading && !is_row;
    is_size.then_some((size, is_all))
}

/// Runs of digits, runs of letters, and other characters one by one. An underscore only divides.
fn tokens(mut field: &str) -> impl Iterator<Item = &str> {
    let tokens = std::iter::from_fn(move || {
        let first = field.chars().next()?;
        let is_alike = |symbol: char| {
            first.is_ascii_digit() && symbol.is_ascii_digit()
                || first.is_alphabetic() && symbol.is_alphabetic()
        };
        let end = field.find(|symbol| !is_alike(symbol)).unwrap_or(field.len());
        let token;
        (token, field) = field.split_at(end.max(first.len_utf8()));
        Some(token)
    });
    let is_name = field.contains(char::is_alphabetic);
    tokens.filter(move |&token| token != "_" || !is_name)
}

/// The size that one line or two promise.
#[derive(Default)]
pub(super) struct Promise {
    size: SizeLine,
    /// The first line, by number and as typed.
    line: Option<(usize, String)>,
}

impl Promise {
    pub(super) fn of(size: SizeLine) -> Self {
        Self { size, line: None }
    }

    pub(super) fn is_made(&self) -> bool {
        !self.size.numbers.is_empty()
    }

    /// Adds a line to the promise. It is false if the promise has no room for it.
    pub(super) fn add(&mut self, line: Line<'_>, more: SizeLine) -> bool {
        let is_alike = !self.is_made() || self.size.axes.is_empty() == more.axes.is_empty();
        let has_room = is_alike && self.size.numbers.len() + more.numbers.len() <= 2;
        if has_room {
            self.line.get_or_insert_with(|| (line.number, line.text.to_owned()));
            self.size.numbers.extend(more.numbers);
            self.size.axes.extend(more.axes);
            self.size.is_crossed |= more.is_crossed;
        }
        has_room
    }

    /// The rows and the columns. One bare number is the side of a square.
    fn sides(&self) -> [Option<usize>; 2] {
        let SizeLine { numbers, axes, .. } = &self.size;
        if axes.is_empty() {
            return [numbers.first().copied(), numbers.last().copied()];
        }
        [Axis::Rows, Axis::Cols]
            .map(|axis| axes.iter().position(|&it| it == axis).map(|at| numbers[at]))
    }

    /// The size, if both sides are given, in an order that is sure.
    pub(super) fn size(&self) -> Option<Size> {
        let [rows, cols] = self.sides();
        let is_sure = self.size.numbers.len() == 2 && (!self.size.is_crossed || rows == cols);
        Some(Size::new(rows?, cols?)).filter(|_| is_sure)
    }

    pub(super) fn is_kept_by(&self, size: Size) -> bool {
        self.is_exactly(size) || self.size.is_crossed && self.is_swap_of(size)
    }

    fn is_exactly(&self, Size { rows, cols }: Size) -> bool {
        let [promised_rows, promised_cols] = self.sides();
        promised_rows.is_none_or(|it| it == rows) && promised_cols.is_none_or(|it| it == cols)
    }

    fn is_swap_of(&self, size: Size) -> bool {
        self.size.axes.is_empty() && self.is_exactly(Size::new(size.cols, size.rows))
    }

    /// Refuses rows of another size. With `any_order`, the two numbers may be swapped.
    pub(super) fn check(&self, size: Size, any_order: bool) -> Result<()> {
        let Some((number, text)) = &self.line else { return Ok(()) };
        if self.is_kept_by(size) || any_order && self.is_swap_of(size) {
            return Ok(());
        }
        let error = if self.is_swap_of(size) {
            ReadError::new(Ambiguity::SwappedSize(size))
        } else if self.size.numbers.contains(&0) {
            ReadError::new("the size 'rows cols' must be at least 1 by 1")
        } else {
            let [rows, cols] = self.sides();
            let promised = shape(Size::new(rows.unwrap_or(size.rows), cols.unwrap_or(size.cols)));
            ReadError::new(format!(
                "the header promises {promised}, but the board has {}",
                shape(size)
            ))
        };
        Err(error.at(*number, "", text))
    }
}

fn shape(size: Size) -> String {
    format!("{} of {}", counted(size.rows, "row"), counted(size.cols, "cell"))
}
