//! Turning and combining trees, without expanding them.

use std::array;

use rustc_hash::FxHashMap;
use torula_grid::{Pos, Size, Symmetry};

use super::{QuadNode, Quadtree, QuadtreeBuilder};
use crate::pattern::NodeId;

type Pair = [Option<NodeId>; 2];

struct Combiner {
    builder: QuadtreeBuilder,
    operation: fn(u64, u64) -> u64,
    combined: FxHashMap<Pair, Option<NodeId>>,
}

impl Combiner {
    fn combine(&mut self, pair @ [a, b]: Pair) -> Option<NodeId> {
        if let Some(&node) = self.combined.get(&pair) {
            return node;
        }
        let node = match pair.map(|node| self.builder.node(node)) {
            [Some(QuadNode::Leaf(a)), Some(QuadNode::Leaf(b))] => {
                self.builder.leaf((self.operation)(a, b))
            }
            [
                Some(QuadNode::Branch { level, quarters: a }),
                Some(QuadNode::Branch { quarters: b, .. }),
            ] => {
                let quarters = array::from_fn(|quarter| self.combine([a[quarter], b[quarter]]));
                self.builder.join(level, quarters)
            }
            // Against an empty square, all of the other's cells stay or none do.
            _ => a.or(b).filter(|_| (self.operation)(a.is_some().into(), b.is_some().into()) != 0),
        };
        self.combined.insert(pair, node);
        node
    }
}

/// For each cell of a square in reading order, the cell that a symmetry brings there.
fn sources(symmetry: Symmetry, side: usize) -> Vec<usize> {
    let size = Size::square(side);
    let sources = size.positions().filter_map(|pos| symmetry.inverse().map_pos(pos, size));
    sources.map(|Pos { row, col }| row * side + col).collect()
}

impl QuadtreeBuilder {
    /// Adds a tree, turned or mirrored about its center, and returns its root.
    fn import(&mut self, tree: &Quadtree, symmetry: Symmetry) -> Option<NodeId> {
        let (of_cells, of_quarters) = (sources(symmetry, 8), sources(symmetry, 2));
        let mut images = Vec::with_capacity(tree.nodes.len());
        for &node in &tree.nodes {
            images.push(match node {
                QuadNode::Leaf(cells) => self
                    .leaf(of_cells.iter().rfold(0, |image, from| image << 1 | cells >> from & 1)),
                QuadNode::Branch { level, quarters } => {
                    let image = |to: usize| images[quarters[of_quarters[to]]?.index()];
                    self.join(level, array::from_fn(image))
                }
            });
        }
        images.pop().flatten()
    }
}

impl Quadtree {
    /// The tree turned or mirrored about its center.
    pub(crate) fn transformed(&self, symmetry: Symmetry) -> Self {
        let mut builder = QuadtreeBuilder::new();
        let root = builder.import(self, symmetry);
        builder.finish(root)
    }

    /// A bitwise operation on two trees of one center and level. It must keep dead cells dead.
    pub(crate) fn combined(trees: [&Self; 2], operation: fn(u64, u64) -> u64) -> Self {
        let mut combiner =
            Combiner { builder: QuadtreeBuilder::new(), operation, combined: FxHashMap::default() };
        let roots = trees.map(|tree| combiner.builder.import(tree, Symmetry::Identity));
        let root = combiner.combine(roots);
        combiner.builder.finish(root)
    }
}
