//! How a row lies on the device: in strips of 120 columns, each interleaved over four words.
//!
//! Bit `b + 1` of word `j` is column `4b + j` of the strip. A cell's neighbors are then the same bit
//! of the words beside it, and a row needs only two shifts. Bits 0 and 31 are room for four columns
//! of each neighboring strip. What is stored there, or past the board's last column, is ignored.

use std::array;

pub(crate) type Strip = [u32; 4];

pub(crate) const STRIP_COLS: usize = 120;
pub(crate) const STRIP_BYTES: u64 = size_of::<Strip>() as u64;

/// The word and the bit of a column, within its strip.
pub(crate) fn locate(col: usize) -> (usize, u32) {
    (col % 4, 2 << (col % STRIP_COLS / 4))
}

/// Lays out a row of a `BitGrid`.
pub(crate) fn pack(row: &[u64], strips: &mut [Strip]) {
    for (strip, first) in strips.iter_mut().zip((0..).step_by(STRIP_COLS)) {
        let (left, right) = (read_half(row, first), read_half(row, first + HALF));
        *strip = array::from_fn(|j| (gather(left >> j) | gather(right >> j) << (HALF / 4)) << 1);
    }
}

/// Sets the live cells in an empty row of a `BitGrid`.
pub(crate) fn unpack(strips: &[Strip], row: &mut [u64]) {
    for (strip, first) in strips.iter().zip((0..).step_by(STRIP_COLS)) {
        for start in [0, HALF] {
            let part = |j: usize| scatter(strip[j] >> (1 + start / 4)) << j;
            write_half(row, first + start, part(0) | part(1) | part(2) | part(3));
        }
    }
}

/// Half a strip fits in a word.
const HALF: usize = STRIP_COLS / 2;
const HALF_MASK: u64 = (1 << HALF) - 1;

fn read_half(row: &[u64], col: usize) -> u64 {
    let word = |index: usize| u128::from(row.get(index).copied().unwrap_or(0));
    ((word(col / 64) | word(col / 64 + 1) << 64) >> (col % 64)) as u64 & HALF_MASK
}

fn write_half(row: &mut [u64], col: usize, cells: u64) {
    let cells = u128::from(cells & HALF_MASK) << (col % 64);
    for (word, part) in row.iter_mut().skip(col / 64).zip([cells as u64, (cells >> 64) as u64]) {
        *word |= part;
    }
}

/// Every fourth bit, side by side.
fn gather(mut bits: u64) -> u32 {
    bits &= 0x1111_1111_1111_1111;
    bits = (bits | bits >> 3) & 0x0303_0303_0303_0303;
    bits = (bits | bits >> 6) & 0x000F_000F_000F_000F;
    bits = (bits | bits >> 12) & 0x0000_00FF_0000_00FF;
    (bits | bits >> 24) as u32 & 0xFFFF
}

/// The lowest 16 bits, four apart.
fn scatter(bits: u32) -> u64 {
    let mut bits = u64::from(bits & 0xFFFF);
    bits = (bits | bits << 24) & 0x0000_00FF_0000_00FF;
    bits = (bits | bits << 12) & 0x000F_000F_000F_000F;
    bits = (bits | bits << 6) & 0x0303_0303_0303_0303;
    (bits | bits << 3) & 0x1111_1111_1111_1111
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_column_goes_to_its_place_and_back() {
        for col in 0..1024 {
            let (mut row, mut back) = ([0; 16], [0; 16]);
            row[col / 64] = 1 << (col % 64);
            let (mut strips, mut expected) = ([[0; 4]; 9], [[0; 4]; 9]);
            let (word, bit) = locate(col);
            expected[col / STRIP_COLS][word] = bit;

            pack(&row, &mut strips);
            assert_eq!(strips, expected);
            strips.as_flattened_mut().iter_mut().for_each(|word| *word |= 0x8000_0001);
            unpack(&strips, &mut back);
            assert_eq!(back, row);
        }
    }
}
