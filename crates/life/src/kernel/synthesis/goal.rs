//! Signals as truth tables over the 512 neighborhoods, and partial functions that they must meet.

use std::array;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::kernel::circuit::{Gate, INPUTS};

/// A set of the 512 neighborhoods, a bit each.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Set([u64; 8]);

macro_rules! word_by_word {
    ($($operator:ident::$method:ident),*) => {$(
        impl $operator for Set {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(array::from_fn(|i| self.0[i].$method(other.0[i])))
            }
        }
    )*};
}

word_by_word!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl Not for Set {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

impl Set {
    /// Only the neighborhood with no live cell.
    pub(super) const ALL_DEAD: Self = Self([1, 0, 0, 0, 0, 0, 0, 0]);

    pub(super) fn of(has: impl Fn(usize) -> bool) -> Self {
        let word = |word| (0..64).map(|bit| u64::from(has(64 * word + bit)) << bit).sum();
        Self(array::from_fn(word))
    }

    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}

/// Two sets that a signal must tell apart, in either polarity. Other neighborhoods do not matter.
#[derive(Clone, Copy, Default)]
pub(super) struct Goal {
    pub ones: Set,
    pub zeros: Set,
}

impl Goal {
    /// Its parts where a signal is clear, and where it is set.
    pub(super) fn cofactors(self, signal: Set) -> [Self; 2] {
        [!signal, signal].map(|set| Self { ones: self.ones & set, zeros: self.zeros & set })
    }

    /// Its parts for each row of the truth table of two signals.
    pub(super) fn quarters(self, [a, b]: [Set; 2]) -> [Self; 4] {
        let [[p, q], [r, s]] = self.cofactors(a).map(|half| half.cofactors(b));
        [p, q, r, s]
    }

    /// Whether a constant meets it.
    fn is_trivial(self) -> bool {
        self.ones.is_empty() || self.zeros.is_empty()
    }

    /// Whether a signal or its complement meets it.
    pub(super) fn is_met_by(self, signal: Set) -> bool {
        self.cofactors(signal).into_iter().all(Self::is_trivial)
    }

    /// Whether some function of these signals meets it.
    pub(super) fn follows_from(self, netlist: &Netlist, signals: &[usize]) -> bool {
        let Some((&first, rest)) = signals.split_first() else { return self.is_trivial() };
        self.cofactors(netlist.signals[first]).iter().all(|half| half.follows_from(netlist, rest))
    }

    /// The pairs of neighborhoods to tell apart: an estimate of the work left.
    pub(super) fn pairs(self) -> u32 {
        self.ones.len() * self.zeros.len()
    }

    /// The truth table that meets a goal from the two signals of its `quarters`, and `third`.
    /// Rows that do not matter are as in `free`.
    pub(super) fn table(quarters: &[Self; 4], third: Set, free: u8) -> Option<u8> {
        (0..8).try_fold(0, |table, row| {
            let Self { ones, zeros } = quarters[row / 2].cofactors(third)[row % 2];
            match (ones.is_empty(), zeros.is_empty()) {
                (true, true) => Some(table | free & 1 << row),
                (true, false) => Some(table),
                (false, true) => Some(table | 1 << row),
                (false, false) => None,
            }
        })
    }

    /// The goal for a gate's third input, given the other two.
    pub(super) fn peeled(self, inputs: [Set; 2]) -> Self {
        let parts = self.quarters(inputs).into_iter().filter(|part| !part.is_trivial());
        parts.fold(Self::default(), |rest, Self { ones, zeros }| {
            // The gate can invert each part separately, so all minorities go on one side.
            let (few, many) = if ones.len() <= zeros.len() { (ones, zeros) } else { (zeros, ones) };
            Self { ones: rest.ones | few, zeros: rest.zeros | many }
        })
    }
}

/// A circuit, with the neighborhoods in which each of its signals is set.
#[derive(Clone)]
pub(super) struct Netlist {
    pub gates: Vec<Gate>,
    pub signals: Vec<Set>,
}

impl Netlist {
    pub(super) fn new(gates: &[Gate]) -> Self {
        let input = |signal: usize| {
            Set::of(|cells| {
                let row = cells >> (6 - signal / 5 * 3) & 7;
                let sum = row.count_ones() as usize;
                [row >> 2, row >> 1, row, sum, sum >> 1][signal % 5] & 1 == 1
            })
        };
        let mut netlist = Self { gates: Vec::new(), signals: (0..INPUTS).map(input).collect() };
        for &gate in gates {
            netlist.push(gate);
        }
        netlist
    }

    /// Adds a gate, and returns its signal.
    pub(super) fn push(&mut self, gate: Gate) -> usize {
        self.signals.push(output(gate, &self.signals));
        self.gates.push(gate);
        self.signals.len() - 1
    }

    /// The gate that meets a goal from these inputs, if there is one.
    pub(super) fn gate_for(&self, goal: Goal, inputs: [usize; 3]) -> Option<Gate> {
        let [a, b, c] = inputs.map(|input| self.signals[input]);
        Some(Gate { table: Goal::table(&goal.quarters([a, b]), c, 0)?, inputs })
    }
}

/// Where a gate is set, given the signals before it.
pub(super) fn output(gate: Gate, signals: &[Set]) -> Set {
    let [a, b, c] = gate.inputs.map(|input| signals[input]);
    let select = |by: Set, clear: Set, set: Set| clear ^ by & (clear ^ set);
    let row = |row: u8| Set([u64::from(gate.table >> row & 1).wrapping_neg(); 8]);
    let [p, q, r, s] = [0, 2, 4, 6].map(|first| select(c, row(first), row(first + 1)));
    select(a, select(b, p, q), select(b, r, s))
}
