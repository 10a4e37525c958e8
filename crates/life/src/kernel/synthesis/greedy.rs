//! A first circuit, made from the output down. The first of these that applies decides a gate:
//!
//! 1. Resubstitution: a gate over three existing signals is enough.
//! 2. Peeling: two existing signals settle many neighborhoods, and a third input is made for the rest.
//! 3. Shannon expansion: one signal selects between two inputs, each made for half of them.

use super::goal::{Goal, Netlist};
use crate::kernel::circuit::Gate;

/// Besides the inputs, so many of the latest gates are offered for reuse. The search is cubic in it.
const RECENT_GATES: usize = 12;

/// A peel must leave less than this percentage of the work. Neither value is best for all rules.
const PEEL_PERCENTAGES: [u32; 2] = [70, 90];

/// Circuits that add gates over `inputs` to `start`, so that the last meets the goal.
pub(super) fn circuits(start: &Netlist, inputs: &[usize], goal: Goal) -> [Netlist; 2] {
    let first = start.signals.len();
    PEEL_PERCENTAGES
        .map(|percent| Search { netlist: start.clone(), inputs, first, percent }.finish(goal))
}

struct Search<'a> {
    netlist: Netlist,
    inputs: &'a [usize],
    /// The signal of the first gate that it adds.
    first: usize,
    percent: u32,
}

impl Search<'_> {
    fn finish(mut self, goal: Goal) -> Netlist {
        let output = self.signal_for(goal);
        let Netlist { gates, signals } = &mut self.netlist;
        let last = signals.pop_if(|_| output >= self.first).and_then(|_| gates.pop());
        // Unlike the others, the last gate must have the right polarity.
        let gate = self.netlist.gate_for(goal, last.map_or([output; 3], |last| last.inputs));
        self.netlist.push(gate.expect("its inputs were made for the goal"));
        self.netlist
    }

    fn signal_for(&mut self, goal: Goal) -> usize {
        let Netlist { signals, .. } = &self.netlist;
        let recent = (self.first..signals.len()).rev().take(RECENT_GATES);
        let offered: Vec<usize> = recent.chain(self.inputs.iter().copied()).collect();
        if let Some(&signal) = offered.iter().find(|&&it| goal.is_met_by(signals[it])) {
            return signal;
        }
        let resubstituted = pairs(&offered).find_map(|[a, b]| {
            let quarters = goal.quarters([signals[a], signals[b]]);
            let is_enough = |&&c: &&usize| Goal::table(&quarters, signals[c], 0).is_some();
            offered.iter().take_while(|&&c| c != a).find(is_enough).map(|&c| [a, b, c])
        });
        let inputs = resubstituted.or_else(|| self.peel(goal, &offered));
        let inputs = inputs.unwrap_or_else(|| self.expand(goal, &offered));
        let Gate { table, .. } = self.netlist.gate_for(goal, inputs).expect("they meet the goal");
        // Polarity is free, and an output of 0 for three zeros halves the kinds of gate.
        self.netlist.push(Gate { table: if table & 1 == 1 { !table } else { table }, inputs })
    }

    fn peel(&mut self, goal: Goal, offered: &[usize]) -> Option<[usize; 3]> {
        let peeled =
            |pair: [usize; 2]| (goal.peeled(pair.map(|it| self.netlist.signals[it])), pair);
        let (rest, [a, b]) = pairs(offered).map(peeled).min_by_key(|(rest, _)| rest.pairs())?;
        (100 * rest.pairs() < self.percent * goal.pairs()).then(|| [self.signal_for(rest), a, b])
    }

    fn expand(&mut self, goal: Goal, offered: &[usize]) -> [usize; 3] {
        let halves = |signal: usize| goal.cofactors(self.netlist.signals[signal]);
        let work = |&signal: &usize| halves(signal).map(Goal::pairs).iter().sum::<u32>();
        let selector = offered.iter().copied().min_by_key(work).expect("there are inputs");
        let [clear, set] = halves(selector).map(|half| self.signal_for(half));
        [selector, clear, set]
    }
}

fn pairs(signals: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    (0..signals.len()).flat_map(move |b| (0..b).map(move |a| [signals[a], signals[b]]))
}
