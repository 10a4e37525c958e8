//! Why something could not be shown.

use std::io;
use std::path::PathBuf;

use torula::life::{EngineError, PatternError, WorldError};

/// Why a world could not be drawn, printed, checked or watched.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An engine could not start or go on.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// The world could not be changed as asked.
    #[error(transparent)]
    World(#[from] WorldError),
    /// The input, the output or the terminal failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A picture could not be saved. The file is as it was.
    #[error("cannot write {}: {}", path.display(), r#source)]
    #[non_exhaustive]
    Save {
        /// The file.
        path: PathBuf,
        /// The cause.
        r#source: io::Error,
    },
    /// [`PictureOptions::max_pixels`](crate::PictureOptions::max_pixels) was exceeded.
    #[error("the picture would have over {max} pixels in all, which is the limit (max_pixels)")]
    #[non_exhaustive]
    TooManyPixels {
        /// The limit.
        max: u64,
    },
    /// The picture is wider or higher than its format allows.
    #[error("the picture would be {side} pixels across, but its format ends at {max}")]
    #[non_exhaustive]
    TooWide {
        /// The longer side.
        side: usize,
        /// The longest that the format holds.
        max: usize,
    },
    /// [`TextOptions::max_cells`](crate::classroom::TextOptions::max_cells) was exceeded.
    #[error("the text would spell out over {max} cells, which is the limit (max_cells)")]
    #[non_exhaustive]
    TooManyCells {
        /// The limit.
        max: u64,
    },
    /// Answers are checked only under rules of two states and eight neighbors.
    #[error("answers cannot be checked for {0}")]
    NoCheck(&'static str),
    /// The system could not open a window.
    #[error("cannot open a window: {0}")]
    NoWindow(String),
}

impl From<PatternError> for Error {
    fn from(error: PatternError) -> Self {
        Self::Engine(error.into())
    }
}
