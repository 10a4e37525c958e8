//! The tree form of a pattern. Its nodes belong to a [`Quadtree`](super::Quadtree) or to HashLife.

mod leaf;
mod query;
mod runs;
mod view;

use std::num::NonZeroU32;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

pub(crate) use leaf::Leaf;

/// Names a [`QuadNode`](crate::QuadNode) of one tree or builder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    /// The node's place in [`Quadtree::nodes`](crate::Quadtree::nodes).
    pub fn index(self) -> usize {
        self.number() as usize - 1
    }

    /// Nodes are numbered from 1, and 0 is the empty square.
    pub(crate) fn new(number: u32) -> Option<Self> {
        NonZeroU32::new(number).map(Self)
    }

    pub(crate) fn number(self) -> u32 {
        self.0.get()
    }
}

/// North-west, north-east, south-west, south-east; `None` where all is dead.
pub(crate) type Quarters = [Option<NodeId>; 4];

/// Storage for the nodes of trees. Every node has a live cell.
pub(crate) trait Nodes: Send + Sync + RefUnwindSafe {
    /// For a node above [`Leaf::LEVEL`].
    fn quarters(&self, node: NodeId) -> Quarters;

    /// For a node of [`Leaf::LEVEL`].
    fn leaf(&self, node: NodeId) -> Leaf;

    fn bytes(&self) -> usize;
}

/// A square of side 2^`level`, larger than a leaf. Coordinates count from its center.
#[derive(Clone)]
pub(crate) struct Tree {
    pub nodes: Arc<dyn Nodes>,
    pub root: NodeId,
    pub level: u32,
}
