//! B3/S23, compiled in: 8 three-input operations a vector, or 17 two-input ones.

use super::circuit::{CONWAY, signals_of};
use super::logic::{Logic, Triple, step_tube_by_rows};
use crate::simd::Vector;

pub(super) struct Conway;

impl<V: Vector> Logic<V> for Conway {
    // Each column holds five registers.
    const ABREAST: usize = if V::HAS_TERNARY { 4 } else { 1 };

    /// Each row is summed once, and stays in registers for the three rows that need it.
    #[inline(always)]
    fn step_abreast<const K: usize, const PAIRS: usize>(
        &mut self,
        len: usize,
        mut row: impl FnMut(usize) -> [[V; 3]; K],
        mut put: impl FnMut(usize, [V; K]),
    ) {
        let (mut even, mut odd) = (sums(row(0)), sums(row(1)));
        for turn in 0..len / (2 * PAIRS) {
            // Within a pair, the two sets of sums swap roles, so that no register is copied.
            for pair in 0..PAIRS {
                let i = 2 * (turn * PAIRS + pair);
                put(i, descend::<V, K, true>(&mut even, &odd, row(i + 2)));
                put(i + 1, descend::<V, K, false>(&mut odd, &even, row(i + 3)));
            }
        }
        if len % 2 == 1 {
            put(len - 1, descend::<V, K, true>(&mut even, &odd, row(len + 1)));
        }
    }

    /// With registers for every row's sums, those beyond the ends are only moved by a lane.
    #[inline(always)]
    fn step_tube<const N: usize, const PAIRS: usize>(&mut self, column: &mut [V; N]) {
        if const { !V::HAS_TERNARY } {
            return step_tube_by_rows::<V, N, PAIRS>(self, column);
        }
        let mut rows = [Triple::new([column[1]; 3]); N];
        for i in 1..N - 1 {
            rows[i] = Triple::new([column[i] << 1, column[i], column[i] >> 1]);
        }
        let (first, last) = (rows[1], rows[N - 2]);
        (rows[0].ones, rows[0].twos) =
            (last.ones.lanes_up(last.ones), last.twos.lanes_up(last.twos));
        (rows[N - 1].ones, rows[N - 1].twos) =
            (first.ones.lanes_down(first.ones), first.twos.lanes_down(first.twos));
        for i in 1..N - 1 {
            column[i] = by_threes(&rows[i - 1], &rows[i], &rows[i + 1]);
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
fn descend<V: Vector, const K: usize, const IS_EVEN: bool>(
    above: &mut [Triple<V>; K],
    middle: &[Triple<V>; K],
    below: [[V; 3]; K],
) -> [V; K] {
    let mut next = [middle[0].own; K];
    for k in 0..K {
        let below = Triple::new(below[k]);
        next[k] = if V::HAS_TERNARY {
            by_threes(&above[k], &middle[k], &below)
        } else if IS_EVEN {
            by_twos([&middle[k], &below], &above[k], middle[k].own)
        } else {
            by_twos([&above[k], &middle[k]], &below, middle[k].own)
        };
        above[k] = below;
    }
    next
}

/// The next state of `own`, which is in one of the rows `b` and `c`. `outer` is its third row.
///
/// Both rows of the pair share the first six operations, which the compiler then does once. The
/// circuit came from a search, so the signals have no meaning of their own.
#[inline(always)]
fn by_twos<V: Vector>([b, c]: [&Triple<V>; 2], outer: &Triple<V>, own: V) -> V {
    let carry = b.ones & c.ones;
    let p = carry ^ b.twos;
    let (x, y, z) = (b.ones ^ c.ones, p ^ c.twos, (carry ^ c.twos) | p);
    ((x ^ outer.ones) | own) & ((outer.twos & !y) ^ z) & !((y ^ outer.twos) ^ (x | outer.ones))
}

#[inline(always)]
fn by_threes<V: Vector>(above: &Triple<V>, middle: &Triple<V>, below: &Triple<V>) -> V {
    let [.., next] = signals_of!(CONWAY[0 1 2 3 4 5], above, middle, below);
    next
}
