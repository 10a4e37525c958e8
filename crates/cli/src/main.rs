//! The `torula` command: flags in, library calls, messages and an exit code out.
//!
//! Each file in [`commands`] is one subcommand, put together from the groups in [`flags`]. What
//! takes long shows [`progress`] and heeds an [`interrupt`]. Failures travel up to here, and all
//! that goes to standard error is worded in [`messages`].

mod apgcode;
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

use std::env;
use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::commands::{Command, Outcome, Watch};

/// The exit code of `check` finding a difference.
const DIFFERENCE: u8 = 1;

/// The exit code of a failure, which is also what `clap` gives to bad flags.
const FAILURE: u8 = 2;

/// Conway's Life and its relatives, on boards of any size and on the unbounded plane
#[derive(Debug, Parser)]
#[command(name = "torula", version, max_term_width = 100, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    watch: Watch,
}

const EXAMPLES: &str = "\
Examples:
  torula --starter glider                  watch a glider; with no command, torula watches
  torula run --starter glider -n 4         print a glider's board, four generations on
  torula run gun.rle -n 1e6 -o later.rle   run a file for a million generations
  torula convert board.txt board.rle       change a file's format
  torula run --help                        see every flag of a command";

fn main() -> ExitCode {
    refuse_unknown_command();
    let Cli { command, watch } = Cli::parse();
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
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            messages::error(&error);
            FAILURE.into()
        }
    }
}

/// `Cli` would take a misspelled command for a SOURCE. A parser of commands alone suggests one.
fn refuse_unknown_command() {
    let Some(first) = env::args_os().nth(1).filter(|first| commands::is_word(first)) else {
        return;
    };
    if first != "help" && !Command::has_subcommand(&first.to_string_lossy()) {
        let usage = "torula <COMMAND>\n       torula watch <FILE>\n       torula --starter <NAME>";
        Command::augment_subcommands(clap::Command::new("torula"))
            .override_usage(usage)
            .get_matches();
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == ErrorKind::BrokenPipe)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn the_flags_of_every_command_are_consistent() {
        Cli::command().debug_assert();
    }
}
