//! `torula starters`

use anyhow::Result;
use clap::Args;
use torula::Starter;

use super::Outcome;
use crate::report;

/// List the built-in patterns
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  torula run --starter toad -n 0   see one of them")]
pub(crate) struct Starters;

impl Starters {
    pub(crate) fn execute(self) -> Result<Outcome> {
        let width = Starter::ALL.iter().map(|starter| starter.name().len()).max().unwrap_or(0);
        let line = |starter: &Starter| {
            let (kind, cells) = (starter.kind(), starter.pattern().population());
            format!("{starter:width$}  {kind:10}  {cells:2} cells  {}\n", starter.description())
        };
        report::print(&Starter::ALL.iter().map(line).collect::<String>())?;
        Ok(Outcome::Done)
    }
}
