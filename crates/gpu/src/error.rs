//! What can go wrong on a GPU.

use torula_life::{EngineError, Topology};

pub(crate) type Result<T, E = GpuError> = std::result::Result<T, E>;

/// Why a [`GpuBoard`](crate::GpuBoard) could not start or go on.
///
/// It reaches the caller inside [`EngineError::Other`], from which it can be downcast.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GpuError {
    /// The machine has no GPU, or no driver for it.
    #[error("no GPU was found; the gpu engine needs a driver for Vulkan, Metal or DirectX 12")]
    NoAdapter,
    /// No adapter has the name that was asked for.
    #[error("no GPU is named {wanted:?}; this machine has {}", .found.join(", "))]
    NoSuchAdapter {
        /// The name, or part of one.
        wanted: String,
        /// The adapters that there are.
        found: Vec<String>,
    },
    /// The board is a cylinder or a twisted surface.
    #[error("the gpu engine cannot run the grid :{0}, only wrapping, dead and frozen edges")]
    Topology(Topology),
    /// A few rows already fill the largest buffer.
    #[error("this GPU cannot run a board more than {max_cols} cells wide")]
    TooWide {
        /// The greatest width.
        max_cols: usize,
    },
    /// The device could not give the memory.
    #[error("the GPU has too little free memory for this board")]
    OutOfMemory,
    /// The device was reset or removed, and the cells were lost.
    #[error("the GPU was lost, and the board with it: {0}")]
    Lost(String),
    /// The driver refused something else.
    #[error("the GPU's driver failed: {0}")]
    Driver(String),
}

impl From<GpuError> for EngineError {
    fn from(error: GpuError) -> Self {
        Self::Other(Box::new(error))
    }
}
