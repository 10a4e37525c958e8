//! Interleaving a row of cells over `N` vectors: a bit-matrix transpose.
//!
//! Cell `x` goes to bit `x / N` of vector `x % N`. Its neighbors are then the same bit of the vectors on
//! either side, and stepping needs no shifts but where the last vector meets the first.

use crate::kernel::{Vector, renumber};

/// For each of the six bits of a place in a lane: the places that have it clear.
const CLEAR: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0F0F_0F0F_0F0F_0F0F,
    0x00FF_00FF_00FF_00FF,
    0x0000_FFFF_0000_FFFF,
    0x0000_0000_FFFF_FFFF,
];

/// Interleaves `cells` over `N` vectors. `N` is 1, 2, 4, 8 or 16.
#[inline(always)]
pub(super) fn interleave<V: Vector, const N: usize>(token: V::Token, cells: &[u64]) -> [V; N] {
    let cells = &cells[..N * V::LANES];
    let mut vectors = [V::splat(token, 0); N];
    for (i, vector) in vectors.iter_mut().enumerate() {
        *vector = V::load(token, &cells[i * V::LANES..]);
    }
    // First whole lanes, so that the same lane of all the vectors holds 64 * N cells in a row.
    V::unzip_lanes(&mut vectors);
    exchange::<V, N, 5>(token, &mut vectors);
    exchange::<V, N, 4>(token, &mut vectors);
    exchange::<V, N, 3>(token, &mut vectors);
    exchange::<V, N, 2>(token, &mut vectors);
    exchange::<V, N, 1>(token, &mut vectors);
    exchange::<V, N, 0>(token, &mut vectors);
    renumber(&mut vectors, skew(N));
    vectors
}

/// Undoes [`interleave`].
#[inline(always)]
pub(super) fn deinterleave<V: Vector, const N: usize>(
    token: V::Token,
    mut vectors: [V; N],
    cells: &mut [u64],
) {
    renumber(&mut vectors, skew(N));
    exchange::<V, N, 0>(token, &mut vectors);
    exchange::<V, N, 1>(token, &mut vectors);
    exchange::<V, N, 2>(token, &mut vectors);
    exchange::<V, N, 3>(token, &mut vectors);
    exchange::<V, N, 4>(token, &mut vectors);
    exchange::<V, N, 5>(token, &mut vectors);
    V::zip_lanes(&mut vectors);
    let cells = &mut cells[..N * V::LANES];
    for (i, vector) in vectors.iter().enumerate() {
        vector.store(&mut cells[i * V::LANES..]);
    }
}

/// Swaps bit `BIT` of each cell's place in its lane with one bit of its vector's number.
///
/// Applied for bits 5 down to 0, these swaps rotate a cell's whole address by log2(`N`) places.
#[inline(always)]
fn exchange<V: Vector, const N: usize, const BIT: u32>(token: V::Token, vectors: &mut [V; N]) {
    let Some(vector_bit) = (BIT + skew(N)).checked_rem(N.ilog2()) else {
        return;
    };
    let (apart, distance) = (1 << vector_bit, 1 << BIT);
    let clear = V::splat(token, CLEAR[BIT as usize]);
    for pair in 0..N / 2 {
        let low = pair / apart * 2 * apart + pair % apart;
        let (a, b) = (vectors[low], vectors[low + apart]);
        (vectors[low], vectors[low + apart]) = if V::HAS_TERNARY || BIT == 5 {
            (clear.select(a, b << distance), clear.select(a >> distance, b))
        } else {
            let change = (a >> distance ^ b) & clear;
            (a ^ change << distance, b ^ change)
        };
    }
}

/// By how much the six swaps leave a vector's number rotated. Its four bits do not divide six.
const fn skew(vectors: usize) -> u32 {
    if vectors == 16 { 2 } else { 0 }
}
