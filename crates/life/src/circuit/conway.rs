//! B3/S23 in 8 three-input operations a word, or 19 two-input ones.

use super::{Logic, Triple};
use crate::simd::Word;

pub(super) struct Conway;

impl<W: Word> Logic<W> for Conway {
    // Each column holds five registers.
    const ABREAST: usize = if W::HAS_TERNARY { 4 } else { 1 };

    /// Each row is summed once, and stays in registers for the three rows that need it.
    #[inline(always)]
    fn step_abreast<const K: usize>(
        &mut self,
        len: usize,
        row: impl Fn(usize) -> [[W; 3]; K],
        mut put: impl FnMut(usize, [W; K]),
    ) {
        let (mut even, mut odd) = (sums(row(0)), sums(row(1)));
        // With two rows a turn, the sums take turns being the oldest and none has to move.
        for turn in 0..len / 2 {
            put(2 * turn, descend(&mut even, &odd, row(2 * turn + 2)));
            put(2 * turn + 1, descend(&mut odd, &even, row(2 * turn + 3)));
        }
        if len % 2 == 1 {
            put(len - 1, descend(&mut even, &odd, row(len + 1)));
        }
    }
}

#[inline(always)]
fn sums<W: Word, const K: usize>(row: [[W; 3]; K]) -> [Triple<W>; K] {
    let mut sums = [Triple::new(row[0]); K];
    for k in 1..K {
        sums[k] = Triple::new(row[k]);
    }
    sums
}

/// The next state of `middle`. The row below takes the place of the one above.
#[inline(always)]
fn descend<W: Word, const K: usize>(
    above: &mut [Triple<W>; K],
    middle: &[Triple<W>; K],
    below: [[W; 3]; K],
) -> [W; K] {
    let mut next = [middle[0].own; K];
    for k in 0..K {
        let below = Triple::new(below[k]);
        next[k] = if W::HAS_TERNARY {
            by_threes(&above[k], &middle[k], &below)
        } else {
            by_twos(&above[k], &middle[k], &below)
        };
        above[k] = below;
    }
    next
}

/// A cell lives if the count of its neighbors has exactly one two in it, and either a one or the
/// cell itself to go with that.
#[inline(always)]
fn by_twos<W: Word>(above: &Triple<W>, middle: &Triple<W>, below: &Triple<W>) -> W {
    let (beside_ones, beside_twos) = (middle.west ^ middle.east, middle.west & middle.east);
    let (ones, carry) = W::add3(above.ones, below.ones, beside_ones);
    let odd_twos = (above.twos ^ below.twos) ^ (beside_twos ^ carry);
    let one_side_empty = (above.twos | below.twos) ^ (beside_twos | carry);
    odd_twos & one_side_empty & (ones | middle.own)
}

/// These truth tables came from a search, and the steps between have no meaning of their own.
#[inline(always)]
fn by_threes<W: Word>(above: &Triple<W>, middle: &Triple<W>, below: &Triple<W>) -> W {
    let odd = W::ternary::<0x96>(above.ones, middle.ones, below.ones);
    let u = W::ternary::<0x7E>(above.ones, below.ones, odd);
    let v = W::ternary::<0xE8>(below.ones, below.twos, above.twos);
    let w = W::ternary::<0xE3>(middle.twos, u, v);
    let three_or_four = W::ternary::<0x16>(w, below.twos, above.twos);
    W::ternary::<0xA8>(odd, middle.own, three_or_four)
}
