//! Why an engine could not start or go on.

use std::error::Error;

use torula_grid::SizeError;

use crate::geometry::Point;
use crate::kernel::Simd;
use crate::memory::in_units;
use crate::pattern::PatternError;

pub(crate) type Result<T, E = EngineError> = std::result::Result<T, E>;

/// Why an engine could not start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// This engine cannot run this world.
    #[error("the {engine} engine cannot run {what}")]
    Unsupported {
        /// The engine's name.
        engine: &'static str,
        /// What it cannot run.
        what: &'static str,
    },
    /// The rule would fill the endless plane in one generation.
    #[error("a B0 rule cannot run on the unbounded plane; give the board a size")]
    B0OnPlane,
    /// The processor lacks the instructions asked for.
    #[error("this processor does not have {0}")]
    NoSuchSimd(Simd),
    /// The world does not fit under the cap on memory.
    #[error("the world needs more memory than the cap of {}", in_units(*.cap))]
    OutOfMemory {
        /// The cap in bytes.
        cap: usize,
    },
    /// More generations were asked for than HashLife's plane has room for.
    #[error("2^1020 generations or more cannot be run at once on the plane")]
    TooManyGenerations,
    /// The cell is not on the board.
    #[error("{0} is outside the board")]
    Outside(Point),
    /// The cells do not fit the form that the engine keeps them in.
    #[error(transparent)]
    Pattern(PatternError),
    /// An error of an engine from another crate.
    #[error(transparent)]
    Other(Box<dyn Error + Send + Sync>),
}

impl From<PatternError> for EngineError {
    fn from(error: PatternError) -> Self {
        match error {
            PatternError::OutOfMemory { cap } => Self::OutOfMemory { cap },
            error => Self::Pattern(error),
        }
    }
}

impl From<SizeError> for EngineError {
    fn from(error: SizeError) -> Self {
        Self::Pattern(error.into())
    }
}
