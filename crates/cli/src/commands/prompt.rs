//! `torula prompt`

use std::io;

use anyhow::Result;
use clap::Args;

use super::Outcome;
use crate::flags::{EngineFlags, EveryFlag, LimitFlags, SourceFlags};

/// Keep asking how many steps to take, and print each generation; 0 ends it
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Prompt {
    #[command(flatten)]
    source: SourceFlags,

    #[command(flatten)]
    every: EveryFlag,

    #[command(flatten)]
    engine: EngineFlags,

    #[command(flatten)]
    limits: LimitFlags,
}

const EXAMPLES: &str = "\
Examples:
  torula prompt board.txt --edges frozen
  torula prompt --starter glider --width 12 --height 8";

impl Prompt {
    pub(super) fn execute(self) -> Result<Outcome> {
        self.engine.set_threads()?;
        let mut engine = self.engine.start(self.source.open(&self.limits)?.0.world)?;
        let options = self.every.text_options(&self.limits);
        options.prompt(io::stdin().lock(), io::stdout().lock(), &mut *engine)?;
        Ok(Outcome::Done)
    }
}
