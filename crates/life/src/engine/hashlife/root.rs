//! The root of the present generation: growing, shrinking and editing it.

use super::store::{Cells, Id, Store};
use crate::geometry::{Coord, Point};
use crate::pattern::{PatternError, Quadtree};

/// A branch that holds every live cell, centered on the origin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Root {
    pub id: Id,
    pub level: u32,
}

impl Root {
    /// The same cells in a root of at least `level`.
    pub(super) fn grown<L: Cells>(mut self, store: &mut Store<L>, level: u32) -> Self {
        while self.level < level {
            self = Self { id: store.padded(self.id), level: self.level + 1 };
        }
        self
    }

    /// The same cells in the least root, which still has branches for quarters.
    pub(super) fn shrunk<L: Cells>(mut self, store: &mut Store<L>) -> Self {
        while self.level > L::LEVEL + 2 && store.is_padded(self.id) {
            self = Self { id: store.center(store.quarters_of(self.id)), level: self.level - 1 };
        }
        self
    }

    /// The leaf that holds a cell.
    pub(crate) fn leaf_at<L: Cells>(self, store: &Store<L>, point: &Point) -> L {
        let half = Coord::from(1) << (self.level - 1);
        let point = point + &Point::new(&half, &half);
        if [&point.row, &point.col]
            .iter()
            .any(|it| **it < Coord::ZERO || it.0.bits() > self.level.into())
        {
            return L::EMPTY;
        }
        let descend = |id, level| store.quarters_of(id)[point.quarter(level)];
        *store.cells((L::LEVEL + 1..=self.level).rev().fold(self.id, descend))
    }

    /// The same cells, with one in another state.
    pub(super) fn with_cell<L: Cells>(
        self,
        store: &mut Store<L>,
        point: &Point,
        state: u8,
    ) -> Result<Self, PatternError> {
        let reach = point.row.unsigned_abs().max(point.col.unsigned_abs()).bits();
        if reach >= u64::from(Quadtree::MAX_LEVEL) {
            return Err(PatternError::TooDeep);
        }
        let Self { id, level } = self.grown(store, reach as u32 + 1);
        let half = Coord::from(1) << (level - 1);
        let id = edited(store, id, level, &(point + &Point::new(&half, &half)), state);
        Ok(Self { id, level }.shrunk(store))
    }
}

/// A square with one cell changed. Only the low bits of `point` count.
fn edited<L: Cells>(store: &mut Store<L>, id: Id, level: u32, point: &Point, state: u8) -> Id {
    if level == L::LEVEL {
        let [row, col] =
            [&point.row, &point.col].map(|coord| coord.wrapped() as usize % (1 << L::LEVEL));
        let mut cells = *store.cells(id);
        cells.set(row, col, state);
        return store.add_leaf(&cells);
    }
    let quarter = point.quarter(level);
    let mut quarters = store.quarters_of(id);
    quarters[quarter] = edited(store, quarters[quarter], level - 1, point, state);
    store.join(quarters)
}
