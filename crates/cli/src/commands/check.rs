//! `torula check`

use anyhow::{Result, ensure};
use clap::Args;
use torula::life::Count;
use torula_view::classroom::{self, Mistake};

use super::Outcome;
use crate::flags::{EngineFlags, LimitFlags, Place, WorldFlags};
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

    #[command(flatten)]
    limits: LimitFlags,
}

const EXAMPLES: &str = "\
Examples:
  torula check board.txt answer.txt --edges frozen

The exit code is 0 if the answer is right, and 1 if it is wrong.";

impl Check {
    pub(super) fn execute(self) -> Result<Outcome> {
        ensure!(
            self.before != Place::Standard || self.after != Place::Standard,
            "only one of BEFORE and AFTER can come from standard input"
        );
        self.engine.set_threads()?;
        let before = self.world.load(&self.before, &self.limits)?.world;
        let after = self.after.read(&self.limits.read_options())?;
        let found =
            classroom::check(&before, &after, &self.generations, self.engine.into_starter())?;

        let advice = match found.mistakes() {
            [Mistake::Edges(edges)] => format!("With --edges {edges}, this answer is right.\n"),
            [Mistake::Generations(count)] => format!("With -n {count}, this answer is right.\n"),
            _ => String::new(),
        };
        report::print(&format!("{found}{advice}"))?;
        Ok(if found.is_right() { Outcome::Done } else { Outcome::Differs })
    }
}
