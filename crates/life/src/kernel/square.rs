//! Stepping 64 by 64 cells in registers, for the engines of the plane.

use super::circuit::Logic;
use super::vector::Vector;

pub(crate) const SIDE: usize = 64;

/// Steps the square whose rows `load` gives: a word of them, from the row that it is told.
///
/// Wrong cells creep in from the sides, by one a generation. The result starts at the first row
/// that is still right, which is row `generations` of the square.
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
    let mut words = [zero; N];
    for (i, word) in words.iter_mut().enumerate() {
        *word = load(i * V::LANES);
    }
    // With row `r` in word `r % N`, the words form a column, and a lane is a band of rows.
    V::deal_lanes(&mut words);
    // The square slides down a row each generation. A word then depends on none after the next
    // two, so one generation can begin before the last has ended.
    for _ in 0..generations {
        let old = words;
        let below = [old[0].lanes_down(zero), old[1].lanes_down(zero)];
        logic.step(
            N,
            #[inline(always)]
            |i| {
                let own = if i < N { old[i] } else { below[i - N] };
                [own << 1, own, own >> 1]
            },
            #[inline(always)]
            |i, next| words[i] = next,
        );
    }
    V::collect_lanes(&mut words);
    let mut rows = [0; SIDE];
    for (i, word) in words.iter().enumerate() {
        word.store(&mut rows[i * V::LANES..]);
    }
    rows
}
