//! Building quadtrees from the leaves up.

use rustc_hash::FxHashMap;

use super::{LEAF_LEVEL, NodeId, QuadNode, Quadtree, Square, Tree};
use crate::geometry::Point;
use crate::pattern::{PatternError, Run};

/// Builds a [`Quadtree`] from the leaves up. A node with no live cell is `None`.
///
/// ```
/// use torula_life::{Count, Pattern, Point, QuadtreeBuilder};
///
/// let mut builder = QuadtreeBuilder::new();
/// let mut node = builder.leaf(u64::MAX);
/// for level in 4..=40 {
///     node = builder.branch(level, [node; 4])?;
/// }
/// let full = Pattern::from_quadtree(builder.finish(node), &Point::ORIGIN);
/// assert_eq!(full.population(), Count::from(1u128 << 80));
/// # Ok::<(), torula_life::PatternError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct QuadtreeBuilder {
    nodes: Vec<QuadNode>,
    ids: FxHashMap<QuadNode, Option<NodeId>>,
}

impl QuadtreeBuilder {
    /// A builder with no nodes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds 8x8 cells. The cell at (`row`, `col`) is bit `8 * row + col`.
    pub fn leaf(&mut self, cells: u64) -> Option<NodeId> {
        if cells == 0 { None } else { self.intern(QuadNode::Leaf(cells)) }
    }

    /// Adds a square 2^`level` cells on a side, from its north-west, north-east, south-west and
    /// south-east quarters.
    ///
    /// # Errors
    ///
    /// If `level` is below 4 or above [`Quadtree::MAX_LEVEL`], or a quarter is not a node of this
    /// builder one level lower.
    pub fn branch(
        &mut self,
        level: u32,
        quarters: [Option<NodeId>; 4],
    ) -> Result<Option<NodeId>, PatternError> {
        if level > Quadtree::MAX_LEVEL {
            return Err(PatternError::TooDeep);
        }
        let fits = |id: &NodeId| self.nodes.get(id.index()).is_some_and(|n| n.level() + 1 == level);
        if level <= LEAF_LEVEL || !quarters.iter().flatten().all(fits) {
            return Err(PatternError::Quarters { level });
        }
        Ok(self.join(level, quarters))
    }

    /// The tree under `root`. Nodes that it does not use are dropped.
    ///
    /// # Panics
    ///
    /// May panic if `root` came from another builder.
    pub fn finish(self, root: Option<NodeId>) -> Quadtree {
        let mut tree = Quadtree::default();
        self.copy_into(&mut tree.nodes, root, &mut vec![None; self.nodes.len()]);
        tree
    }

    fn copy_into(
        &self,
        kept: &mut Vec<QuadNode>,
        id: Option<NodeId>,
        copies: &mut [Option<NodeId>],
    ) -> Option<NodeId> {
        let index = id?.index();
        if copies[index].is_none() {
            let mut node = self.nodes[index];
            if let QuadNode::Branch { quarters, .. } = &mut node {
                *quarters = quarters.map(|quarter| self.copy_into(kept, quarter, copies));
            }
            kept.push(node);
            copies[index] = NodeId::last_of(kept);
        }
        copies[index]
    }

    fn intern(&mut self, node: QuadNode) -> Option<NodeId> {
        *self.ids.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            NodeId::last_of(&self.nodes)
        })
    }

    pub(super) fn join(&mut self, level: u32, quarters: [Option<NodeId>; 4]) -> Option<NodeId> {
        if quarters == [None; 4] { None } else { self.intern(QuadNode::Branch { level, quarters }) }
    }

    pub(super) fn node(&self, id: Option<NodeId>) -> Option<QuadNode> {
        id.map(|id| self.nodes[id.index()])
    }

    /// Adds a node of another tree, with all that is under it.
    pub(super) fn import<T: Tree>(
        &mut self,
        tree: &T,
        (node, level): (T::Node, u32),
        imported: &mut FxHashMap<T::Node, Option<NodeId>>,
    ) -> Option<NodeId> {
        if let Some(&id) = imported.get(&node) {
            return id;
        }
        let id = match tree.open(node, level) {
            Square::Leaf(cells) => self.leaf(cells),
            Square::Quarters(quarters) => {
                let quarters = quarters.map(|node| self.import(tree, (node?, level - 1), imported));
                self.join(level, quarters)
            }
        };
        imported.insert(node, id);
        id
    }

    /// Adds the square of `level` that holds these cells, counted from its corner.
    fn gather(&mut self, level: u32, points: Vec<Point>) -> Option<NodeId> {
        if level == LEAF_LEVEL || points.is_empty() {
            let bit = |point: &Point| 1 << (point.row.wrapped() % 8 * 8 + point.col.wrapped() % 8);
            return self.leaf(points.iter().fold(0, |cells, point| cells | bit(point)));
        }
        let mut quarters: [Vec<Point>; 4] = Default::default();
        for point in points {
            quarters[point.quarter(level)].push(point);
        }
        let quarters = quarters.map(|points| self.gather(level - 1, points));
        self.join(level, quarters)
    }
}

impl Quadtree {
    /// A copy of any tree.
    pub(crate) fn copy_of(tree: &impl Tree) -> Self {
        let mut builder = QuadtreeBuilder::new();
        let root =
            tree.root().and_then(|root| builder.import(tree, root, &mut FxHashMap::default()));
        builder.finish(root)
    }

    /// The tree of `level` that holds these cells, counted from its corner.
    pub(crate) fn from_points(level: u32, points: Vec<Point>) -> Self {
        let mut builder = QuadtreeBuilder::new();
        let root = builder.gather(level, points);
        builder.finish(root)
    }

    /// The least tree that holds these runs, counted from its corner.
    pub(crate) fn from_runs(runs: impl Iterator<Item = Run>) -> Self {
        let mut leaves = FxHashMap::<(u64, u64), u64>::default();
        for Run { row, col, len } in runs {
            let last = col + (len - 1);
            for leaf_col in col / 8..=last / 8 {
                let (from, to) = (col.saturating_sub(leaf_col * 8), (last - leaf_col * 8).min(7));
                let cells = 0xFF << from & 0xFF >> (7 - to);
                *leaves.entry((row / 8, leaf_col)).or_default() |= cells << (row % 8 * 8);
            }
        }
        let mut builder = QuadtreeBuilder::new();
        let mut layer: Vec<_> =
            leaves.into_iter().map(|(at, cells)| (at, builder.leaf(cells))).collect();
        let mut level = LEAF_LEVEL;
        while layer.iter().any(|&(at, _)| at != (0, 0)) {
            let mut parents = FxHashMap::<(u64, u64), [Option<NodeId>; 4]>::default();
            for ((row, col), node) in layer {
                parents.entry((row / 2, col / 2)).or_default()[(row % 2 * 2 + col % 2) as usize] =
                    node;
            }
            level += 1;
            layer = parents.into_iter().map(|(at, four)| (at, builder.join(level, four))).collect();
        }
        builder.finish(layer.first().and_then(|&(_, root)| root))
    }
}
