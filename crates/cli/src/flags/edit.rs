//! Changes to the cells of a world: cropping, clearing, turning and adding.

use std::mem;

use anyhow::{Context, Result, ensure};
use clap::Args;
use torula::grid::Symmetry;
use torula::io::Document;
use torula::life::{Bounds, Pattern, Point, World, WorldError};

use super::limits::LimitFlags;
use super::place::Place;
use super::values;
use super::world::WorldFlags;
use crate::messages;

#[derive(Debug, Args)]
#[command(next_help_heading = "Edits, made in this order")]
pub(crate) struct EditFlags {
    /// Keep only the cells between two corners, such as 0,0:9,19 (row,column:row,column)
    #[arg(long, value_name = "RECT", value_parser = values::rectangle, allow_hyphen_values = true)]
    crop: Option<Bounds>,

    /// Kill the cells between two corners; may be repeated
    #[arg(long, value_name = "RECT", value_parser = values::rectangle, allow_hyphen_values = true)]
    clear: Vec<Bounds>,

    /// Turn or flip the pattern, and its board
    #[arg(long, value_name = "TURN", value_parser = values::turn())]
    turn: Option<Symmetry>,

    /// Add a file or an apgcode with its top left at a cell, perhaps turned: glider.rle@10,20:half; may be repeated
    #[arg(long, value_name = "FILE@ROW,COL[:TURN]", value_parser = Addition::parse, allow_hyphen_values = true)]
    add: Vec<Addition>,
}

#[derive(Clone, Debug)]
struct Addition {
    source: Place,
    top_left: Point,
    turn: Symmetry,
}

impl Addition {
    fn parse(text: &str) -> Result<Self> {
        let (name, rest) = text.rsplit_once('@').context("write it like glider.rle@10,20")?;
        let (place, turn) =
            rest.split_once(':').map_or((rest, None), |(it, turn)| (it, Some(turn)));
        Ok(Self {
            source: if name == "-" { Place::Standard } else { Place::File(name.into()) },
            top_left: values::point(place)?,
            turn: turn.map(values::turn_named).transpose()?.unwrap_or_default(),
        })
    }

    fn apply(&self, world: World, flags: &WorldFlags, limits: &LimitFlags) -> Result<World> {
        let reader =
            limits.read_options().all_states(flags.keeps_marks()).with_rules(flags.book(None));
        let added = self.source.read(&reader)?.world;
        if added.rule() != world.rule() {
            let (name, own, rule) = (self.source.name(), added.rule(), world.rule());
            messages::warn(format!("{name} is in {own}, and is added to a world in {rule}"));
        }
        let piece = added.into_pattern().trimmed().transformed(self.turn)?;
        let piece = piece.moved_to(self.top_left.clone());
        let last = &piece.frame().end() - &Point::new(1, 1);
        ensure!(
            [&self.top_left, &last].into_iter().all(|cell| world.topology().contains(cell)),
            "--add {}: it is {}, which is not all on the board :{}",
            self.source.name(),
            piece.frame(),
            world.topology()
        );
        let pattern = world.pattern().overlaid(&piece)?;
        let world = world.into_builder().pattern(pattern).build();
        world.with_context(|| format!("--add {}", self.source.name()))
    }
}

impl EditFlags {
    #[cfg(feature = "mpi")]
    pub(crate) fn is_empty(&self) -> bool {
        self.crop.is_none() && self.clear.is_empty() && self.turn.is_none() && self.add.is_empty()
    }

    pub(crate) fn apply(
        &self,
        mut document: Document,
        flags: &WorldFlags,
        limits: &LimitFlags,
    ) -> Result<Document> {
        let mut world = mem::take(&mut document.world);
        if let Some(area) = &self.crop {
            let board = world.topology().size().map(Bounds::from);
            let area = board.map_or(Some(area.clone()), |board| board.intersection(area));
            let pattern =
                world.pattern().cropped(&area.context("--crop lies outside the board")?)?;
            world = reframed(world, pattern).context("--crop")?;
        }
        for area in &self.clear {
            let pattern = world.pattern().cleared(area)?;
            world = world.into_builder().pattern(pattern).build()?;
        }
        if let Some(turn) = self.turn {
            if world.topology().boundary().is_none() {
                messages::warn(format!(
                    "--turn turns the cells, but not the seams of :{}",
                    world.topology()
                ));
            }
            let pattern = world.framed_pattern().transformed(turn)?;
            world = reframed(world, pattern).context("--turn")?;
        }
        document.world =
            self.add.iter().try_fold(world, |world, it| it.apply(world, flags, limits))?;
        Ok(document)
    }
}

/// The world with another pattern. A board takes the size of its frame.
fn reframed(world: World, pattern: Pattern) -> Result<World, WorldError> {
    let size = world.topology().size().and(pattern.frame().size());
    let world = world.into_builder().pattern(pattern);
    match size {
        Some(size) => world.size(size).position(Point::ORIGIN).build(),
        None => world.build(),
    }
}
