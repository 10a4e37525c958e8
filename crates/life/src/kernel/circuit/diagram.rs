//! Any rule at all, as a decision diagram.
//!
//! Each node asks about one of the nine cells, and selects between two earlier nodes. Equal nodes are
//! shared, and the order of the questions is tuned for the rule to leave few of them.

use std::array;

use super::batch::{Batch, ROWS, Rows};
use crate::kernel::Vector;
use crate::rule::Rule;

/// The constants 0 and 1, and the most nodes that a function of nine bits can need.
const MAX_NODES: usize = 2 + 141;

/// The value of each node, for a batch of rows.
pub(super) type Values<V> = [Rows<V>; MAX_NODES];

/// Out of line, or every call of its caller would pay for this much stack.
#[inline(never)]
pub(super) fn prepare<V: Vector>(
    token: V::Token,
    values: &mut Option<Values<V>>,
) -> &mut Values<V> {
    let values = values.insert([[V::splat(token, 0); ROWS]; MAX_NODES]);
    values[1] = [V::splat(token, !0); ROWS];
    values
}

/// The nodes in layers, from the last question to the first.
#[derive(Clone, Debug)]
pub(crate) struct Diagram {
    /// The cell that each layer asks about, row by row from the north-west.
    order: [usize; 9],
    /// For each node, the nodes to take if the cell is dead and if it is alive. Nodes are numbered
    /// through the layers, after the two constants.
    layers: [Vec<[u8; 2]>; 9],
    root: u8,
}

impl Diagram {
    /// Moves one question at a time to another place, for as long as that makes the diagram smaller.
    pub(super) fn new(rule: &Rule) -> Self {
        let mut best = Self::in_order(rule, array::from_fn(|cell| cell));
        loop {
            let moved = |(from, to): (usize, usize)| {
                let mut order = best.order;
                if from < to {
                    order[from..=to].rotate_left(1);
                } else {
                    order[to..=from].rotate_right(1);
                }
                Self::in_order(rule, order)
            };
            let moves = (0..9).flat_map(|from| (0..9).map(move |to| (from, to)));
            match moves.map(moved).min_by_key(Self::len) {
                Some(smaller) if smaller.len() < best.len() => best = smaller,
                _ => return best,
            }
        }
    }

    fn in_order(rule: &Rule, order: [usize; 9]) -> Self {
        let neighborhood =
            |answers: usize| (0..9).map(|i| (answers >> i & 1) << (8 - order[i])).sum();
        let mut outcomes: Vec<u8> =
            (0..512).map(|answers| rule.look_up(neighborhood(answers)).into()).collect();
        let mut numbered = 2;
        let layers = array::from_fn(|_| {
            let mut layer = Vec::new();
            let node_for = |&choice @ [dead, alive]: &[u8; 2]| {
                if dead == alive {
                    return dead;
                }
                let place = layer.iter().position(|&node| node == choice).unwrap_or_else(|| {
                    layer.push(choice);
                    layer.len() - 1
                });
                (numbered + place) as u8
            };
            outcomes = outcomes.as_chunks().0.iter().map(node_for).collect();
            numbered += layer.len();
            layer
        });
        Self { order, layers, root: outcomes[0] }
    }

    fn len(&self) -> usize {
        self.layers.iter().map(Vec::len).sum()
    }

    #[inline(always)]
    pub(super) fn apply<V: Vector>(&self, values: &mut Values<V>, batch: Batch<'_, V>) -> Rows<V> {
        let (cells, mut node) = (batch.cells(), 2);
        for (&cell, layer) in self.order.iter().zip(&self.layers) {
            let mut asked = values[0];
            asked.copy_from_slice(&cells[cell][..ROWS]);
            for &[dead, alive] in layer {
                let (mut value, alive) = (values[usize::from(dead)], &values[usize::from(alive)]);
                for i in 0..ROWS {
                    value[i] = asked[i].select(alive[i], value[i]);
                }
                values[node] = value;
                node += 1;
            }
        }
        values[usize::from(self.root)]
    }
}
