//! `torula census`

use std::iter;

use anyhow::Result;
use clap::Args;
use serde_json::{Map, Value, json};
use torula::analysis::{Apgcode, Census, Search, Sightings, Tally};
use torula::life::internal::{counted, fresh_seed};
use torula::life::{Boundary, RuleBook, RuleSpec, Soup, SoupSymmetry, World};

use super::Outcome;
use crate::flags::{CpuFlags, values};
use crate::report::{self, Report};
use crate::{messages, stepper};

/// Count the objects that random soups leave
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct TakeCensus {
    /// How many soups to run, such as 1000 or 1e6
    #[arg(long, value_name = "N", default_value = "10000", value_parser = values::small_count)]
    soups: u64,

    /// Count a soup as unsettled after this many generations
    #[arg(short = 'n', long, value_name = "N", default_value_t = Search::DEFAULT_GENERATIONS)]
    #[arg(value_parser = values::small_count, allow_negative_numbers = true)]
    generations: u64,

    /// Print the census as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    soup: SoupFlags,

    #[command(flatten)]
    cpu: CpuFlags,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Soups")]
struct SoupFlags {
    /// Which series of soups to run [default: a fresh one, whose seed is reported]
    #[arg(long, value_name = "S", value_parser = values::small_count, allow_negative_numbers = true)]
    seed: Option<u64>,

    /// The chance of a live cell
    #[arg(long, value_name = "P", default_value_t = Census::DEFAULT_DENSITY)]
    #[arg(value_parser = values::chance, allow_negative_numbers = true)]
    density: f64,

    /// The symmetry of the soups, by Catagolue's names
    #[arg(long, value_name = "NAME", default_value = "C1", value_parser = values::symmetry())]
    symmetry: SoupSymmetry,

    /// A soup's width in cells [default: 16, or up to 32 with --symmetry]
    #[arg(long, value_name = "W", value_parser = values::side, allow_negative_numbers = true)]
    width: Option<usize>,

    /// A soup's height in cells [default: 16, or up to 32 with --symmetry]
    #[arg(long, value_name = "H", value_parser = values::side, allow_negative_numbers = true)]
    height: Option<usize>,

    /// What lies beyond a soup's border [default: unbounded]
    #[arg(long, value_name = "EDGES", value_parser = values::edges())]
    edges: Option<Boundary>,

    /// A rule such as B36/S23, perhaps with a grid such as :T40,30
    #[arg(long, value_name = "RULE", default_value = "B3/S23", value_parser = |text: &str| RuleBook::new().spec(text))]
    rule: RuleSpec,
}

const EXAMPLES: &str = "\
Examples:
  torula census --soups 1000
  torula census --soups 100 --symmetry D8_1
  torula census --soups 100 --seed 7 --rule B36/S23 --json

Ctrl-C prints the census so far.";

/// An object is rare if it was seen only once, or at most once in so many soups.
const SOUPS_FOR_A_RARITY: u64 = 1000;

impl TakeCensus {
    pub(crate) fn execute(self) -> Result<Outcome> {
        self.cpu.set_threads()?;
        let (seed, sample) = (self.soup.seed.unwrap_or_else(fresh_seed), self.soup.sample()?);
        let census = Census::new(seed)
            .size(sample.to_bits()?.size())
            .topology(sample.topology())
            .rule(sample.rule().clone())
            .density(self.soup.density)
            .symmetry(self.soup.symmetry)
            .generations(self.generations)
            .simd(self.cpu.simd());
        let tally = stepper::watched("counting", |control| census.run(self.soups, control))?;

        if self.json {
            as_report(&tally, seed, &sample, self.soup.symmetry).print_json()?;
        } else {
            report::print(&as_table(&tally, seed))?;
            report::print(&how_to_watch(&tally, &self.soup.flags_to_watch(&sample)?))?;
        }
        if tally.soups() == self.soups {
            return Ok(Outcome::Done);
        }
        messages::note(format!("interrupted after {} of {} soups", tally.soups(), self.soups));
        Ok(Outcome::Interrupted)
    }
}

impl SoupFlags {
    /// Any soup of the kind asked for. Building it checks that the flags agree.
    fn sample(&self) -> Result<World> {
        let mut world = World::random(Soup::new(0)).rule(self.rule.clone());
        // A suffix on the rule takes the place of the defaults.
        let size = self.rule.topology.and_then(|topology| topology.size());
        let default = size.unwrap_or(self.symmetry.soup_size());
        if let Some(edges) = self.edges.or(size.is_none().then_some(Boundary::Unbounded)) {
            world = world.boundary(edges);
        }
        world = world.width(self.width.unwrap_or(default.cols));
        Ok(world.height(self.height.unwrap_or(default.rows)).build()?)
    }

    /// What makes the other commands' random soups like these.
    fn flags_to_watch(&self, sample: &World) -> Result<String> {
        let size = sample.to_bits()?.size();
        let surface = match sample.topology().size() {
            Some(_) => format!("--rule '{}'", sample.rule_spec()),
            None => {
                let (rule, rows, cols) = (sample.rule(), size.rows, size.cols);
                format!("--rule {rule} --width {cols} --height {rows} --edges unbounded")
            }
        };
        let symmetry = match self.symmetry {
            SoupSymmetry::C1 => String::new(),
            symmetry => format!(" --symmetry {symmetry}"),
        };
        Ok(format!("--density {}{symmetry} {surface}", self.density))
    }
}

fn as_report(tally: &Tally, seed: u64, sample: &World, symmetry: SoupSymmetry) -> Report {
    let by_object = |value: fn(Sightings) -> Value| {
        let entries = tally.objects().map(|(apgcode, seen)| (apgcode.to_string(), value(seen)));
        entries.collect::<Map<_, _>>()
    };
    let mut report = Report::default();
    report.add("rule", sample.rule_spec().to_string());
    if symmetry != SoupSymmetry::C1 {
        report.add("symmetry", symmetry.name());
    }
    report.add("soups", tally.soups());
    report.add("seed", seed.to_string());
    report.add("objects", by_object(|seen| seen.count.into()));
    report.add("first_seeds", by_object(|seen| seen.first_seed.to_string().into()));
    report.add("unsettled", tally.unsettled().map_or(0, |seen| seen.count));
    if let Some(seen) = tally.unsettled() {
        report.add("first_unsettled_seed", seen.first_seed.to_string());
        let causes = tally.unsettled_causes().map(|(cause, seen)| {
            (cause, json!({ "count": seen.count, "first_seed": seen.first_seed.to_string() }))
        });
        report.add("unsettled_causes", causes.collect::<Value>());
    }
    report
}

/// The objects, in two tables: the common ones, and the rare ones with their seeds.
fn as_table(tally: &Tally, seed: u64) -> String {
    let total: u64 = tally.objects().map(|(_, seen)| seen.count).sum();
    let (objects, soups) = (counted(total, "object"), counted(tally.soups(), "soup"));
    let mut text = format!("{objects} in {soups}, with --seed {seed}\n");
    let rare_count = (tally.soups() / SOUPS_FOR_A_RARITY).max(1);
    let (rare, common): (Vec<_>, _) = tally.objects().partition(|(_, it)| it.count <= rare_count);

    let row = |seen: Sightings, whole: u64, rest: &[&str]| {
        let facts = [seen.count.to_string(), frequency(seen.count, whole)];
        facts.into_iter().chain(rest.iter().map(|&it| it.to_owned())).collect()
    };
    let name = |apgcode: &Apgcode| apgcode.name().unwrap_or("");
    let common = common.iter().map(|&(it, seen)| row(seen, total, &[name(it), it.as_str()]));
    text += &table(&["count", "frequency", "name", "apgcode"], common);
    let rare = rare.iter().map(|&(it, seen)| {
        row(seen, total, &[&seen.first_seed.to_string(), name(it), it.as_str()])
    });
    text += &table(&["rare", "frequency", "first seed", "name", "apgcode"], rare);
    let causes = tally
        .unsettled_causes()
        .map(|(cause, seen)| row(seen, tally.soups(), &[&seen.first_seed.to_string(), cause]));
    text + &table(&["unsettled", "of soups", "first seed", "cause"], causes)
}

/// Such as `30.9%` or `1 in 3400`.
fn frequency(count: u64, whole: u64) -> String {
    let share = count as f64 / whole as f64;
    if share >= 0.01 {
        format!("{:.1}%", 100.0 * share)
    } else {
        format!("1 in {:.0}", share.recip())
    }
}

/// Two columns of numbers, and then some of text. With no rows, it is empty.
fn table(header: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let header = header.iter().map(|&it| it.to_owned()).collect();
    let rows: Vec<Vec<String>> = iter::once(header).chain(rows).collect();
    let width = |col: usize| rows.iter().map(|row| row[col].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len() - 1).map(width).chain([0]).collect();
    let line = |row: &Vec<String>| {
        let cell = |(col, (text, &width)): (usize, (&String, &usize))| match col {
            0 => format!("{text:>10}"),
            1 => format!("{text:>14}"),
            _ => format!("{text:width$}"),
        };
        format!(
            "\n{}",
            row.iter().zip(&widths).enumerate().map(cell).collect::<Vec<_>>().join("  ")
        )
    };
    if rows.len() > 1 { rows.iter().map(line).collect::<String>() + "\n" } else { String::new() }
}

fn how_to_watch(tally: &Tally, flags: &str) -> String {
    let rarest = tally.objects().last().map(|(_, seen)| seen).or(tally.unsettled());
    rarest.map_or_else(String::new, |Sightings { first_seed, .. }| {
        format!("\nTo watch a soup, give its seed:\n  torula watch {flags} --seed {first_seed}\n")
    })
}
