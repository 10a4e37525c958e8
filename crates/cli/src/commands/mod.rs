//! The subcommands, one to a file.

mod bench;
mod convert;
mod run;
mod starters;

use anyhow::Result;
use clap::Subcommand;

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    Run(run::Run),
    Convert(convert::Convert),
    Bench(bench::Bench),
    Starters(starters::Starters),
}

/// How a command ended, if it did not fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Done,
    Interrupted,
}

impl Command {
    pub(crate) fn execute(self) -> Result<Outcome> {
        match self {
            Self::Run(run) => run.execute(),
            Self::Convert(convert) => convert.execute(),
            Self::Bench(bench) => bench.execute(),
            Self::Starters(starters) => starters.execute(),
        }
    }
}
