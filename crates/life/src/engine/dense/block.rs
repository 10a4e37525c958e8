//! Some rows of a strip, held in the cache as columns of vectors.

use std::mem;
use std::ops::Range;

use super::interleave::Ring;
use super::strip::{Border, Strip, max_ring};
use crate::kernel::{Logic, UNROLL};
use crate::simd::Vector;

/// The vectors in a column: the two rows that were kept from the block before, and the block's own.
///
/// With three-input logic, the two buffers must be near the least first-level cache, of 32 KiB.
/// Without it the second level keeps up, and a taller block has less to set up for each row.
#[inline(always)]
const fn height<V: Vector>(ring: usize) -> usize {
    let most = if V::HAS_TERNARY { 17 * 1024 / size_of::<V>() / ring } else { 60 };
    (most - 2) / UNROLL * UNROLL + 2
}

/// The vectors in a buffer. It has room to spare, so that a view of a whole block can start at any row.
#[inline(always)]
pub(super) const fn buffer_len<V: Vector>() -> usize {
    let longest = max_ring(V::LANES);
    2 * longest * (height::<V>(longest) + 2)
}

/// The vectors in the two columns that lie beyond the ends of a ring.
#[inline(always)]
pub(super) const fn beyond_len<V: Vector>() -> usize {
    2 * height::<V>(1)
}

/// Specializes on the size `N` of the ring, so that every offset in a block is a constant.
macro_rules! for_ring {
    ($ring:expr, $N:ident => $work:expr) => {
        match $ring {
            1 => for_ring!(@ $N = 1, $work),
            2 => for_ring!(@ $N = 2, $work),
            4 => for_ring!(@ $N = 4, $work),
            8 => for_ring!(@ $N = 8, $work),
            _ if const { max_ring(V::LANES) == 8 } => unreachable!(),
            16 => for_ring!(@ $N = 16, $work),
            _ => for_ring!(@ $N = 32, $work),
        }
    };
    (@ $N:ident = $size:literal, $work:expr) => {{
        const $N: usize = $size;
        $work
    }};
}

/// How many of a ring's vectors are interleaved at a time.
const fn group(ring: usize) -> usize {
    if ring <= 8 { ring } else { 4 }
}

/// The ring's place in a row that will soon be read, and in one that will be written.
#[derive(Clone, Copy)]
pub(super) struct Ahead(pub [*const u64; 2]);

impl Ahead {
    #[inline(always)]
    pub(super) fn prefetch<V: Vector>(self, token: V::Token, vectors: Range<usize>) {
        for vector in vectors {
            V::prefetch(token, self.0[0].wrapping_add(vector * V::LANES));
            V::prefetch(token, self.0[1].wrapping_add(vector * V::LANES));
        }
    }
}

pub(super) struct Block<'a, V: Vector> {
    token: V::Token,
    now: &'a mut [V],
    next: &'a mut [V],
    /// Room for the neighbors of the ring's first and last columns.
    beyond: &'a mut [V],
    ring: usize,
    ends: Ends<V>,
    /// The cells at the board's sides that never change, each as its column and its bit.
    pins: [Option<(usize, V)>; 2],
}

