//! Logic synthesis: from a rule's truth table to a short [circuit](super::circuit).
//!
//! The search works from the output down, on partial functions. The first of these that applies
//! decides the last gate:
//!
//! 1. Resubstitution: a gate over three existing signals is enough.
//! 2. Peeling: two existing signals settle many neighborhoods, and a third input is made for the rest.
//! 3. Shannon expansion: one signal selects between two inputs, each made for half of them.

use std::array;

use super::circuit::{ADDERS, CELLS, CONWAY, COUNT, Gate, INPUTS, OWN};
use crate::rule::{CENTER, Rule};

/// Besides the inputs, so many of the latest gates are offered for reuse. The search is cubic in it.
const RECENT_GATES: usize = 12;

/// A peel must leave less than this percentage of the work. Neither value is best for all rules.
const PEEL_PERCENTAGES: [u32; 2] = [70, 90];

/// The gates that compute a rule. All but Conway's start with the same adders.
pub fn circuit(rule: &Rule) -> Vec<Gate> {
    if *rule == Rule::LIFE {
        return CONWAY.to_vec();
    }
    let alive = Set::of(|cells| rule.look_up(cells));
    let goal = Goal { ones: alive, zeros: alive.complement() };
    let mut start = Search::new();
    if !is_outer_totalistic(rule) {
        start.inputs.extend(CELLS.into_iter().filter(|&cell| cell != OWN));
    }
    let circuits = PEEL_PERCENTAGES.map(|percent| Search { percent, ..start.clone() }.finish(goal));
    circuits.into_iter().min_by_key(Vec::len).expect("there are two")
}

fn is_outer_totalistic(rule: &Rule) -> bool {
    let mut outcomes = [[None; 10]; 2];
    (0..512usize).all(|cells| {
        let outcome = &mut outcomes[usize::from(cells & CENTER != 0)][cells.count_ones() as usize];
        *outcome.get_or_insert(rule.look_up(cells)) == rule.look_up(cells)
    })
}

/// A set of the 512 neighborhoods, a bit each.
#[derive(Clone, Copy, Default, PartialEq)]
struct Set([u64; 8]);

impl Set {
    fn of(has: impl Fn(usize) -> bool) -> Self {
        let word = |word| (0..64).map(|bit| u64::from(has(64 * word + bit)) << bit).sum();
        Self(array::from_fn(word))
    }

    fn complement(self) -> Self {
        Self(self.0.map(|word| !word))
    }

    fn and(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] & other.0[i]))
    }

    fn or(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] | other.0[i]))
    }

    fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}

/// The neighborhoods in which the inputs have the values of one row of a truth table.
fn minterm<const N: usize>(inputs: [Set; N], row: usize) -> Set {
    let literal =
        |i: usize| if row >> (N - 1 - i) & 1 == 1 { inputs[i] } else { inputs[i].complement() };
    (1..N).map(literal).fold(literal(0), Set::and)
}

/// Two sets that a signal must tell apart, in either polarity. Other neighborhoods do not matter.
#[derive(Clone, Copy, Default)]
struct Goal {
    ones: Set,
    zeros: Set,
}

impl Goal {
    fn within(self, set: Set) -> Self {
        Self { ones: self.ones.and(set), zeros: self.zeros.and(set) }
    }

    /// Whether a constant meets it.
    fn is_trivial(self) -> bool {
        self.ones == Set::default() || self.zeros == Set::default()
    }

    /// The pairs of neighborhoods to tell apart: an estimate of the work left.
    fn pairs(self) -> u32 {
        self.ones.len() * self.zeros.len()
    }

    /// The truth table that meets the goal from these inputs, if there is one.
    fn table<const N: usize>(self, inputs: [Set; N]) -> Option<u8> {
        (0..1 << N).try_fold(0, |table, row| {
            let part = self.within(minterm(inputs, row));
            part.is_trivial().then(|| table | u8::from(part.ones != Set::default()) << row)
        })
    }

    /// The goal for a gate's third input, given the other two.
    fn peeled(self, inputs: [Set; 2]) -> Self {
        let parts = (0..4).map(|row| self.within(minterm(inputs, row)));
        parts.filter(|part| !part.is_trivial()).fold(
            Self::default(),
            |rest, Self { ones, zeros }| {
                // The gate can invert each part separately, so all minorities go on one side.
                let (few, many) =
                    if ones.len() <= zeros.len() { (ones, zeros) } else { (zeros, ones) };
                Self { ones: rest.ones.or(few), zeros: rest.zeros.or(many) }
            },
        )
    }
}

