//! Quadtrees with shared nodes: how a vast but regular pattern is stored and exchanged.

mod algebra;
mod builder;
mod export;

pub use builder::QuadtreeBuilder;
pub use export::visit_nodes;

use super::interner::{HASH_KEY, Item, fold, hash_quarters};
use super::tree::{Leaf, NodeId, Nodes, Quarters};

/// The level of a [`QuadNode::Leaf`], which is 8 cells on a side.
const LEAF_LEVEL: u32 = 3;

/// A square of cells as a tree whose equal parts are stored once, as in a macrocell file.
///
/// Its *center* is the first cell of its south-east quarter. Build one with a [`QuadtreeBuilder`],
/// or take one from a [`Pattern`](crate::Pattern).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Quadtree {
    /// Exactly the nodes under the root, in depth-first post-order, so equal trees are equal lists.
    nodes: Vec<QuadNode>,
}

/// A square with at least one live cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum QuadNode {
    /// 8x8 cells. The cell at (`row`, `col`) is bit `8 * row + col`.
    Leaf(u64),
    /// Four quarters.
    Branch {
        /// The square is 2^`level` cells on a side.
        level: u32,
        /// North-west, north-east, south-west, south-east; `None` where all is dead.
        quarters: [Option<NodeId>; 4],
    },
}

impl QuadNode {
    /// The square is 2^`level` cells on a side.
    pub fn level(&self) -> u32 {
        match *self {
            Self::Leaf(_) => LEAF_LEVEL,
            Self::Branch { level, .. } => level,
        }
    }
}

impl Quadtree {
    /// The highest level of a tree. It bounds the depth of recursion, and so the stack.
    pub const MAX_LEVEL: u32 = 1024;

    /// Every node, each after its quarters. The last is the root; an empty tree has none.
    pub fn nodes(&self) -> &[QuadNode] {
        &self.nodes
    }

    /// The root and its level, unless the tree is empty.
    pub(super) fn root(&self) -> Option<(NodeId, u32)> {
        Some((NodeId::new(self.nodes.len() as u32)?, self.nodes.last()?.level()))
    }

    /// Draws a node at a row and column of a leaf.
    fn paint(&self, node: NodeId, top: usize, left: usize, leaf: &mut Leaf) {
        match self.nodes[node.index()] {
            QuadNode::Leaf(cells) => {
                for (row, byte) in leaf.0[top..].iter_mut().zip(cells.to_le_bytes()) {
                    *row |= u32::from(byte) << left;
                }
            }
            QuadNode::Branch { level, quarters } => {
                for (i, quarter) in quarters.into_iter().enumerate() {
                    let (Some(quarter), half) = (quarter, 1 << (level - 1)) else { continue };
                    self.paint(quarter, top + i / 2 * half, left + i % 2 * half, leaf);
                }
            }
        }
    }
}

impl Nodes for Quadtree {
    fn quarters(&self, node: NodeId) -> Quarters {
        match self.nodes[node.index()] {
            QuadNode::Branch { quarters, .. } => quarters,
            QuadNode::Leaf(_) => [None; 4],
        }
    }

    fn leaf(&self, node: NodeId) -> Leaf {
        let mut leaf = Leaf::EMPTY;
        self.paint(node, 0, 0, &mut leaf);
        leaf
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..])
    }
}

impl Item for QuadNode {
    fn hash(&self) -> u64 {
        match *self {
            Self::Leaf(cells) => fold(fold(cells ^ HASH_KEY, HASH_KEY), HASH_KEY),
            Self::Branch { quarters, .. } => {
                hash_quarters(quarters.map(|it| it.map_or(0, NodeId::number)))
            }
        }
    }

    fn is(&self, other: &Self) -> bool {
        self == other
    }
}
