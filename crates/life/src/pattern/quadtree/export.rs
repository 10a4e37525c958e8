//! A pattern as [`QuadNode`]s: collected in a [`Quadtree`], or streamed to a file.

use std::array;

use super::{LEAF_LEVEL, QuadNode, Quadtree};
use crate::geometry::Point;
use crate::memory::process_limit;
use crate::pattern::cut::{Cut, Sink};
use crate::pattern::interner::Interner;
use crate::pattern::tree::{Leaf, NodeId, Quarters};
use crate::pattern::{Pattern, PatternError, pattern_bytes};

impl Pattern {
    /// The least tree, of level 4 or more, whose south-east quarter starts at `center`.
    ///
    /// # Errors
    ///
    /// If the cells lie too far from `center`, the pattern has runs of many millions of cells, or
    /// the tree does not fit in memory.
    pub fn to_quadtree(&self, center: &Point) -> Result<Quadtree, PatternError> {
        self.quadtree_of(center, self.level_around(center)?)
    }

    pub(crate) fn quadtree_of(&self, center: &Point, level: u32) -> Result<Quadtree, PatternError> {
        let mut numbering = Numbering::new(usize::MAX, |_| Ok::<_, PatternError>(()));
        self.cut(center, level, process_limit(), &mut numbering)?;
        Ok(Quadtree { nodes: numbering.known.into_items() })
    }
}

/// Visits the nodes that [`Pattern::to_quadtree`] would list, within `cap` bytes in all.
///
/// If memory is too short to remember every node, some come again under a new number.
#[expect(clippy::missing_errors_doc, reason = "they are those of `to_quadtree` and `visit`")]
pub fn visit_nodes<E: From<PatternError>>(
    pattern: &Pattern,
    center: &Point,
    cap: usize,
    visit: impl FnMut(QuadNode) -> Result<(), E>,
) -> Result<(), E> {
    let mut numbering = Numbering::new(cap.saturating_sub(pattern_bytes(pattern)) / 4, visit);
    pattern.cut(center, pattern.level_around(center)?, cap, &mut numbering).map(drop)
}

/// Numbers the nodes as they come, and passes on those that are new.
struct Numbering<F> {
    /// The first nodes, until they take `max_bytes`.
    known: Interner<QuadNode>,
    max_bytes: usize,
    count: u32,
    visit: F,
}

impl<E: From<PatternError>, F: FnMut(QuadNode) -> Result<(), E>> Numbering<F> {
    fn new(max_bytes: usize, visit: F) -> Self {
        Self { known: Interner::new(QuadNode::Leaf(0)), max_bytes, count: 0, visit }
    }

    fn add(&mut self, node: QuadNode) -> Cut<Self> {
        if let QuadNode::Leaf(0) | QuadNode::Branch { quarters: [None, None, None, None], .. } =
            node
        {
            return Ok(None);
        } else if let Ok(place) = self.known.find(&node) {
            return Ok(NodeId::new(place));
        } else if self.known.bytes() < self.max_bytes {
            self.known.reserve(1)?;
            self.known.intern(&node);
        }
        self.count = self.count.checked_add(1).ok_or_else(|| PatternError::refused(()))?;
        (self.visit)(node).map(|()| NodeId::new(self.count))
    }

    /// Adds the square of `level` at a row and column of a leaf.
    fn split(&mut self, cells: &Leaf, level: u32, top: usize, left: usize) -> Cut<Self> {
        if level == LEAF_LEVEL {
            let rows = array::from_fn(|row| (cells.0[top + row] >> left) as u8);
            return self.add(QuadNode::Leaf(u64::from_le_bytes(rows)));
        }
        let half = 1 << (level - 1);
        let mut part = |down, right| self.split(cells, level - 1, top + down, left + right);
        let quarters = [part(0, 0)?, part(0, half)?, part(half, 0)?, part(half, half)?];
        self.branch(quarters, level)
    }
}

impl<E: From<PatternError>, F: FnMut(QuadNode) -> Result<(), E>> Sink for Numbering<F> {
    type Error = E;

    fn leaf(&mut self, cells: &Leaf, level: u32) -> Cut<Self> {
        self.split(cells, level, 0, 0)
    }

    fn branch(&mut self, quarters: Quarters, level: u32) -> Cut<Self> {
        self.add(QuadNode::Branch { level, quarters })
    }

    fn bytes(&self) -> usize {
        self.known.bytes()
    }
}
