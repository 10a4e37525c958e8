//! Which rank has which rows.

use std::ops::Range;

use torula_grid::Size;
use torula_life::internal::PASS_DEPTH;
use torula_life::{Boundary, EngineError, Topology};

use crate::error::{MpiError, Result};

pub(crate) const NAME: &str = "mpi";

/// A board cut into bands of nearly equal heights.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Split {
    pub size: Size,
    pub boundary: Boundary,
    ranks: usize,
}

impl Split {
    pub(crate) fn new(topology: Topology, ranks: usize) -> Result<Self> {
        let on_plane = EngineError::Unsupported { engine: NAME, what: "the unbounded plane" };
        let size = topology.size().ok_or(on_plane)?;
        let boundary = topology.boundary().ok_or(MpiError::Topology(topology))?;
        if size.rows < ranks {
            return Err(MpiError::TooManyRanks { ranks, rows: size.rows });
        }
        Ok(Self { size, boundary, ranks })
    }

    pub(crate) fn rows_of(self, rank: usize) -> Range<usize> {
        let (each, spare) = (self.size.rows / self.ranks, self.size.rows % self.ranks);
        let top = |rank: usize| rank * each + rank.min(spare);
        top(rank)..top(rank + 1)
    }

    /// The size of so many whole rows.
    pub(crate) fn size_of(self, rows: usize) -> Size {
        Size::new(rows, self.size.cols)
    }

    /// The generations between exchanges, and the rows in each: at most the shortest band.
    pub(crate) fn depth(self) -> usize {
        PASS_DEPTH.min(self.size.rows / self.ranks)
    }

    /// The ranks above and below. A rank that is alone has none, and wraps around by itself.
    pub(crate) fn neighbors_of(self, rank: usize) -> [Option<usize>; 2] {
        let wraps = self.boundary == Boundary::Wrap && self.ranks > 1;
        [
            (wraps || rank > 0).then(|| (rank + self.ranks - 1) % self.ranks),
            (wraps || rank + 1 < self.ranks).then(|| (rank + 1) % self.ranks),
        ]
    }
}
