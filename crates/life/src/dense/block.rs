//! Some rows of a strip, held in the first-level cache as columns of words.

use std::mem;
use std::ops::Range;

use super::interleave::{collect, deal};
use super::strip::{Border, MAX_RING, Strip};
use crate::circuit::Logic;
use crate::simd::Word;

/// The most words in a block.
pub(super) const MAX_WORDS: usize = 1024;

/// The most bytes in a block. No current core has less first-level cache.
const MAX_BYTES: usize = 30 * 1024;

/// Each column starts with two rows that were kept from the block before.
pub(super) struct Block<'a, W: Word> {
    token: W::Token,
    columns: [&'a mut [W]; MAX_RING],
    /// While a generation is under way: the old first column, the old column west of the one being
    /// stepped, and a column to write to.
    first: &'a mut [W],
    west: &'a mut [W],
    free: &'a mut [W],
    ring: usize,
    /// Whether the ring's ends are neighbors. If not, dead cells lie beyond them.
    closed: bool,
    /// For each column, the cells that never change; and a bit for each column that has any.
    pins: [W; MAX_RING],
    pinned_columns: u32,
}

impl<'a, W: Word> Block<'a, W> {
    #[inline(always)]
    pub(super) fn new(
        token: W::Token,
        words: &'a mut [W; MAX_WORDS],
        strip: &Strip,
        border: Border,
        cols: usize,
    ) -> Self {
        let ring = strip.ring;
        let capacity = (MAX_WORDS.min(MAX_BYTES / size_of::<W>()) / (ring + 3) - 2) / 8 * 8;
        let mut chunks = words.chunks_exact_mut(capacity + 2);
        let mut column = || chunks.next().unwrap_or_default();
        let (first, west, free, columns) =
            (column(), column(), column(), std::array::from_fn(|_| column()));
        let (mut pins, mut pinned_columns) = ([W::splat(token, 0); MAX_RING], 0);
        for col in border.pinned(cols) {
            let cell = (col - strip.first_col()) as usize;
            if !border.wraps_cols && cell < ring * W::LANES * 64 {
                pins[cell % ring] = pins[cell % ring] | W::bit(token, cell / ring);
                pinned_columns |= 1 << (cell % ring);
            }
        }
        Self {
            token,
            columns,
            first,
            west,
            free,
            ring,
            closed: border.wraps_cols || strip.halo > 0,
            pins,
            pinned_columns,
        }
    }

    #[inline(always)]
    pub(super) fn token(&self) -> W::Token {
        self.token
    }

    /// How many rows it takes, besides the two kept.
    #[inline(always)]
    pub(super) fn capacity(&self) -> usize {
        self.free.len() - 2
    }

    #[inline(always)]
    pub(super) fn deal(&mut self, cells: &[u64], row: usize) {
        match self.ring {
            1 => deal::<W, 1>(self.token, cells, &mut self.columns, row + 2),
            2 => deal::<W, 2>(self.token, cells, &mut self.columns, row + 2),
            4 => deal::<W, 4>(self.token, cells, &mut self.columns, row + 2),
            _ => deal::<W, 8>(self.token, cells, &mut self.columns, row + 2),
        }
    }

    #[inline(always)]
    pub(super) fn collect(&self, row: usize, cells: &mut [u64]) {
        match self.ring {
            1 => collect::<W, 1>(self.token, &self.columns, row + 2, cells),
            2 => collect::<W, 2>(self.token, &self.columns, row + 2, cells),
            4 => collect::<W, 4>(self.token, &self.columns, row + 2, cells),
            _ => collect::<W, 8>(self.token, &self.columns, row + 2, cells),
        }
    }

    /// Puts a stage's kept rows above the block's `len` rows, and keeps the last two instead.
    #[inline(always)]
    pub(super) fn swap_kept(&mut self, kept: &mut [[W; 2]], len: usize) {
        for (column, kept) in self.columns.iter_mut().zip(kept) {
            column[..2].copy_from_slice(kept);
            kept.copy_from_slice(&column[len..len + 2]);
        }
    }

    /// Replaces each of `rows` by the next generation of the row above it.
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        logic: &mut impl Logic<W>,
        rows: Range<usize>,
        pinned_rows: Option<[usize; 2]>,
    ) {
        let (len, inputs) = (rows.len(), rows.start..rows.end + 2);
        let pinned_rows = pinned_rows.filter(|pinned| pinned.iter().any(|row| rows.contains(row)));
        let (closed, dead) = (self.closed, W::splat(self.token, 0));
        for at in 0..self.ring {
            let (is_first, is_last) = (at == 0, at == self.ring - 1);
            let west = match at {
                0 => &*self.columns[self.ring - 1],
                1 => &*self.first,
                _ => &*self.west,
            };
            let east = if is_last && !is_first {
                &*self.first
            } else {
                &*self.columns[(at + 1) * usize::from(!is_last)]
            };
            let [west, own, east] =
                [west, &*self.columns[at], east].map(|column| &column[inputs.clone()][..len + 2]);
            let next = &mut self.free[inputs.clone()][2..][..len];

            // Beyond each end of the ring lies the other end, moved over by one bit.
            macro_rules! step {
                (|$i:ident| $row:expr) => {
                    logic.step(
                        len,
                        #[inline(always)]
                        |$i| $row,
                        #[inline(always)]
                        |i, word| next[i] = word,
                    )
                };
            }
            match (is_first, is_last, closed) {
                (false, false, _) => logic.step_columns([west, own, east], next),
                (true, false, true) => step!(|i| [west[i].west(west[i]), own[i], east[i]]),
                (true, false, false) => step!(|i| [west[i].west(dead), own[i], east[i]]),
                (false, true, true) => step!(|i| [west[i], own[i], east[i].east(east[i])]),
                (false, true, false) => step!(|i| [west[i], own[i], east[i].east(dead)]),
                (true, true, _) => step!(|i| {
                    let beyond = if closed { own[i] } else { dead };
                    [own[i].west(beyond), own[i], own[i].east(beyond)]
                }),
            }

            if self.pinned_columns >> at & 1 == 1 {
                let mask = self.pins[at];
                for (next, &old) in next.iter_mut().zip(&own[1..]) {
                    *next = mask.select(old, *next);
                }
            }
            if let Some(pinned) = pinned_rows {
                for row in pinned.into_iter().filter(|row| rows.contains(row)) {
                    next[row - rows.start] = own[row - rows.start + 1];
                }
            }
            // The old column is still needed, and takes the place of one that no longer is.
            mem::swap(&mut self.columns[at], &mut self.free);
            mem::swap(&mut self.free, if is_first { &mut self.first } else { &mut self.west });
        }
    }
}
