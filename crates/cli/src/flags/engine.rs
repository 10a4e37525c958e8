//! Which engine runs the world, and what it may use.

use anyhow::Result;
use clap::Args;
use torula::life::{Engine, EngineError, EngineKind, EngineOptions, Simd, World};

use super::{CpuFlags, values};

#[derive(Debug, Args)]
#[command(next_help_heading = "Engine")]
pub(crate) struct EngineFlags {
    /// What steps the world; auto is dense on a board, and hashlife on the plane
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = values::engine())]
    engine: EngineKind,

    #[command(flatten)]
    cpu: CpuFlags,

    /// Cap the engine's memory, such as 256M or 4G
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    memory: Option<u64>,
}

impl EngineFlags {
    pub(crate) fn set_threads(&self) -> Result<()> {
        self.cpu.set_threads()
    }

    pub(crate) fn set_background_threads(&self) -> Result<()> {
        self.cpu.set_background_threads()
    }

    pub(crate) fn simd(&self) -> Simd {
        self.cpu.simd()
    }

    pub(crate) fn start(&self, world: World) -> Result<Box<dyn Engine>> {
        let mut options = EngineOptions::new().kind(self.engine).simd(self.simd());
        if let Some(bytes) = self.memory {
            options = options.memory(bytes.try_into().unwrap_or(usize::MAX));
        }
        Ok(options.start(world)?)
    }

    /// [`start`](Self::start), for a library that starts engines as it needs them.
    pub(crate) fn into_starter(self) -> impl Fn(World) -> Result<Box<dyn Engine>, EngineError> {
        let other = |error: anyhow::Error| EngineError::Other(error.into());
        move |world| self.start(world).map_err(|error| error.downcast().unwrap_or_else(other))
    }
}
