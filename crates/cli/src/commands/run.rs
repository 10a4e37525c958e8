//! `torula run`

use std::mem;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Args;
use torula::io::Document;
use torula::life::Count;
use torula_view::PictureFormat;

use super::Outcome;
use crate::destination::Destination;
use crate::flags::{DisplayFlags, EngineFlags, LimitFlags, Output, Place, SourceFlags, values};
use crate::report::Report;
use crate::stepper::Stepper;
use crate::{interrupt, messages};

/// Step a world, then write the result
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Run {
    /// How many generations to run, such as 1000, 1e6 or 2^40
    #[arg(short = 'n', long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    pub(super) generations: Count,

    /// Write to this file, not to standard output; a further .gz compresses it
    #[arg(short, long, value_name = "FILE")]
    output: Option<Place>,

    /// The format to write [default: by the extension of FILE, else that of SOURCE]
    #[arg(long, value_name = "FORMAT", value_parser = values::output())]
    to: Option<Output>,

    /// Print a summary as JSON, and write the pattern only if -o is given
    #[arg(long)]
    pub(super) json: bool,

    /// Also save to FILE this often, such as 30s, 10m or 2h
    #[arg(long, value_name = "TIME", value_parser = values::duration, requires = "output")]
    pub(super) checkpoint_every: Option<Duration>,

    #[command(flatten)]
    pub(super) source: SourceFlags,

    #[command(flatten)]
    display: DisplayFlags,

    #[command(flatten)]
    pub(super) engine: EngineFlags,

    #[command(flatten)]
    pub(super) limits: LimitFlags,
}

const EXAMPLES: &str = "\
Examples:
  torula run --starter glider -n 4
  torula run board.txt --edges frozen --to printed
  torula run --starter glider -n 120 --speed 50 -o glider.gif
  torula run gun.rle -n 2^40 --json
  torula run --width 16384 --height 16384 -n 1e6 -o soup.pbm --checkpoint-every 10m

Ctrl-C stops the run and saves the generation reached to FILE.";

/// So many pixels of a GIF are encoded in well under a second.
const HURRIED_PIXELS: u64 = 1 << 23;

impl Run {
    pub(super) fn execute(self) -> Result<Outcome> {
        #[cfg(feature = "mpi")]
        if self.engine.is_mpi() {
            return crate::cluster::together(&self.engine, |cluster| self.execute_on(cluster));
        }
        let place = self.place()?;
        self.engine.set_threads()?;
        let (mut document, seed) = self.source.open_for(&self.engine, &self.limits)?;
        let destination = place.map(|place| self.destination(place, &document)).transpose()?;
        destination.iter().try_for_each(|it| it.check_size(&document))?;
        let animation = destination.as_ref().and_then(Destination::animation);

        // The engine must be the only owner of the cells, or it would have to copy them.
        let mut engine = self.engine.start(mem::take(&mut document.world))?;
        let mut stepper = Stepper::new("running", &mut *engine, &self.generations)?;
        if let (Some(interval), Some(file)) = (self.checkpoint_every, &destination) {
            run_with_checkpoints(&mut stepper, interval, &document, file)?;
        }
        let picture = animation.map(|options| stepper.animate(options)).transpose()?;
        let left = stepper.finish(None)?;
        document.world = engine.to_world()?;

        // Whoever interrupts a run wants the work kept, but does not want it all over the screen.
        let destination = destination.filter(|it| left.is_zero() || it.file().is_some());
        match (&destination, picture) {
            (Some(destination), Some(mut picture)) => {
                if !left.is_zero() {
                    picture = picture.thinned(HURRIED_PIXELS);
                }
                // Encoding can take longer than the run did, and must not be unstoppable.
                interrupt::allow();
                destination.write_picture(&picture, PictureFormat::Gif)?;
            }
            (Some(destination), None) => destination.write(&document)?,
            (None, _) => {}
        }
        if self.json {
            Report::of_run(&document.world, engine.name(), seed)?.print_json()?;
        }
        Ok(conclude(document.world.generation(), &left, destination.as_ref()))
    }

    pub(super) fn destination(&self, place: Place, source: &Document) -> Result<Destination> {
        let destination = Destination::new(place, self.to, source, &self.display, &self.limits)?;
        if self.checkpoint_every.is_some() {
            destination.check_checkpoints()?;
        }
        Ok(destination)
    }

    /// Where the pattern goes, if anywhere.
    pub(super) fn place(&self) -> Result<Option<Place>> {
        if self.output == Some(Place::Standard) {
            ensure!(!self.json, "--json takes standard output, so -o must name a file");
            ensure!(self.checkpoint_every.is_none(), "for --checkpoint-every, -o must name a file");
        }
        Ok(self.output.clone().or((!self.json).then_some(Place::Standard)))
    }
}

/// If the run was interrupted with some generations `left`, says what became of it.
pub(super) fn conclude(generation: &Count, left: &Count, saved: Option<&Destination>) -> Outcome {
    if left.is_zero() {
        return Outcome::Done;
    }
    messages::note(format!("interrupted at generation {generation}, with {left} to go"));
    messages::note(match saved.and_then(Destination::file) {
        Some(path) => format!("that generation is saved in {}", path.display()),
        None => "with -o FILE, an interrupted run is saved".to_owned(),
    });
    Outcome::Interrupted
}

/// Runs to the end, and on the way saves the world with the name and comments of `template`.
fn run_with_checkpoints(
    stepper: &mut Stepper<'_>,
    mut interval: Duration,
    template: &Document,
    file: &Destination,
) -> Result<()> {
    let mut has_warned = false;
    loop {
        let ran = stepper.run_until(Instant::now().checked_add(interval))?;
        if stepper.is_over() {
            return Ok(());
        }
        if ran.is_zero() {
            // One leap of HashLife can outlast the interval, and must get to land some time.
            interval = interval.saturating_mul(2);
            continue;
        }
        // The snapshot shares the engine's cells, so it must be gone before the next step.
        let mut snapshot = template.clone();
        snapshot.world = stepper.engine().to_world()?;
        let warnings = file.write_quietly(&snapshot)?;
        // A run that is killed never gets to the warnings at its end.
        if !mem::replace(&mut has_warned, true) {
            warnings.iter().for_each(messages::warn);
        }
    }
}
