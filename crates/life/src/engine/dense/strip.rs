//! Cutting a board into vertical strips.
//!
//! A strip's row is a *ring* of a power of two of vectors. Besides the strip's own cells it holds a halo of
//! 64 on each side. Where the ends of the ring meet, wrong cells spread by one a generation, and stay
//! within the halo. If a ring holds exactly one row of the board, it needs no halo.

use std::ops::Range;

use crate::geometry::{Pair, Shape};

/// The most words in a ring, at any level.
pub(super) const MAX_RING_WORDS: usize = 128;

/// The most vectors in a ring of a sparse board, whose tiles should be small.
pub(super) const SPARSE_RING: usize = 8;

/// The most vectors in a ring, for vectors of `lanes` lanes.
///
/// A longer ring loses less to its halos and its ends. With four lanes the ends cost most, since
/// they move bits between lanes. With eight, a longer ring would leave a block too few rows.
pub(super) const fn max_ring(lanes: usize) -> usize {
    if lanes == 4 { MAX_RING_WORDS / lanes } else { 8 }
}

/// The edges as a pass sees them: it can extend a board by a plain copy of the far side, or by nothing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Border {
    pub wraps_rows: bool,
    pub wraps_cols: bool,
    pub is_frozen: bool,
    /// Whether it takes a twisted or shifted [seam](super::seams) for a dead edge.
    pub is_twisted: bool,
}

impl Border {
    pub(super) fn of(shape: Shape) -> Self {
        let (wraps_rows, wraps_cols, is_twisted) = match shape {
            Shape::Torus => (true, true, false),
            Shape::Cylinder(pair) => (pair == Pair::TopBottom, pair == Pair::LeftRight, false),
            Shape::Dead | Shape::Frozen => (false, false, false),
            Shape::Shifted(pair, _) | Shape::Klein(pair, _) => {
                (pair != Pair::TopBottom, pair != Pair::LeftRight, true)
            }
            Shape::Cross | Shape::Sphere => (false, false, true),
        };
        Self { wraps_rows, wraps_cols, is_frozen: shape == Shape::Frozen, is_twisted }
    }

    /// The two rows or columns that never change, on an axis that does not wrap: the border itself
    /// if it is frozen, or else the dead cells just outside. What lies beyond them does not matter.
    pub(super) fn pinned(self, length: usize) -> [isize; 2] {
        if self.is_frozen { [0, length as isize - 1] } else { [-1, length as isize] }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Strip {
    /// The 64-bit words of a board row that it computes.
    pub words: Range<usize>,
    /// How many vectors its ring has.
    pub ring: usize,
    /// How many 64-bit words of halo are on each side: 1 or 0.
    pub halo: usize,
}

/// The cheapest strips that cover a board, in rings of at most `longest` vectors of `lanes` lanes.
pub(super) fn plan(cols: usize, lanes: usize, longest: usize) -> Vec<Strip> {
    let rings = || (0..=longest.ilog2()).map(|log| 1 << log);
    let words = cols.div_ceil(64);
    if let Some(ring) = rings().find(|ring| ring * lanes * 64 == cols) {
        return vec![Strip { words: 0..words, ring, halo: 0 }];
    }
    let holds = |ring: usize| (ring * lanes).saturating_sub(2);
    // Dynamic programming. For each number of words left: the least cost, and the first ring.
    // Closing a ring costs about as much as one more vector in it.
    let mut best = vec![(0, 0)];
    for left in 1..=words.min(4 * holds(longest)) {
        let cost = |ring: usize| (best[left.saturating_sub(holds(ring))].0 + ring + 1, ring);
        let cheapest =
            rings().rev().filter(|&ring| holds(ring) > 0).map(cost).min_by_key(|&(cost, _)| cost);
        best.extend(cheapest);
    }
    let mut strips = Vec::new();
    let mut start = 0;
    while start < words {
        let ring = best.get(words - start).map_or(longest, |&(_, ring)| ring);
        let end = words.min(start + holds(ring));
        strips.push(Strip { words: start..end, ring, halo: 1 });
        start = end;
    }
    strips
}

impl Strip {
    /// The cost of a row, in vectors.
    pub(super) fn cost(&self) -> f64 {
        self.ring as f64 + 0.5
    }

    /// The column of the board at which the ring starts.
    pub(super) fn first_col(&self) -> isize {
        (self.words.start as isize - self.halo as isize) * 64
    }

    /// The ring's part of a board row `cols` wide: in place, or else put together in `spare`.
    #[inline(always)]
    pub(super) fn gather<'a>(
        &self,
        row: &'a [u64],
        cols: usize,
        wraps: bool,
        spare: &'a mut [u64],
    ) -> &'a [u64] {
        let Range { start, end } = self.words;
        if start >= self.halo && start - self.halo + spare.len() <= cols / 64 {
            return &row[start - self.halo..][..spare.len()];
        }
        let beyond = |col: isize| if wraps { wrapped_word(row, cols, col) } else { 0 };
        let word_at = |word: usize| match row.get(word) {
            Some(&inside) if word < cols / 64 || !wraps => inside,
            _ => beyond(word as isize * 64),
        };
        spare[0] = start.checked_sub(1).map_or_else(|| beyond(-64), word_at);
        spare[1..=end - start].copy_from_slice(&row[start..end]);
        spare[end - start] = word_at(end - 1);
        spare[end - start + 1] = word_at(end);
        spare
    }
}

/// The 64 cells from `col` on, of a row that repeats for ever both ways.
#[inline]
pub(super) fn wrapped_word(row: &[u64], cols: usize, col: isize) -> u64 {
    let mut from = col.rem_euclid(cols as isize) as usize;
    let (mut word, mut filled) = (0, 0);
    while filled < 64 {
        let taken = (64 - from % 64).min(cols - from);
        word |= row[from / 64] >> (from % 64) << filled;
        filled += taken;
        from = if from + taken == cols { 0 } else { from + taken };
    }
    word
}
