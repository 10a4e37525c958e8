//! Where the pattern comes from: a file, a starter or a random soup.

use anyhow::{Result, ensure};
use clap::Args;
use torula::Starter;
use torula::io::{Document, Format};
use torula::life::internal::fresh_seed;
use torula::life::{Soup, SoupSymmetry, World, WorldBuilder};

use super::edit::EditFlags;
use super::limits::LimitFlags;
use super::place::Place;
use super::values;
use super::world::WorldFlags;
use crate::messages;

/// What `--starter` calls a soup.
const RANDOM: &str = "random";

#[derive(Debug, Args)]
#[command(next_help_heading = "World")]
pub(crate) struct SourceFlags {
    /// A file in any known format, an apgcode, or - for standard input [default: a random soup]
    #[arg(conflicts_with_all = ["starter", "density", "seed", "symmetry"], help_heading = None::<&str>)]
    pub source: Option<Place>,

    /// A built-in pattern in place of SOURCE, as listed by `torula starters`; or random
    #[arg(long, value_name = "NAME", conflicts_with_all = ["from", "alive"])]
    starter: Option<String>,

    /// The chance of a live cell in a random soup [default: 0.2]
    #[arg(long, value_name = "P", value_parser = values::chance, allow_negative_numbers = true)]
    density: Option<f64>,

    /// Which random soup to make [default: a fresh one, whose seed is reported]
    #[arg(long, value_name = "S", value_parser = values::small_count, allow_negative_numbers = true)]
    seed: Option<u64>,

    /// Make a random soup symmetric, by Catagolue's names
    #[arg(long, value_name = "NAME", value_parser = values::symmetry())]
    pub symmetry: Option<SoupSymmetry>,

    #[command(flatten)]
    pub world: WorldFlags,

    #[command(flatten)]
    pub edits: EditFlags,
}

impl SourceFlags {
    /// The name of the file or the starter, if there is one.
    pub(crate) fn name(&self) -> Option<String> {
        self.source.as_ref().map(Place::name).or_else(|| self.starter.clone())
    }

    /// The world that the flags describe, and its seed if it is random.
    pub(crate) fn open(&self, limits: &LimitFlags) -> Result<(Document, Option<u64>)> {
        let (document, seed) = self.open_unedited(limits)?;
        Ok((self.edits.apply(document, &self.world, limits)?, seed))
    }

    /// The same for another file.
    pub(crate) fn load(&self, source: &Place, limits: &LimitFlags) -> Result<Document> {
        self.edits.apply(self.world.load(source, limits)?, &self.world, limits)
    }

    fn open_unedited(&self, limits: &LimitFlags) -> Result<(Document, Option<u64>)> {
        if let Some(source) = &self.source {
            return Ok((self.world.load(source, limits)?, None));
        }
        ensure!(self.world.from.is_none(), "--from needs a SOURCE; for standard input, that is -");
        ensure!(
            self.world.alive.is_none(),
            "--alive needs a SOURCE; for standard input, that is -"
        );
        if let Some(name) = self.starter.as_ref().filter(|_| !self.is_soup()) {
            return Ok((self.starter(name.parse()?)?, None));
        }
        let seed = self.chosen_seed();
        let soup = World::random(self.soup_of(seed)?).symmetry(self.symmetry.unwrap_or_default());
        let document = self.build(soup.max_memory(limits.memory()))?;
        self.tell_fresh_seed(seed);
        Ok((document, Some(seed)))
    }

    pub(crate) fn is_soup(&self) -> bool {
        self.source.is_none() && self.starter.as_deref().is_none_or(|name| name == RANDOM)
    }

    /// Whether it is a starter, on the board that it gets unless a flag says otherwise.
    pub(crate) fn is_starter_on_its_board(&self) -> bool {
        self.source.is_none() && !self.is_soup() && !self.world.chooses_edges()
    }

    fn starter(&self, starter: Starter) -> Result<Document> {
        ensure!(
            self.density.is_none() && self.seed.is_none(),
            "--density and --seed are for a random soup, not for the starter {starter}"
        );
        ensure!(
            self.symmetry.is_none(),
            "--symmetry is for a random soup, not for the starter {starter}"
        );
        self.build(starter.world().into_builder())
    }

    pub(crate) fn chosen_seed(&self) -> u64 {
        self.seed.unwrap_or_else(fresh_seed)
    }

    pub(crate) fn soup_of(&self, seed: u64) -> Result<Soup> {
        ensure!(
            !self.world.shifts_on_board(),
            "a random soup fills its board, so --offset has nowhere to move it; name a --starter or a SOURCE"
        );
        Ok(Soup::new(seed).with_density(self.density.unwrap_or(Soup::DEFAULT_DENSITY))?)
    }

    pub(crate) fn tell_fresh_seed(&self, seed: u64) {
        if self.seed.is_none() {
            messages::note(format!("this is a random soup; --seed {seed} makes it again"));
        }
    }

    /// A world that came from no file, in the format that shows it best.
    pub(crate) fn build(&self, base: WorldBuilder) -> Result<Document> {
        let mut document = Document::new(self.world.apply(base, &self.world.book(None))?);
        let on_board = document.world.topology().size().is_some();
        document.format = if on_board && document.world.rule().family_name().is_none() {
            Format::Spaced
        } else {
            Format::Rle
        };
        Ok(document)
    }
}
