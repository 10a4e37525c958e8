//! Every circuit on all 512 neighborhoods, with and without three-input logic, on any processor.

use std::array;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::circuit::{Adders, INPUTS};
use super::conway::Conway;
use super::counts::{Counts, Outcomes};
use super::interpreter::{Code, Interpreter};
use super::seeds::Seeds;
use super::synthesis::{Effort, circuit};
use super::{Logic, UNROLL};
use crate::rule::Rule;
use crate::simd::Vector;

/// Stands in for AVX-512: it takes the paths that are chosen for three-input logic.
impl Vector for i64 {
    type Token = ();
    const LANES: usize = 1;
    const HAS_TERNARY: bool = true;

    fn enter<R>((): (), work: impl FnOnce() -> R) -> R {
        work()
    }
    fn splat((): (), lane: u64) -> Self {
        lane as i64
    }
    fn load((): (), lanes: &[u64]) -> Self {
        lanes[0] as i64
    }
    fn store(self, lanes: &mut [u64]) {
        lanes[0] = self as u64;
    }
    fn nonzero_lanes(self) -> u8 {
        u8::from(self != 0)
    }
    fn lanes_up(self, before: Self) -> Self {
        before
    }
    fn lanes_down(self, after: Self) -> Self {
        after
    }
    fn unzip(self, other: Self) -> (Self, Self) {
        (self, other)
    }
    fn zip(self, other: Self) -> (Self, Self) {
        (self, other)
    }

    /// As Intel defines `vpternlog`.
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        let row = |bit: i64| 4 * (a >> bit & 1) + 2 * (b >> bit & 1) + (c >> bit & 1);
        (0..64).fold(0, |word, bit| word | i64::from(TABLE >> row(bit) & 1) << bit)
    }
}

fn assert_computes<V: Vector<Token = ()>>(logic: &mut impl Logic<V>, rule: &Rule) {
    for first in (0..512).step_by(64) {
        let word =
            |has: &dyn Fn(usize) -> bool| (0..64).map(|i| u64::from(has(first + i)) << i).sum();
        let cell = |place: usize| V::splat((), word(&|cells| cells >> (8 - place) & 1 == 1));
        // Rows are stepped by twos, fours or eights, and one is left over.
        let mut next = [0; UNROLL + 1];
        for wanted in 0..3 {
            let row = |row: usize| array::from_fn(|col| cell((row + 3 - wanted) % 3 * 3 + col));
            logic.step(next.len(), row, |row, cells| cells.store(&mut next[row..]));
            for &next in next.iter().skip(wanted).step_by(3) {
                assert_eq!(next, word(&|cells| rule.look_up(cells)), "{rule}");
            }
        }
    }
}

/// The list of gates, read one bit at a time as the GPU's shader reads it.
fn assert_lists(rule: &Rule) {
    let gates = circuit(rule, Effort::Thorough);
    for cells in 0..512usize {
        let inputs = [cells >> 6, cells >> 3 & 7, cells & 7].map(|row| {
            let sum = row.count_ones() as usize;
            [row >> 2, row >> 1 & 1, row & 1, sum & 1, sum >> 1]
        });
        let mut signals = inputs.concat();
        assert_eq!(signals.len(), INPUTS);
        for gate in &gates {
            let row = gate.inputs.iter().fold(0, |row, &input| 2 * row + signals[input]);
            signals.push(usize::from(gate.table >> row & 1));
        }
        assert_eq!(signals.last() == Some(&1), rule.look_up(cells), "{rule}");
    }
}

#[test]
fn conways_circuits_are_exact() {
    assert_lists(&Rule::LIFE);
    assert_computes::<u64>(&mut Conway, &Rule::LIFE);
    assert_computes::<i64>(&mut Conway, &Rule::LIFE);
}

#[test]
fn both_forms_of_select_agree() {
    let [mask, set, clear] = [0xF0, 0xCC, 0xAA];
    assert_eq!((mask as i64).select(set as i64, clear as i64), 0xCA);
    assert_eq!(Vector::select(mask, set, clear), 0xCAu64);
}

#[test]
fn common_rules_have_short_circuits() {
    let rules = [("highlife", 2), ("day&night", 4), ("B2/S34H", 2), ("B2/S013V", 2), ("tlife", 9)];
    for (rule, most) in rules {
        let rule: Rule = rule.parse().unwrap();
        let gates = circuit(&rule, Effort::Thorough).len() - Adders::of(&rule).gates().len();
        assert!(gates <= most, "{rule} takes {gates}");
    }
}

#[test]
fn seeds_is_compiled_in_exactly() {
    assert_computes::<u64>(&mut Seeds, &"B2/S".parse().unwrap());
    assert_computes::<i64>(&mut Seeds, &"B2/S".parse().unwrap());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_rule_compiles_exactly(text in prop_oneof![
        "B0?1?2?3?4?5?6?7?8?/S0?1?2?3?4?5?6?7?8?",
        "B/S|B012345678/S012345678|B/S012345678|B012345678/S|B1357/S02468",
        "B0?1?2?3?4?/S0?1?2?3?4?V|B0?1?2?3?4?5?6?/S0?1?2?3?4?5?6?H",
        "B0?(1[ce]?)?(2-?[ak])?3(5-?[nq])?8?/S0?2(3-?i)?(4-?w)?(6-?c)?(7[ce]?)?8?",
        "MAP[A-Za-z0-9+/]{86}",
    ].prop_filter("Life is not interpreted", |text| text != "B3/S23")) {
        let rule: Rule = text.parse()?;
        assert_lists(&rule);
        let code = Code::new(&rule, Effort::Quick);
        assert_computes(&mut Interpreter::<u64>::new((), &code), &rule);
        assert_computes(&mut Interpreter::<i64>::new((), &code), &rule);
        let outcomes = Outcomes::of(&rule);
        prop_assert!(outcomes.is_some() || rule.births().is_none() || rule.survivals().is_none());
        if let Some(outcomes) = outcomes {
            assert_computes::<i64>(&mut Counts((), &outcomes), &rule);
        }
    }
}
