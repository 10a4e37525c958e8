//! The root of the present generation: growing, shrinking and editing it.

use super::store::{Id, Store};
use crate::geometry::{Coord, Point};
use crate::pattern::tree::Leaf;
use crate::pattern::{PatternError, Quadtree};

/// A branch that holds every live cell, centered on the origin.
#[derive(Clone, Copy, Debug)]
pub(super) struct Root {
    pub id: Id,
    pub level: u32,
}

const LEAST_LEVEL: u32 = Leaf::LEVEL + 1;

impl Root {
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
            self = Self { id: store.center(store.quarters_of(self.id)), level: self.level - 1 };
        }
        self
    }

    /// The same cells, with one set or cleared.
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
    if level == Leaf::LEVEL {
        let [row, col] =
            [&point.row, &point.col].map(|coord| coord.wrapped() as usize % Leaf::SIDE);
        let mut cells = *store.cells(id);
        cells.0[row] = cells.0[row] & !(1 << col) | u32::from(alive) << col;
        return store.add_leaf(&cells);
    }
    let quarter = point.quarter(level);
    let mut quarters = store.quarters_of(id);
    quarters[quarter] = edited(store, quarters[quarter], level - 1, point, alive);
    store.join(quarters)
}
