//! What the user may change about any world: its rule, size, edges and placement.

use std::path::{Path, PathBuf};
use std::{env, mem};

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::NonEmptyStringValueParser;
use torula::io::{Document, Format};
use torula::life::internal::embedded_table;
use torula::life::{
    Boundary, Coord, Point, Rule, RuleBook, RuleSpec, Topology, World, WorldBuilder,
};

use super::limits::LimitFlags;
use super::place::Place;
use super::values;
use crate::messages;

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "World")]
pub(crate) struct WorldFlags {
    /// Read the file as this format [default: judged by content]
    #[arg(long, value_name = "FORMAT", value_parser = values::format())]
    pub from: Option<Format>,

    /// In a board drawn as text, these characters are alive and the one other is dead
    #[arg(long, value_name = "CHARS", value_parser = NonEmptyStringValueParser::new(), allow_hyphen_values = true)]
    pub alive: Option<String>,

    /// The board's width in cells [default: the file's, else 30]
    #[arg(long, value_name = "W", value_parser = values::side, allow_negative_numbers = true)]
    width: Option<usize>,

    /// The board's height in cells [default: the file's, else 30]
    #[arg(long, value_name = "H", value_parser = values::side, allow_negative_numbers = true)]
    height: Option<usize>,

    /// What lies beyond the border [default: the file's, else wrap]
    #[arg(long, value_name = "EDGES", value_parser = values::edges())]
    pub edges: Option<Boundary>,

    /// A rule such as B36/S23, 345/2/4 or WireWorld, perhaps with a grid such as :T40,30 [default: the file's, else B3/S23]
    #[arg(long, value_name = "RULE")]
    rule: Option<String>,

    /// Look for a rule's table, NAME.rule, in this folder; may be repeated [env: TORULA_RULES]
    #[arg(long, value_name = "DIR", value_parser = values::folder)]
    rules: Vec<PathBuf>,

    /// Keep every state of a History or Super file [default: two, unless it has a state 6]
    #[arg(long)]
    pub all_states: bool,

    /// Put the pattern's top-left corner at row N, column N [default: centered]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    offset: Option<Coord>,
}

impl WorldFlags {
    /// Reads a file, and changes its world as the flags say.
    pub(crate) fn load(&self, source: &Place, limits: &LimitFlags) -> Result<Document> {
        let mut options = limits.read_options().all_states(self.keeps_marks());
        if let Some(format) = self.from {
            options = options.format(format);
        }
        if let Some(alive) = &self.alive {
            options = options.alive(alive);
        }
        let mut document = source.read(&options.with_rules(self.book(None)))?;
        let frame = document.world.pattern().frame().size();
        let (mut book, old) = (self.book(Some(source)), mem::take(&mut document.world));
        if let Some(table) = embedded_table(old.rule()).filter(|_| self.rule.is_some()) {
            book.add_table(table)?;
        }
        let is_endless = |world: &World| world.topology().size().is_none();
        let was_endless_b0 = is_endless(&old) && old.rule().has_b0();
        document.world = self.apply(old.into_builder(), &book).context(source.name())?;
        if was_endless_b0 && !is_endless(&document.world) {
            messages::warn(
                "under B0, a pattern on the plane may be stored as its complement; on this board, the file's cells are the true cells",
            );
        }
        if document.format == Format::Numeric && !self.chooses_edges() {
            messages::note("this board wraps around; --edges frozen keeps its border as it is");
        }
        let is_unsized = self.width.is_none() && self.height.is_none() && self.edges.is_some();
        let is_bare = document.name.is_none() && document.comments.is_empty();
        if let Some((drawn, board)) = frame.zip(document.world.topology().size())
            && (document.format, self.from, is_unsized, is_bare)
                == (Format::Cells, None, true, true)
            && drawn != board
            && !self.has_grid_suffix()
        {
            messages::warn(format!(
                "{} is read as a pattern with no board, and put on one of {} by {}; --from spaced keeps its own size",
                source.name(),
                board.cols,
                board.rows
            ));
        }
        Ok(document)
    }

    /// The rules to choose from, with those beside the `source` first.
    pub(crate) fn book(&self, source: Option<&Place>) -> RuleBook {
        let listed = env::var_os("TORULA_RULES").unwrap_or_default();
        let listed = env::split_paths(&listed).filter(|folder| !folder.as_os_str().is_empty());
        let beside = source.and_then(Place::folder).map(Path::to_owned);
        beside
            .into_iter()
            .chain(self.rules.clone())
            .chain(listed)
            .fold(RuleBook::new(), RuleBook::folder)
    }

    pub(crate) fn apply(&self, mut world: WorldBuilder, book: &RuleBook) -> Result<World> {
        if let Some(rule) = &self.rule {
            ensure!(
                !rule.ends_with(".rule"),
                "--rule takes a table's name without .rule, and --rules takes its folder"
            );
            world = world.rule(book.spec(rule).with_context(|| format!("--rule {rule}"))?);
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
        Ok(world.build()?)
    }

    /// Whether `--offset` moves the pattern away from the corner of a board.
    pub(crate) fn shifts_on_board(&self) -> bool {
        self.edges != Some(Boundary::Unbounded)
            && self.offset.as_ref().is_some_and(|it| *it != Coord::from(0))
    }

    /// Whether `--all-states` is given, or `--rule` is a History or Super rule.
    pub(super) fn keeps_marks(&self) -> bool {
        let name = self.rule.iter().find_map(|it| it.split(':').next()).unwrap_or_default();
        self.all_states
            || ["history", "super"]
                .iter()
                .any(|suffix| name.trim().to_lowercase().ends_with(suffix))
    }

    pub(super) fn chooses_edges(&self) -> bool {
        self.edges.is_some() || self.has_grid_suffix()
    }

    fn has_grid_suffix(&self) -> bool {
        self.rule.as_ref().is_some_and(|rule| rule.contains(':'))
    }

    /// Changes the edges of `world`, which these flags made.
    pub(crate) fn set_edges(&mut self, edges: Boundary, world: &World) {
        match world.topology().size().filter(|_| self.has_grid_suffix()) {
            Some(size) => self.set_topology(Topology::with_boundary(size, edges), world),
            None => self.edges = Some(edges),
        }
    }

    /// Changes the topology of `world`, which these flags made.
    pub(crate) fn set_topology(&mut self, topology: Topology, world: &World) {
        self.edges = None;
        self.rule =
            Some(RuleSpec { rule: world.rule().clone(), topology: Some(topology) }.to_string());
    }

    pub(crate) fn set_rule(&mut self, rule: &Rule) {
        let suffix = self.rule.as_deref().and_then(|it| Some(&it[it.find(':')?..]));
        self.rule = Some(format!("{rule}{}", suffix.unwrap_or_default()));
    }

    /// These flags as they would be typed, each a name and a value.
    pub(crate) fn arguments(&self) -> Vec<String> {
        let flags = [
            ("--from", self.from.map(|it| it.to_string())),
            ("--alive", self.alive.clone()),
            ("--width", self.width.map(|it| it.to_string())),
            ("--height", self.height.map(|it| it.to_string())),
            ("--edges", self.edges.map(|it| it.to_string())),
            ("--rule", self.rule.clone()),
            ("--offset", self.offset.as_ref().map(ToString::to_string)),
        ];
        flags
            .into_iter()
            .filter_map(|(name, value)| Some([name.to_owned(), value?]))
            .flatten()
            .collect()
    }
}
