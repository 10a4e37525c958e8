//! `torula man`

use std::path::PathBuf;
use std::{fs, io};

use anyhow::{Context, Result};
use clap::Args;

use super::Outcome;

/// Print the manual page, or write one for each command
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Man {
    /// Write all the pages to this folder
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  torula man              pipe this to `man -l -`
  torula man --dir man1   write torula.1, torula-run.1 and the rest";

impl Man {
    pub(crate) fn execute(self, definition: clap::Command) -> Result<Outcome> {
        match self.dir {
            Some(dir) => fs::create_dir_all(&dir)
                .and_then(|()| clap_mangen::generate_to(definition, &dir))
                .with_context(|| dir.display().to_string())?,
            None => clap_mangen::Man::new(definition)
                .render(&mut io::stdout())
                .context("cannot write to standard output")?,
        }
        Ok(Outcome::Done)
    }
}
