//! Which GPU to use, and how much of it.

/// Which GPU to start on, and what the board may use of it.
///
/// ```no_run
/// use torula_gpu::GpuOptions;
/// use torula_life::{Soup, World};
///
/// let world = World::random(Soup::new(1)).build()?;
/// let board = GpuOptions::new().adapter("radeon").memory(2 << 30).start(world)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct GpuOptions {
    pub(crate) adapter: Option<String>,
    pub(crate) memory: Option<usize>,
    pub(crate) max_buffer_bytes: Option<u64>,
}

impl GpuOptions {
    /// The most powerful adapter, within its own limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses an adapter whose name contains `name`, in any case.
    pub fn adapter(self, name: impl Into<String>) -> Self {
        Self { adapter: Some(name.into()), ..self }
    }

    /// Caps the bytes that the board may hold on the device.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Splits the board into smaller buffers than the adapter requires.
    ///
    /// Each dispatch steps one whole buffer, so smaller buffers also shorten the time for which
    /// the board can block a display.
    pub fn max_buffer_bytes(self, bytes: u64) -> Self {
        Self { max_buffer_bytes: Some(bytes), ..self }
    }
}
