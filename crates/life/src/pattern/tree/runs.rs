//! Reading a tree row by row, in bounded memory.
//!
//! The tree is halved into bands until they are one leaf high. Coordinates are taken modulo 2^64,
//! which is exact wherever the live cells fit that range, however large the root is.

use std::iter;
use std::rc::Rc;

use super::{Leaf, NodeId, Tree};
use crate::pattern::{Run, bits};

/// A band with more nodes than this is not listed. They are found again each time they are needed.
const MAX_LISTED: usize = 1 << 14;

/// The nodes of one level that lie side by side.
#[derive(Clone)]
struct Band<'a> {
    tree: &'a Tree,
    level: u32,
    row: u64,
    /// The nodes of this band or of one that contains it, each with its column.
    listed: Rc<[(u64, NodeId)]>,
    /// The way from that band to this one: 0 for an upper half, and 1 for a lower.
    halves: Vec<usize>,
}

impl Tree {
    /// The runs in row-major order, with the root's corner at (`row`, `col`).
    pub(crate) fn runs(&self, row: u64, col: u64) -> impl Iterator<Item = Run> {
        let (level, listed) = (self.level, [(col, self.root)].into());
        let mut bands = vec![Band { tree: self, level, row, listed, halves: Vec::new() }];
        let leaf_bands = iter::from_fn(move || {
            loop {
                match bands.pop()? {
                    band if band.level == Leaf::LEVEL => return Some(band),
                    band => bands.extend([1, 0].into_iter().filter_map(|half| band.half(half))),
                }
            }
        });
        let mut pieces = leaf_bands.flat_map(Band::pieces).peekable();
        iter::from_fn(move || {
            let mut run = pieces.next()?;
            while let Some(next) = pieces.next_if(|it| (it.row, it.col) == (run.row, run.end())) {
                run.len += next.len;
            }
            Some(run)
        })
    }
}

fn half_side(level: u32) -> u64 {
    1u64.unbounded_shl(level - 1)
}

impl Band<'_> {
    /// The upper or the lower half, unless it is empty.
    fn half(&self, half: usize) -> Option<Self> {
        let row = self.row.wrapping_add(half as u64 * half_side(self.level));
        let halves = [&self.halves[..], &[half]].concat();
        let band =
            Self { level: self.level - 1, row, halves, listed: self.listed.clone(), ..*self };
        let nodes = band.clone().nodes(false).take(MAX_LISTED + 1);
        let listed: Rc<[_]> = nodes.map(|(col, node, _)| (col, node)).collect();
        match listed.len() {
            0 => None,
            1..=MAX_LISTED => Some(Self { listed, halves: Vec::new(), ..band }),
            _ => Some(band),
        }
    }

    /// The nodes from west to east, by depth-first search below the listed ones. Each comes with
    /// its column and a number k: if `merge` is set, it stands for 2^k copies side by side.
    fn nodes(self, merge: bool) -> impl Iterator<Item = (u64, NodeId, usize)> {
        let (mut next_listed, mut easts) = (0..self.listed.len(), Vec::new());
        iter::from_fn(move || {
            'search: loop {
                let listed = || next_listed.next().map(|i| (self.listed[i], 0));
                let ((col, mut node), depth) = easts.pop().or_else(listed)?;
                let mut doublings = 0;
                for (depth, half) in self.halves.iter().enumerate().skip(depth) {
                    let [west, east] = self.tree.nodes.quarters(node).as_chunks().0[*half];
                    let level = self.level + (self.halves.len() - depth) as u32;
                    let east_col = col.wrapping_add(half_side(level));
                    easts.extend(east.map(|east| ((east_col, east), depth + 1)));
                    let Some(west) = west else {
                        // The copies of a node with nothing in the band have nothing either.
                        easts.truncate(easts.len() - east.map_or(doublings, |_| 0));
                        continue 'search;
                    };
                    (node, doublings) = (west, if east == Some(west) { doublings + 1 } else { 0 });
                }
                doublings *= usize::from(merge);
                easts.truncate(easts.len() - doublings);
                return Some((col, node, doublings));
            }
        })
    }

    /// The runs of a band of leaves, cut where two leaves meet.
    fn pieces(self) -> impl Iterator<Item = Run> {
        let (nodes, leaves) = (&self.tree.nodes, self.clone().nodes(true));
        let live = leaves.fold(0, |all, (_, leaf, _)| all | nodes.leaf(leaf).live_rows());
        bits::ones(live.into()).flat_map(move |line| {
            let row = self.row.wrapping_add(line.into());
            self.clone().nodes(true).flat_map(move |(left, leaf, doublings)| {
                runs_of_copies(nodes.leaf(leaf).0[line as usize], doublings, row, left)
            })
        })
    }
}

/// The runs in 2^`doublings` copies of a leaf's row.
fn runs_of_copies(cells: u32, doublings: usize, row: u64, left: u64) -> impl Iterator<Item = Run> {
    let stretch = if cells == 0 || cells == !0 { doublings } else { 0 };
    (0..1u64 << (doublings - stretch)).flat_map(move |copy| {
        let left = left.wrapping_add(copy << Leaf::LEVEL);
        // Each run has two edges, at which a cell differs from the one before it.
        let mut edges = bits::ones(u64::from(cells) ^ u64::from(cells) << 1).map(u64::from);
        iter::from_fn(move || {
            let (start, end) = (edges.next()?, edges.next()?);
            Some(Run { row, col: left.wrapping_add(start), len: (end - start) << stretch })
        })
    })
}
