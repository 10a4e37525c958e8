//! A pattern as runs of live cells, which is how most files hold one.

use std::slice;

use either::Either::{Left, Right};
use torula_grid::BitGrid;

use super::{Cells, Pattern, PatternError, bits};
use crate::geometry::{Bounds, Point};

/// Live cells side by side, counted from the corner of a pattern's frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Run {
    /// Their row.
    pub row: u64,
    /// The column of the first.
    pub col: u64,
    /// How many there are.
    pub len: u64,
}

impl Run {
    #[inline]
    pub(crate) fn end(&self) -> u64 {
        self.col + self.len
    }
}

pub(super) fn bounds(runs: &[Run]) -> Option<Bounds> {
    let top_left = Point::new(runs.first()?.row, runs.iter().map(|run| run.col).min()?);
    let bottom_right = Point::new(runs.last()?.row, runs.iter().map(Run::end).max()? - 1);
    Some(Bounds::spanning(&top_left, &bottom_right))
}

pub(super) fn contain(runs: &[Run], point: &Point) -> bool {
    let (Ok(row), Ok(col)) = (u64::try_from(&point.row), u64::try_from(&point.col)) else {
        return false;
    };
    let started = &runs[..runs.partition_point(|run| (run.row, run.col) <= (row, col))];
    started.last().is_some_and(|run| run.row == row && col < run.end())
}

impl Pattern {
    /// The longest runs of live cells, in row-major order, counted from the frame's corner.
    ///
    /// # Errors
    ///
    /// If the frame is 2^64 cells or more across.
    pub fn runs(&self) -> Result<impl Iterator<Item = Run>, PatternError> {
        if self.frame.rows.bits().max(self.frame.cols.bits()) > 64 {
            return Err(PatternError::TooWide);
        }
        let shift = &self.anchor - &self.frame.top_left;
        // Only the tree is boxed, so that writers can inline the two flat forms.
        let (source, shift) = match &self.cells {
            Cells::Bitmap(bitmap) => (Left(Left(BitmapRuns::new(bitmap))), shift),
            Cells::Runs(runs) => (Left(Right(runs.iter().copied())), shift),
            Cells::Tree(tree) => {
                let Point { row, col } = &shift + &tree.corner();
                let runs: Box<dyn Iterator<Item = Run>> =
                    Box::new(tree.runs(row.wrapped(), col.wrapped()));
                (Right(runs), Point::ORIGIN)
            }
        };
        let (down, right) = (shift.row.wrapped(), shift.col.wrapped());
        Ok(source.map(move |Run { row, col, len }| Run {
            row: row.wrapping_add(down),
            col: col.wrapping_add(right),
            len,
        }))
    }
}

pub(crate) struct BitmapRuns<'a> {
    rows: slice::ChunksExact<'a, u64>,
    /// The row being read, and how many have been started.
    words: &'a [u64],
    started: u64,
    /// The word being read, and its cells that no run has taken yet.
    word: usize,
    left: u64,
}

impl<'a> BitmapRuns<'a> {
    pub(crate) fn new(bitmap: &'a BitGrid) -> Self {
        let rows = bitmap.words().chunks_exact(bitmap.words_per_row().max(1));
        Self { rows, words: &[], started: 0, word: 0, left: 0 }
    }
}

impl Iterator for BitmapRuns<'_> {
    type Item = Run;

    #[inline]
    fn next(&mut self) -> Option<Run> {
        while self.left == 0 {
            self.word += 1;
            if self.word >= self.words.len() {
                (self.words, self.word) = (self.rows.next()?, 0);
                self.started += 1;
            }
            self.left = self.words[self.word];
        }
        let start = self.word * 64 + self.left.trailing_zeros() as usize;
        // Adding its lowest bit carries through the run, and stops just past it.
        let carried = self.left.wrapping_add(self.left & self.left.wrapping_neg());
        let mut end = self.word * 64 + carried.trailing_zeros() as usize;
        self.left &= carried;
        if carried == 0 {
            end = bits::seek(self.words, end, false);
            self.word = end / 64;
            self.left = self.words.get(self.word).map_or(0, |word| word & !0 << (end % 64));
        }
        Some(Run { row: self.started - 1, col: start as u64, len: (end - start) as u64 })
    }
}
