//! Stepping 64 by 64 cells in the first-level cache, for the engines of the plane.

use std::cell::Cell;

use super::logic::Logic;
use crate::simd::{MAX_LANES, Vector};

pub(crate) const SIDE: usize = 64;

/// Steps a square in place, as a tube: its first row lies below its last, and its sides are dead.
#[inline(always)]
pub(crate) fn evolve<V: Vector>(
    token: V::Token,
    logic: &mut impl Logic<V>,
    rows: &mut [u64; SIDE],
    generations: usize,
) {
    // Arrays of the exact size can live in registers.
    if const { V::LANES == 8 } {
        evolve_in::<V, { 8 + 2 }>(token, logic, rows, generations);
    } else if const { V::LANES == 4 } {
        evolve_in::<V, { 16 + 2 }>(token, logic, rows, generations);
    } else if const { V::LANES == 2 } {
        evolve_in::<V, { 32 + 2 }>(token, logic, rows, generations);
    } else {
        evolve_in::<V, { 64 + 2 }>(token, logic, rows, generations);
    }
}

/// Each lane is a band of rows, so the vectors form a column. That has `N`, with one beyond each end.
#[inline(always)]
fn evolve_in<V: Vector, const N: usize>(
    token: V::Token,
    logic: &mut impl Logic<V>,
    rows: &mut [u64; SIDE],
    generations: usize,
) {
    let (band, zero) = (N - 2, V::splat(token, 0));
    let (mut column, mut block) = ([zero; N], [zero; MAX_LANES]);
    for top in 0..band / V::LANES {
        for lane in 0..V::LANES {
            block[lane] = V::load(token, &rows[lane * band + top * V::LANES..]);
        }
        V::transpose(&mut block);
        for i in 0..V::LANES {
            column[1 + top * V::LANES + i] = block[i];
        }
    }
    for _ in 0..generations {
        let (first, last) = (column[1], column[band]);
        (column[0], column[band + 1]) = (last.lanes_up(last), first.lanes_down(first));
        // A vector is read before its next state is known, so that can overwrite it.
        let column = Cell::from_mut(&mut column[..]).as_slice_of_cells();
        logic.step_abreast::<1, 4>(
            band,
            #[inline(always)]
            |i| [[column[i].get() << 1, column[i].get(), column[i].get() >> 1]],
            #[inline(always)]
            |i, [next]| column[i + 1].set(next),
        );
    }
    for top in 0..band / V::LANES {
        for i in 0..V::LANES {
            block[i] = column[1 + top * V::LANES + i];
        }
        V::transpose(&mut block);
        for lane in 0..V::LANES {
            block[lane].store(&mut rows[lane * band + top * V::LANES..]);
        }
    }
}
