//! Quadtrees with shared nodes: how a vast but regular pattern is stored and exchanged.

mod algebra;
mod builder;
mod query;
mod recenter;
mod runs;

use std::num::NonZeroU32;

pub use builder::QuadtreeBuilder;
pub(crate) use query::{Square, Tree};

/// The level of a leaf, which is 8 cells on a side.
pub(crate) const LEAF_LEVEL: u32 = 3;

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

/// Names a [`QuadNode`] of one tree or builder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    /// The node's place in [`Quadtree::nodes`].
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    /// The name of the last of these nodes.
    fn last_of(nodes: &[QuadNode]) -> Option<Self> {
        let number = u32::try_from(nodes.len()).expect("2^32 nodes exhaust memory first");
        NonZeroU32::new(number).map(Self)
    }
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
}

impl Tree for Quadtree {
    type Node = NodeId;

    fn root(&self) -> Option<(NodeId, u32)> {
        Some((NodeId::last_of(&self.nodes)?, self.nodes.last()?.level()))
    }

    fn open(&self, node: NodeId, _level: u32) -> Square<NodeId> {
        match self.nodes[node.index()] {
            QuadNode::Leaf(cells) => Square::Leaf(cells),
            QuadNode::Branch { quarters, .. } => Square::Quarters(quarters),
        }
    }
}
