//! Changing the world by hand: its cells, its rule and its board.

use torula::Starter;
use torula::grid::Size;
use torula::io::Document;
use torula::life::internal::fresh_seed;
use torula::life::{
    Boundary, Bounds, Count, EngineError, Pattern, Point, RuleSpec, Soup, Topology, World,
    WorldBuilder, WorldError,
};

use super::{Outcome, Playback, Snapshot};

/// The longest side of a board that is made here. The largest takes a gibibyte to run.
const MAX_SIDE: usize = 65_536;

/// A stroke that jumps more cells than this between two events is dropped.
const MAX_STROKE: f64 = 10_000.0;

/// A line that is being drawn or erased.
#[derive(Clone, Debug)]
pub(super) struct Stroke {
    tip: Point,
    state: u8,
}

impl Playback {
    pub(super) fn choose_pen(&mut self, state: u8) -> Outcome {
        if usize::from(state) >= self.engine.rule().states() {
            return Err(EngineError::NoSuchState(state).into());
        }
        self.pen = state;
        Ok(())
    }

    pub(super) fn flip(&mut self, point: Point) -> Outcome {
        self.stroke = None;
        if !self.is_on_board(&point) {
            return Ok(());
        }
        self.history.record(self.snapshot()?);
        let state = if self.engine.state(&point)? == self.pen { 0 } else { self.pen };
        self.population = None;
        self.engine.set_state(&point, state)?;
        self.stroke = Some(Stroke { tip: point, state });
        Ok(())
    }

    /// Joins the stroke's tip to `end`, so that a fast drag leaves no gaps.
    pub(super) fn stroke_to(&mut self, end: Point) -> Outcome {
        let Some(Stroke { tip, state }) = self.stroke.take() else { return Ok(()) };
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
                self.engine.set_state(&point, state)?;
            }
        }
        self.stroke = Some(Stroke { tip: end, state });
        Ok(())
    }

    fn is_on_board(&self, point: &Point) -> bool {
        self.engine.topology().contains(point)
    }

    pub(super) fn clear(&mut self) -> Outcome {
        let empty = self.with_present_rule(World::builder(Pattern::default()))?;
        self.reset_to(empty.into())
    }

    pub(super) fn randomize(&mut self) -> Outcome {
        let Size { rows, cols } = self.board_size;
        let seed = fresh_seed();
        let soup = World::random(Soup::new(seed)).width(cols).height(rows);
        self.load(named(self.with_present_rule(soup)?, format!("soup {seed}")))
    }

    /// If the board is too small for the starter, the starter's own board is used.
    pub(super) fn place_starter(&mut self, starter: Starter) -> Outcome {
        let world = self.with_present_rule(World::builder(starter.pattern()));
        self.load(named(world.unwrap_or_else(|_| starter.world()), starter.to_string()))
    }

    fn with_present_rule(&self, world: WorldBuilder) -> Result<World, WorldError> {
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
        self.change_topology(Topology::with_boundary(size, edges))
    }

    pub(super) fn resize(&mut self, size: Size) -> Outcome {
        self.change_topology(self.engine.topology().resized(size).ok_or(WorldError::NotSquare)?)
    }

    fn change_topology(&mut self, topology: Topology) -> Outcome {
        self.change_rule(RuleSpec { rule: self.engine.rule().clone(), topology: Some(topology) })
    }

    /// The starting world changes too, so that a reset does not undo the change.
    pub(super) fn change_rule(&mut self, spec: RuleSpec) -> Outcome {
        let Snapshot { world, mut origin } = self.snapshot()?;
        let topology = spec.topology.unwrap_or(world.topology());
        let is_resized = topology.size() != world.topology().size();
        if is_resized && topology.size().is_some_and(|size| size.rows.max(size.cols) > MAX_SIDE) {
            return Err(format!("The viewer makes no board over {MAX_SIDE} cells across.").into());
        }
        let spec = RuleSpec { topology: Some(topology), ..spec };
        let world = moved(&world, &spec).or_else(|error| {
            let WorldError::State { .. } = error else { return Err(error) };
            self.say(
                "That rule has fewer states, so every live cell is now in state 1.".to_owned(),
            );
            let live = world.pattern().clone().without_states();
            moved(&world.clone().into_builder().pattern(live).build()?, &spec)
        })?;
        origin.world = moved(&origin.world, &spec).unwrap_or_else(|_| world.clone());
        self.change_to(Snapshot { world, origin })?;
        if is_resized { self.fit() } else { Ok(()) }
    }
}

fn named(world: World, name: String) -> Document {
    let mut document = Document::new(world);
    document.name = Some(name);
    document
}

/// The live cells under another rule or topology. They stay where they are if they can, but are
/// centered on a board of a new size.
fn moved(world: &World, spec: &RuleSpec) -> Result<World, WorldError> {
    let live = world.pattern().clone().trimmed();
    let corner = live.frame().top_left.clone();
    let centered = World::builder(live).rule(spec.clone()).generation(world.generation());
    match (world.topology().size(), spec.topology.and_then(Topology::size)) {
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