impl<'a, V: Vector> Block<'a, V> {
    #[inline(always)]
    pub(super) fn new(
        token: V::Token,
        [now, next, beyond]: [&'a mut [V]; 3],
        strip: &Strip,
        border: Border,
        cols: usize,
    ) -> Self {
        let (ring, mut pins) = (strip.ring, [None; 2]);
        for (pin, col) in pins.iter_mut().zip(border.pinned(cols)) {
            let cell = (col - strip.first_col()) as usize;
            if !border.wraps_cols && cell < ring * V::LANES * 64 {
                *pin = Some((cell % ring, V::bit(token, cell / ring)));
            }
        }
        let ends = Ends::new(token, border.wraps_cols || strip.halo > 0);
        Self { token, now, next, beyond, ring, ends, pins }
    }

    #[inline(always)]
    pub(super) fn token(&self) -> V::Token {
        self.token
    }

    /// How many rows it takes, besides the two kept.
    #[inline(always)]
    pub(super) fn capacity(&self) -> usize {
        for_ring!(self.ring, N => height::<V>(N) - 2)
    }

    /// This and its inverse enter the level anew, to be compiled once for all rules.
    #[inline]
    pub(super) fn interleave(&mut self, cells: &[u64], row: usize) {
        let (token, ring, columns) = (self.token, self.ring, &mut self.now[row + 2..]);
        V::enter(
            token,
            #[inline(always)]
            move || {
                for_ring!(ring, N => {
                    let ring = Ring::<{ group(N) }, { N / group(N) }> { spacing: height::<V>(N) };
                    ring.interleave(token, cells, columns);
                });
            },
        );
    }

    #[inline]
    pub(super) fn deinterleave(&mut self, row: usize, cells: &mut [u64]) {
        let (token, ring, columns) = (self.token, self.ring, &mut self.now[row + 2..]);
        V::enter(
            token,
            #[inline(always)]
            move || {
                for_ring!(ring, N => {
                    let ring = Ring::<{ group(N) }, { N / group(N) }> { spacing: height::<V>(N) };
                    ring.deinterleave(token, columns, cells);
                });
            },
        );
    }

    /// Puts a stage's kept rows above the block's `len` rows, and keeps the last two instead.
    #[inline(always)]
    pub(super) fn swap_kept(&mut self, kept: &mut [[V; 2]], len: usize) {
        for_ring!(self.ring, N => {
            let len = len.min(height::<V>(N) - 2);
            let now = &mut self.now[..N * height::<V>(N)];
            for (column, [upper, lower]) in kept[..N].iter_mut().enumerate() {
                let column = &mut now[column * height::<V>(N)..][..height::<V>(N)];
                column[0] = *upper;
                column[1] = *lower;
                *upper = column[len];
                *lower = column[len + 1];
            }
        });
    }

    /// Replaces each of `rows` by the next generation of the row above it.
    ///
    /// Between columns it prefetches a row `ahead`, since a whole row at once would stall the core.
    #[inline(always)]
    pub(super) fn step<L: Logic<V>>(
        &mut self,
        logic: &mut L,
        rows: Range<usize>,
        pinned_rows: Option<[usize; 2]>,
        ahead: Ahead,
    ) {
        for_ring!(self.ring, N => self.step_ring::<L, N, { if N < 4 { N } else { 4 } }>(logic, &rows, ahead));
        let height = self.capacity() + 2;
        for &(column, pin) in self.pins.iter().flatten() {
            let old = &self.now[column * height + 1..][rows.clone()];
            for (new, &old) in self.next[column * height + 2..][rows.clone()].iter_mut().zip(old) {
                *new = pin.select(old, *new);
            }
        }
        if let Some(pinned) = pinned_rows {
            for row in pinned.into_iter().filter(|row| rows.contains(row)) {
                for column in 0..self.ring {
                    self.next[column * height + row + 2] = self.now[column * height + row + 1];
                }
            }
        }
        mem::swap(&mut self.now, &mut self.next);
    }

    /// Steps a ring of `N` columns: `K` at a time if the logic has the registers, or else one by one.
    #[inline(always)]
    fn step_ring<L: Logic<V>, const N: usize, const K: usize>(
        &mut self,
        logic: &mut L,
        rows: &Range<usize>,
        ahead: Ahead,
    ) {
        // Constant lengths remove the bounds checks. Extra rows may be computed, and are not read.
        let height = height::<V>(N);
        let len = rows.len().div_ceil(UNROLL).min(height / UNROLL) * UNROLL;
        let top = rows.start.min(height - 2 - len);
        let now = &self.now[top..][..N * height];
        let next = &mut self.next[top + 2..][..N * height];
        let ends = self.ends;

        if const { L::ABREAST >= 4 } {
            ahead.prefetch::<V>(self.token, 0..K);
            ends.step::<N, K>(logic, now, next, len, 0);
            if const { N > K } {
                ahead.prefetch::<V>(self.token, K..N);
                ends.step::<N, K>(logic, now, next, len, K);
            }
            return;
        }
        let (far_west, far_east) = self.beyond[..2 * height].split_at_mut(height);
        for i in 0..len + 2 {
            (far_west[i], far_east[i]) = (ends.west(now[(N - 1) * height + i]), ends.east(now[i]));
        }
        let mut west = &*far_west;
        for column in 0..N {
            ahead.prefetch::<V>(self.token, column..column + 1);
            let own = &now[column * height..][..height];
            let east =
                if column + 1 < N { &now[(column + 1) * height..][..height] } else { &*far_east };
            logic.step_columns([west, own, east], &mut next[column * height..][..len]);
            west = own;
        }
    }
}

/// Beyond each end of a ring lies the other end, moved over by one bit, or else dead cells.
#[derive(Clone, Copy)]
struct Ends<V> {
    /// The cells that have a neighbor to the west, and to the east.
    has_west: V,
    has_east: V,
}

impl<V: Vector> Ends<V> {
    #[inline(always)]
    fn new(token: V::Token, are_neighbors: bool) -> Self {
        let open = V::splat(token, if are_neighbors { 0 } else { !0 });
        let (first, last) = (V::bit(token, 0), V::bit(token, 64 * V::LANES - 1));
        Self { has_west: !(open & first), has_east: !(open & last) }
    }

    /// The western neighbors of the first vector of a row, from its last.
    #[inline(always)]
    fn west(self, last: V) -> V {
        last.west(last) & self.has_west
    }

    /// The eastern neighbors of the last vector of a row, from its first.
    #[inline(always)]
    fn east(self, first: V) -> V {
        first.east(first) & self.has_east
    }

    /// Steps `len` rows of the `K` columns from `first`.
    #[inline(always)]
    fn step<const N: usize, const K: usize>(
        self,
        logic: &mut impl Logic<V>,
        now: &[V],
        next: &mut [V],
        len: usize,
        first: usize,
    ) {
        let height = height::<V>(N);
        logic.step_abreast::<K, 1>(
            len,
            #[inline(always)]
            |i| {
                let (head, tail) = (now[i], now[(N - 1) * height + i]);
                let mut row = [[head; 3]; K];
                for (column, [west, own, east]) in (first..).zip(&mut row) {
                    *own = now[column * height + i];
                    *west = match column {
                        0 => self.west(tail),
                        _ => now[(column - 1) * height + i],
                    };
                    *east = match N - 1 - column {
                        0 => self.east(head),
                        _ => now[(column + 1) * height + i],
                    };
                }
                row
            },
            #[inline(always)]
            |i, vectors| {
                for (column, &vector) in (first..).zip(&vectors) {
                    next[column * height + i] = vector;
                }
            },
        );
    }
}
