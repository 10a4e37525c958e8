//! Logic synthesis: from a rule's truth table to a short [circuit](super::circuit).
//!
//! A [`greedy`] search makes a first circuit, and [`rewire`] shortens it.

mod goal;
mod greedy;
mod rewire;

use std::sync::Mutex;

use self::goal::{Goal, Netlist, Set};
use super::circuit::{Adders, CELLS, CONWAY, Gate, OWN};
use crate::rule::Rule;

/// How long to search for a short circuit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// A millisecond or two, for work that may take no longer itself.
    Quick,
    /// About 15 ms, which saves a sixth of the cost. Ten times as long would save a twentieth more.
    Thorough,
}

/// The gates that compute a rule. All but Conway's start with adders that count the neighbors.
pub fn circuit(rule: &Rule, effort: Effort) -> Vec<Gate> {
    // A program may start thousands of engines on one rule.
    static LAST: Mutex<Option<(Rule, Effort, Vec<Gate>)>> = Mutex::new(None);
    if *rule == Rule::LIFE {
        return CONWAY.to_vec();
    }
    let last = || LAST.lock().expect("nothing panics while it is locked");
    if let Some((.., gates)) = last().as_ref().filter(|it| (&it.0, it.1) == (rule, effort)) {
        return gates.clone();
    }
    let gates = synthesize(rule, effort);
    *last() = Some((rule.clone(), effort, gates.clone()));
    gates
}

fn synthesize(rule: &Rule, effort: Effort) -> Vec<Gate> {
    let alive = Set::of(|cells| rule.look_up(cells));
    let (goal, adders) = (Goal { ones: alive, zeros: !alive }, Adders::of(rule));
    let neighbors = CELLS.into_iter().filter(|&cell| cell != OWN);
    let inputs: Vec<usize> = [OWN].into_iter().chain(adders.count()).chain(neighbors).collect();
    let start = Netlist::new(adders.gates());
    // An outer-totalistic rule needs only the cell and the count, and one neighbor if that wraps.
    let enough = (4..=5).find(|&len| goal.follows_from(&start, &inputs[..len]));
    let inputs = &inputs[..enough.unwrap_or(inputs.len())];
    let budget = match effort {
        Effort::Quick => 4_000,
        Effort::Thorough => 60_000,
    };
    rewire::shorten(greedy::circuits(&start, inputs, goal), adders.gates().len(), inputs, budget)
}
