//! What a [sweep](super::sweep) sees just beyond the edges of a board.

use std::{iter, mem};

use torula_grid::{BitGrid, Pos, Size};

use super::strip::wrapped_word;
use crate::geometry::{Shape, Surface};
use crate::pattern::PatternError;

/// The most rows in a block.
pub(super) const BLOCK_ROWS: usize = 32;

/// Copies of the blocks at the top and the bottom, since each needs a row that is not on the board.
#[derive(Clone, Debug)]
pub(super) struct EdgeRows {
    top: Vec<u64>,
    bottom: Vec<u64>,
    /// The rows in each. A short board is all in the top one.
    len: usize,
}

impl EdgeRows {
    /// The rows that it holds of a board of eight words or more across.
    pub(super) const MOST_WIDE_ROWS: usize = 6;

    pub(super) fn new(size: Size) -> Result<Self, PatternError> {
        let (rows, stride) = (size.rows, size.cols.div_ceil(64));
        let is_short = rows == 1 || rows <= BLOCK_ROWS && stride < 8;
        let len = if is_short { rows } else { 1 };
        let block = |rows| bytemuck::try_zeroed_vec(rows * stride).map_err(PatternError::refused);
        Ok(Self { top: block(len + 2)?, bottom: block(if is_short { 0 } else { len + 2 })?, len })
    }

    pub(super) fn refill(&mut self, cells: &BitGrid, surface: Surface) {
        let (rows, stride) = (surface.size.rows, cells.words_per_row());
        let (above, rest) = self.top.split_at_mut(stride);
        fill_outer_row(above, cells, surface, -1);
        let last = if self.bottom.is_empty() {
            rest
        } else {
            rest.copy_from_slice(&cells.words()[..2 * stride]);
            &mut self.bottom[..]
        };
        let (inside, below) = last.split_at_mut(last.len() - stride);
        inside.copy_from_slice(&cells.words()[rows * stride - inside.len()..]);
        fill_outer_row(below, cells, surface, rows as isize);
    }

    /// The block that starts at row `first`, and has at most `left` rows: how many it has, and its
    /// words with a row more on each side.
    #[inline]
    pub(super) fn block<'a>(
        &'a self,
        cells: &'a BitGrid,
        first: usize,
        left: usize,
    ) -> (usize, &'a [u64]) {
        let (last, stride) = (cells.size().rows - 1, cells.words_per_row());
        if first == 0 {
            (self.len, &self.top)
        } else if first == last {
            (self.len, &self.bottom)
        } else {
            let len = BLOCK_ROWS.min(left).min(last - first);
            (len, &cells.words()[(first - 1) * stride..][..(len + 2) * stride])
        }
    }
}

fn fill_outer_row(words: &mut [u64], cells: &BitGrid, surface: Surface, row: isize) {
    let cols = surface.size.cols;
    match [surface.locate(row, 0), surface.locate(row, 1)] {
        [None, _] => {}
        // Any seam but a sphere's leads to one row, perhaps shifted or reversed.
        [Some(first), Some(second)] if surface.shape != Shape::Sphere && cols > 1 => {
            let (source, start) = (cells.row_words(first.row), first.col as isize);
            let is_forward = second.col == (first.col + 1) % cols;
            if is_forward && start == 0 {
                return words.copy_from_slice(source);
            }
            for (word, col) in words.iter_mut().zip((0..).step_by(64)) {
                *word = match is_forward {
                    true => wrapped_word(source, cols, start + col),
                    false => wrapped_word(source, cols, start - col - 63).reverse_bits(),
                };
            }
        }
        _ => {
            words.fill(0);
            for (col, cell) in (0..cols).zip(along(cells, surface, [(row, 0), (row, 1)])) {
                words[col / 64] |= (cell & 1) << (col % 64);
            }
        }
    }
}

/// Where to find the cells beyond one end of a block's rows: for row `i`, in `words[i * stride]`.
#[derive(Clone, Copy)]
pub(super) struct Side<'a> {
    pub words: &'a [u64],
    pub stride: usize,
}

/// The western and eastern sides of the block at row `first`, whose words [`EdgeRows::block`] gave. As on
/// a torus, a western cell has the place of a row's last cell, and an eastern one of its first.
#[inline]
pub(super) fn sides<'a>(
    cells: &BitGrid,
    surface: Surface,
    first: usize,
    words: &'a [u64],
    spare: &'a mut [[u64; BLOCK_ROWS + 2]; 2],
) -> [Side<'a>; 2] {
    let stride = cells.words_per_row();
    match surface.shape {
        Shape::Torus => [stride - 1, 0].map(|word| Side { words: &words[word..], stride }),
        Shape::Dead | Shape::Frozen => [Side { words: &[0], stride: 0 }; 2],
        _ => {
            let (top, len) = (first as isize, words.len() / stride - 2);
            for (side, col) in spare.iter_mut().zip([-1, surface.size.cols as isize]) {
                let beside = along(cells, surface, [(top, col), (top + 1, col)]);
                side[1..=len].iter_mut().zip(beside).for_each(|(side, cell)| *side = cell);
                // These two may be corners, which follow rules of their own.
                side[0] = seen(cells, surface.locate(top - 1, col));
                side[len + 1] = seen(cells, surface.locate(top + len as isize, col));
            }
            spare.each_ref().map(|side| Side { words: side, stride: 1 })
        }
    }
}

/// The cells seen along an edge, from the first two places on. They lie evenly spaced on the board.
#[inline(always)]
fn along(
    cells: &BitGrid,
    surface: Surface,
    places: [(isize, isize); 2],
) -> impl Iterator<Item = u64> {
    let Size { rows, cols } = surface.size;
    let wrap = |at: usize, length: usize| if at < length { at } else { at - length };
    let [mut pos, second] = places.map(|(row, col)| surface.locate(row, col));
    let step = pos.zip(second).map_or([0, 0], |(a, b)| {
        [wrap(b.row + rows - a.row, rows), wrap(b.col + cols - a.col, cols)]
    });
    iter::repeat_with(move || {
        let next =
            pos.map(|at| Pos::new(wrap(at.row + step[0], rows), wrap(at.col + step[1], cols)));
        seen(cells, mem::replace(&mut pos, next))
    })
}

/// A cell as all ones or all zeros. `None` is always dead.
#[inline(always)]
fn seen(cells: &BitGrid, pos: Option<Pos>) -> u64 {
    u64::from(pos.is_some_and(|pos| cells[pos])).wrapping_neg()
}
