//! The `torula` command: flags in, library calls, messages and an exit code out.
//!
//! Each file in [`commands`] is one subcommand, put together from the groups in [`flags`]. Errors
//! travel up to here, and [`failure`] words them.

// Each module uses only those before it: messages, progress, report, signals, flags, stepper,
// apgcode, destination, commands, arguments, failure, mpi.
mod apgcode;
mod arguments;
mod commands;
mod destination;
mod failure;
mod flags;
mod grades;
mod messages;
#[cfg(feature = "mpi")]
mod mpi;
mod progress;
mod report;
mod signals;
mod stepper;
mod trace;

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::CommandFactory;

use crate::commands::Outcome;

fn main() -> ExitCode {
    ExitCode::from(match execute().unwrap_or_else(|error| failure::report(&error)) {
        Outcome::Done => 0,
        Outcome::Differs => 1,
        // This is also what `clap` gives to bad flags.
        Outcome::Failed => 2,
        Outcome::Interrupted => signals::exit_code(),
    })
}

fn execute() -> Result<Outcome> {
    let command = arguments::parse()?;
    signals::listen().context("cannot listen for signals")?;
    #[cfg(feature = "mpi")]
    if let Some(outcome) = mpi::execute(&command) {
        return outcome;
    }
    command.execute(arguments::Cli::command)
}
