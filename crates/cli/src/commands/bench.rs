//! `torula bench`

use std::time::Instant;

use anyhow::Result;
use clap::Args;
use torula::life::Count;

use super::Outcome;
use crate::flags::{EngineFlags, LimitFlags, SourceFlags, values};
use crate::messages;
use crate::report::Report;
use crate::stepper::Stepper;

/// A run shorter than this many seconds mostly measures the noise of the machine.
const TOO_SHORT: f64 = 0.01;

/// Step a world, and report the speed
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Bench {
    /// How many generations to time, such as 1000, 1e6 or 2^40
    #[arg(short = 'n', long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    generations: Count,

    /// Run this many generations first, untimed
    #[arg(long, value_name = "N", default_value = "0")]
    warmup: Count,

    /// Ask the engine for this many generations a call [default: all at once]
    #[arg(long, value_name = "K", value_parser = values::positive_count)]
    step: Option<Count>,

    /// Print the report as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    source: SourceFlags,

    #[command(flatten)]
    engine: EngineFlags,

    #[command(flatten)]
    limits: LimitFlags,
}

const EXAMPLES: &str = "\
Examples:
  torula bench --width 16384 --height 16384 -n 1000
  torula bench --width 4096 --height 4096 -n 1e4 --threads 1 --simd scalar
  torula bench gun.rle -n 2^40 --json";

impl Bench {
    pub(super) fn execute(self) -> Result<Outcome> {
        self.engine.set_threads()?;
        // Asking starts the threads, which keeps that cost out of the timing.
        let threads = rayon::current_num_threads();
        let (document, seed) = self.source.open(&self.limits)?;
        let mut engine = self.engine.start(document.world)?;
        Stepper::new("warming up", &mut *engine, &self.warmup)?.finish(None)?;

        let stepper = Stepper::new("timing", &mut *engine, &self.generations)?;
        let start = Instant::now();
        let left = stepper.finish(self.step.as_ref())?;
        let seconds = start.elapsed().as_secs_f64();

        let ran = self.generations.checked_sub(&left).unwrap_or_default();
        let rate = ran.to_f64() / seconds;
        let cells = engine.topology().size().map(|size| size.rows as f64 * size.cols as f64);
        let mut report = Report::of_run(&engine.to_world()?, engine.name(), seed)?;
        report.add("simd", self.engine.simd().name());
        report.add("threads", threads);
        report.add("seconds", seconds);
        report.add("generations_per_second", rate);
        report.add("cell_updates_per_second", cells.map(|cells| cells * rate));
        if self.json { report.print_json() } else { report.print_table() }?;

        if !left.is_zero() {
            messages::note(format!("interrupted after timing {ran} generations"));
            return Ok(Outcome::Interrupted);
        }
        if seconds < TOO_SHORT && !self.json {
            messages::note("that was too quick to time well; raise -n, or --width and --height");
        }
        Ok(Outcome::Done)
    }
}
