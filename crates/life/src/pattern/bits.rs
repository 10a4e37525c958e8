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

/// Sets the cells of a block, a word to each row, in a picture `stride` words across. The block's
/// corner may be anywhere, and what falls outside is dropped.
#[inline]
pub(crate) fn draw(picture: &mut [u64], stride: usize, (top, left): (isize, isize), block: &[u64]) {
    let block = block.get(top.min(0).unsigned_abs()..).unwrap_or_default();
    let picture = picture.get_mut(top.max(0).unsigned_abs() * stride..).unwrap_or_default();
    let (word, bit) = (left >> 6, (left & 63) as u32);
    // Rotated, each row holds the part for one word and the part for the next.
    let (rows, first) = (picture.chunks_exact_mut(stride.max(1)).zip(block), !0 << bit);
    if let Some(word) = usize::try_from(word).ok().filter(|word| word + 2 <= stride) {
        for (pixels, cells) in rows {
            pixels[word] |= cells.rotate_left(bit) & first;
            pixels[word + 1] |= cells.rotate_left(bit) & !first;
        }
    } else if word == -1 || word + 1 == stride as isize {
        let (word, part) = if word < 0 { (0, !first) } else { (stride - 1, first) };
        rows.for_each(|(pixels, cells)| pixels[word] |= cells.rotate_left(bit) & part);
    }
}
