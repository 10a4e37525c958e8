//! `torula completions`

use anyhow::Result;
use clap::Args;
use clap_complete::Shell;

use super::Outcome;
use crate::report;

/// Print a script that lets a shell complete commands and flags
#[derive(Debug, Args)]
#[command(
    after_help = "Example:\n  torula completions bash   save this where bash looks for completions"
)]
pub(crate) struct Completions {
    /// The shell that will read it
    shell: Shell,
}

impl Completions {
    pub(crate) fn execute(self, mut definition: clap::Command) -> Result<Outcome> {
        // The generator panics if it cannot write, as on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut definition, "torula", &mut script);
        report::print(&String::from_utf8(script)?)?;
        Ok(Outcome::Done)
    }
}
