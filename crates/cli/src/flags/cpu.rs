//! How much of the processor to use.

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use rayon::ThreadPoolBuilder;
use torula::life::Simd;

use super::values::{self, SimdChoice};

#[derive(Debug, Args)]
#[command(next_help_heading = "Engine")]
pub(crate) struct CpuFlags {
    /// How many threads to step on [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024), allow_negative_numbers = true)]
    threads: Option<u16>,

    /// Which vector instructions to use
    #[arg(long, value_name = "LEVEL", default_value = "auto", value_parser = values::simd())]
    simd: SimdChoice,
}

impl CpuFlags {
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

    /// Starts so many threads, unless `--threads` says otherwise.
    #[cfg(feature = "mpi")]
    pub(crate) fn set_threads_or(&self, threads: usize) -> Result<()> {
        let threads = self.threads.or(Some(threads.try_into().unwrap_or(u16::MAX)));
        Self { threads, ..*self }.set_threads()
    }

    fn build_pool(&self, pool: ThreadPoolBuilder) -> Result<()> {
        let Some(threads) = self.threads else { return Ok(()) };
        let pool = pool.num_threads(threads.into());
        pool.build_global().with_context(|| format!("cannot start {threads} threads"))
    }

    pub(crate) fn simd(&self) -> Simd {
        self.simd.unwrap_or_else(Simd::best)
    }
}
