//! Shortening a circuit by a random walk among the circuits that are equal to it.
//!
//! A move gives one gate other inputs. They need to give its old output only where the circuit's
//! output depends on it: the other neighborhoods are its observability don't-cares. Gates that
//! nothing reads any longer are dropped. The walk is seeded, so a rule always has the same circuit.

use super::goal::{Goal, Netlist, Set, output};
use crate::kernel::circuit::{Gate, INPUTS};
use crate::simd::davio;
use crate::splitmix::{GOLDEN_GAMMA, mix};

/// How much dearer than the best so far the walk may get at first: about two gates.
const SLACK: u32 = 16;

/// How many pairs of inputs a move tries to find a third for.
const TRIES: usize = 4;

/// The cheapest circuit found from `starts`. Their first `fixed` gates stay as they are.
///
/// `budget` is the moves times the gates, since a move takes time for each gate.
pub(super) fn shorten(
    starts: [Netlist; 2],
    fixed: usize,
    inputs: &[usize],
    budget: u32,
) -> Vec<Gate> {
    let netlist = starts.into_iter().min_by_key(|it| cost(&it.gates)).expect("there are two");
    let mut best = netlist.gates.clone();
    let mut walk = Walk { netlist, first: INPUTS + fixed, inputs, state: 0 };
    let moves = budget / best.len() as u32;
    // Threshold accepting: simulated annealing without the probabilities.
    for left in (0..moves).rev() {
        let limit = cost(&walk.netlist.gates).max(cost(&best) + SLACK * left / moves);
        if let Some(next) = walk.rewired().filter(|it| cost(&it.gates) <= limit) {
            if cost(&next.gates) < cost(&best) {
                best.clone_from(&next.gates);
            }
            walk.netlist = next;
        }
    }
    best
}

/// About how many instructions the interpreter takes for a vector, without three-input logic.
fn cost(gates: &[Gate]) -> u32 {
    const DECODING_AND_LOADS: u32 = 4;
    const LOAD: u32 = 1;
    const STORE: u32 = 2;
    let of_gate = |(index, &Gate { table, inputs }): (usize, &Gate)| {
        let signal = INPUTS + index;
        DECODING_AND_LOADS
            + LOAD * u32::from(inputs[0] != signal - 1)
            + STORE * u32::from(Gate::is_kept(&gates[index + 1..], signal))
            + davio::operations(table)
    };
    gates.iter().enumerate().map(of_gate).sum()
}

struct Walk<'a> {
    netlist: Netlist,
    /// The first signal that may change.
    first: usize,
    inputs: &'a [usize],
    state: u64,
}

impl Walk<'_> {
    fn below(&mut self, end: usize) -> usize {
        self.state = self.state.wrapping_add(GOLDEN_GAMMA);
        (((mix(self.state) >> 32) * end as u64) >> 32) as usize
    }

    fn pick(&mut self, signals: &[usize]) -> usize {
        signals[self.below(signals.len())]
    }

    /// The circuit after one random move, if that move is possible.
    fn rewired(&mut self) -> Option<Netlist> {
        let mut netlist = self.netlist.clone();
        let end = netlist.signals.len();
        let target = self.first + self.below(end - self.first);
        let (goal, mut offered) = self.freedom_of(target);
        let old = netlist.gates[target - INPUTS].inputs;
        // Without a new gate, the walk could never leave a local minimum.
        let added = (self.below(3) == 0).then(|| {
            let inputs = [self.pick(&old), self.pick(&offered), self.pick(&offered)];
            netlist.push(Gate { table: self.below(256) as u8 & !1, inputs })
        });
        let gate = (0..TRIES).find_map(|_| {
            let choices = if self.below(2) == 0 { &old[..] } else { &offered };
            let (a, b) = (self.pick(&old), added.unwrap_or_else(|| self.pick(choices)));
            let quarters = goal.quarters([netlist.signals[a], netlist.signals[b]]);
            let (turn, free) = (self.below(offered.len()), self.below(256) as u8);
            offered.rotate_left(turn);
            offered.iter().find_map(|&c| {
                let table = Goal::table(&quarters, netlist.signals[c], free)?;
                Some(Gate { table, inputs: [a, b, c] })
            })
        })?;
        netlist.gates[target - INPUTS] = gate;
        Some(self.swept(&netlist, end - 1))
    }

    /// What a signal must be, and the signals that do not depend on it.
    fn freedom_of(&self, target: usize) -> (Goal, Vec<usize>) {
        let Netlist { gates, signals } = &self.netlist;
        let (mut flipped, mut depends) = (signals.clone(), vec![false; signals.len()]);
        (flipped[target], depends[target]) = (!signals[target], true);
        for (signal, &gate) in (INPUTS..).zip(gates).skip(target + 1 - INPUTS) {
            if gate.inputs.iter().any(|&input| depends[input]) {
                (flipped[signal], depends[signal]) = (output(gate, &flipped), true);
            }
        }
        // Keeping the value for dead cells keeps the tables even.
        let last = signals.len() - 1;
        let matters = (flipped[last] ^ signals[last]) | Set::ALL_DEAD;
        let goal = Goal { ones: matters & signals[target], zeros: matters & !signals[target] };
        let others = (self.first..signals.len()).filter(|&signal| !depends[signal]);
        (goal, others.chain(self.inputs.iter().copied()).collect())
    }

    /// Only the gates that `last` needs, in depth-first order, which takes few registers. The
    /// interpreter has each gate's output at hand for the first input of the next.
    fn swept(&self, netlist: &Netlist, last: usize) -> Netlist {
        fn copy(from: &Netlist, to: &mut Netlist, new: &mut [Option<usize>], old: usize) -> usize {
            new[old].unwrap_or_else(|| {
                let gate = from.gates[old - INPUTS];
                let inputs = gate.inputs.map(|input| copy(from, to, new, input));
                *new[old].insert(to.push(Gate { inputs, ..gate }.led_by(to.signals.len() - 1)))
            })
        }
        let mut swept = netlist.clone();
        swept.gates.truncate(self.first - INPUTS);
        swept.signals.truncate(self.first);
        let mut new: Vec<_> =
            (0..netlist.signals.len()).map(|it| (it < self.first).then_some(it)).collect();
        copy(netlist, &mut swept, &mut new, last);
        swept
    }
}
