//! One generation, straight from one buffer to the other, on any surface.

use torula_grid::BitGrid;

use super::edge_rows::{self, BLOCK_ROWS, EdgeRows, Side};
use crate::geometry::{Shape, Surface};
use crate::kernel::{Kernel, Logic, Vector};

/// One band's share of a sweep. The board must be at least one vector wide.
pub(super) struct Sweep<'a> {
    pub now: &'a BitGrid,
    pub edge_rows: &'a EdgeRows,
    pub surface: Surface,
    /// The band's first row.
    pub top: usize,
    pub next: &'a mut [u64],
}

impl Kernel for Sweep<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, token: V::Token, logic: &mut impl Logic<V>) {
        let Self { now, edge_rows, surface, top: mut first, next: mut rest } = self;
        let stride = now.words_per_row();
        // The last vector overlaps the one before it, rather than reach past the row.
        let last = stride - V::LANES;
        let last_col = surface.size.cols - 1;
        let (last_cell, last_bit) = (V::bit(token, last_col - last * 64), (last_col % 64) as u32);
        let (mut spare, mut left) = ([[0; BLOCK_ROWS + 2]; 2], rest.len() / stride);

        while left > 0 {
            let (len, words) = edge_rows.block(now, first, left);
            let sides = edge_rows::sides(now, surface, first, words, &mut spare);
            let next;
            (next, rest) = rest.split_at_mut(len * stride);
            let mut block = Block { token, words, sides, next, stride, len, last_cell, last_bit };
            if last == 0 {
                block.step::<true, true>(logic, 0);
            } else {
                block.step::<true, false>(logic, 0);
                for at in (V::LANES..last).step_by(V::LANES) {
                    block.step::<false, false>(logic, at);
                }
                block.step::<false, true>(logic, last);
            }
            if surface.shape == Shape::Frozen {
                restore_border(now, first, next);
            }
            (first, left) = (first + len, left - len);
        }
    }
}

/// Rows that are stepped together, so that they stay in cache from one column to the next.
struct Block<'a, V: Vector> {
    token: V::Token,
    /// Its `len` rows, with one more above and below.
    words: &'a [u64],
    sides: [Side<'a>; 2],
    next: &'a mut [u64],
    stride: usize,
    len: usize,
    /// The last cell of a row: as a mask for the last vector, and as a place in its lane.
    last_cell: V,
    last_bit: u32,
}

impl<V: Vector> Block<'_, V> {
    /// Steps the column of vectors at `at`, which may be the first of the row, the last, or both.
    #[inline(always)]
    fn step<const FIRST: bool, const LAST: bool>(&mut self, logic: &mut impl Logic<V>, at: usize) {
        let Self { token, sides: [west, east], stride, last_cell, last_bit, .. } = *self;
        let (before, after) = (usize::from(!FIRST), usize::from(!LAST));
        let (words, next) = (&self.words[at - before..], &mut self.next[at..]);
        let (written, ahead) = (next.as_ptr(), BLOCK_ROWS * stride);
        logic.step(
            self.len.min(BLOCK_ROWS),
            #[inline(always)]
            |i| {
                let lanes = &words[i * stride..][..before + V::LANES + after];
                if !FIRST && !LAST {
                    // The hardware prefetcher does not follow a walk down the columns of a wide board.
                    V::prefetch(token, lanes.as_ptr().wrapping_add(ahead));
                    V::prefetch(token, written.wrapping_add(i * stride + ahead));
                }
                let own = V::load(token, &lanes[before..]);
                let before_own = if FIRST {
                    V::splat(token, west.words[i * west.stride]) << (63 - last_bit)
                } else {
                    V::splat(token, lanes[0])
                };
                let east = if LAST {
                    let beyond = V::splat(token, east.words[i * east.stride]) << last_bit;
                    last_cell.select(beyond, own.east(own))
                } else {
                    own.east(V::splat(token, lanes[before + V::LANES]))
                };
                [own.west(before_own), own, east]
            },
            #[inline(always)]
            |i, cells| cells.store(&mut next[i * stride..]),
        );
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
