//! The hashing behind soups and checksums. Users keep both, so it must never change.

use torula_grid::BitGrid;

/// The step between the states of `SplitMix64`.
pub(crate) const GOLDEN_GAMMA: u64 = 0x9E37_79B9_7F4A_7C15;

/// The output function of `SplitMix64`.
#[inline]
pub(crate) fn mix(mut x: u64) -> u64 {
    x = (x ^ x >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    x = (x ^ x >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    x ^ x >> 31
}

fn absorb(hash: u64, word: u64) -> u64 {
    mix(hash.wrapping_add(GOLDEN_GAMMA) ^ word)
}

/// A fingerprint of a board's size and cells, the same on every machine and engine.
///
/// It is a sum over the rows, so bands of a board can be summed apart.
pub fn checksum(cells: &BitGrid) -> u64 {
    let size = cells.size();
    let of_row =
        |row: usize| cells.row_words(row).iter().copied().fold(absorb(0, row as u64), absorb);
    let sum = (0..size.rows).map(of_row).fold(0, u64::wrapping_add);
    [size.rows as u64, size.cols as u64].into_iter().fold(sum, absorb)
}
