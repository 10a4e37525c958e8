//! Dealing a row of cells out to `N` words, like cards.
//!
//! Cell `x` goes to bit `x / N` of word `x % N`. Its neighbors are then the same bit of the words on
//! either side, and stepping needs no shifts but where the last word meets the first.

use crate::kernel::Vector;

/// For each of the six bits of a place in a lane: the places that have it clear.
const CLEAR: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0F0F_0F0F_0F0F_0F0F,
    0x00FF_00FF_00FF_00FF,
    0x0000_FFFF_0000_FFFF,
    0x0000_0000_FFFF_FFFF,
];

/// Deals `cells` out to `N` words. `N` is 1, 2, 4 or 8.
#[inline(always)]
pub(super) fn deal<V: Vector, const N: usize>(token: V::Token, cells: &[u64]) -> [V; N] {
    let cells = &cells[..N * V::LANES];
    let mut words = [V::splat(token, 0); N];
    for (i, word) in words.iter_mut().enumerate() {
        *word = V::load(token, &cells[i * V::LANES..]);
    }
    // First whole lanes, so that the same lane of all the words holds 64 * N cells in a row.
    V::deal_lanes(&mut words);
    exchange::<V, N, 5>(token, &mut words);
    exchange::<V, N, 4>(token, &mut words);
    exchange::<V, N, 3>(token, &mut words);
    exchange::<V, N, 2>(token, &mut words);
    exchange::<V, N, 1>(token, &mut words);
    exchange::<V, N, 0>(token, &mut words);
    words
}

/// Undoes [`deal`].
#[inline(always)]
pub(super) fn collect<V: Vector, const N: usize>(
    token: V::Token,
    mut words: [V; N],
    cells: &mut [u64],
) {
    exchange::<V, N, 0>(token, &mut words);
    exchange::<V, N, 1>(token, &mut words);
    exchange::<V, N, 2>(token, &mut words);
    exchange::<V, N, 3>(token, &mut words);
    exchange::<V, N, 4>(token, &mut words);
    exchange::<V, N, 5>(token, &mut words);
    V::collect_lanes(&mut words);
    let cells = &mut cells[..N * V::LANES];
    for (i, word) in words.iter().enumerate() {
        word.store(&mut cells[i * V::LANES..]);
    }
}

/// Swaps bit `BIT` of each cell's place in its lane with one bit of its word's number.
///
/// From bit 5 down to bit 0, each swap hands a later one the bit that it needs, so the six of them
/// rotate a cell's whole address by log2(`N`) places.
#[inline(always)]
fn exchange<V: Vector, const N: usize, const BIT: u32>(token: V::Token, words: &mut [V; N]) {
    let Some(word_bit) = BIT.checked_rem(N.ilog2()) else { return };
    let (apart, distance) = (1 << word_bit, 1 << BIT);
    let clear = V::splat(token, CLEAR[BIT as usize]);
    for pair in 0..N / 2 {
        let low = pair / apart * 2 * apart + pair % apart;
        let (a, b) = (words[low], words[low + apart]);
        (words[low], words[low + apart]) =
            (clear.select(a, b << distance), clear.select(a >> distance, b));
    }
}
