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
    /// The ring's columns, and then the column east of the last.
    columns: [&'a mut [W]; MAX_RING + 1],
    /// The column west of the one being stepped.
    west: &'a mut [W],
    free: &'a mut [W],
    ring: usize,
    /// Whether the ring's ends are neighbors. If not, dead cells lie beyond them.
    closed: bool,
    /// The cells of a row that never change, each as a column and a mask.
    pins: [Option<(usize, W)>; 2],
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
        let (west, free, columns) = (column(), column(), std::array::from_fn(|_| column()));
        let mut pins = [None; 2];
        for (pin, col) in pins.iter_mut().zip(border.pinned(cols)) {
            let cell = (col - strip.first_col()) as usize;
            if !border.wraps_cols && cell < ring * W::LANES * 64 {
                *pin = Some((cell % ring, W::bit(token, cell / ring)));
            }
        }
        Self { token, columns, west, free, ring, closed: border.wraps_cols, pins }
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
        let inputs = rows.start..rows.end + 2;
        self.close_ring(inputs.clone());
        for at in 0..self.ring {
            let (own, east) =
                (&self.columns[at][inputs.clone()], &self.columns[at + 1][inputs.clone()]);
            let next = &mut self.free[inputs.clone()][2..];
            logic.step([&self.west[inputs.clone()], own, east], next);

            for &(_, mask) in self.pins.iter().flatten().filter(|(column, _)| *column == at) {
                for (next, &old) in next.iter_mut().zip(&own[1..]) {
                    *next = mask.select(old, *next);
                }
            }
            for row in pinned_rows.into_iter().flatten().filter(|row| rows.contains(row)) {
                next[row - rows.start] = own[row - rows.start + 1];
            }
            // The old column is the next one's west, and the old west is free to be written over.
            mem::swap(&mut self.columns[at], &mut self.free);
            mem::swap(&mut self.free, &mut self.west);
        }
    }

    /// Fills in the columns beyond each end of the ring: the other end, moved over by one bit.
    #[inline(always)]
    fn close_ring(&mut self, rows: Range<usize>) {
        let (ring, beyond) = self.columns.split_at_mut(self.ring);
        let ends = ring[0][rows.clone()].iter().zip(&ring[self.ring - 1][rows.clone()]);
        let beyond = self.west[rows.clone()].iter_mut().zip(&mut beyond[0][rows]);
        if self.closed {
            for ((&first, &last), (west, east)) in ends.zip(beyond) {
                (*west, *east) = (last.west(last), first.east(first));
            }
        } else {
            let dead = W::splat(self.token, 0);
            for ((&first, &last), (west, east)) in ends.zip(beyond) {
                (*west, *east) = (last.west(dead), first.east(dead));
            }
        }
    }
}
