//! Why a pattern could not be built or expanded.

use torula_grid::SizeError;

use super::Quadtree;
use crate::memory::{in_units, process_limit};

/// Why a pattern could not be built or expanded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PatternError {
    /// A grid for the cells does not fit in memory.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// Rows or columns cannot be counted in 64 bits.
    #[error("the pattern is 2^64 cells or more across, so it can be kept only as a quadtree")]
    TooWide,
    /// The pattern's long runs are too many cells to cut into a quadtree.
    #[error("the pattern has over 2^28 live cells in long runs, which is the limit for a quadtree")]
    TooManyCells,
    /// The cells need more memory than a cap allows, or than the process may use.
    #[error("the cells need more memory than the cap of {}", in_units(*.cap))]
    OutOfMemory {
        /// The cap in bytes.
        cap: usize,
    },
    /// A quadtree would pass [`Quadtree::MAX_LEVEL`].
    #[error("the pattern reaches beyond a square of side 2^{}", Quadtree::MAX_LEVEL)]
    TooDeep,
    /// A branch of a quadtree was given quarters of the wrong level.
    #[error(
        "a node of level {level} cannot be made of these quarters: each must be one level lower"
    )]
    Quarters {
        /// The level of the branch.
        level: u32,
    },
}

impl PatternError {
    /// The system refused an allocation.
    pub(crate) fn refused<E>(_cause: E) -> Self {
        Self::OutOfMemory { cap: process_limit() }
    }

    /// The same error, but naming the whole `cap` if a part of that was passed.
    pub(crate) fn under(self, cap: usize) -> Self {
        match self {
            Self::OutOfMemory { cap: passed } if passed < cap => Self::OutOfMemory { cap },
            other => other,
        }
    }
}
