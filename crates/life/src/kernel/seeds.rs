//! B2/S, compiled in. Brian's Brain is this rule with a dying state, and the most run of its family.

use super::logic::{Logic, Triple};
use crate::simd::Vector;

pub(super) struct Seeds;

impl<V: Vector> Logic<V> for Seeds {
    const ABREAST: usize = 1;

    #[inline(always)]
    fn step_abreast<const K: usize, const PAIRS: usize>(
        &mut self,
        len: usize,
        mut row: impl FnMut(usize) -> [[V; 3]; K],
        mut put: impl FnMut(usize, [V; K]),
    ) {
        assert!(K == 1, "it takes one column at a time");
        let (mut above, mut middle) = (Triple::new(row(0)[0]), Triple::new(row(1)[0]));
        for i in (0..len / 2).map(|pair| 2 * pair) {
            let below = Triple::new(row(i + 2)[0]);
            put(i, [next(&above, &middle, &below); K]);
            let lower = Triple::new(row(i + 3)[0]);
            put(i + 1, [next(&middle, &below, &lower); K]);
            (above, middle) = (below, lower);
        }
        if len % 2 == 1 {
            let below = Triple::new(row(len + 1)[0]);
            put(len - 1, [next(&above, &middle, &below); K]);
        }
    }
}

#[inline(always)]
fn next<V: Vector>(above: &Triple<V>, middle: &Triple<V>, below: &Triple<V>) -> V {
    let (ones, carry) = V::add3(above.ones, middle.ones, below.ones);
    let (twos, fours) = V::add3(above.twos, middle.twos, below.twos);
    (carry ^ twos) & !(middle.own | ones | fours)
}
