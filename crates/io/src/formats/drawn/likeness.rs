//! Doubts about a drawing: how much a line looks like a row, and a row like something else.

use torula_grid::{BitGrid, Size};

use super::alphabet::Alphabet;
use super::symbols::{cells, count, is_framed, is_two_toned};
use crate::tools::classify::{fields, is_padding};

/// What the rows of a board are like.
#[derive(Clone, Copy)]
pub(super) struct Likeness<'a> {
    pub alphabet: &'a Alphabet,
    pub width: usize,
}

impl Likeness<'_> {
    /// How many symbols of a text are in the alphabet.
    pub(super) fn known(self, text: &str) -> usize {
        cells(text).filter(|cell| self.alphabet.has(cell.0)).count()
    }

    pub(super) fn is_all_cells(self, text: &str) -> bool {
        cells(text).all(|cell| self.alphabet.has(cell.0))
    }

    /// Whether it is mostly cells, or has nearly a row of them among its words.
    pub(super) fn is_mostly_cells(self, text: &str) -> bool {
        let among_words: usize = fields(text).filter(|it| self.is_all_cells(it)).map(count).sum();
        2 * self.known(text) > count(text).max(self.width).max(2)
            || among_words + 1 >= self.width.max(3)
    }

    /// Whether it could be a row in other symbols.
    pub(super) fn is_row_shaped(self, text: &str) -> bool {
        is_two_toned(text) && count(text) > 1 && count(text).abs_diff(self.width) <= 1
    }

    /// Whether a comment is a row, but for its first cell and any others that are `#`. A spreadsheet's
    /// `#N/A` is such a cell.
    pub(super) fn is_row_behind_hash(self, comment: &str) -> bool {
        let rest = comment.find(is_padding).map_or(&comment[1..], |at| &comment[at..]);
        let is_cell = |symbol| symbol == '#' || self.alphabet.has(symbol);
        self.known(rest) > 0
            && count(rest) + 1 == self.width
            && cells(rest).all(|cell| is_cell(cell.0))
    }
}

/// What sets a row apart from a ruled line of the same symbols.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Spelling {
    is_separated: bool,
    is_framed: bool,
}

impl Spelling {
    pub(super) fn of(text: &str) -> Self {
        Self { is_separated: fields(text).nth(1).is_some(), is_framed: is_framed(text) }
    }

    pub(super) fn shared_by<'a>(rows: impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut spellings = rows.map(Self::of);
        spellings.next().filter(|&first| spellings.all(|spelling| spelling == first))
    }
}

/// Whether the columns come in equal pairs, as where two characters make a square cell. A board of
/// blocks is like that too, but it has no mark that is one row high.
pub(super) fn is_doubled(board: &BitGrid) -> bool {
    const EVEN: u64 = 0x5555_5555_5555_5555;
    let Size { rows, cols } = board.size();
    let word = |row: usize, at: usize| if row < rows { board.row_words(row)[at] } else { 0 };
    let has_flat_mark = |&row: &usize| {
        let flat = |at| word(row, at) & !word(row.wrapping_sub(1), at) & !word(row + 1, at);
        (0..board.words_per_row()).any(|at| flat(at) != 0)
    };
    cols >= 6
        && board.words().iter().all(|word| word & EVEN == word >> 1 & EVEN)
        && (0..rows).filter(has_flat_mark).nth(1).is_some()
}
