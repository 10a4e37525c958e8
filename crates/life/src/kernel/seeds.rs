//! B2/S, compiled in. Brian's Brain is this rule with a dying state, and the most run of its family.

use super::logic::{Logic, Triple, walk};
use crate::simd::Vector;

pub(super) struct Seeds;

impl<V: Vector> Logic<V> for Seeds {
    const ABREAST: usize = 1;

    #[inline(always)]
    fn step_abreast<const K: usize, const PAIRS: usize>(
        &mut self,
        len: usize,
        row: impl FnMut(usize) -> [[V; 3]; K],
        put: impl FnMut(usize, [V; K]),
    ) {
        walk(
            len,
            row,
            put,
            #[inline(always)]
            |above, middle, below: &Triple<V>| {
                let (ones, carry) = V::add3(above.ones, middle.ones, below.ones);
                let (twos, fours) = V::add3(above.twos, middle.twos, below.twos);
                (carry ^ twos) & !(middle.own | ones | fours)
            },
        );
    }
}
