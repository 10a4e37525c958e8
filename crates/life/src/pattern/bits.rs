//! Rows of cells packed into words: column `c` is bit `c % 64` of word `c / 64`.

use std::ops::Range;

use torula_grid::Size;

/// The memory of a bitmap.
pub fn bitmap_bytes(size: Size) -> usize {
    size.rows.saturating_mul(size.cols.div_ceil(64)).saturating_mul(size_of::<u64>())
}

/// The words that a non-empty range of columns touches, each with the mask of its part.
#[inline]
fn masks(cols: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    let (first, last) = (cols.start / 64, (cols.end - 1) / 64);
    (first..last + 1).map(move |word| {
        let from_start = if word == first { !0 << (cols.start % 64) } else { !0 };
        let to_end = if word == last { !0 >> (63 - (cols.end - 1) % 64) } else { !0 };
        (word, from_start & to_end)
    })
}

/// Sets a non-empty range of columns.
#[inline]
pub(crate) fn fill(row: &mut [u64], cols: Range<usize>) {
    masks(cols).for_each(|(word, mask)| row[word] |= mask);
}

/// Whether any of a non-empty range of columns is set.
#[inline]
pub(crate) fn any(row: &[u64], cols: Range<usize>) -> bool {
    masks(cols).any(|(word, mask)| row[word] & mask != 0)
}

/// The first column from `col` on that is `alive`, or else the end of the words.
#[inline]
pub(crate) fn seek(row: &[u64], col: usize, alive: bool) -> usize {
    let flip = if alive { 0 } else { !0 };
    let mut unseen = !0 << (col % 64);
    for (index, word) in row.iter().enumerate().skip(col / 64) {
        let found = (word ^ flip) & unseen;
        if found != 0 {
            return index * 64 + found.trailing_zeros() as usize;
        }
        unseen = !0;
    }
    row.len() * 64
}

/// The places of a word's set bits, lowest first.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// Sets the bits of `cells` in a row, from column `col` on. Those outside the row are dropped.
#[inline]
pub(crate) fn draw(row: &mut [u64], col: isize, cells: u64) {
    let spread = u128::from(cells) << (col & 63);
    for (index, part) in [(col >> 6, spread as u64), ((col >> 6) + 1, (spread >> 64) as u64)] {
        // A negative index becomes a huge one.
        if let Some(word) = row.get_mut(index as usize) {
            *word |= part;
        }
    }
}
