//! `torula table`

use std::io::{self, BufWriter};

use anyhow::Result;
use clap::Args;
use terminal_size::{Width, terminal_size_of};
use torula::life::Count;

use super::Outcome;
use crate::flags::TextFlags;
use crate::report::on_stream;

/// Print the first generations side by side, and say what the pattern is
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Table {
    /// How many generations to show after the first
    #[arg(short = 'n', long, value_name = "N", default_value = "4", allow_negative_numbers = true)]
    generations: Count,

    #[command(flatten)]
    flags: TextFlags,
}

const EXAMPLES: &str = "\
Examples:
  torula table board.txt --edges frozen
  torula table --starter glider --edges unbounded -n 8";

impl Table {
    pub(crate) fn execute(self) -> Result<Outcome> {
        let (mut engine, mut options) = self.flags.start()?;
        if let Some((Width(columns), _)) = terminal_size_of(io::stdout()) {
            options = options.line_width(columns.into());
        }
        options
            .table(BufWriter::new(io::stdout().lock()), &mut *engine, &self.generations)
            .map_err(on_stream("standard output"))?;
        Ok(Outcome::Done)
    }
}
