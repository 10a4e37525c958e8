//! `torula check`

use std::io::ErrorKind;

use anyhow::{Result, ensure};
use clap::Args;
use torula::life::Count;
use torula_view::classroom::{self, Mistake};

use super::Outcome;
use crate::flags::{EngineFlags, Place, WorldFlags};
use crate::report;

/// Say whether AFTER is what BEFORE becomes, and if not, why not
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Check {
    /// The board to start from, to which the flags apply; - is standard input
    before: Place,

    /// The answer to check; - is standard input
    after: Place,

    /// How many generations lie between them
    #[arg(short = 'n', long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    generations: Count,

    #[command(flatten)]
    world: WorldFlags,

    #[command(flatten)]
    engine: EngineFlags,
}

const EXAMPLES: &str = "\
Examples:
  torula check board.txt answer.txt --edges frozen

The exit code is 0 if the answer is right, and 1 if it is wrong.";

impl Check {
    pub(crate) fn execute(self) -> Result<Outcome> {
        ensure!(
            self.before != Place::Standard || self.after != Place::Standard,
            "only one of BEFORE and AFTER can come from standard input"
        );
        self.engine.cpu.set_threads()?;
        let before = self.world.load(&self.before, &self.engine.limits())?.world;
        let after = self.after.read(&self.engine.limits().read_options())?;
        let found =
            classroom::check(&before, &after, &self.generations, self.engine.into_starter())?;

        let advice = match found.mistakes() {
            [Mistake::Edges(edges)] => format!("With --edges {edges}, this answer is right.\n"),
            [Mistake::Generations(count)] => format!("With -n {count}, this answer is right.\n"),
            _ => String::new(),
        };
        // The exit code is the verdict, whether or not anyone reads the words.
        report::print(&format!("{found}{advice}")).or_else(|error| {
            if report::is_caused_by(&error, ErrorKind::BrokenPipe) { Ok(()) } else { Err(error) }
        })?;
        Ok(if found.is_right() { Outcome::Done } else { Outcome::Differs })
    }
}
