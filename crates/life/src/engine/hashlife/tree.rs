//! The present generation as a tree: loading it, editing it and reading it.

use std::array;

use super::leaf::{self, Leaf};
use super::store::{Id, Store};
use crate::geometry::{Coord, Point};
use crate::pattern::quadtree::{LEAF_LEVEL, Square, Tree};
use crate::pattern::{NodeId, PatternError, Quadtree};

/// A branch that holds every live cell, centered on the origin.
#[derive(Clone, Copy, Debug)]
pub(super) struct Root {
    pub id: Id,
    pub level: u32,
}

const LEAST_LEVEL: u32 = leaf::LEVEL + 1;

impl Root {
    /// The root of a tree that is centered on the origin and has quarters, or `None` if the store
    /// grows past `cap`.
    pub(super) fn load(store: &mut Store, tree: &Quadtree, cap: usize) -> Option<Self> {
        let mut loader = Loader { tree, store, cap, loaded: vec![Id::UNKNOWN; tree.nodes().len()] };
        let Some((root, level)) = tree.root() else {
            return Some(Self { id: Id::EMPTY, level: LEAST_LEVEL });
        };
        if level >= LEAST_LEVEL {
            return Some(Self { id: loader.load(root, level)?, level });
        }
        // A tree smaller than a branch lies across the corners of four leaves.
        let mut leaves = [Leaf::EMPTY; 4];
        let corner = leaf::SIDE - (1 << (level - 1));
        paint(tree, root, level, (corner, corner), &mut leaves);
        let quarters = leaves.map(|cells| store.leaf(&cells));
        Some(Self { id: store.join(quarters), level: LEAST_LEVEL })
    }

    /// The same cells in a root of at least `level`.
    pub(super) fn grown(mut self, store: &mut Store, level: u32) -> Self {
        while self.level < level {
            self = Self { id: store.padded(self.id), level: self.level + 1 };
        }
        self
    }

    /// The same cells in the least root.
    pub(super) fn shrunk(mut self, store: &mut Store) -> Self {
        while self.level > LEAST_LEVEL && store.is_padded(self.id) {
            self = Self { id: store.center(store.branch(self.id).quarters), level: self.level - 1 };
        }
        self
    }

    /// The same cells, but for one.
    pub(super) fn with_cell(
        self,
        store: &mut Store,
        point: &Point,
        alive: bool,
    ) -> Result<Self, PatternError> {
        let reach = point.row.unsigned_abs().max(point.col.unsigned_abs()).bits();
        if reach >= u64::from(Quadtree::MAX_LEVEL) {
            return Err(PatternError::TooDeep);
        }
        let Self { id, level } = self.grown(store, reach as u32 + 1);
        let half = Coord::from(1) << (level - 1);
        let id = edited(store, id, level, &(point + &Point::new(&half, &half)), alive);
        Ok(Self { id, level }.shrunk(store))
    }
}

/// A square with one cell changed. Only the low bits of `point` count.
fn edited(store: &mut Store, id: Id, level: u32, point: &Point, alive: bool) -> Id {
    if level == leaf::LEVEL {
        let [row, col] =
            [&point.row, &point.col].map(|coord| coord.wrapped() as usize % leaf::SIDE);
        let mut cells = *store.cells(id);
        cells.0[row] = cells.0[row] & !(1 << col) | u32::from(alive) << col;
        return store.leaf(&cells);
    }
    let quarter = point.quarter(level);
    let mut quarters = store.branch(id).quarters;
    quarters[quarter] = edited(store, quarters[quarter], level - 1, point, alive);
    store.join(quarters)
}

struct Loader<'a> {
    tree: &'a Quadtree,
    store: &'a mut Store,
    cap: usize,
    loaded: Vec<Id>,
}

impl Loader<'_> {
    fn load(&mut self, node: NodeId, level: u32) -> Option<Id> {
        if self.loaded[node.index()] == Id::UNKNOWN {
            self.loaded[node.index()] = match self.tree.open(node, level) {
                Square::Quarters(quarters) if level > leaf::LEVEL => {
                    let mut ids = [Id::EMPTY; 4];
                    for (id, quarter) in ids.iter_mut().zip(quarters) {
                        *id = quarter.map_or(Some(Id::EMPTY), |node| self.load(node, level - 1))?;
                    }
                    self.store.join(ids)
                }
                _ => {
                    let mut cells = [Leaf::EMPTY];
                    paint(self.tree, node, level, (0, 0), &mut cells);
                    self.store.leaf(&cells[0])
                }
            };
        }
        (self.store.bytes() <= self.cap).then_some(self.loaded[node.index()])
    }
}

/// Draws a node at a row and column of one leaf, or of four that make a square.
fn paint(
    tree: &Quadtree,
    node: NodeId,
    level: u32,
    (row, col): (usize, usize),
    leaves: &mut [Leaf],
) {
    match tree.open(node, level) {
        Square::Leaf(cells) => {
            let rows = &mut leaves[row / leaf::SIDE * 2 + col / leaf::SIDE].0[row % leaf::SIDE..];
            for (row, byte) in rows.iter_mut().zip(cells.to_le_bytes()) {
                *row |= u32::from(byte) << (col % leaf::SIDE);
            }
        }
        Square::Quarters(quarters) => {
            let half = 1 << (level - 1);
            for (i, node) in
                quarters.into_iter().enumerate().filter_map(|(i, node)| Some((i, node?)))
            {
                paint(tree, node, level - 1, (row + i / 2 * half, col + i % 2 * half), leaves);
            }
        }
    }
}

/// A root with its store, for the questions that any quadtree answers.
pub(super) struct Present<'a>(pub &'a Store, pub Root);

/// A branch, a leaf, or a smaller square within a leaf.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Part {
    id: Id,
    /// The row, column and side of a square within a leaf.
    within: Option<[u8; 3]>,
}

impl Part {
    fn whole(id: Id) -> Option<Self> {
        (id != Id::EMPTY).then_some(Self { id, within: None })
    }
}

impl Tree for Present<'_> {
    type Node = Part;

    fn root(&self) -> Option<(Part, u32)> {
        Some((Part::whole(self.1.id)?, self.1.level))
    }

    fn open(&self, Part { id, within }: Part, level: u32) -> Square<Part> {
        if level > leaf::LEVEL {
            return Square::Quarters(self.0.branch(id).quarters.map(Part::whole));
        }
        let rows = &self.0.cells(id).0;
        let [top, left, side] = within.unwrap_or([0, 0, leaf::SIDE as u8]);
        if level == LEAF_LEVEL {
            return Square::Leaf(u64::from_le_bytes(array::from_fn(|i| {
                (rows[usize::from(top) + i] >> left) as u8
            })));
        }
        let half = side / 2;
        Square::Quarters([0, 1, 2, 3].map(|i: u8| {
            let (top, left) = (top + i / 2 * half, left + i % 2 * half);
            let any = rows[top.into()..(top + half).into()].iter().fold(0, |any, row| any | row);
            (any >> left & !(!0 << half) != 0)
                .then_some(Part { id, within: Some([top, left, half]) })
        }))
    }

    fn quick_count(&self, part: Part) -> Option<u32> {
        (part.id.is_leaf() && part.within.is_none()).then(|| self.0.cells(part.id).population())
    }
}
