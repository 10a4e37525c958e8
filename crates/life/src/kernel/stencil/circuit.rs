//! Generations, and two-state rules where the other engines do not reach: the rule's circuit runs on
//! the cells in state 1.
//!
//! A batch of rows runs all its generations while it is in the first-level cache. Each generation
//! lies a row higher than the one before, so that the rows which it reads are ready (time skewing).

use std::ops::Range;
use std::{array, mem};

use super::Window;
use super::decay::{self, Digit};
use crate::kernel::{Kernel, Logic};
use crate::simd::Vector;

/// So many rows of four planes fit a cache of 32 KiB.
const BATCH_ROWS: usize = 32;

pub(super) struct Steps<'a> {
    pub window: &'a mut Window,
    pub states: usize,
    pub depth: usize,
}

impl Kernel for Steps<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, token: V::Token, logic: &mut impl Logic<V>) {
        match self.window.layout.planes - 1 {
            1 => self.run_fused::<V, 1>(token, logic),
            2 => self.run_fused::<V, 2>(token, logic),
            _ => self.run_fused::<V, 0>(token, logic),
        }
    }
}

impl Steps<'_> {
    /// Ages of `DIGITS` digits advance in the rule's own loop, which is a sixth faster. With none
    /// there, they advance after it.
    #[inline(always)]
    fn run_fused<V: Vector, const DIGITS: usize>(self, token: V::Token, logic: &mut impl Logic<V>) {
        let Self { window, states, depth } = self;
        let (layout, walls) = (window.layout, window.walls.clone());
        let (stride, pitch) = (layout.stride, layout.pitch());
        let (spare, planes) = window.split();
        let (live, ages) = planes.split_at_mut(pitch);
        let mut digits = decay::digits(ages, pitch, states);
        let mut fused: [_; DIGITS] = array::from_fn(|_| digits.next().expect("it has a plane"));
        let mut unfused = Vec::from_iter(digits);

        for top in (0..layout.size().rows).step_by(BATCH_ROWS) {
            // Planes of one length share their bounds checks.
            let (mut now, mut next) = (&mut live[..pitch], &mut spare[..pitch]);
            for generation in 0..depth {
                let Range { start, end } =
                    skewed(top, generation, layout.rows_needed(depth - 1 - generation));
                if start < end {
                    for word in (0..stride).step_by(V::LANES) {
                        let column = (start * stride + word, stride);
                        step_column(token, logic, now, next, &mut fused, column, end - start);
                    }
                    if DIGITS == 0 && !unfused.is_empty() {
                        let words = start * stride..end * stride;
                        decay::advance_rows::<V>(token, &mut unfused, words, now, next);
                    }
                    clear_walls(next, stride, start..end, &walls);
                }
                mem::swap(&mut now, &mut next);
            }
        }
        if depth % 2 == 1 {
            live.copy_from_slice(spare);
        }
    }
}

/// Which of the `needed` rows the batch from `top` has in one of its generations.
#[inline]
fn skewed(top: usize, generation: usize, needed: Range<usize>) -> Range<usize> {
    let lifted = |row: usize| row.saturating_sub(generation).clamp(needed.start, needed.end);
    lifted(top)..lifted(top + BATCH_ROWS)
}

/// Steps `len` vectors, from the word `start` down. At the ends of a row, the halo takes in cells of
/// other rows, which do not spread far enough to matter.
#[inline(always)]
fn step_column<V: Vector>(
    token: V::Token,
    logic: &mut impl Logic<V>,
    now: &[u64],
    next: &mut [u64],
    digits: &mut [Digit<'_>],
    (start, stride): (usize, usize),
    len: usize,
) {
    // With 32 bits, the compiler knows that no index overflows.
    let (mut read, mut write) = ((start - stride - 1) as u32, start as u32);
    logic.step(
        len,
        #[inline(always)]
        |_| {
            let lanes = &now[read as usize..read as usize + V::LANES + 2];
            read += stride as u32;
            let own = V::load(token, &lanes[1..]);
            [
                own << 1 | V::load(token, lanes) >> 63,
                own,
                own >> 1 | V::load(token, &lanes[2..]) << 63,
            ]
        },
        #[inline(always)]
        |_, lives| {
            let at = write as usize;
            write += stride as u32;
            let own = V::load(token, &now[at..at + V::LANES]);
            let [lives] = decay::advance(token, digits, at, [own], [lives]);
            lives.store(&mut next[at..at + V::LANES]);
        },
    );
}

#[inline]
fn clear_walls(plane: &mut [u64], stride: usize, rows: Range<usize>, walls: &[Vec<usize>; 2]) {
    let [wall_rows, wall_cols] = walls;
    for row in wall_rows.iter().filter(|row| rows.contains(row)) {
        plane[row * stride..][..stride].fill(0);
    }
    for col in wall_cols {
        rows.clone().for_each(|row| plane[row * stride + col / 64] &= !(1 << (col % 64)));
    }
}
