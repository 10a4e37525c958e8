//! `torula bench`

use std::convert::identity;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use torula::life::{Count, Pacer, Topology};

use super::Outcome;
use crate::flags::{EngineFlags, SourceFlags, values};
use crate::messages;
use crate::report::Report;
use crate::stepper::run_legs;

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
    #[arg(long, value_name = "N", default_value = "0", allow_negative_numbers = true)]
    pub warmup: Count,

    /// Ask the engine for this many generations a call [default: all at once]
    #[arg(long, value_name = "K", value_parser = values::positive_count, allow_negative_numbers = true)]
    step: Option<Count>,

    /// Print the report as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    pub source: SourceFlags,

    #[command(flatten)]
    pub engine: EngineFlags,
}

const EXAMPLES: &str = "\
Examples:
  torula bench --width 16384 --height 16384 -n 1000
  torula bench --width 4096 --height 4096 -n 1e4 --threads 1 --simd scalar
  torula bench gun.rle -n 2^40 --json";

impl Bench {
    pub(crate) fn execute(self) -> Result<Outcome> {
        self.engine.cpu.set_threads()?;
        // Asking starts the threads, which keeps that cost out of the timing.
        rayon::current_num_threads();
        let (document, seed) = self.source.open(&self.engine.limits())?;
        let (mut engine, adapter) = self.engine.start_located(document.world)?;
        let mut run = |label, mut pacer: Pacer| {
            run_legs(label, &mut engine, &mut pacer, identity, |_| Ok(()))
                .map(|()| pacer.left().clone())
        };
        run("warming up", Pacer::new(&self.warmup))?;
        let start = Instant::now();
        let left = run("timing", self.pacer())?;
        let seconds = start.elapsed().as_secs_f64();

        let mut report = Report::of_run(&engine, seed)?;
        if let Some(adapter) = adapter {
            report.add("adapter", adapter);
        }
        self.conclude(report, engine.topology(), &left, seconds)
    }

    pub(crate) fn pacer(&self) -> Pacer {
        self.step.iter().fold(Pacer::new(&self.generations), Pacer::every)
    }

    /// Adds the speed to the report, and prints it. An interrupt leaves some generations `left`.
    pub(crate) fn conclude(
        &self,
        mut report: Report,
        topology: Topology,
        left: &Count,
        seconds: f64,
    ) -> Result<Outcome> {
        let ran = self.generations.checked_sub(left).unwrap_or_default();
        let rate = ran.to_f64() / seconds;
        let cells = topology.size().map(|size| size.rows as f64 * size.cols as f64);
        report.add("simd", self.engine.cpu.simd().name());
        report.add("threads", rayon::current_num_threads());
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
