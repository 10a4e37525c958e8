//! Cutting the same cells into a tree around another center, without expanding them.

use std::array;

use rustc_hash::FxHashMap;

use super::{LEAF_LEVEL, NodeId, QuadNode, Quadtree, QuadtreeBuilder, Tree};
use crate::geometry::{Coord, Point};
use crate::pattern::PatternError;

type Four = [Option<NodeId>; 4];

struct Cutter {
    builder: QuadtreeBuilder,
    /// Where each cut starts within its four squares, modulo their side.
    offset: Point,
    cuts: FxHashMap<Four, Option<NodeId>>,
}

impl Cutter {
    /// The sixteen quarters of four squares, as rows.
    fn sixteenths(&self, four: Four) -> [Four; 4] {
        let quarters = four.map(|node| match self.builder.node(node) {
            Some(QuadNode::Branch { quarters, .. }) => quarters,
            _ => [None; 4],
        });
        array::from_fn(|r| array::from_fn(|c| quarters[r / 2 * 2 + c / 2][r % 2 * 2 + c % 2]))
    }

    /// The square of `level` that lies at the offset within four squares of that level.
    fn cut(&mut self, level: u32, four: Four) -> Option<NodeId> {
        if four == [None; 4] {
            return None;
        }
        if let Some(&node) = self.cuts.get(&four) {
            return node;
        }
        let node = if level == LEAF_LEVEL {
            self.cut_leaves(four)
        } else {
            let parts = self.sixteenths(four);
            let first = self.offset.quarter(level);
            let (top, left) = (first / 2, first % 2);
            let quarters = array::from_fn(|quarter| {
                let (row, col) = (top + quarter / 2, left + quarter % 2);
                self.cut(level - 1, array::from_fn(|i| parts[row + i / 2][col + i % 2]))
            });
            self.builder.join(level, quarters)
        };
        self.cuts.insert(four, node);
        node
    }

    fn cut_leaves(&mut self, four: Four) -> Option<NodeId> {
        let rows = four.map(|node| match self.builder.node(node) {
            Some(QuadNode::Leaf(cells)) => cells.to_le_bytes(),
            _ => [0; 8],
        });
        let (top, left) = (self.offset.row.wrapped() % 8, self.offset.col.wrapped() % 8);
        self.builder.leaf(u64::from_le_bytes(array::from_fn(|row| {
            let row = top as usize + row;
            let (west, east) = (rows[row / 8 * 2][row % 8], rows[row / 8 * 2 + 1][row % 8]);
            (u16::from_le_bytes([west, east]) >> left) as u8
        })))
    }

    /// Drops empty margins, down to the least square that has quarters.
    fn shrink(&mut self, mut root: Option<NodeId>) -> Option<NodeId> {
        while let Some(QuadNode::Branch { level: level @ 5.., quarters }) = self.builder.node(root)
        {
            let parts = self.sixteenths(quarters);
            let middle = [parts[1][1], parts[1][2], parts[2][1], parts[2][2]];
            if parts.iter().flatten().flatten().count() > middle.iter().flatten().count() {
                break;
            }
            root = self.builder.join(level - 1, middle);
        }
        root
    }
}

impl Quadtree {
    /// The least tree with the same cells whose center is `center`, counted from this one's corner.
    pub(crate) fn recentered(&self, center: &Point) -> Result<Self, PatternError> {
        let Some((root, old_level)) = self.root() else { return Ok(Self::default()) };
        // Two levels more than either extent leave the old square strictly inside the new.
        let reach = center.row.unsigned_abs().max(center.col.unsigned_abs()).bits();
        if reach > u64::from(Self::MAX_LEVEL) + 1 {
            return Err(PatternError::TooDeep);
        }
        let level = old_level.max(reach as u32) + 2;

        let mut builder = QuadtreeBuilder::new();
        let mut corner = builder.import(self, (root, old_level), &mut FxHashMap::default());
        for level in old_level + 1..=level {
            corner = builder.join(level, [corner, None, None, None]);
        }
        let half = Coord::from(1) << (level - 1);
        let offset = center + &Point::new(&half, &half);
        let mut cutter = Cutter { builder, offset, cuts: FxHashMap::default() };
        let root = cutter.cut(level, [None, None, None, corner]);
        let root = cutter.shrink(root);
        if cutter.builder.node(root).is_some_and(|root| root.level() > Self::MAX_LEVEL) {
            return Err(PatternError::TooDeep);
        }
        Ok(cutter.builder.finish(root))
    }
}
