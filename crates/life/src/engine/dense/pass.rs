//! Temporal blocking: many generations for one trip through memory.
//!
//! The rows of a [strip](super::strip) flow down a pipeline with a stage for each generation. They go
//! in [`Block`]s that fit the cache: a block is interleaved into columns of vectors, stepped
//! through every stage, and written to the other buffer. A stage needs three rows to make one, so
//! each keeps the last two rows of a block for the next, and its output lags by a row.
//!
//! ```text
//!       block 1       block 2
//!     a b c d e f | g h i j k l   rows in    A pass of depth 3 reads three rows more on
//!         b c d e | f g h i j k   stage 1    each side than it writes. No row is computed
//!             c d | e f g h i j   stage 2    twice for one generation.
//!                 | d e f g h i   stage 3
//! ```

use std::ops::Range;

use torula_grid::BitGrid;

use super::block::{self, Ahead, Block};
use super::strip::{Border, MAX_RING_WORDS, Strip, max_ring};
use super::tiles::{TILE_ROWS, Tile};
use crate::kernel::{Kernel, Logic, Scratch};
use crate::simd::Vector;

/// The most generations in a pass: the width of a strip's halo.
pub(super) const MAX_DEPTH: usize = 64;

/// The depth of a full pass. Nearly all that a soup leaves behind repeats in 60 generations, so its
/// tiles come back unchanged.
pub const PASS_DEPTH: usize = 60;

/// One band's share of a pass.
pub(super) struct Pass<'a> {
    pub now: &'a BitGrid,
    pub border: Border,
    pub strips: &'a [Strip],
    pub depth: usize,
    /// The band's first row.
    pub top: usize,
    pub next: &'a mut [u64],
    pub tiles: &'a mut [Tile],
    /// Whether to leave the rest undone.
    pub is_abandoned: &'a (dyn Fn() -> bool + Sync),
}

impl Kernel for Pass<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(mut self, token: V::Token, logic: &mut impl Logic<V>) {
        if !self.tiles.iter().any(|tile| tile.awake) {
            return;
        }
        let (buffer, beyond) = (block::buffer_len::<V>(), block::beyond_len::<V>());
        let kept = 2 * max_ring(V::LANES) * MAX_DEPTH;
        let mut scratch = Scratch::<V>::new(token, 2 * buffer + beyond + kept);
        let (now, rest) = scratch.vectors().split_at_mut(buffer);
        let (next, rest) = rest.split_at_mut(buffer);
        let (beyond, kept) = rest.split_at_mut(beyond);
        let kept = kept.as_chunks_mut().0;
        for strip in 0..self.strips.len() {
            let cols = self.now.size().cols;
            let mut block =
                Block::new(token, [now, next, beyond], &self.strips[strip], self.border, cols);
            let mut from = 0;
            while let Some(rows) = self.next_awake_rows(strip, from) {
                from = rows.end;
                self.flow(logic, &mut block, kept, strip, rows);
            }
        }
    }
}

