//! `torula prompt`

use std::io;

use anyhow::Result;
use clap::Args;

use super::Outcome;
use crate::flags::TextFlags;
use crate::report::on_stream;

/// Keep asking how many steps to take, and print each generation; 0 ends it
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Prompt {
    #[command(flatten)]
    flags: TextFlags,
}

const EXAMPLES: &str = "\
Examples:
  torula prompt board.txt --edges frozen
  torula prompt --starter glider --width 12 --height 8";

impl Prompt {
    pub(crate) fn execute(self) -> Result<Outcome> {
        let (mut engine, options) = self.flags.start()?;
        options
            .prompt(io::stdin().lock(), io::stdout().lock(), &mut *engine)
            .map_err(on_stream("standard input or output"))?;
        Ok(Outcome::Done)
    }
}
