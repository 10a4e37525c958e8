//! The error type.

use torula_life::{EngineError, WorldError};

pub(crate) type Result<T, E = AnalysisError> = std::result::Result<T, E>;

/// Why a pattern could not be identified, or a census taken.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AnalysisError {
    /// The pattern is on the plane, and too large to follow a generation at a time.
    #[error("cannot analyze {0}")]
    TooLarge(&'static str),
    /// Objects are told apart only under rules of two states and eight neighbors.
    #[error("a census cannot be taken of {0}")]
    NoCensus(&'static str),
    /// The world cannot be run.
    #[error(transparent)]
    Engine(EngineError),
    /// The soups cannot be made.
    #[error(transparent)]
    World(#[from] WorldError),
}

impl From<EngineError> for AnalysisError {
    fn from(error: EngineError) -> Self {
        match error {
            // The caller chose no engine, so the message should not name one.
            EngineError::Unsupported { what, .. } => Self::TooLarge(what),
            error => Self::Engine(error),
        }
    }
}
