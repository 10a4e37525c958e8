//! Which engine runs the world, and what it may use.

use anyhow::{Result, bail, ensure};
use clap::Args;
use torula::life::{Engine, EngineError, EngineOptions, World};
#[cfg(feature = "gpu")]
use torula_gpu::GpuOptions;

use super::cpu::CpuFlags;
use super::limits::LimitFlags;
use super::values::{self, EngineChoice};

#[derive(Debug, Args)]
#[command(next_help_heading = "Engine")]
pub(crate) struct EngineFlags {
    /// What steps the world; auto is dense on a board, and on the plane hashlife or tiled by turns
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = values::engine())]
    pub engine: EngineChoice,

    #[command(flatten)]
    pub cpu: CpuFlags,

    /// Cap the memory for loading, stepping and saving, such as 256M or 4G
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    memory: Option<u64>,

    /// Which GPU to use, by part of its name [default: the most powerful]
    #[arg(long, value_name = "NAME", hide = cfg!(not(feature = "gpu")))]
    adapter: Option<String>,

    #[command(flatten)]
    limits: LimitFlags,
}

impl EngineFlags {
    /// The limits on files and pictures, which `--memory` is one of.
    pub(crate) fn limits(&self) -> LimitFlags {
        self.limits.with_memory(self.memory.map(|bytes| bytes.try_into().unwrap_or(usize::MAX)))
    }

    /// Refuses a flag that the engine would ignore.
    pub(crate) fn check(&self) -> Result<()> {
        let is_gpu = self.engine == EngineChoice::Gpu;
        ensure!(is_gpu || self.adapter.is_none(), "--adapter is for --engine gpu");
        Ok(())
    }

    pub(crate) fn start(&self, world: World) -> Result<Box<dyn Engine>> {
        Ok(self.start_located(world)?.0)
    }

    /// The engine, and the name of its adapter if it is on a GPU.
    pub(crate) fn start_located(&self, world: World) -> Result<(Box<dyn Engine>, Option<String>)> {
        self.check()?;
        match self.engine {
            EngineChoice::Cpu(kind) => {
                let options = EngineOptions::new().kind(kind).simd(self.cpu.simd());
                Ok((self.capped(options, EngineOptions::memory).start(world)?, None))
            }
            #[cfg(feature = "gpu")]
            EngineChoice::Gpu => {
                let options = self.adapter.iter().fold(GpuOptions::new(), GpuOptions::adapter);
                let board = self.capped(options, GpuOptions::memory).start(world)?;
                let adapter = board.adapter().to_owned();
                Ok((Box::new(board), Some(adapter)))
            }
            _ => bail!("the mpi engine serves only torula run and torula bench"),
        }
    }

    /// Gives `--memory` to the options of any engine.
    fn capped<T>(&self, options: T, cap: fn(T, usize) -> T) -> T {
        self.memory.iter().fold(options, |options, _| cap(options, self.limits().memory()))
    }

    /// [`start`](Self::start), for a library that starts engines as it needs them.
    pub(crate) fn start_for_library(&self, world: World) -> Result<Box<dyn Engine>, EngineError> {
        let other = |error: anyhow::Error| EngineError::Other(error.into());
        self.start(world).map_err(|error| error.downcast().unwrap_or_else(other))
    }
}
