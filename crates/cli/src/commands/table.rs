//! `torula table`

use std::io::{self, BufWriter};

use anyhow::Result;
use clap::Args;
use terminal_size::{Width, terminal_size_of};
use torula::life::Count;

use super::Outcome;
use crate::flags::{EngineFlags, EveryFlag, LimitFlags, SourceFlags};

/// Print the first generations side by side, and say what the pattern is
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Table {
    /// How many generations to show after the first
    #[arg(short = 'n', long, value_name = "N", default_value = "4", allow_negative_numbers = true)]
    generations: Count,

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
  torula table board.txt --edges frozen
  torula table --starter glider --edges unbounded -n 8";

impl Table {
    pub(super) fn execute(self) -> Result<Outcome> {
        self.engine.set_threads()?;
        let mut engine = self.engine.start(self.source.open(&self.limits)?.0.world)?;
        let mut options = self.every.text_options(&self.limits);
        if let Some((Width(columns), _)) = terminal_size_of(io::stdout()) {
            options = options.line_width(columns.into());
        }
        options.table(BufWriter::new(io::stdout().lock()), &mut *engine, &self.generations)?;
        Ok(Outcome::Done)
    }
}