#[derive(Clone)]
struct Search {
    gates: Vec<Gate>,
    /// For each signal, the neighborhoods in which it is set.
    signals: Vec<Set>,
    /// The signals that new gates may use, besides each other's.
    inputs: Vec<usize>,
    percent: u32,
}

impl Search {
    fn new() -> Self {
        let input = |signal: usize| {
            Set::of(|cells| {
                let row = cells >> (6 - signal / 5 * 3) & 7;
                let sum = row.count_ones() as usize;
                [row >> 2, row >> 1, row, sum, sum >> 1][signal % 5] & 1 == 1
            })
        };
        let (signals, inputs) = ((0..INPUTS).map(input).collect(), [&[OWN], &COUNT[..]].concat());
        let mut search = Self { gates: Vec::new(), signals, inputs, percent: 0 };
        for gate in ADDERS {
            search.push(gate);
        }
        search
    }

    fn finish(mut self, goal: Goal) -> Vec<Gate> {
        let output = self.signal_for(goal);
        let is_new = self.gates.len() > ADDERS.len();
        let inputs = self.gates.pop_if(|_| is_new).map_or([output; 3], |last| last.inputs);
        // Unlike the others, the last gate must have the right polarity.
        self.gates.push(self.gate_for(goal, inputs).expect("its inputs were made for the goal"));
        self.gates
    }

    fn signal_for(&mut self, goal: Goal) -> usize {
        let first_recent = self.signals.len().saturating_sub(RECENT_GATES);
        let recent = first_recent.max(INPUTS + ADDERS.len())..self.signals.len();
        // The latest come first, since the CPU holds the latest signal in registers.
        let offered: Vec<usize> = recent.rev().chain(self.inputs.iter().copied()).collect();
        if let Some(&signal) = offered.iter().find(|&&it| goal.table([self.signals[it]]).is_some())
        {
            return signal;
        }
        let mut triples = (0..offered.len())
            .flat_map(|c| (0..c).flat_map(move |b| (0..b).map(move |a| [a, b, c])))
            .map(|triple| triple.map(|i| offered[i]));
        let gate = triples.find_map(|inputs| self.gate_for(goal, inputs)).unwrap_or_else(|| {
            let inputs = self.peel(goal, &offered).unwrap_or_else(|| self.expand(goal, &offered));
            self.gate_for(goal, inputs).expect("its inputs were made for the goal")
        });
        // Polarity is free, and an output of 0 for three zeros halves the kinds of gate.
        self.push(Gate {
            table: if gate.table & 1 == 1 { !gate.table } else { gate.table },
            ..gate
        })
    }

    fn peel(&mut self, goal: Goal, offered: &[usize]) -> Option<[usize; 3]> {
        let pairs = (0..offered.len()).flat_map(|b| (0..b).map(move |a| [offered[a], offered[b]]));
        let peels = pairs.map(|pair| (goal.peeled(pair.map(|it| self.signals[it])), pair));
        let (rest, [a, b]) = peels.min_by_key(|(rest, _)| rest.pairs())?;
        (100 * rest.pairs() < self.percent * goal.pairs()).then(|| [self.signal_for(rest), a, b])
    }

    fn expand(&mut self, goal: Goal, offered: &[usize]) -> [usize; 3] {
        let halves =
            |signal: usize| [0, 1].map(|row| goal.within(minterm([self.signals[signal]], row)));
        let work = |&signal: &usize| halves(signal).map(Goal::pairs).iter().sum::<u32>();
        let selector = offered.iter().copied().min_by_key(work).expect("there are inputs");
        let [earlier, later] = halves(selector).map(|half| self.signal_for(half));
        [later, earlier, selector]
    }

    fn gate_for(&self, goal: Goal, inputs: [usize; 3]) -> Option<Gate> {
        Some(Gate { table: goal.table(inputs.map(|input| self.signals[input]))?, inputs })
    }

    fn push(&mut self, gate: Gate) -> usize {
        let inputs = gate.inputs.map(|input| self.signals[input]);
        let rows = (0..8).filter(|row| gate.table >> row & 1 == 1);
        self.signals.push(rows.map(|row| minterm(inputs, row)).fold(Set::default(), Set::or));
        self.gates.push(gate);
        self.signals.len() - 1
    }
}
