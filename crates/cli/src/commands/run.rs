//! `torula run`

use std::convert::identity;
use std::mem;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;
use torula::analysis::{Search, Source};
use torula::io::Document;
use torula::life::{Count, Engine, Pacer, World};
use torula_view::{Picture, PictureFormat};

use super::Outcome;
use crate::destination::Destination;
use crate::flags::{DisplayFlags, EngineFlags, Output, PictureFlags, Place, SourceFlags, values};
use crate::messages;
use crate::report::Report;
use crate::signals::{self, Policy};
use crate::stepper::{run_legs, watched};
use crate::trace::{Trace, Traced};

/// Step a world, then write the result
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Run {
    /// How many generations to run, such as 1000, 1e6 or 2^40
    #[arg(short = 'n', long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    generations: Count,

    /// Write to this file, not to standard output; a further .gz compresses it
    #[arg(short, long, value_name = "FILE")]
    output: Option<Place>,

    /// The format to write [default: by the extension of FILE, else that of SOURCE]
    #[arg(long, value_name = "FORMAT", value_parser = values::output())]
    to: Option<Output>,

    /// Print a summary as JSON, and write the pattern only if -o is given
    #[arg(long)]
    pub json: bool,

    /// Also save to FILE this often, such as 30s, 10m or 2h
    #[arg(long, value_name = "TIME", value_parser = values::duration, requires = "output")]
    checkpoint_every: Option<Duration>,

    /// Write the population curve as CSV, or to FILE.svg as a chart; may be repeated, and see --every
    #[arg(long, value_name = "FILE")]
    pub trace: Vec<Place>,

    /// In a GIF, move along with a spaceship, a rake or a puffer
    #[arg(long, help_heading = "Pictures")]
    follow: bool,

    /// Run an oscillator or a spaceship for one period, as a GIF that loops with no seam
    #[arg(long = "loop", conflicts_with = "generations", help_heading = "Pictures")]
    looped: bool,

    #[command(flatten)]
    pub source: SourceFlags,

    #[command(flatten)]
    display: DisplayFlags,

    #[command(flatten)]
    picture: PictureFlags,

    #[command(flatten)]
    pub engine: EngineFlags,
}

const EXAMPLES: &str = "\
Examples:
  torula run --starter glider -n 4
  torula run board.txt --edges frozen --to printed
  torula run --starter glider -n 120 --speed 50 -o glider.gif
  torula run xq4_6frc --loop --margin 2 --grid --theme light --speed 150 -o ship.gif
  torula run gun.rle -n 2^40 --json
  torula run --starter diehard -n 130 --json --trace curve.csv --trace curve.svg
  torula run --width 16384 --height 16384 -n 1e6 -o soup.pbm --checkpoint-every 10m

Ctrl-C, SIGTERM and SIGHUP stop the run, and save the generation reached to FILE.
SIGUSR1 saves it and goes on.";

/// So many pixels of a GIF are encoded in well under a second.
const HURRIED_PIXELS: u64 = 1 << 23;

impl Run {
    pub(crate) fn execute(mut self) -> Result<Outcome> {
        let place = self.place()?;
        self.engine.cpu.set_threads()?;
        let (mut document, seed) = self.source.open(&self.engine.limits())?;
        let mut destination =
            place.clone().map(|place| self.destination(place, &document)).transpose()?;
        if let Some(destination) = &destination {
            destination.check_not_binary_on_terminal()?;
            destination.check_size(&document.world)?;
        }
        if self.is_following() {
            self.plan_animation(&document.world, destination.as_mut())?;
        }
        let start = document.world.generation().clone();
        // The engine must be the only owner of the cells, or it would have to copy them.
        let mut engine = self.engine.start(mem::take(&mut document.world))?;
        let stepped = if self.trace.is_empty() {
            self.step(&mut engine, &document, destination.as_ref())
        } else {
            let mut traced = Traced::new(&mut *engine, self.traces(place)?, self.display.every())?;
            let stepped = self.step(&mut traced, &document, destination.as_ref());
            let finished = traced.finish();
            stepped.and_then(|picture| finished.map(|()| picture))
        };
        let (reached, end) = (engine.generation(), &start + &self.generations);
        let left = end.checked_sub(&reached).unwrap_or_default();

        // An unfinished run is kept in a file, but not printed.
        let destination = destination.filter(|it| left.is_zero() || it.file().is_some());
        match (&destination, stepped) {
            (Some(destination), Ok(None)) => {
                destination.keep(&snapshot(&mut engine, &document)?)?;
            }
            (Some(destination), Ok(Some(picture))) => {
                let picture =
                    if left.is_zero() { picture } else { picture.thinned(HURRIED_PIXELS) };
                // Encoding can take longer than the run did, and must not be unstoppable.
                signals::set_policy(Policy::Exit);
                if let Err(error) = destination.write_picture(&picture, PictureFormat::Gif) {
                    destination.rescue(&snapshot(&mut engine, &document)?);
                    return Err(error);
                }
            }
            (None, Ok(_)) => {}
            (_, Err(error)) => {
                // A run that failed at once leaves the file as it was. A lost GPU has no cells.
                if let Some(destination) = destination.filter(|_| reached > start)
                    && let Ok(last) = snapshot(&mut engine, &document)
                {
                    match destination.file().filter(|_| destination.animation().is_none()) {
                        Some(path) if destination.write(&last).is_ok() => {
                            messages::saved(reached, path);
                        }
                        _ => destination.rescue(&last),
                    }
                }
                return Err(error);
            }
        }
        if self.json {
            Report::of_run(&engine, seed)?.print_json()?;
        }
        Ok(conclude(&reached, &left, destination.as_ref()))
    }

