//! One generation, straight from one buffer to the other, on any surface.

use torula_grid::{BitGrid, Pos};

use crate::circuit::{Kernel, Logic};
use crate::simd::Word;
use crate::topology::{Shape, Surface};

/// Rows that are stepped together, so that they stay in cache from one column to the next.
const BLOCK_ROWS: usize = 32;

/// The rows that are seen just above and just below a board.
#[derive(Clone, Debug)]
pub(super) struct Rim {
    above: Vec<u64>,
    below: Vec<u64>,
}

impl Rim {
    pub(super) fn new(words: usize) -> Self {
        Self { above: vec![0; words], below: vec![0; words] }
    }

    pub(super) fn refill(&mut self, cells: &BitGrid, surface: Surface) {
        let (rows, cols) = (surface.size.rows as isize, surface.size.cols);
        for (rim, row) in [(&mut self.above, -1), (&mut self.below, rows)] {
            match [0, cols - 1].map(|col| surface.locate(row, col as isize)) {
                [None, _] => {}
                [Some(first), Some(last)]
                    if first.col == 0 && last == Pos::new(first.row, cols - 1) =>
                {
                    rim.copy_from_slice(cells.row_words(first.row));
                }
                _ => {
                    rim.fill(0);
                    for col in 0..cols {
                        rim[col / 64] |=
                            u64::from(seen(cells, surface, row, col as isize)) << (col % 64);
                    }
                }
            }
        }
    }
}

fn seen(cells: &BitGrid, surface: Surface, row: isize, col: isize) -> bool {
    surface.locate(row, col).is_some_and(|pos| cells[pos])
}

/// One band's share of a sweep. The board must be at least one word wide.
pub(super) struct Sweep<'a> {
    pub now: &'a BitGrid,
    pub rim: &'a Rim,
    pub surface: Surface,
    /// The band's first row.
    pub top: usize,
    pub next: &'a mut [u64],
}

/// A row, and the cells just beyond its ends as all ones or all zeros.
#[derive(Clone, Copy, Default)]
struct Row<'a> {
    words: &'a [u64],
    west: u64,
    east: u64,
}

impl Kernel for Sweep<'_> {
    type Output = ();

    #[inline(always)]
    fn run<W: Word>(self, token: W::Token, logic: &mut impl Logic<W>) {
        let Self { now, rim, surface, top, next } = self;
        let (stride, cols) = (now.words_per_row(), surface.size.cols);
        let zero = W::splat(token, 0);
        // The last word overlaps the one before it, rather than reach past the row.
        let last = stride - W::LANES;
        let last_cell = W::bit(token, cols - 1 - last * 64);
        let mut rows = [Row::default(); BLOCK_ROWS + 2];

        for (block, next) in next.chunks_mut(BLOCK_ROWS * stride).enumerate() {
            let first = top + block * BLOCK_ROWS;
            let height = BLOCK_ROWS.min(surface.size.rows - first);
            let rows = &mut rows[..height + 2];
            for (i, row) in rows.iter_mut().enumerate() {
                *row = Row::at(now, rim, surface, (first + i) as isize - 1);
            }
            for at in (0..stride).step_by(W::LANES).map(|at| at.min(last)) {
                logic.step(
                    height,
                    #[inline(always)]
                    |i| {
                        let row = &rows[i];
                        let own = W::load(token, &row.words[at..]);
                        let before = if at == 0 { row.west } else { row.words[at - 1] };
                        let east = match row.words.get(at + W::LANES) {
                            Some(&after) => own.east(W::splat(token, after)),
                            None => last_cell.select(W::splat(token, row.east), own.east(zero)),
                        };
                        [own.west(W::splat(token, before)), own, east]
                    },
                    #[inline(always)]
                    |i, word| word.store(&mut next[i * stride + at..]),
                );
            }
            if surface.shape == Shape::Frozen {
                restore_border(now, first, next);
            }
        }
    }
}

impl<'a> Row<'a> {
    #[inline(always)]
    fn at(now: &'a BitGrid, rim: &'a Rim, surface: Surface, row: isize) -> Self {
        let cols = surface.size.cols;
        let words = match usize::try_from(row) {
            Err(_) => &rim.above,
            Ok(row) if row == surface.size.rows => &rim.below,
            Ok(row) => now.row_words(row),
        };
        let [west, east] = match surface.shape {
            Shape::Torus => [words[words.len() - 1] >> ((cols - 1) % 64) & 1, words[0] & 1],
            Shape::Dead | Shape::Frozen => [0, 0],
            _ => [-1, cols as isize].map(|col| seen(now, surface, row, col).into()),
        };
        Self { words, west: west.wrapping_neg(), east: east.wrapping_neg() }
    }
}

/// Copies the border cells from `now` to the rows of `next`, of which `first` is the first.
fn restore_border(now: &BitGrid, first: usize, next: &mut [u64]) {
    let size = now.size();
    for (row, new) in (first..).zip(next.chunks_exact_mut(now.words_per_row())) {
        let old = now.row_words(row);
        if row == 0 || row == size.rows - 1 {
            new.copy_from_slice(old);
        }
        for col in [0, size.cols - 1] {
            new[col / 64] = (1u64 << (col % 64)).select(old[col / 64], new[col / 64]);
        }
    }
}
