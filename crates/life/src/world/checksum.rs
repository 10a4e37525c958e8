//! The checksum of a board. Users keep checksums, so it must never change.

use torula_grid::{BitGrid, Size};

use crate::pattern::{Pattern, PatternError, ages_of};
use crate::splitmix::{GOLDEN_GAMMA, mix};

fn absorb(hash: u64, word: u64) -> u64 {
    mix(hash.wrapping_add(GOLDEN_GAMMA) ^ word)
}

/// A fingerprint of a board's size and cells, the same on every machine and engine.
///
/// It is a sum over the rows, so bands of a board can be summed apart: see [`checksum_part`].
pub fn checksum(cells: &BitGrid) -> u64 {
    checksum_of_parts(cells.size(), [checksum_part(cells, 0)])
}

/// The checksum of a board with states: that of its live cells, and of each plane of their ages that
/// has a cell.
pub(crate) fn checksum_of_states(board: &Pattern) -> Result<u64, PatternError> {
    let mut hash = checksum(&*board.to_bits()?);
    for (bit, plane) in (0..).zip(ages_of(board)).filter(|(_, plane)| !plane.is_empty()) {
        hash = absorb(absorb(hash, bit), checksum(&*plane.to_bits()?));
    }
    Ok(hash)
}

/// What a band of whole rows, the first of which is row `top` of its board, adds to a [`checksum`].
///
/// ```
/// use torula_grid::Size;
/// use torula_life::{Soup, checksum, checksum_of_parts, checksum_part};
///
/// let (soup, size) = (Soup::new(7), Size::new(30, 100));
/// let upper = checksum_part(&soup.band(0..12, size.cols)?, 0);
/// let lower = checksum_part(&soup.band(12..30, size.cols)?, 12);
/// assert_eq!(checksum_of_parts(size, [lower, upper]), checksum(&soup.to_bits(size)?));
/// # Ok::<(), torula_grid::SizeError>(())
/// ```
pub fn checksum_part(band: &BitGrid, top: usize) -> u64 {
    let of_row = |row: usize| {
        let key = absorb(0, (top as u64).wrapping_add(row as u64));
        band.row_words(row).iter().copied().fold(key, absorb)
    };
    (0..band.size().rows).map(of_row).fold(0, u64::wrapping_add)
}

/// The [`checksum`] of a board, from the [`checksum_part`] of each of its bands, in any order.
pub fn checksum_of_parts(size: Size, parts: impl IntoIterator<Item = u64>) -> u64 {
    let sum = parts.into_iter().fold(0, u64::wrapping_add);
    [size.rows as u64, size.cols as u64].into_iter().fold(sum, absorb)
}
