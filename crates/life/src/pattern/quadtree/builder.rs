//! Building quadtrees from the leaves up.

use super::{LEAF_LEVEL, QuadNode, Quadtree};
use crate::geometry::Point;
use crate::pattern::interner::Interner;
use crate::pattern::{NodeId, PatternError};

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
#[derive(Clone, Debug)]
pub struct QuadtreeBuilder {
    nodes: Interner<QuadNode>,
}

impl Default for QuadtreeBuilder {
    fn default() -> Self {
        Self { nodes: Interner::new(QuadNode::Leaf(0)) }
    }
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
    /// If `level` is below 4 or above [`Quadtree::MAX_LEVEL`], a quarter is not a node of this
    /// builder one level lower, or memory runs out.
    pub fn branch(
        &mut self,
        level: u32,
        quarters: [Option<NodeId>; 4],
    ) -> Result<Option<NodeId>, PatternError> {
        if level > Quadtree::MAX_LEVEL {
            return Err(PatternError::TooDeep);
        }
        let fits = |id: &NodeId| {
            id.index() + 1 < self.nodes.len() && self.nodes.get(id.number()).level() + 1 == level
        };
        if level <= LEAF_LEVEL || !quarters.iter().flatten().all(fits) {
            return Err(PatternError::Quarters { level });
        }
        self.nodes.reserve(1)?;
        Ok(self.join(level, quarters))
    }

    /// The tree under `root`. Nodes that it does not use are dropped.
    ///
    /// # Panics
    ///
    /// May panic if `root` came from another builder.
    pub fn finish(self, root: Option<NodeId>) -> Quadtree {
        let mut tree = Quadtree { nodes: Vec::with_capacity(self.nodes.len()) };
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
            let mut node = self.node(id)?;
            if let QuadNode::Branch { quarters, .. } = &mut node {
                *quarters = quarters.map(|quarter| self.copy_into(kept, quarter, copies));
            }
            kept.push(node);
            copies[index] = NodeId::new(kept.len() as u32);
        }
        copies[index]
    }

    fn intern(&mut self, node: QuadNode) -> Option<NodeId> {
        NodeId::new(self.nodes.intern(&node))
    }

    pub(super) fn join(&mut self, level: u32, quarters: [Option<NodeId>; 4]) -> Option<NodeId> {
        if quarters == [None; 4] { None } else { self.intern(QuadNode::Branch { level, quarters }) }
    }

    pub(super) fn node(&self, id: Option<NodeId>) -> Option<QuadNode> {
        id.map(|id| *self.nodes.get(id.number()))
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
    /// The tree of `level` that holds these cells, counted from its corner.
    pub(crate) fn from_points(level: u32, points: Vec<Point>) -> Self {
        let mut builder = QuadtreeBuilder::new();
        let root = builder.gather(level, points);
        builder.finish(root)
    }
}
