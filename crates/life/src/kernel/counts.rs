//! A rule that only counts, as two [`gate`]s on the bits of the count.
//!
//! The next state is `born ^ own & change`: what a dead cell would do at that count, and whether a
//! live one does otherwise. Nothing goes through memory, which needs the registers of AVX-512.
//! Most rules then take 11 operations a vector.

use super::circuit::{A_XOR_BC, Adders, with_adders};
use super::gate::{self, EvenTable};
use super::logic::{Logic, Triple};
use crate::rule::{CENTER, Rule};
use crate::simd::Vector;

/// The rows that share a jump.
const ROWS: usize = 4;

/// A rule's adders, and its two functions of their count.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outcomes {
    adders: Adders,
    born: Term,
    change: Term,
    /// Whether the tables need no correction.
    is_plain: bool,
}

impl Outcomes {
    /// `None` unless the rule follows from the cell and the count.
    pub(super) fn of(rule: &Rule) -> Option<Self> {
        let adders = Adders::of(rule);
        let mut lives = [[None; 10]; 2];
        for cells in 0..512 {
            let count = (cells & adders.counted()).count_ones() as usize;
            let known = lives[usize::from(cells & CENTER != 0)][count].replace(rule.look_up(cells));
            if known == Some(!rule.look_up(cells)) {
                return None;
            }
        }
        // The adders wrap, so a cell has one count for eight neighbors and for none.
        let [dead, live] = lives.map(|lives| {
            let bit = |count: usize| lives[count].or(lives[8 + count % 2]) == Some(true);
            (0..8).map(|count| u8::from(bit(count)) << count).sum::<u8>()
        });
        let [dead_wraps, live_wraps] =
            [0, 1].map(|own| lives[own][8 + own].is_some_and(|it| lives[own][own] != Some(it)));
        let born = Term::new(dead, dead_wraps);
        let change = Term::new(dead ^ live, dead_wraps ^ live_wraps);
        let is_plain = [born, change].iter().all(|term| term.inverts | term.wraps == 0);
        Some(Self { adders, born, change, is_plain })
    }
}

/// A function of the count: a gate, and two masks that correct it.
#[derive(Clone, Copy, Debug)]
struct Term {
    table: EvenTable,
    /// All ones if the table gives the complement.
    inverts: u64,
    /// All ones if eight neighbors have another outcome than none.
    wraps: u64,
}

impl Term {
    fn new(table: u8, wraps: bool) -> Self {
        let [inverts, wraps] = [table % 2 == 1, wraps].map(|it| u64::from(it).wrapping_neg());
        Self { table: EvenTable::new(table), inverts, wraps }
    }

    #[inline(always)]
    fn correct<V: Vector>(&self, token: V::Token, output: V, has_eight: V) -> V {
        let (inverts, wraps) = (V::splat(token, self.inverts), V::splat(token, self.wraps));
        V::ternary::<{ A_XOR_BC as i32 }>(output ^ inverts, has_eight, wraps)
    }
}

/// [`Outcomes`], at a level.
pub(super) struct Counts<'a, V: Vector>(pub V::Token, pub &'a Outcomes);

impl<V: Vector> Logic<V> for Counts<'_, V> {
    const ABREAST: usize = 1;

    #[inline(always)]
    fn step_abreast<const K: usize, const PAIRS: usize>(
        &mut self,
        len: usize,
        mut row: impl FnMut(usize) -> [[V; 3]; K],
        mut put: impl FnMut(usize, [V; K]),
    ) {
        assert!(K == 1, "it takes one column at a time");
        let mut rows = [Triple::new(row(0)[0]); ROWS + 2];
        rows[1] = Triple::new(row(1)[0]);
        for top in (0..len / ROWS).map(|turn| turn * ROWS) {
            for i in 0..ROWS {
                rows[i + 2] = Triple::new(row(top + i + 2)[0]);
            }
            for (i, &cells) in self.next(&rows).iter().enumerate() {
                put(top + i, [cells; K]);
            }
            (rows[0], rows[1]) = (rows[ROWS], rows[ROWS + 1]);
        }
        let (top, left_over) = (len / ROWS * ROWS, len % ROWS);
        if left_over > 0 {
            let mut last = [rows[1]; ROWS + 2];
            last[0] = rows[0];
            for i in 0..left_over {
                last[i + 2] = Triple::new(row(top + i + 2)[0]);
            }
            for (i, &cells) in self.next_out_of_line(&last)[..left_over].iter().enumerate() {
                put(top + i, [cells; K]);
            }
        }
    }
}

impl<V: Vector> Counts<'_, V> {
    /// For the rows that are left over. A second copy in each kernel would be slow to compile.
    #[inline(never)]
    fn next_out_of_line(&self, rows: &[Triple<V>; ROWS + 2]) -> [V; ROWS] {
        V::enter(
            self.0,
            #[inline(always)]
            || self.next(rows),
        )
    }

    /// The next state of all but the first and the last row.
    #[inline(always)]
    fn next(&self, rows: &[Triple<V>; ROWS + 2]) -> [V; ROWS] {
        let Self(token, outcomes) = *self;
        let [mut ones, mut twos, mut fours] = [[rows[0].own; ROWS]; 3];
        with_adders!(outcomes.adders, add => for i in 0..ROWS {
            [ones[i], twos[i], fours[i]] = add([&rows[i], &rows[i + 1], &rows[i + 2]]);
        });
        let mut born = gate::apply(token, outcomes.born.table, [&fours, &twos, &ones]);
        let mut change = gate::apply(token, outcomes.change.table, [&fours, &twos, &ones]);
        if !outcomes.is_plain {
            for i in 0..ROWS {
                // Where the count is the cell's own, any one neighbor tells eight from none.
                let is_low = V::ternary::<0x10>(rows[i + 2].own, twos[i], fours[i]);
                let has_eight = V::ternary::<0x82>(ones[i], rows[i + 1].own, is_low);
                born[i] = outcomes.born.correct(token, born[i], has_eight);
                change[i] = outcomes.change.correct(token, change[i], has_eight);
            }
        }
        for i in 0..ROWS {
            born[i] = V::ternary::<{ A_XOR_BC as i32 }>(born[i], rows[i + 1].own, change[i]);
        }
        born
    }
}
