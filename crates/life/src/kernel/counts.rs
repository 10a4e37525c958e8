//! Any rule of births and survivals, compiled in as a tree of selections among constants.
//!
//! With three-input logic, that takes 25 operations a vector, all in registers. It beats the
//! interpreter, whose few gates each go through memory.

use super::circuit::{MOORE, signals_of};
use super::logic::{Logic, Triple, walk};
use crate::rule::Rule;
use crate::simd::Vector;

/// Whether a dead cell lives, and whether a live one does, for each count of its neighbors.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outcomes([[bool; 9]; 2]);

impl Outcomes {
    /// `None` unless the rule only counts all eight neighbors.
    pub(super) fn of(rule: &Rule) -> Option<Self> {
        let halves = [rule.births()?, rule.survivals()?];
        Some(Self(halves.map(|counts| std::array::from_fn(|count| counts.contains(&count)))))
    }
}

pub(super) struct Counts<V>([[V; 9]; 2]);

impl<V: Vector> Counts<V> {
    pub(super) fn new(token: V::Token, outcomes: Outcomes) -> Self {
        Self(outcomes.0.map(|half| half.map(|lives| V::splat(token, if lives { !0 } else { 0 }))))
    }

    #[inline(always)]
    fn next(&self, above: &Triple<V>, middle: &Triple<V>, below: &Triple<V>) -> V {
        let [.., ones, twos, fours] = signals_of!(MOORE[0 1 2 3 4 5], above, middle, below);
        let (Self([born, survives]), own) = (self, middle.own);
        // The sum has the cell in it, and wraps at 8. Any one neighbor tells none from all.
        let of_zero = own.select(survives[7], middle.west.select(born[8], born[0]));
        let of_one = own.select(middle.west.select(survives[8], survives[0]), born[1]);
        let mut pairs = [ones.select(of_one, of_zero); 4];
        for sum in [2, 4, 6] {
            let even = own.select(survives[sum - 1], born[sum]);
            pairs[sum / 2] = ones.select(own.select(survives[sum], born[sum + 1]), even);
        }
        fours.select(twos.select(pairs[3], pairs[2]), twos.select(pairs[1], pairs[0]))
    }
}

impl<V: Vector> Logic<V> for Counts<V> {
    // The constants take most of the registers.
    const ABREAST: usize = 1;

    #[inline(always)]
    fn step_abreast<const K: usize, const PAIRS: usize>(
        &mut self,
        len: usize,
        row: impl FnMut(usize) -> [[V; 3]; K],
        put: impl FnMut(usize, [V; K]),
    ) {
        // In a copy, the compiler can see that no store changes them.
        let constants = Self(self.0);
        walk(
            len,
            row,
            put,
            #[inline(always)]
            |above, middle, below| constants.next(above, middle, below),
        );
    }
}
