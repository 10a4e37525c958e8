//! One row of bits as a slice of words. Column 0 is the lowest bit of the first word.

use core::iter::FusedIterator;
use core::ops::Range;

/// Clears the bits of `row` from column `cols` on.
#[inline]
pub(super) fn clear_padding(row: &mut [u64], cols: usize) {
    let padding = u64::MAX << (cols % 64);
    // A needless write would make the system commit a page that is still untouched.
    if let Some(last) = row.get_mut(cols / 64)
        && *last & padding != 0
    {
        *last &= !padding;
    }
}

/// The index of each word that holds some of `cols`, and which of its bits those are.
pub(super) fn covering(cols: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    let below = |bit: usize| !u64::MAX.unbounded_shl(bit.min(64) as u32);
    (cols.start / 64..cols.end.div_ceil(64)).map(move |index| {
        let first = index * 64;
        (index, below(cols.end - first) & !below(cols.start.saturating_sub(first)))
    })
}

/// Sets in `target` the bits of `source`, moved `shift` columns right. The excess is dropped.
#[inline]
pub(super) fn or_shifted(target: &mut [u64], source: &[u64], shift: isize) {
    let (words, bits) = (shift.div_euclid(64), shift.rem_euclid(64));
    // Each source word straddles two target words. A plain pass for each half vectorizes well.
    pair_up(target, source, words).for_each(|(to, from)| *to |= from << bits);
    if bits != 0 {
        pair_up(target, source, words + 1).for_each(|(to, from)| *to |= from >> (64 - bits));
    }
}

/// Pairs word `i + gap` of `target` with word `i` of `source`, wherever both exist.
#[inline]
fn pair_up<'a>(
    target: &'a mut [u64],
    source: &'a [u64],
    gap: isize,
) -> impl Iterator<Item = (&'a mut u64, &'a u64)> {
    let target = target.get_mut(gap.max(0).unsigned_abs()..).unwrap_or_default();
    let source = source.get(gap.min(0).unsigned_abs()..).unwrap_or_default();
    target.iter_mut().zip(source)
}

/// The indices of the set bits of a word, from the lowest.
#[derive(Clone)]
pub(super) struct SetBits(pub(super) u64);

impl Iterator for SetBits {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let bit = (self.0 != 0).then(|| self.0.trailing_zeros())?;
        self.0 &= self.0 - 1;
        Some(bit as usize)
    }
}

impl DoubleEndedIterator for SetBits {
    #[inline]
    fn next_back(&mut self) -> Option<usize> {
        let bit = self.0.checked_ilog2()?;
        self.0 ^= 1 << bit;
        Some(bit as usize)
    }
}

impl FusedIterator for SetBits {}
