//! The subcommands, one to a file.

pub(crate) mod bench;
mod census;
mod check;
mod completions;
mod convert;
mod field;
mod identify;
mod man;
mod prompt;
pub(crate) mod run;
mod starters;
mod table;
mod watch;

use anyhow::Result;
use clap::Subcommand;
pub(crate) use watch::Watch;

pub(crate) use crate::failure::Outcome;

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    Watch(Watch),
    Run(run::Run),
    Convert(convert::Convert),
    Bench(bench::Bench),
    Table(table::Table),
    Prompt(prompt::Prompt),
    Check(check::Check),
    FreeToRoam(field::FreeToRoam),
    #[command(name = "four-in-a-row")]
    FourInARow(field::FourInARow),
    Identify(identify::Identify),
    Census(census::TakeCensus),
    Starters(starters::Starters),
    Completions(completions::Completions),
    Man(man::Man),
}

impl Command {
    /// `definition` gives the whole command line, for the commands that describe it.
    pub(crate) fn execute(self, definition: fn() -> clap::Command) -> Result<Outcome> {
        match self {
            Self::Watch(watch) => watch.execute(),
            Self::Run(run) => run.execute(),
            Self::Convert(convert) => convert.execute(),
            Self::Bench(bench) => bench.execute(),
            Self::Table(table) => table.execute(),
            Self::Prompt(prompt) => prompt.execute(),
            Self::Check(check) => check.execute(),
            Self::FreeToRoam(moose) => moose.execute(),
            Self::FourInARow(ducks) => ducks.execute(),
            Self::Identify(identify) => identify.execute(),
            Self::Census(census) => census.execute(),
            Self::Starters(starters) => starters.execute(),
            Self::Completions(completions) => completions.execute(definition()),
            Self::Man(man) => man.execute(definition()),
        }
    }
}
