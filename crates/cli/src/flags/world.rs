//! What the user may change about any world: its rule, size, edges and placement.

use std::mem;

use anyhow::{Context, Result};
use clap::Args;
use torula::io::{Document, Format};
use torula::life::{Boundary, Coord, Point, RuleSpec, World, WorldBuilder, WorldError};

use super::limits::LimitFlags;
use super::place::Place;
use super::values;
use crate::messages;

#[derive(Debug, Args)]
#[command(next_help_heading = "World")]
pub(crate) struct WorldFlags {
    /// Read the file as this format [default: judged by content]
    #[arg(long, value_name = "FORMAT", value_parser = values::format())]
    pub from: Option<Format>,

    /// The board's width in cells [default: the file's, else 30]
    #[arg(long, value_name = "W", value_parser = values::side, allow_negative_numbers = true)]
    width: Option<usize>,

    /// The board's height in cells [default: the file's, else 30]
    #[arg(long, value_name = "H", value_parser = values::side, allow_negative_numbers = true)]
    height: Option<usize>,

    /// What lies beyond the border [default: the file's, else wrap]
    #[arg(long, value_name = "EDGES", value_parser = values::edges())]
    pub edges: Option<Boundary>,

    /// A rule such as B36/S23, perhaps with a grid such as :T40,30 [default: the file's, else B3/S23]
    #[arg(long, value_name = "RULE")]
    rule: Option<RuleSpec>,

    /// Put the pattern's top-left corner at row N, column N [default: centered]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    offset: Option<Coord>,
}

impl WorldFlags {
    /// Reads a file, and changes its world as the flags say.
    pub(crate) fn load(&self, source: &Place, limits: &LimitFlags) -> Result<Document> {
        let mut options = limits.read_options();
        if let Some(format) = self.from {
            options = options.format(format);
        }
        let mut document = source.read(&options)?;
        let world = self.apply(mem::take(&mut document.world).into_builder());
        document.world = world.context(source.name())?;
        if document.format == Format::Numeric && !self.chooses_edges() {
            messages::note("this board wraps around; --edges frozen keeps its border as it is");
        }
        Ok(document)
    }

    pub(crate) fn apply(&self, mut world: WorldBuilder) -> Result<World, WorldError> {
        if let Some(rule) = &self.rule {
            world = world.rule(rule.clone());
        }
        if let Some(width) = self.width {
            world = world.width(width);
        }
        if let Some(height) = self.height {
            world = world.height(height);
        }
        if let Some(edges) = self.edges {
            world = world.boundary(edges);
        }
        if let Some(offset) = &self.offset {
            world = world.position(Point::new(offset, offset));
        }
        world.build()
    }

    /// Whether `--offset` moves the pattern away from the corner of a board.
    pub(crate) fn shifts_on_board(&self) -> bool {
        self.edges != Some(Boundary::Unbounded)
            && self.offset.as_ref().is_some_and(|it| *it != Coord::from(0))
    }

    fn chooses_edges(&self) -> bool {
        self.edges.is_some() || self.rule.as_ref().is_some_and(|rule| rule.topology.is_some())
    }
}
