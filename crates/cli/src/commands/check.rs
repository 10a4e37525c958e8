//! `torula check`

use std::io::{self, ErrorKind};

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde_json::json;
use torula::io::{ReadOptions, Series};
use torula::life::internal::wide_part;
use torula::life::{Count, World};
use torula_view::classroom::{self, Mistake};

use super::Outcome;
use crate::flags::{EngineFlags, Place, WorldFlags};
use crate::grades::{self, Grade};
use crate::{messages, report};

/// Say whether each ANSWER is what BEFORE becomes, and if not, why not
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Check {
    /// The board to start from, to which the flags apply; - is standard input
    before: Place,

    /// The answers to check, or folders of them; - is standard input
    #[arg(required = true, value_name = "ANSWER")]
    answers: Vec<Place>,

    /// How many generations lie between BEFORE and an answer's last board
    #[arg(short = 'n', long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    generations: Count,

    /// Print the verdicts as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    world: WorldFlags,

    #[command(flatten)]
    engine: EngineFlags,
}

const EXAMPLES: &str = "\
Examples:
  torula check board.txt answer.txt --edges frozen
  torula check board.txt class/ -n 4 --json

An answer may show several generations in a row, one below the other or side by side.
The exit code is 0 if every answer is right, and 1 if not.";

impl Check {
    pub(crate) fn execute(self) -> Result<Outcome> {
        let streams =
            self.answers.iter().chain([&self.before]).filter(|it| **it == Place::Standard);
        ensure!(streams.count() <= 1, "only one board can come from standard input");
        self.engine.cpu.set_threads()?;
        let limits = self.engine.limits();
        let before = self.world.load(&self.before, &limits)?.world;
        if let Some(what) = wide_part(&before) {
            return Err(torula_view::Error::NoCheck(what).into());
        }
        let mut places = Vec::new();
        for answer in &self.answers {
            places.extend(answer.files_besides(&self.before)?);
        }
        let is_class = places != self.answers || places.len() > 1;

        let mut grades = Vec::new();
        for place in places {
            let found = match self.read(&place, &before, limits.read_options()) {
                Ok(answer) => {
                    let start = |world| self.engine.start_for_library(world);
                    Ok(classroom::check_series(&before, &answer, &self.generations, start)
                        .context(place.name())?)
                }
                Err(error) if is_class || self.json => Err(error),
                Err(error) => return Err(error),
            };
            let flags = found.as_ref().ok().and_then(|it| self.flags(it.mistakes(), &before));
            grades.push(Grade { place, found, flags });
        }

        let text = match &grades[..] {
            _ if self.json => format!(
                "{}\n",
                json!({ "answers": Vec::from_iter(grades.iter().map(Grade::to_json)) })
            ),
            [Grade { found: Ok(found), .. }] if !is_class => self.explain(found, &before),
            _ => grades::overview(&grades),
        };
        // The exit code is the verdict, whether or not anyone reads the words.
        report::print(&text).or_else(|error| {
            if report::is_caused_by(&error, ErrorKind::BrokenPipe) { Ok(()) } else { Err(error) }
        })?;
        let is_all_right = grades.iter().all(Grade::is_right);
        match grades.pop() {
            Some(Grade { found: Err(error), .. }) if !is_class => Err(error),
            _ => Ok(if is_all_right { Outcome::Done } else { Outcome::Differs }),
        }
    }

    /// Reads an answer. Students choose their own symbols, so `--alive` holds only where it fits.
    fn read(&self, place: &Place, before: &World, options: ReadOptions) -> Result<Series> {
        let size = before.topology().size();
        let Some(alive) = &self.world.alive else { return place.read_series(&options, size) };
        place.read_series(&options.clone().alive(alive), size).or_else(|error| match place {
            Place::File(_) => place.read_series(&options, size).or(Err(error)),
            Place::Standard => Err(error),
        })
    }

    /// The report on a single answer.
    fn explain(&self, found: &classroom::Check, before: &World) -> String {
        let report = if messages::has_color(io::stdout()) {
            found.colored().to_string()
        } else {
            found.to_string()
        };
        let Some(flags) = self.flags(found.mistakes(), before) else { return report };
        let own = run_arguments(&self.world, &self.generations);
        let changed = flags.chunks(2).filter(|flag| !own.chunks(2).any(|it| it == *flag));
        let words: Vec<_> = changed.flatten().map(|word| grades::quoted(word)).collect();
        format!("{report}With {}, this answer is right.\n", words.join(" "))
    }

    /// The arguments with which `run` makes these mistakes, if it can.
    fn flags(&self, mistakes: &[Mistake], before: &World) -> Option<Vec<String>> {
        let (mut world, mut generations) = (self.world.clone(), &self.generations);
        // The edges go first, since they may spell out the rule that is to be replaced.
        for mistake in mistakes.iter().rev() {
            match mistake {
                Mistake::Generations(count) => generations = count,
                Mistake::Edges(edges) => world.set_edges(*edges, before),
                Mistake::OneAxis(cylinder) => world.set_topology(*cylinder, before),
                Mistake::NoDiagonals(rule) | Mistake::Rule(rule) => world.set_rule(rule),
                _ => return None,
            }
        }
        (!mistakes.is_empty()).then(|| run_arguments(&world, generations))
    }
}

fn run_arguments(world: &WorldFlags, generations: &Count) -> Vec<String> {
    [world.arguments(), vec!["-n".to_owned(), generations.to_string()]].concat()
}
