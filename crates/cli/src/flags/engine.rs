//! Which engine runs the world, and what it may use.

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use rayon::ThreadPoolBuilder;
use torula::life::{Engine, EngineError, EngineKind, EngineOptions, Simd, World};

use super::values::{self, SimdChoice};

#[derive(Debug, Args)]
#[command(next_help_heading = "Engine")]
pub(crate) struct EngineFlags {
    /// What steps the world; auto is dense on a board, and hashlife on the plane
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = values::engine())]
    engine: EngineKind,

    /// How many threads to step on [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,

    /// Which vector instructions to use
    #[arg(long, value_name = "LEVEL", default_value = "auto", value_parser = values::simd())]
    simd: SimdChoice,

    /// Cap the engine's memory, such as 256M or 4G
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    memory: Option<u64>,
}

impl EngineFlags {
    /// Obeys `--threads`. It must come first, since even making a soup may use the threads.
    ///
    /// Without the flag, `rayon` is left to start its threads when it first has work for them.
    pub(crate) fn set_threads(&self) -> Result<()> {
        self.build_pool(ThreadPoolBuilder::new().use_current_thread())
    }

    /// The same for a command whose main thread has other work, and so cannot be one of them.
    pub(crate) fn set_background_threads(&self) -> Result<()> {
        self.build_pool(ThreadPoolBuilder::new())
    }

    fn build_pool(&self, pool: ThreadPoolBuilder) -> Result<()> {
        let Some(threads) = self.threads else { return Ok(()) };
        let pool = pool.num_threads(threads.into());
        pool.build_global().with_context(|| format!("cannot start {threads} threads"))
    }

    pub(crate) fn simd(&self) -> Simd {
        self.simd.unwrap_or_else(Simd::best)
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
