//! `torula prompt`

use std::io;

use anyhow::Result;
use clap::Args;

use super::Outcome;
use crate::flags::TextFlags;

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
    pub(super) fn execute(self) -> Result<Outcome> {
        let (mut engine, options) = self.flags.start()?;
        options.prompt(io::stdin().lock(), io::stdout().lock(), &mut *engine)?;
        Ok(Outcome::Done)
    }
}
