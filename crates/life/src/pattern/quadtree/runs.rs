//! Reading a quadtree row by row.

use std::iter;

use super::{NodeId, Quadtree, Square, Tree};
use crate::pattern::{Run, bits};

/// Nodes of one level that lie side by side, each with its column.
struct Band {
    level: u32,
    row: u64,
    nodes: Vec<(u64, NodeId)>,
}

impl Quadtree {
    /// The runs in row-major order, with the root's corner at (`row`, `col`).
    ///
    /// Places are taken modulo 2^64, which is exact wherever the live cells fit that range, however
    /// large the root is.
    pub(crate) fn runs(&self, row: u64, col: u64) -> impl Iterator<Item = Run> {
        let root = self.root().map(|(root, level)| Band { level, row, nodes: vec![(col, root)] });
        let mut bands = Vec::from_iter(root);
        let leaf_bands = iter::from_fn(move || {
            loop {
                let Band { level, row, nodes } = bands.pop()?;
                let half = 1u64.checked_shl(level - 1).unwrap_or(0);
                let mut halves = [row, row.wrapping_add(half)].map(|row| Band {
                    level: level - 1,
                    row,
                    nodes: Vec::new(),
                });
                let mut leaves = Vec::new();
                for (col, node) in nodes {
                    match self.open(node, level) {
                        Square::Leaf(cells) => leaves.push((col, cells)),
                        Square::Quarters(quarters) => {
                            for (i, node) in quarters.into_iter().enumerate() {
                                let col = col.wrapping_add(half * (i as u64 % 2));
                                halves[i / 2].nodes.extend(node.map(|node| (col, node)));
                            }
                        }
                    }
                }
                if !leaves.is_empty() {
                    return Some(runs_of_leaves(row, &leaves));
                }
                bands.extend(halves.into_iter().rev().filter(|band| !band.nodes.is_empty()));
            }
        });
        leaf_bands.flatten()
    }
}

fn runs_of_leaves(top: u64, leaves: &[(u64, u64)]) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for line in 0..8 {
        let row = top.wrapping_add(line);
        for &(left, cells) in leaves {
            for col in
                bits::ones(cells >> (8 * line) & 0xFF).map(|bit| left.wrapping_add(bit.into()))
            {
                match runs.last_mut() {
                    Some(last) if last.row == row && last.end() == col => last.len += 1,
                    _ => runs.push(Run { row, col, len: 1 }),
                }
            }
        }
    }
    runs
}
