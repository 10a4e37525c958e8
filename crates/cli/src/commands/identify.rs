//! `torula identify`

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use clap::Args;
use serde_json::Value;
use torula::analysis::{Apgcode, Identity, Kind, Search, Source};
use torula::io::internal::printable;
use torula::life::World;

use super::Outcome;
use crate::flags::{CpuFlags, LimitFlags, Place, SourceFlags, values};
use crate::report::{self, Report};
use crate::{failure, messages, signals, stepper};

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

    /// Print the answer as JSON, a line for each SOURCE
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    source: SourceFlags,

    /// More patterns, to identify one after another
    #[arg(value_name = "MORE", help_heading = None::<&str>)]
    more: Vec<Place>,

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
  torula identify xq4_153
  torula identify gun.rle board.txt -n 1000";

impl Identify {
    pub(crate) fn execute(self) -> Result<Outcome> {
        self.cpu.set_threads()?;
        if self.more.is_empty() {
            let (document, seed) = self.source.open(&self.limits)?;
            if !self.json && self.source.is_starter_on_its_board() {
                let board = document.world.topology();
                messages::note(format!(
                    "this is on the board :{board}; for the plane, give --edges unbounded"
                ));
            }
            return self.answer(&document.world, seed, None);
        }
        let mut outcome = Outcome::Done;
        for place in self.source.source.iter().chain(&self.more) {
            let answer = self.source.load(place, &self.limits).and_then(|document| {
                self.answer(&document.world, None, Some(&place.name())).context(place.name())
            });
            // A bad file does not hold up the others.
            match answer.map_err(|error| failure::report(&error)) {
                Ok(Outcome::Done) => {}
                Err(Outcome::Failed) => outcome = Outcome::Failed,
                Ok(last) | Err(last) => return Ok(last),
            }
        }
        Ok(outcome)
    }

    /// `file` is given if there are several.
    fn answer(&self, world: &World, seed: Option<u64>, file: Option<&str>) -> Result<Outcome> {
        let search = Search::new().generations(self.generations).simd(self.cpu.simd());
        let search = search.max_population(self.max_population);
        let identity = stepper::watched("identifying", |it| search.identify(world, it))?;
        match file {
            _ if self.json => as_report(&identity, world, seed, file).print_json()?,
            Some(file) => {
                report::print(&format!("{}: {}\n", printable(file), identity.report()))?;
            }
            None => report::print(&identity.report())?,
        }

        if signals::should_stop() {
            messages::note("interrupted, so this is only what was known by then");
            return Ok(Outcome::Interrupted);
        }
        if identity.kind() == Kind::Unknown {
            messages::note(match identity.from_generation() < self.generations {
                true if identity.population() > self.max_population => {
                    "the pattern grew too large; --max-population lets the search go on"
                }
                true => "there is no memory to search further",
                false => "-n lets the search go on",
            });
        }
        Ok(Outcome::Done)
    }
}

fn as_report(identity: &Identity, world: &World, seed: Option<u64>, file: Option<&str>) -> Report {
    let sources = identity.sources();
    Report::of([
        ("file", file.map(Value::from)),
        ("rule", Some(world.rule_spec().to_string().into())),
        ("kind", Some(identity.kind().name().into())),
        ("from_generation", Some(identity.from_generation().to_string().into())),
        ("population", Some(identity.population().to_string().into())),
        ("period", identity.period().map(Value::from)),
        ("dx", identity.displacement().map(|shift| shift.cols.into())),
        ("dy", identity.displacement().map(|shift| shift.rows.into())),
        ("speed", identity.speed().map(|speed| speed.to_string().into())),
        ("growth", identity.growth().map(Value::from)),
        ("proved", identity.growth().map(|_| identity.is_proved().into())),
        ("source", sources.first().map(source_as_json)),
        ("sources", (sources.len() > 1).then(|| sources.iter().map(source_as_json).collect())),
        ("width", identity.bounding_box().map(|size| size.cols.into())),
        ("height", identity.bounding_box().map(|size| size.rows.into())),
        ("heat", identity.heat().map(Value::from)),
        ("apgcode", identity.apgcode().map(|apgcode| apgcode.as_str().into())),
        ("name", identity.name().map(Value::from)),
        ("objects", identity.objects().map(counts_as_json)),
        ("seed", seed.map(|seed| seed.to_string().into())),
    ])
}

fn source_as_json(source: &Source) -> Value {
    let report = Report::of([
        ("kind", Some(source.kind().name().into())),
        ("period", Some(source.period().into())),
        ("dx", Some(source.displacement().cols.into())),
        ("dy", Some(source.displacement().rows.into())),
        ("speed", source.speed().map(|speed| speed.to_string().into())),
        ("name", source.name().map(Value::from)),
        ("emits", Some(counts_as_json(source.emits()))),
    ]);
    report.0.into()
}

fn counts_as_json(counts: &BTreeMap<Apgcode, u64>) -> Value {
    counts.iter().map(|(apgcode, &count)| (apgcode.as_str(), count)).collect()
}
