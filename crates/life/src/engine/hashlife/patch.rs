//! HashLife's leaves for two states, and its store as the tree of a pattern.

use std::array;

use super::store::{Cells, Id, Store};
use crate::geometry::Point;
use crate::pattern::cut::{Cut, Sink};
use crate::pattern::interner::{HASH_KEY, Item, fold};
use crate::pattern::tree::{Leaf, Nodes};
use crate::pattern::{NodeId, Pattern, PatternError};

pub(super) const SIDE: usize = Leaf::SIDE / 2;

/// 16 rows of 16 cells, with column 0 in the lowest bit: a quarter of a [`Leaf`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Patch([u16; SIDE]);

impl Patch {
    /// The square of four.
    #[inline(always)]
    pub(super) fn joined([nw, ne, sw, se]: [&Self; 4]) -> Leaf {
        // Unlike shifts, pairs of half words are vectorized.
        let [a, b, c, d] =
            if cfg!(target_endian = "big") { [ne, nw, se, sw] } else { [nw, ne, sw, se] };
        let mut rows = [[0u16; 2]; 2 * SIDE];
        for row in 0..SIDE {
            rows[row] = [a.0[row], b.0[row]];
            rows[SIDE + row] = [c.0[row], d.0[row]];
        }
        Leaf(bytemuck::cast(rows))
    }

    /// The patch at a row and column within some rows.
    #[inline(always)]
    pub(super) fn within(rows: &[impl Copy + Into<u64>], top: usize, left: usize) -> Self {
        let rows = &rows[top..][..SIDE];
        Self(array::from_fn(|row| (rows[row].into() >> left) as u16))
    }
}

impl Item for Patch {
    #[inline]
    fn hash(&self) -> u64 {
        let [a, b, c, d]: [u64; 4] = bytemuck::cast(self.0);
        let key = |turn| HASH_KEY.rotate_left(turn);
        fold(fold(a ^ key(0), b ^ key(29)).wrapping_add(fold(c ^ key(11), d ^ key(47))), HASH_KEY)
    }

    #[inline]
    fn is(&self, other: &Self) -> bool {
        self == other
    }
}

impl Cells for Patch {
    const LEVEL: u32 = SIDE.ilog2();
    const EMPTY: Self = Self([0; SIDE]);

    #[inline]
    fn center(four: [&Self; 4]) -> Self {
        Self::within(&Self::joined(four).0, SIDE / 2, SIDE / 2)
    }

    fn set(&mut self, row: usize, col: usize, state: u8) {
        self.0[row] = self.0[row] & !(1 << col) | u16::from(state) << col;
    }
}

impl Store {
    /// Stores a pattern as a tree around the origin, within `cap` bytes, and returns its root and level.
    pub(crate) fn cut(
        &mut self,
        pattern: &Pattern,
        cap: usize,
    ) -> Result<(Option<NodeId>, u32), PatternError> {
        let level = pattern.level_around(&Point::ORIGIN)?.max(Leaf::LEVEL + 1);
        Ok((pattern.cut(&Point::ORIGIN, level, cap, self)?, level))
    }

    /// The cells of a square of four patches.
    #[inline(always)]
    pub(super) fn leaf_of(&self, square: Id) -> Leaf {
        let [nw, ne, sw, se] = self.quarters_of(square);
        Patch::joined([self.cells(nw), self.cells(ne), self.cells(sw), self.cells(se)])
    }
}

impl Nodes for Store {
    fn quarters(&self, node: NodeId) -> [Option<NodeId>; 4] {
        self.quarters_of(Id::of(Some(node))).map(Id::node)
    }

    fn leaf(&self, node: NodeId) -> Leaf {
        self.leaf_of(Id::of(Some(node)))
    }

    #[inline]
    fn bytes(&self) -> usize {
        Self::bytes(self)
    }
}

impl Sink for Store {
    type Error = PatternError;

    fn leaf(&mut self, cells: &Leaf, _level: u32) -> Cut<Self> {
        self.reserve(4)?;
        let corners = [(0, 0), (0, SIDE), (SIDE, 0), (SIDE, SIDE)];
        let quarters =
            corners.map(|(top, left)| self.add_leaf(&Patch::within(&cells.0, top, left)));
        Ok(self.join(quarters).node())
    }

    fn branch(&mut self, quarters: [Option<NodeId>; 4], _level: u32) -> Cut<Self> {
        self.branches.reserve(1).map(|()| self.join(quarters.map(Id::of)).node())
    }

    fn bytes(&self) -> usize {
        Self::bytes(self)
    }
}
