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

/// The gates that compute a rule. All but Conway's start with their [`Adders`].
pub fn circuit(rule: &Rule) -> Vec<Gate> {
    // Synthesis takes milliseconds, and a program may start thousands of engines on one rule.
    static LAST: Mutex<Option<(Rule, Vec<Gate>)>> = Mutex::new(None);
    if *rule == Rule::LIFE {
        return CONWAY.to_vec();
    }
    let last = || LAST.lock().expect("nothing panics while it is locked");
    let known = last().clone().filter(|(known, _)| known == rule);
    let (_, gates) =
        known.unwrap_or_else(|| last().insert((rule.clone(), synthesize(rule))).clone());
    gates
}

fn synthesize(rule: &Rule) -> Vec<Gate> {
    let alive = Set::of(|cells| rule.look_up(cells));
    let (goal, adders) = (Goal { ones: alive, zeros: !alive }, Adders::of(rule));
    let neighbors = CELLS.into_iter().filter(|&cell| cell != OWN);
    let inputs: Vec<usize> = [OWN].into_iter().chain(adders.count()).chain(neighbors).collect();
    let start = Netlist::new(adders.gates());
    // An outer-totalistic rule needs only the cell and the count, and one neighbor if that wraps.
    let enough = (4..=5).find(|&len| goal.follows_from(&start, &inputs[..len]));
    let inputs = &inputs[..enough.unwrap_or(inputs.len())];
    rewire::shorten(greedy::circuits(&start, inputs, goal), adders.gates().len(), inputs)
}
