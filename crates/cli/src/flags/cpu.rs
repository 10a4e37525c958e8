//! How much of the processor to use.

use anyhow::{Context, Result};
use clap::Args;
use rayon::ThreadPoolBuilder;
use torula::life::Simd;

use super::values::{self, SimdChoice};

#[derive(Clone, Copy, Debug, Args)]
#[command(next_help_heading = "Engine")]
pub(crate) struct CpuFlags {
    /// How many threads to step on [default: one a core]
    #[arg(long, value_name = "N", value_parser = values::number::<usize>(1..=1024), allow_negative_numbers = true)]
    pub threads: Option<usize>,

    /// Which vector instructions to use
    #[arg(long, value_name = "LEVEL", default_value = "auto", value_parser = values::simd())]
    simd: SimdChoice,
}

impl CpuFlags {
    /// Applies `--threads`. It must come first, since even making a soup may use the threads.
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
        let pool = pool.num_threads(threads);
        pool.build_global().with_context(|| format!("cannot start {threads} threads"))
    }

    pub(crate) fn simd(&self) -> Simd {
        self.simd.unwrap_or_else(Simd::best)
    }
}
