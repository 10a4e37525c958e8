//! What can go wrong across ranks.

use torula_grid::SizeError;
use torula_io::{ReadError, WriteError};
use torula_life::{EngineError, PatternError, Topology};

pub(crate) type Result<T, E = MpiError> = std::result::Result<T, E>;

/// Why a [`Band`](crate::Band) could not start, go on or be saved.
///
/// When a collective call fails, exactly one rank is given the cause. All others are given
/// [`Elsewhere`](Self::Elsewhere), so that the cause is reported once.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MpiError {
    /// Another rank has the cause.
    #[error("rank {rank} failed")]
    Elsewhere {
        /// That rank.
        rank: usize,
    },
    /// MPI was started before in this process.
    #[error("MPI can be started only once")]
    AlreadyStarted,
    /// The MPI library may be called from the main thread alone.
    #[error("this MPI library was built without support for threads")]
    NoThreads,
    /// The board is a cylinder or a twisted surface.
    #[error("the mpi engine cannot run the grid :{0}, only wrapping, dead and frozen edges")]
    Topology(Topology),
    /// Some rank would have no rows.
    #[error("there are {ranks} ranks, but the board is only {rows} high; each rank needs a row")]
    TooManyRanks {
        /// The number of ranks.
        ranks: usize,
        /// The height of the board.
        rows: usize,
    },
    /// The ranks differ in their rule, board or generation, or the leader has no world to give.
    #[error("the ranks were not all given the same world")]
    Disagreement,
    /// A rank's band could not be held or stepped.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// A rank could not read its rows.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// A rank could not write its rows.
    #[error(transparent)]
    Write(#[from] WriteError),
}

impl From<SizeError> for MpiError {
    fn from(error: SizeError) -> Self {
        Self::Engine(error.into())
    }
}

impl From<PatternError> for MpiError {
    fn from(error: PatternError) -> Self {
        Self::Engine(error.into())
    }
}

impl From<MpiError> for EngineError {
    fn from(error: MpiError) -> Self {
        match error {
            MpiError::Engine(error) => error,
            other => Self::Other(Box::new(other)),
        }
    }
}