impl Pass<'_> {
    /// The next run of awake tiles down a strip, as rows of the band.
    fn next_awake_rows(&self, strip: usize, from: usize) -> Option<Range<usize>> {
        let tiles = self.tiles.iter().skip(strip).step_by(self.strips.len()).enumerate();
        let run = tiles.skip(from.div_ceil(TILE_ROWS)).skip_while(|(_, tile)| !tile.awake);
        let mut rows: Option<Range<usize>> = None;
        let height = self.next.len() / self.now.words_per_row();
        for (down, _) in run.take_while(|(_, tile)| tile.awake) {
            let top = rows.map_or(down * TILE_ROWS, |rows| rows.start);
            rows = Some(top..height.min((down + 1) * TILE_ROWS));
        }
        rows
    }

    /// Computes some rows of one strip. `kept` has room for two rows of each stage.
    #[inline(always)]
    fn flow<V: Vector>(
        &mut self,
        logic: &mut impl Logic<V>,
        block: &mut Block<'_, V>,
        kept: &mut [[V; 2]],
        strip: usize,
        rows: Range<usize>,
    ) {
        let (depth, ring) = (self.depth, self.strips[strip].ring);
        let total = rows.len() + 2 * depth;
        let pinned = (!self.border.wraps_rows).then(|| self.border.pinned(self.now.size().rows));
        let mut spare = [0; MAX_RING_WORDS];
        let spare = &mut spare[..ring * V::LANES];

        for taken in (0..total).step_by(block.capacity()) {
            if (self.is_abandoned)() {
                return;
            }
            let len = block.capacity().min(total - taken);
            let first = (self.top + rows.start + taken) as isize - depth as isize;
            for i in 0..len {
                block.interleave(self.read(strip, first + i as isize, spare), i);
            }
            // Page walks overlap only if they start together.
            for row in first..first + block.capacity() as isize {
                self.prefetch_ends::<V>(block.token(), strip, row, len);
            }
            // Stage `s` has no valid output until `2 * s` rows have entered the pipeline.
            let warming = |stage: usize| (2 * stage).saturating_sub(taken).min(len);
            let mut prefetched = 0;
            for stage in 1..depth + 1 {
                // Memory is idle during the stages, so each prefetches its share of the next block.
                let due = (stage * block.capacity() / depth) as isize;
                let mut ahead = self.ahead(strip, first + prefetched, len);
                for row in prefetched + 1..due {
                    ahead.prefetch::<V>(block.token(), 0..ring);
                    ahead = self.ahead(strip, first + row, len);
                }
                prefetched = due;

                block.swap_kept(&mut kept[(stage - 1) * ring..], len);
                if warming(stage) == len {
                    break;
                }
                let pinned =
                    pinned.map(|rows| rows.map(|row| (row + stage as isize - first) as usize));
                block.step(logic, warming(stage)..len, pinned, ahead);
            }
            for i in warming(depth)..len {
                block.deinterleave(i, spare);
                self.write(strip, rows.start + taken + i - 2 * depth, spare);
            }
        }
    }

    /// Where the block after one of `len` rows is read, and where that one is written, for its `row`.
    #[inline(always)]
    fn ahead(&self, strip: usize, row: isize, len: usize) -> Ahead {
        let (Strip { words, halo, .. }, stride) = (&self.strips[strip], self.now.words_per_row());
        let start = words.start as isize - *halo as isize;
        let at = |words: &[u64], row| words.as_ptr().wrapping_offset(row * stride as isize + start);
        Ahead([
            at(self.now.words(), row + len as isize),
            at(self.next, row - (self.depth + self.top) as isize),
        ])
    }

    /// Prefetches the ends of the rings [`ahead`](Self::ahead), which the starts of their vectors miss.
    #[inline(always)]
    fn prefetch_ends<V: Vector>(&self, token: V::Token, strip: usize, row: isize, len: usize) {
        let (Strip { words, halo, .. }, stride) = (&self.strips[strip], self.now.words_per_row());
        let Ahead([read, written]) = self.ahead(strip, row, len);
        V::prefetch(token, read.wrapping_add(halo + words.len()));
        V::prefetch(token, written.wrapping_add(halo + words.len()));
        // At the board's sides, the halo comes from the other end of the row.
        if words.start == 0 {
            V::prefetch(token, read.wrapping_add(halo + stride - 1));
        } else if words.end == stride {
            V::prefetch(token, read.wrapping_add(*halo).wrapping_sub(words.start));
        }
    }

    /// A strip's ring, from a row that may lie outside the board.
    #[inline(always)]
    fn read<'s>(&'s self, strip: usize, row: isize, spare: &'s mut [u64]) -> &'s [u64] {
        let size = self.now.size();
        let row = if (row as usize) < size.rows {
            row
        } else if self.border.wraps_rows {
            row.rem_euclid(size.rows as isize)
        } else {
            spare.fill(0);
            return spare;
        };
        let words = self.now.row_words(row as usize);
        self.strips[strip].gather(words, size.cols, self.border.wraps_cols, spare)
    }

    /// Stores a strip's ring in a row of the band, and examines the tile that it completes.
    #[inline(always)]
    fn write(&mut self, strip: usize, row: usize, ring: &[u64]) {
        let (Strip { words, halo, .. }, stride) = (&self.strips[strip], self.now.words_per_row());
        let new = &mut self.next[row * stride..][words.clone()];
        new.copy_from_slice(&ring[*halo..][..words.len()]);
        if words.end == stride {
            new[words.len() - 1] =
                ring[halo + words.len() - 1] & !0 >> (stride * 64 - self.now.size().cols);
        }
        let (top, end) = (row / TILE_ROWS * TILE_ROWS, (row + 1) * stride);
        if row + 1 == top + TILE_ROWS || end == self.next.len() {
            let new = &self.next[top * stride..end];
            let old = &self.now.words()[(self.top + top) * stride..][..new.len()];
            self.tiles[top / TILE_ROWS * self.strips.len() + strip] =
                Tile::examine(old, new, stride, words.clone());
        }
    }
}
