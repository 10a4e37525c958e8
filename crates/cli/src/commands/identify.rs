//! `torula identify`

use std::cmp::Reverse;

use anyhow::Result;
use clap::Args;
use serde_json::{Map, Value};
use torula::analysis::{Identity, Kind, Search};
use torula::life::World;

use super::Outcome;
use crate::flags::{CpuFlags, LimitFlags, SourceFlags, values};
use crate::report::{self, Report};
use crate::{messages, signals, stepper};

/// Say what a pattern is, and what it becomes
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Identify {
    /// How many generations to search, such as 1000 or 1e6
    #[arg(short = 'n', long, value_name = "N", default_value_t = Search::DEFAULT_GENERATIONS)]
    #[arg(value_parser = values::small_count, allow_negative_numbers = true)]
    generations: u64,

    /// On the plane, end the search when this many cells are alive
    #[arg(long, value_name = "N", default_value_t = Search::DEFAULT_MAX_POPULATION)]
    #[arg(value_parser = values::small_count)]
    max_population: u64,

    /// Print the answer as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    source: SourceFlags,

    #[command(flatten)]
    cpu: CpuFlags,

    #[command(flatten)]
    limits: LimitFlags,
}

const EXAMPLES: &str = "\
Examples:
  torula identify --starter glider
  torula identify --starter diehard --json
  torula identify board.txt --edges frozen
  torula identify gun.rle -n 1000";

/// The code of a whole field of ash can fill the screen.
const LONGEST_CODE_SHOWN: usize = 400;

impl Identify {
    pub(crate) fn execute(self) -> Result<Outcome> {
        self.cpu.set_threads()?;
        let (document, seed) = self.source.open(&self.limits)?;
        let search = Search::new().generations(self.generations).simd(self.cpu.simd());
        let search = search.max_population(self.max_population);
        let identity = stepper::watched("identifying", |it| search.identify(&document.world, it))?;
        if self.json {
            as_report(&identity, &document.world, seed).print_json()?;
        } else {
            report::print(&in_words(&identity))?;
        }

        if signals::should_stop() {
            messages::note("interrupted, so this is only what was known by then");
            return Ok(Outcome::Interrupted);
        }
        if identity.kind() == Kind::Unknown {
            messages::note(match identity.from_generation() < self.generations {
                true => "the pattern grew too large; --max-population lets the search go on",
                false => "-n lets the search go on",
            });
        }
        Ok(Outcome::Done)
    }
}

fn as_report(identity: &Identity, world: &World, seed: Option<u64>) -> Report {
    let objects = identity.objects().map(|objects| {
        let counts = objects.iter().map(|(apgcode, &count)| (apgcode.to_string(), count.into()));
        counts.collect::<Map<_, _>>()
    });
    let facts = [
        ("rule", Some(world.rule_spec().to_string().into())),
        ("kind", Some(identity.kind().name().into())),
        ("from_generation", Some(identity.from_generation().to_string().into())),
        ("population", Some(identity.population().to_string().into())),
        ("period", identity.period().map(Value::from)),
        ("dx", identity.displacement().map(|shift| shift.cols.into())),
        ("dy", identity.displacement().map(|shift| shift.rows.into())),
        ("speed", identity.speed().map(|speed| speed.to_string().into())),
        ("growth", identity.growth().map(Value::from)),
        ("apgcode", identity.apgcode().map(|apgcode| apgcode.as_str().into())),
        ("name", identity.name().map(Value::from)),
        ("objects", objects.map(Value::from)),
        ("seed", seed.map(|seed| seed.to_string().into())),
    ];
    Report(facts.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect())
}

/// The verdict, a line for each other fact, and the objects if there are several.
fn in_words(identity: &Identity) -> String {
    let apgcode = identity.apgcode().map(|apgcode| match apgcode.as_str().len() {
        ..=LONGEST_CODE_SHOWN => apgcode.to_string(),
        length => format!("{length} characters, which --json shows"),
    });
    let facts = [
        ("name", identity.name().map(str::to_owned)),
        ("apgcode", apgcode),
        ("moves", identity.speed().and(identity.displacement()).map(|it| way(it.rows, it.cols))),
        ("population", (identity.kind() != Kind::Dies).then(|| identity.population().to_string())),
    ];
    let line = |(label, fact): (&str, Option<String>)| Some(format!("{label:12}{}\n", fact?));
    let mut text = format!("{identity}\n");
    text.extend(facts.into_iter().filter_map(line));

    let mut objects: Vec<_> = identity.objects().into_iter().flatten().collect();
    objects.sort_by_key(|&(_, count)| Reverse(count));
    if objects.iter().map(|&(_, count)| count).sum::<u64>() > 1 {
        text += "objects\n";
        for (apgcode, count) in objects {
            text += format!("{count:10}  {apgcode:17} {}", apgcode.name().unwrap_or("")).trim_end();
            text += "\n";
        }
    }
    text
}

/// Such as `1 down and 2 left, each period`.
fn way(rows: isize, cols: isize) -> String {
    let leg = |distance: isize, back: &str, forth: &str| {
        (distance != 0)
            .then(|| format!("{} {}", distance.abs(), if distance < 0 { back } else { forth }))
    };
    let legs: Vec<_> =
        leg(rows, "up", "down").into_iter().chain(leg(cols, "left", "right")).collect();
    format!("{}, each period", legs.join(" and "))
}
