//! Any rule that only counts its eight neighbors, given at run time.
//!
//! Adders split the population of the 3x3 block into pairs and an odd one. For each number of pairs,
//! the next state is one of the sixteen functions of the odd one and the cell itself. A branch picks
//! that function: it goes the same way every time, and so costs less than masks would.

use super::Triple;
use super::batch::{Batch, ROWS, Rows};
use crate::kernel::Vector;
use crate::rule::{CENTER, Rule};

/// For 0 to 4 pairs, a truth table. Bit `2 * odd + own` is the next state.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Table([u8; 5]);

/// The byte and bit of a table that decide a neighborhood.
fn entry(cells: usize) -> (usize, usize) {
    let population = cells.count_ones() as usize;
    (population / 2, population % 2 * 2 + usize::from(cells & CENTER != 0))
}

impl Table {
    /// The table that agrees with a rule on the most neighborhoods.
    pub(super) fn nearest(rule: &Rule) -> Self {
        let mut votes = [[0; 4]; 5];
        for cells in 0..512 {
            let (pairs, bit) = entry(cells);
            votes[pairs][bit] += if rule.look_up(cells) { 1 } else { -1 };
        }
        Self(votes.map(|votes| (0..4).map(|bit| u8::from(votes[bit] > 0) << bit).sum()))
    }

    pub(super) fn look_up(self, cells: usize) -> bool {
        let (pairs, bit) = entry(cells);
        self.0[pairs] >> bit & 1 == 1
    }

    #[inline(always)]
    pub(super) fn apply<V: Vector>(self, counts: &[Population<V>; ROWS]) -> Rows<V> {
        let (none, four) = (function(self.0[0], counts), function(self.0[4], counts));
        let mut next = none;
        for (i, count) in counts.iter().enumerate() {
            next[i] = count.high.select(four[i], none[i]);
        }
        let two = function(self.0[2], counts);
        for (i, count) in counts.iter().enumerate() {
            next[i] = count.middle.select(two[i], next[i]);
        }
        let (one, three) = (function(self.0[1], counts), function(self.0[3], counts));
        for (i, count) in counts.iter().enumerate() {
            next[i] = count.odd_pairs.select(count.high.select(three[i], one[i]), next[i]);
        }
        next
    }
}

/// The live cells of a 3x3 block, as a number of pairs and perhaps an odd one.
#[derive(Clone, Copy)]
pub(super) struct Population<V> {
    pub own: V,
    odd: V,
    odd_pairs: V,
    /// Set for 3 and 4 pairs, and clear for 0 and 1.
    high: V,
    /// Set for 2 pairs, and clear for 0 and 4.
    middle: V,
}

impl<V: Vector> Population<V> {
    #[inline(always)]
    pub(super) fn of(Batch([west, own, east]): Batch<'_, V>) -> [Self; ROWS] {
        let mut rows = [Triple::new([west[0], own[0], east[0]]); ROWS + 2];
        for i in 1..ROWS + 2 {
            rows[i] = Triple::new([west[i], own[i], east[i]]);
        }
        let [a, b, c, d, e, f] = &rows;
        [
            Self::new(a, b, c, b.own),
            Self::new(d, b, c, c.own),
            Self::new(c, d, e, d.own),
            Self::new(f, d, e, e.own),
        ]
    }

    /// Two rows have `b` and `c` in common, and the compiler shares the work on them.
    #[inline(always)]
    fn new(outer: &Triple<V>, b: &Triple<V>, c: &Triple<V>, own: V) -> Self {
        let (odd, carry) = V::add3(b.ones, c.ones, outer.ones);
        let (low, high) = V::add3(b.twos, c.twos, outer.twos);
        Self { own, odd, odd_pairs: low ^ carry, high, middle: high ^ low }
    }

    /// The bits of weight 1, 2 and 4.
    #[inline(always)]
    pub(super) fn low_bits(&self) -> [V; 3] {
        [self.odd, self.odd_pairs, self.odd_pairs.select(self.high, self.middle)]
    }
}

#[inline(always)]
fn function<V: Vector>(table: u8, counts: &[Population<V>; ROWS]) -> Rows<V> {
    let mut next = [counts[0].own; ROWS];
    macro_rules! each {
        (|$odd:pat_param, $own:pat_param| $next:expr) => {
            for (next, &Population { odd: $odd, own: $own, .. }) in next.iter_mut().zip(counts) {
                *next = $next;
            }
        };
    }
    match table & 15 {
        0b0000 => each!(|_, own| own & !own),
        0b0001 => each!(|odd, own| !(odd | own)),
        0b0010 => each!(|odd, own| !odd & own),
        0b0011 => each!(|odd, _| !odd),
        0b0100 => each!(|odd, own| odd & !own),
        0b0101 => each!(|_, own| !own),
        0b0110 => each!(|odd, own| odd ^ own),
        0b0111 => each!(|odd, own| !(odd & own)),
        0b1000 => each!(|odd, own| odd & own),
        0b1001 => each!(|odd, own| !(odd ^ own)),
        0b1010 => each!(|_, own| own),
        0b1011 => each!(|odd, own| !odd | own),
        0b1100 => each!(|odd, _| odd),
        0b1101 => each!(|odd, own| odd | !own),
        0b1110 => each!(|odd, own| odd | own),
        _ => each!(|_, own| own | !own),
    }
    next
}
