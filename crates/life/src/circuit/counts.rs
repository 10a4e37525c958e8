//! Any rule that only counts its eight neighbors, given at run time.
//!
//! Adders split the population of the 3x3 block into pairs and an odd one. For each number of pairs,
//! the next state is one of the sixteen functions of the odd one and the cell itself. A branch picks
//! that function: it goes the same way every time, and so costs less than masks would.

use super::{Columns, Triple, walk};
use crate::Rule;
use crate::rule::CENTER;
use crate::simd::Word;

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
    pub(super) fn step<W: Word>(self, [west, own, east]: Columns<'_, W>, next: &mut [W]) {
        let rows = next.len() + 2;
        let (west, own, east) = (&west[..rows], &own[..rows], &east[..rows]);
        walk(
            next.len(),
            #[inline(always)]
            |i| [west[i], own[i], east[i]],
            #[inline(always)]
            |rows| self.apply(&Population::of(rows)),
            #[inline(always)]
            |i, word| next[i] = word,
        );
    }

    /// The next state of two rows.
    #[inline(always)]
    pub(super) fn apply<W: Word>(self, counts: &[Population<W>; 2]) -> [W; 2] {
        let [a, b] = counts;
        let [a0, b0] = function(self.0[0], counts);
        let [a2, b2] = function(self.0[2], counts);
        let [a4, b4] = function(self.0[4], counts);
        let even = [a.among_even(a0, a2, a4), b.among_even(b0, b2, b4)];
        let [a1, b1] = function(self.0[1], counts);
        let [a3, b3] = function(self.0[3], counts);
        [
            a.pairs_are_odd().select(a.high.select(a3, a1), even[0]),
            b.pairs_are_odd().select(b.high.select(b3, b1), even[1]),
        ]
    }
}

/// The live cells of a 3x3 block: `odd + 2 * (carry + low + 2 * high)`.
#[derive(Clone, Copy)]
pub(super) struct Population<W> {
    own: W,
    odd: W,
    carry: W,
    low: W,
    high: W,
}

impl<W: Word> Population<W> {
    /// The populations around the middle two of four rows.
    #[inline(always)]
    pub(super) fn of([a, b, c, d]: &[Triple<W>; 4]) -> [Self; 2] {
        [Self::new(a, b, c, b.own), Self::new(d, b, c, c.own)]
    }

    /// The two inner rows come last, so that the compiler shares the work on them.
    #[inline(always)]
    fn new(outer: &Triple<W>, b: &Triple<W>, c: &Triple<W>, own: W) -> Self {
        let (odd, carry) = W::add3(b.ones, c.ones, outer.ones);
        let (low, high) = W::add3(b.twos, c.twos, outer.twos);
        Self { own, odd, carry, low, high }
    }

    #[inline(always)]
    fn pairs_are_odd(&self) -> W {
        self.low ^ self.carry
    }

    /// The bits of weight 1, 2 and 4.
    #[inline(always)]
    pub(super) fn low_bits(&self) -> [W; 3] {
        [self.odd, self.pairs_are_odd(), self.high ^ self.low & self.carry]
    }

    /// Where the pairs are even, chooses by whether they are 0, 2 or 4.
    #[inline(always)]
    fn among_even(&self, none: W, two: W, four: W) -> W {
        (self.high ^ self.low).select(two, self.low.select(four, none))
    }
}

#[inline(always)]
fn function<W: Word>(table: u8, [a, b]: &[Population<W>; 2]) -> [W; 2] {
    macro_rules! both {
        (|$odd:pat_param, $own:pat_param| $next:expr) => {
            [
                {
                    let ($odd, $own) = (a.odd, a.own);
                    $next
                },
                {
                    let ($odd, $own) = (b.odd, b.own);
                    $next
                },
            ]
        };
    }
    match table & 15 {
        0b0000 => both!(|_, own| own & !own),
        0b0001 => both!(|odd, own| !(odd | own)),
        0b0010 => both!(|odd, own| !odd & own),
        0b0011 => both!(|odd, _| !odd),
        0b0100 => both!(|odd, own| odd & !own),
        0b0101 => both!(|_, own| !own),
        0b0110 => both!(|odd, own| odd ^ own),
        0b0111 => both!(|odd, own| !(odd & own)),
        0b1000 => both!(|odd, own| odd & own),
        0b1001 => both!(|odd, own| !(odd ^ own)),
        0b1010 => both!(|_, own| own),
        0b1011 => both!(|odd, own| !odd | own),
        0b1100 => both!(|odd, _| odd),
        0b1101 => both!(|odd, own| odd | !own),
        0b1110 => both!(|odd, own| odd | own),
        _ => both!(|_, own| own | !own),
    }
}
