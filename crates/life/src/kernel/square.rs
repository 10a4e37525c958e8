//! Stepping up to 64 by 64 cells in registers, for the engines of the plane.

use super::logic::Logic;
use crate::simd::{MAX_LANES, Vector};

pub(crate) const SIDE: usize = 64;

/// Steps rows in place, as a tube: the first lies below the last, and the sides are dead.
///
/// `HEIGHT` is 16, 32 or 64.
#[inline(always)]
pub(crate) fn evolve<V: Vector, const HEIGHT: usize>(
    token: V::Token,
    logic: &mut impl Logic<V>,
    rows: &mut [u64; HEIGHT],
    generations: usize,
) {
    // Arrays of the exact size can live in registers.
    if const { HEIGHT / V::LANES == 2 } {
        evolve_in::<V, 2, { 2 + 2 }, 1>(token, logic, rows, generations);
    } else if const { HEIGHT / V::LANES == 4 } {
        evolve_in::<V, 4, { 4 + 2 }, 2>(token, logic, rows, generations);
    } else if const { HEIGHT / V::LANES == 8 } {
        evolve_in::<V, 8, { 8 + 2 }, 4>(token, logic, rows, generations);
    } else if const { HEIGHT / V::LANES == 16 } {
        evolve_in::<V, 16, { 16 + 2 }, 4>(token, logic, rows, generations);
    } else if const { HEIGHT / V::LANES == 32 } {
        evolve_in::<V, 32, { 32 + 2 }, 4>(token, logic, rows, generations);
    } else {
        evolve_in::<V, 64, { 64 + 2 }, 4>(token, logic, rows, generations);
    }
}

/// Each lane is a band of rows, so the vectors form a column. That has `N`, with one beyond each end.
#[inline(always)]
fn evolve_in<V: Vector, const BAND: usize, const N: usize, const PAIRS: usize>(
    token: V::Token,
    logic: &mut impl Logic<V>,
    rows: &mut [u64],
    generations: usize,
) {
    let mut column = [V::splat(token, 0); N];
    load_bands(token, rows, column[1..].first_chunk_mut::<BAND>().expect("it has two more"));
    for _ in 0..generations {
        logic.step_tube::<N, PAIRS>(&mut column);
    }
    store_bands(column[1..].first_chunk_mut::<BAND>().expect("it has two more"), rows);
}

/// Puts each `BAND` rows in a lane.
#[inline(always)]
fn load_bands<V: Vector, const BAND: usize>(token: V::Token, rows: &[u64], column: &mut [V; BAND]) {
    if const { BAND < V::LANES } {
        for (i, vector) in column.iter_mut().enumerate() {
            *vector = V::load(token, &rows[i * V::LANES..]);
        }
        return V::unzip_lanes(column);
    }
    // With AVX2, a transposition takes half the shuffles of unzipping.
    let mut block = [column[0]; MAX_LANES];
    for top in (0..BAND / V::LANES).map(|block| block * V::LANES) {
        for lane in 0..V::LANES {
            block[lane] = V::load(token, &rows[lane * BAND + top..]);
        }
        V::transpose(&mut block);
        column[top..][..V::LANES].copy_from_slice(&block[..V::LANES]);
    }
}

/// Undoes [`load_bands`].
#[inline(always)]
fn store_bands<V: Vector, const BAND: usize>(column: &mut [V; BAND], rows: &mut [u64]) {
    if const { BAND < V::LANES } {
        V::zip_lanes(column);
        for (i, vector) in column.iter().enumerate() {
            vector.store(&mut rows[i * V::LANES..]);
        }
        return;
    }
    let mut block = [column[0]; MAX_LANES];
    for top in (0..BAND / V::LANES).map(|block| block * V::LANES) {
        block[..V::LANES].copy_from_slice(&column[top..][..V::LANES]);
        V::transpose(&mut block);
        for lane in 0..V::LANES {
            block[lane].store(&mut rows[lane * BAND + top..]);
        }
    }
}
