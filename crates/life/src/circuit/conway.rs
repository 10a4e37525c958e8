//! B3/S23 in 8 three-input operations a word, or 19 two-input ones.

use super::{Logic, Triple, walk};
use crate::simd::Word;

pub(super) struct Conway;

impl<W: Word> Logic<W> for Conway {
    #[inline(always)]
    fn step(&mut self, len: usize, row: impl Fn(usize) -> [W; 3], put: impl FnMut(usize, W)) {
        walk(
            len,
            row,
            #[inline(always)]
            |rows| two_rows(rows),
            put,
        );
    }
}

#[inline(always)]
fn two_rows<W: Word>([a, b, c, d]: &[Triple<W>; 4]) -> [W; 2] {
    if W::HAS_TERNARY {
        [by_threes(a, b, c), by_threes(b, c, d)]
    } else {
        [by_twos(a, b, c), by_twos(b, c, d)]
    }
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
