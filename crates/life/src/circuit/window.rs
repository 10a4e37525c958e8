//! Stepping 64 by 64 cells in registers, for the engines of the plane.

use super::Logic;
use crate::simd::Word;

pub(crate) const SIDE: usize = 64;

/// Steps the window whose rows `load` gives: a word of them, from the row that it is told.
///
/// Wrong cells creep in from the sides, by one a generation. The result starts at the first row
/// that is still right, which is row `generations` of the window.
#[inline(always)]
pub(crate) fn evolve<W: Word>(
    token: W::Token,
    logic: &mut impl Logic<W>,
    load: impl Fn(usize) -> W,
    generations: usize,
) -> [u64; SIDE] {
    // Arrays of the exact size can live in registers.
    if const { W::LANES == 8 } {
        evolve_in::<W, 8>(token, logic, load, generations)
    } else if const { W::LANES == 4 } {
        evolve_in::<W, 16>(token, logic, load, generations)
    } else if const { W::LANES == 2 } {
        evolve_in::<W, 32>(token, logic, load, generations)
    } else {
        evolve_in::<W, 64>(token, logic, load, generations)
    }
}

#[inline(always)]
fn evolve_in<W: Word, const N: usize>(
    token: W::Token,
    logic: &mut impl Logic<W>,
    load: impl Fn(usize) -> W,
    generations: usize,
) -> [u64; SIDE] {
    let zero = W::splat(token, 0);
    let mut words = [zero; N];
    for (i, word) in words.iter_mut().enumerate() {
        *word = load(i * W::LANES);
    }
    // With row `r` in word `r % N`, the words form a column, and a lane is a band of rows.
    W::deal_lanes(&mut words);
    // The window slides down a row each generation. A word then depends on none after the next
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
    W::collect_lanes(&mut words);
    let mut rows = [0; SIDE];
    for (i, word) in words.iter().enumerate() {
        word.store(&mut rows[i * W::LANES..]);
    }
    rows
}
