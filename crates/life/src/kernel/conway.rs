//! B3/S23, compiled in: 8 three-input operations a vector, or 19 two-input ones.

use super::circuit::{CONWAY, signals_of};
use super::logic::{Logic, Triple};
use super::vector::Vector;

pub(super) struct Conway;

impl<V: Vector> Logic<V> for Conway {
    // Each column holds five registers.
    const ABREAST: usize = if V::HAS_TERNARY { 4 } else { 1 };

    /// Each row is summed once, and stays in registers for the three rows that need it.
    #[inline(always)]
    fn step_abreast<const K: usize>(
        &mut self,
        len: usize,
        row: impl Fn(usize) -> [[V; 3]; K],
        mut put: impl FnMut(usize, [V; K]),
    ) {
        let (mut even, mut odd) = (sums(row(0)), sums(row(1)));
        // Unrolled by two, so that the two sets of sums swap roles and no register is copied.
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
fn sums<V: Vector, const K: usize>(row: [[V; 3]; K]) -> [Triple<V>; K] {
    let mut sums = [Triple::new(row[0]); K];
    for k in 1..K {
        sums[k] = Triple::new(row[k]);
    }
    sums
}

/// The next state of `middle`. The row below takes the place of the one above.
#[inline(always)]
fn descend<V: Vector, const K: usize>(
    above: &mut [Triple<V>; K],
    middle: &[Triple<V>; K],
    below: [[V; 3]; K],
) -> [V; K] {
    let mut next = [middle[0].own; K];
    for k in 0..K {
        let below = Triple::new(below[k]);
        next[k] = if V::HAS_TERNARY {
            by_threes(&above[k], &middle[k], &below)
        } else {
            by_twos(&above[k], &middle[k], &below)
        };
        above[k] = below;
    }
    next
}

/// The neighbors add up to `ones` and four bits of weight 2. A cell lives if exactly one of those
/// four is set, and either `ones` or the cell itself.
#[inline(always)]
fn by_twos<V: Vector>(above: &Triple<V>, middle: &Triple<V>, below: &Triple<V>) -> V {
    let (beside_ones, beside_twos) = (middle.west ^ middle.east, middle.west & middle.east);
    let (ones, carry) = V::add3(above.ones, below.ones, beside_ones);
    let odd_twos = (above.twos ^ below.twos) ^ (beside_twos ^ carry);
    let one_side_empty = (above.twos | below.twos) ^ (beside_twos | carry);
    odd_twos & one_side_empty & (ones | middle.own)
}

#[inline(always)]
fn by_threes<V: Vector>(above: &Triple<V>, middle: &Triple<V>, below: &Triple<V>) -> V {
    let [.., next] = signals_of!(CONWAY[0 1 2 3 4 5], above, middle, below);
    next
}
