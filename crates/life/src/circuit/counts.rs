//! Any rule that only counts its eight neighbors, given at run time.
//!
//! Adders find the population of the 3x3 block as four bits. The rule is a polynomial over those
//! bits and the cell's own, with exclusive-or for addition, so each term costs an `and` and an `xor`.

use super::{Form, Logic, Triple, walk};
use crate::Rule;
use crate::rule::CENTER;
use crate::simd::Word;

/// For each product of the population's bits: whether the polynomial has it alone, and whether
/// times the cell.
#[derive(Clone, Debug)]
pub(crate) struct Table([[bool; 2]; 10]);

impl Table {
    /// `None` if the rule tells arrangements of the same count apart.
    pub(super) fn new(rule: &Rule) -> Option<Self> {
        let mut next = [[None; 2]; 10];
        for cells in 0..512usize {
            let state = rule.look_up(cells);
            let entry = &mut next[cells.count_ones() as usize][usize::from(cells & CENTER != 0)];
            if *entry.get_or_insert(state) != state {
                return None;
            }
        }
        let mut terms = next.map(|[dead, alive]| {
            // A population of 0 has no live cell, and one of 9 no dead one.
            let (dead, alive) = (dead.or(alive) == Some(true), alive.or(dead) == Some(true));
            [dead, dead ^ alive]
        });
        // The Möbius transform turns a truth table into coefficients.
        for bit in [1, 2, 4, 8] {
            for product in (0..10).filter(|product| product & bit != 0) {
                let lower = terms[product ^ bit];
                terms[product] = [0, 1].map(|i| terms[product][i] ^ lower[i]);
            }
        }
        Some(Self(terms))
    }
}

impl Form for Table {
    #[inline(always)]
    fn logic<W: Word>(&self, token: W::Token) -> impl Logic<W> {
        let mut masks = [[W::splat(token, 0); 2]; 10];
        for (mask, &present) in masks.as_flattened_mut().iter_mut().zip(self.0.as_flattened()) {
            *mask = W::splat(token, if present { !0 } else { 0 });
        }
        Polynomial(masks)
    }
}

struct Polynomial<W>([[W; 2]; 10]);

impl<W: Word> Logic<W> for Polynomial<W> {
    #[inline(always)]
    fn step(&mut self, column: [&[W]; 3], next: &mut [W]) {
        walk(
            column,
            next,
            #[inline(always)]
            |rows| self.evaluate(rows),
        );
    }
}

/// `sum + a * b`, modulo 2.
#[inline(always)]
fn add_product<W: Word>(sum: W, a: W, b: W) -> W {
    if W::HAS_TERNARY { W::ternary::<0x78>(sum, a, b) } else { sum ^ a & b }
}

impl<W: Word> Polynomial<W> {
    #[inline(always)]
    fn evaluate(&self, [above, middle, below]: &[Triple<W>; 3]) -> W {
        let (ones, carry) = W::add3(above.ones, middle.ones, below.ones);
        let (low, high) = W::add3(above.twos, middle.twos, below.twos);
        let (twos, fours, eights) =
            (low ^ carry, add_product(high, low, carry), high & low & carry);

        let own = middle.own;
        let under_four = add_product(self.pair(0, own, ones), twos, self.pair(2, own, ones));
        let from_four = add_product(self.pair(4, own, ones), twos, self.pair(6, own, ones));
        add_product(add_product(under_four, fours, from_four), eights, self.pair(8, own, ones))
    }

    /// The four terms that share the higher bits of the even number `product`.
    #[inline(always)]
    fn pair(&self, product: usize, own: W, ones: W) -> W {
        let ([a, b], [c, d]) = (self.0[product], self.0[product + 1]);
        add_product(add_product(a, own, b), ones, add_product(c, own, d))
    }
}
