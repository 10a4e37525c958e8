//! The `torula` command: flags in, library calls, messages and an exit code out.
//!
//! Each file in [`commands`] is one subcommand, put together from the groups in [`flags`]. What
//! takes long shows [`progress`] and heeds an [`interrupt`]. Failures travel up to here, and all
//! that goes to standard error is worded in [`messages`].

mod apgcode;
mod arguments;
#[cfg(feature = "mpi")]
mod cluster;
mod commands;
mod destination;
mod flags;
mod interrupt;
mod messages;
mod progress;
mod remedy;
mod report;
mod stepper;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use crate::arguments::Cli;
use crate::commands::Outcome;

/// The exit code of `check` finding a difference.
const DIFFERENCE: u8 = 1;

/// The exit code of a failure, which is also what `clap` gives to bad flags.
const FAILURE: u8 = 2;

fn main() -> ExitCode {
    let Cli { command, watch } = arguments::parse();
    let outcome = match command {
        Some(command) => command.execute(),
        None => watch.execute_unnamed(),
    };
    match outcome {
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(Outcome::Differs) => DIFFERENCE.into(),
        #[cfg(feature = "mpi")]
        Ok(Outcome::Failed) => FAILURE.into(),
        Ok(Outcome::Interrupted) => interrupt::EXIT_CODE.into(),
        // Whoever was reading has seen enough, as `head` does.
        Err(error) if is_caused_by(&error, ErrorKind::BrokenPipe) => ExitCode::SUCCESS,
        Err(error) => {
            messages::error(&error);
            let is_interrupt = is_caused_by(&error, ErrorKind::Interrupted);
            if is_interrupt { interrupt::EXIT_CODE } else { FAILURE }.into()
        }
    }
}

fn is_caused_by(error: &anyhow::Error, kind: ErrorKind) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == kind)
}
