//! The command line as a whole, where a missing command word means `watch`.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::is_separator;

use anyhow::{Result, ensure};
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Parser, Subcommand};
use torula::io::internal::is_apgcode;

use crate::commands::{Command, Watch};
use crate::flags::Place;

/// Conway's Life and its relatives, on boards of any size and on the unbounded plane
#[derive(Debug, Parser)]
#[command(name = "torula", version, max_term_width = 100, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true)]
pub(crate) struct Cli {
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

/// Reads the arguments. After the help, the version or a bad flag, it ends the program.
pub(crate) fn parse() -> Result<Command> {
    refuse_unknown_command();
    let Cli { command, watch } = Cli::try_parse().unwrap_or_else(|mut error| {
        if lacks_command(&error) {
            let tip =
                "torula only watches unless a command comes first, as in 'torula run FILE -n 10'";
            error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
        }
        error.exit()
    });
    // With no command word, a SOURCE must not look like one, so that new commands break nothing.
    if let (None, Some(Place::File(path))) = (&command, &watch.source.source) {
        let name = path.display();
        ensure!(
            !is_word(path.as_os_str()),
            "a command must come first; if {name} is a file, write ./{name}"
        );
    }
    Ok(command.unwrap_or(Command::Watch(watch)))
}

/// Whether the command word was likely left out, or put after a flag.
fn lacks_command(error: &clap::Error) -> bool {
    let is_command = |word: OsString| Command::has_subcommand(&word.to_string_lossy());
    match env::args_os().skip(1).position(is_command) {
        Some(place) => place > 0,
        None => {
            error.kind() == ErrorKind::UnknownArgument
                && error.get(ContextKind::SuggestedArg).is_none()
        }
    }
}

/// `Cli` would take a misspelled command for a SOURCE. A parser of commands alone suggests one.
fn refuse_unknown_command() {
    let Some(first) = env::args_os().nth(1).filter(|first| is_word(first)) else {
        return;
    };
    if first != "help" && !Command::has_subcommand(&first.to_string_lossy()) {
        let usage = "torula <COMMAND>\n       torula watch <FILE>\n       torula --starter <NAME>";
        Command::augment_subcommands(clap::Command::new("torula"))
            .override_usage(usage)
            .get_matches();
    }
}

/// Whether an argument could be the name of a command, now or in a later release.
fn is_word(argument: &OsStr) -> bool {
    let text = argument.to_string_lossy();
    !text.starts_with('-')
        && !text.contains(|symbol| symbol == '.' || is_separator(symbol))
        && !is_apgcode(&text)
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
