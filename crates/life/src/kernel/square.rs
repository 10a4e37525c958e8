//! Stepping 64 by 64 cells in registers, for the engines of the plane.

use super::logic::Logic;
use super::vector::Vector;

pub(crate) const SIDE: usize = 64;

/// Steps a square. `load(row)` gives a vector of its rows from `row` on, one in each lane.
///
/// The valid area shrinks by one cell on each side a generation. The result starts at the first
/// valid row, which is row `generations` of the square.
#[inline(always)]
pub(crate) fn evolve<V: Vector>(
    token: V::Token,
    logic: &mut impl Logic<V>,
    load: impl Fn(usize) -> V,
    generations: usize,
) -> [u64; SIDE] {
    // Arrays of the exact size can live in registers.
    if const { V::LANES == 8 } {
        evolve_in::<V, 8>(token, logic, load, generations)
    } else if const { V::LANES == 4 } {
        evolve_in::<V, 16>(token, logic, load, generations)
    } else if const { V::LANES == 2 } {
        evolve_in::<V, 32>(token, logic, load, generations)
    } else {
        evolve_in::<V, 64>(token, logic, load, generations)
    }
}

#[inline(always)]
fn evolve_in<V: Vector, const N: usize>(
    token: V::Token,
    logic: &mut impl Logic<V>,
    load: impl Fn(usize) -> V,
    generations: usize,
) -> [u64; SIDE] {
    let zero = V::splat(token, 0);
    let mut vectors = [zero; N];
    for (i, vector) in vectors.iter_mut().enumerate() {
        *vector = load(i * V::LANES);
    }
    // With row `r` in vector `r % N`, the vectors form a column, and a lane is a band of rows.
    V::unzip_lanes(&mut vectors);
    // The square moves down a row each generation. Vector `i` then needs only vectors `i` to
    // `i + 2`, so the processor can overlap successive generations.
    for _ in 0..generations {
        let old = vectors;
        let below = [old[0].lanes_down(zero), old[1].lanes_down(zero)];
        logic.step(
            N,
            #[inline(always)]
            |i| {
                let own = if i < N { old[i] } else { below[i - N] };
                [own << 1, own, own >> 1]
            },
            #[inline(always)]
            |i, next| vectors[i] = next,
        );
    }
    V::zip_lanes(&mut vectors);
    let mut rows = [0; SIDE];
    for (i, vector) in vectors.iter().enumerate() {
        vector.store(&mut rows[i * V::LANES..]);
    }
    rows
}
