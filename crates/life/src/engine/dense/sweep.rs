//! One generation, straight from one buffer to the other, on any surface.

use torula_grid::BitGrid;

use super::bands;
use super::edge_rows::{self, BLOCK_ROWS, EdgeRows, Side};
use crate::geometry::{Shape, Surface};
use crate::kernel::{Kernel, Logic, Program};
use crate::pattern::PatternError;
use crate::simd::{Cpu, Vector};

/// A board this large is not found in the cache. On a smaller one, prefetching only costs time.
const FAR_BYTES: usize = 4 << 20;

/// The words in a cache line.
const LINE_WORDS: usize = 8;

/// What the sweeps of one board need.
#[derive(Clone, Debug)]
pub(super) struct Sweeper {
    surface: Surface,
    /// A level whose vectors are no wider than the board.
    cpu: Cpu,
    edge_rows: EdgeRows,
}

impl Sweeper {
    pub(super) fn new(surface: Surface, cpu: Cpu) -> Result<Self, PatternError> {
        let cpu = cpu.at_most(surface.size.cols.div_ceil(64));
        Ok(Self { surface, cpu, edge_rows: EdgeRows::new(surface.size)? })
    }

    pub(super) fn run(&mut self, program: &Program, now: &BitGrid, next: &mut BitGrid) {
        self.edge_rows.refill(now, self.surface);
        let Self { surface, cpu, ref edge_rows } = *self;
        let band_rows = bands::height(surface.size.rows, 2 * now.words().len());
        bands::for_each(next, band_rows, &mut [(); 0], |top, next, _| {
            program.run(cpu, Sweep { now, edge_rows, surface, top, next });
        });
    }
}

/// One band's share of a sweep.
struct Sweep<'a> {
    now: &'a BitGrid,
    edge_rows: &'a EdgeRows,
    surface: Surface,
    /// The band's first row.
    top: usize,
    next: &'a mut [u64],
}

impl Kernel for Sweep<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, token: V::Token, logic: &mut impl Logic<V>) {
        let Self { now, edge_rows, surface, top: mut first, next: mut rest } = self;
        let stride = now.words_per_row();
        let last = stride - V::LANES;
        let is_far = size_of_val(now.words()) >= FAR_BYTES;
        let last_col = surface.size.cols - 1;
        let (last_cell, last_bit) = (V::bit(token, last_col - last * 64), (last_col % 64) as u32);
        let (mut spare, mut left) = ([[0; BLOCK_ROWS + 2]; 2], rest.len() / stride);

        while left > 0 {
            let (len, words) = edge_rows.block(now, first, left);
            let sides = edge_rows::sides(now, surface, first, words, &mut spare);
            let next;
            (next, rest) = rest.split_at_mut(len * stride);
            Block { token, words, sides, next, stride, len, last_cell, last_bit, is_far }
                .step(logic);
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
    is_far: bool,
}

impl<V: Vector> Block<'_, V> {
    #[inline(always)]
    fn step<L: Logic<V>>(mut self, logic: &mut L) {
        let columns = self.stride.div_ceil(V::LANES);
        if columns == 1 {
            self.step_abreast::<1, true, true>(logic, 0);
        } else if const { L::ABREAST >= 4 } && columns >= 4 {
            // Columns side by side share cache lines. The ends of a row take more registers.
            self.step_across::<2, 4>(logic, columns);
        } else {
            self.step_across::<1, 1>(logic, columns);
        }
    }

    /// Steps `END` columns abreast at each end of the row, and up to `MIDDLE` in between.
    #[inline(always)]
    fn step_across<const END: usize, const MIDDLE: usize>(
        &mut self,
        logic: &mut impl Logic<V>,
        columns: usize,
    ) {
        let last = columns - END;
        let left_over = last - (last - END) % MIDDLE;
        self.step_abreast::<END, true, false>(logic, 0);
        for first in (END..left_over).step_by(MIDDLE) {
            self.step_abreast::<MIDDLE, false, false>(logic, first * V::LANES);
        }
        // An empty loop would still cost the build a copy of the rule.
        if const { MIDDLE > 1 } {
            for first in left_over..last {
                self.step_abreast::<1, false, false>(logic, first * V::LANES);
            }
        }
        self.step_abreast::<END, false, true>(logic, last * V::LANES);
    }

    /// Steps `K` columns of vectors from the word `at`. They may have the first of the row, the last, or both.
    #[inline(always)]
    fn step_abreast<const K: usize, const FIRST: bool, const LAST: bool>(
        &mut self,
        logic: &mut impl Logic<V>,
        at: usize,
    ) {
        let Self { token, sides: [west, east], stride, last_cell, last_bit, is_far, .. } = *self;
        // The hardware prefetcher does not follow a walk down the columns of a wide board. So for
        // each word that is stepped, one of the next block is fetched, in the order of memory.
        let ahead = [past(self.words, at * self.len), past(self.next, at * self.len)];
        let (mut rows, mut next) =
            (self.words.chunks_exact(stride), self.next.chunks_exact_mut(stride));
        // The last vector overlaps the one before it, rather than reach past the row.
        let mut starts = [at; K];
        for (k, start) in starts.iter_mut().enumerate() {
            let is_last = LAST && k == K - 1;
            *start = if is_last { stride - V::LANES } else { at + k * V::LANES };
            // This takes the bounds checks out of the loop.
            assert!(usize::from(!FIRST || k > 0) <= *start && *start < stride);
            assert!(V::LANES + usize::from(!is_last) <= stride - *start);
        }
        logic.step_abreast::<K, 1>(
            self.len.min(BLOCK_ROWS),
            #[inline(always)]
            |i| {
                let row = rows.next().expect("the block has the row");
                let mut vectors = [[last_cell; 3]; K];
                for k in 0..K {
                    let (is_first, is_last) = (FIRST && k == 0, LAST && k == K - 1);
                    let (before, after) = (usize::from(!is_first), usize::from(!is_last));
                    let lanes = &row[starts[k] - before..starts[k] + V::LANES + after];
                    let own = V::load(token, &lanes[before..]);
                    let west = if is_first {
                        own.west(V::splat(token, west.words[i * west.stride]) << (63 - last_bit))
                    } else {
                        own << 1 | V::load(token, lanes) >> 63
                    };
                    let east = if is_last {
                        let beyond = V::splat(token, east.words[i * east.stride]) << last_bit;
                        last_cell.select(beyond, own.east(own))
                    } else {
                        own >> 1 | V::load(token, &lanes[before + 1..]) << 63
                    };
                    vectors[k] = [west, own, east];
                }
                vectors
            },
            #[inline(always)]
            |i, vectors| {
                let row = next.next().expect("the block has the row");
                for k in 0..K {
                    let lanes = &mut row[starts[k]..starts[k] + V::LANES];
                    vectors[k].store(lanes);
                }
                for k in 0..K {
                    let word = (i * K + k) * V::LANES;
                    if word.is_multiple_of(LINE_WORDS) && is_far {
                        V::prefetch(token, ahead[0].wrapping_add(word));
                        V::prefetch(token, ahead[1].wrapping_add(word));
                    }
                }
            },
        );
    }
}

/// The address so many words past the end of a block.
#[inline(always)]
fn past(block: &[u64], words: usize) -> *const u64 {
    block.as_ptr_range().end.wrapping_add(words)
}

/// Copies the border cells from `now` to the rows of `next`, of which `first` is the first.
pub(crate) fn restore_border(now: &BitGrid, first: usize, next: &mut [u64]) {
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