    pub(crate) fn is_following(&self) -> bool {
        self.follow || self.looped
    }

    /// Identifies the pattern, for its velocity and for the length of a loop.
    fn plan_animation(
        &mut self,
        world: &World,
        destination: Option<&mut Destination>,
    ) -> Result<()> {
        let destination = destination.filter(|it| it.animation().is_some());
        let destination = destination.context("--follow and --loop are for a GIF")?;
        let identity = watched("identifying", |it| Search::new().identify(world, it))?;
        destination.follow(&identity);
        if !self.looped {
            let moves = identity.speed().or(identity.sources().iter().find_map(Source::speed));
            ensure!(
                moves.is_some(),
                "--follow needs a pattern that moves as one, and this does not ({identity})"
            );
            return Ok(());
        }
        let period = identity.displacement().and(identity.period());
        let period = period.filter(|_| identity.from_generation() == 0).with_context(|| {
            format!(
                "--loop needs a pattern that repeats from the start, and this does not ({identity})"
            )
        })?;
        // The loop must end on a generation that is shown.
        let every = self.display.every();
        let turns = (1..=period).find(|&turns| (&every * turns % period).is_zero());
        self.generations = every * turns.unwrap_or(period);
        Ok(())
    }

    /// Runs to the end or to a signal, with any checkpoints, and returns any animation.
    fn step(
        &self,
        engine: &mut impl Engine,
        template: &Document,
        destination: Option<&Destination>,
    ) -> Result<Option<Picture>> {
        if let Some(options) = destination.and_then(Destination::animation) {
            return Ok(Some(watched("running", |it| {
                options.animate(engine, &self.generations, it)
            })?));
        }
        let checkpoints = destination.filter(|it| it.check_checkpoints().is_ok());
        let checkpoint = |engine: &mut _| {
            checkpoints.map_or(Ok(()), |it| it.write(&snapshot(engine, template)?))
        };
        run_legs("running", engine, &mut self.pacer(), identity, checkpoint).map(|()| None)
    }

    /// `output` is where the pattern goes.
    fn traces(&self, output: Option<Place>) -> Result<Vec<Trace>> {
        let source = self.source.source.clone().filter(|source| *source != Place::Standard);
        let taken = [source, output, self.json.then_some(Place::Standard)];
        Trace::create_all(&self.trace, taken.into_iter().flatten().collect())
    }

    pub(crate) fn pacer(&self) -> Pacer {
        self.checkpoint_every.into_iter().fold(Pacer::new(&self.generations), Pacer::interval)
    }

    pub(crate) fn destination(&self, place: Place, source: &Document) -> Result<Destination> {
        let destination = Destination::new(
            place,
            self.to,
            source,
            &self.display,
            &self.picture,
            &self.engine.limits(),
        )?;
        if self.checkpoint_every.is_some() {
            destination.check_checkpoints()?;
        }
        Ok(destination)
    }

    /// Where the pattern goes, if anywhere.
    pub(crate) fn place(&self) -> Result<Option<Place>> {
        if self.output == Some(Place::Standard) {
            ensure!(!self.json, "--json takes standard output, so -o must name a file");
            ensure!(self.checkpoint_every.is_none(), "for --checkpoint-every, -o must name a file");
        }
        Ok(self.output.clone().or((!self.json).then_some(Place::Standard)))
    }
}

/// The engine's world, with the name and comments of `template`. It shares the engine's cells, so
/// it must be dropped before the next step.
fn snapshot(engine: &mut impl Engine, template: &Document) -> Result<Document> {
    let mut document = template.clone();
    document.world = engine.shared_world()?;
    Ok(document)
}

/// If the run was interrupted with some generations `left`, says what became of it.
pub(crate) fn conclude(generation: &Count, left: &Count, saved: Option<&Destination>) -> Outcome {
    if left.is_zero() {
        return Outcome::Done;
    }
    messages::note(format!("interrupted at generation {generation}, with {left} to go"));
    match saved.and_then(Destination::file) {
        Some(path) => messages::saved(generation, path),
        None => messages::note("with -o FILE, an interrupted run is saved"),
    }
    Outcome::Interrupted
}
