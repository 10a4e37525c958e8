//! Changing the world by hand: its cells, its rule and its board.

use std::hash::{BuildHasher, RandomState};

use torula::Starter;
use torula::grid::Size;
use torula::io::Document;
use torula::life::{
    Boundary, Bounds, Count, Pattern, Point, RuleSpec, Soup, Topology, Viewport, World,
    WorldBuilder, WorldError,
};

use super::{Outcome, Playback, Snapshot};

/// The longest side of a board that is made here. The largest takes a gibibyte to run.
const MAX_SIDE: usize = 65_536;

/// No hand moves further than this many cells between two events.
const MAX_STROKE: f64 = 10_000.0;

/// A line that is being drawn or erased.
#[derive(Clone, Debug)]
pub(super) struct Stroke {
    tip: Point,
    alive: bool,
}

impl Playback {
    pub(super) fn flip(&mut self, point: Point) -> Outcome {
        self.stroke = None;
        if !self.is_on_board(&point) {
            return Ok(());
        }
        self.history.record(self.snapshot()?);
        let alive = !self.engine.view(&Viewport::new(point.clone(), Size::square(1)))?.any();
        self.population = None;
        self.engine.set_cell(&point, alive)?;
        self.stroke = Some(Stroke { tip: point, alive });
        Ok(())
    }

    /// Joins the stroke's tip to `end`, so that a quick hand leaves no gaps.
    pub(super) fn stroke_to(&mut self, end: Point) -> Outcome {
        let Some(Stroke { tip, alive }) = self.stroke.take() else { return Ok(()) };
        let way = &end - &tip;
        let (down, right) = (way.row.to_f64(), way.col.to_f64());
        let length = down.abs().max(right.abs());
        if length > MAX_STROKE {
            return Ok(());
        }
        for share in (1..=length as u32).map(|step| f64::from(step) / length) {
            let point =
                &tip + &Point::new((down * share).round() as i64, (right * share).round() as i64);
            if self.is_on_board(&point) {
                self.population = None;
                self.engine.set_cell(&point, alive)?;
            }
        }
        self.stroke = Some(Stroke { tip: end, alive });
        Ok(())
    }

    fn is_on_board(&self, point: &Point) -> bool {
        self.engine.topology().size().is_none_or(|size| Bounds::from(size).contains(point))
    }

    pub(super) fn clear(&mut self) -> Outcome {
        let empty = self.under_present_laws(World::builder(Pattern::default()))?;
        self.change_to(Snapshot::at_start(empty.into()))?;
        self.pause();
        Ok(())
    }

    pub(super) fn randomize(&mut self) -> Outcome {
        let Size { rows, cols } = self.board_size;
        // The standard library keys its hashes at random.
        let seed = RandomState::new().hash_one(()) >> 32;
        let soup = World::random(Soup::new(seed)).width(cols).height(rows);
        self.load(named(self.under_present_laws(soup)?, format!("soup {seed}")))
    }

    /// A board that is too small for the starter gives way to the starter's own.
    pub(super) fn place_starter(&mut self, starter: Starter) -> Outcome {
        let world = self.under_present_laws(World::builder(starter.pattern()));
        self.load(named(world.unwrap_or_else(|_| starter.world()), starter.to_string()))
    }

    fn under_present_laws(&self, world: WorldBuilder) -> Result<World, WorldError> {
        world.rule(self.engine.rule().clone()).topology(self.engine.topology()).build()
    }

    pub(super) fn change_edges(&mut self, edges: Boundary) -> Outcome {
        if edges == Boundary::Unbounded {
            return self.change_topology(Topology::PLANE);
        }
        let mut size = self.board_size;
        if self.engine.topology().size().is_none()
            && let Some(live) = self.engine.bounds()?
            && (live.rows > size.rows as u64 || live.cols > size.cols as u64)
        {
            let needed = with_margin(live).size().unwrap_or(Size::square(usize::MAX));
            size = Size::new(size.rows.max(needed.rows), size.cols.max(needed.cols));
        }
        self.change_topology(board(size, edges))
    }

    pub(super) fn resize(&mut self, size: Size) -> Outcome {
        self.change_topology(board(
            size,
            self.engine.topology().boundary().unwrap_or(Boundary::Wrap),
        ))
    }

    fn change_topology(&mut self, topology: Topology) -> Outcome {
        self.change_laws(RuleSpec { rule: self.engine.rule().clone(), topology: Some(topology) })
    }

    /// The start changes too, so that a reset does not take the change back.
    pub(super) fn change_laws(&mut self, laws: RuleSpec) -> Outcome {
        let Snapshot { world, mut origin } = self.snapshot()?;
        let topology = laws.topology.unwrap_or(world.topology());
        let is_resized = topology.size() != world.topology().size();
        if is_resized && topology.size().is_some_and(|size| size.rows.max(size.cols) > MAX_SIDE) {
            return Err(format!("The viewer makes no board over {MAX_SIDE} cells across.").into());
        }
        let laws = RuleSpec { topology: Some(topology), ..laws };
        let world = moved(&world, &laws)?;
        origin.world = moved(&origin.world, &laws).unwrap_or_else(|_| world.clone());
        self.change_to(Snapshot { world, origin })?;
        if is_resized { self.fit() } else { Ok(()) }
    }
}

fn named(world: World, name: String) -> Document {
    let mut document = Document::new(world);
    document.name = Some(name);
    document
}

fn board(size: Size, edges: Boundary) -> Topology {
    match edges {
        Boundary::Dead => Topology::dead(size),
        Boundary::Frozen => Topology::frozen(size),
        _ => Topology::torus(size),
    }
}

/// The live cells under other laws. They stay where they are if they can, but are centered when
/// one board gives way to another of a different size.
fn moved(world: &World, laws: &RuleSpec) -> Result<World, WorldError> {
    let live = world.pattern().clone().trimmed();
    let corner = live.frame().top_left.clone();
    let centered = World::builder(live).rule(laws.clone()).generation(world.generation());
    match (world.topology().size(), laws.topology.and_then(Topology::size)) {
        (Some(old), Some(new)) if old != new => centered.build(),
        _ => centered.clone().position(corner).build().or_else(|_| centered.build()),
    }
}

/// The area with a margin on each side: an eighth of its longer side, and at least 12 cells.
pub(super) fn with_margin(Bounds { top_left, rows, cols }: Bounds) -> Bounds {
    let margin = ((&rows).max(&cols).clone() >> 3).max(Count::from(12u32));
    let top_left = &top_left - &Point::new(margin.clone(), margin.clone());
    Bounds { top_left, rows: rows + &margin * 2u32, cols: cols + &margin * 2u32 }
}
