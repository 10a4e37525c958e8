//! Why an engine could not start or go on.

use std::error::Error;

use torula_grid::SizeError;

use crate::geometry::Point;
use crate::memory::in_units;
use crate::pattern::PatternError;
use crate::simd::Simd;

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
    /// The rule would fill the endless plane in one generation, and is a table, or this engine cannot
    /// store the complement instead.
    #[error(
        "this rule brings empty space to life (B0), so here it cannot run on the unbounded plane"
    )]
    B0OnPlane,
    /// The rule does not have this state.
    #[error("the rule has no state {0}")]
    NoSuchState(u8),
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
