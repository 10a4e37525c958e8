//! Changing the world as a whole: its rule, its board, or all of its cells.

use torula::Starter;
use torula::grid::Size;
use torula::io::Document;
use torula::life::internal::fresh_seed;
use torula::life::{Boundary, Pattern, RuleSpec, Soup, Topology, World, WorldBuilder, WorldError};

use super::follow::with_margin;
use super::{Outcome, Playback, Snapshot};

/// The longest side of a board that is made here. The largest takes a gibibyte to run.
const MAX_SIDE: usize = 65_536;

impl Playback {
    pub(super) fn clear(&mut self) -> Outcome {
        let empty = self.with_present_rule(World::builder(Pattern::default()))?;
        self.begin(empty.into())?;
        self.pause();
        Ok(())
    }

    pub(super) fn randomize(&mut self) -> Outcome {
        let Size { rows, cols } = self.board_size;
        let seed = fresh_seed();
        let soup = World::random(Soup::new(seed)).width(cols).height(rows);
        self.load(named(self.with_present_rule(soup)?, format!("soup {seed}")))
    }

    /// If the board is too small for the starter, it takes the size of the starter's own.
    pub(super) fn place_starter(&mut self, starter: Starter) -> Outcome {
        let (world, is_resized) = match self.with_present_rule(World::builder(starter.pattern())) {
            Ok(world) => (world, false),
            Err(error) => {
                let size = starter.world().topology().size();
                let topology =
                    size.and_then(|it| self.engine.topology().resized(it)).ok_or(error)?;
                let world = World::builder(starter.pattern()).rule(self.engine.rule().clone());
                (world.topology(topology).build()?, true)
            }
        };
        self.load(named(world, starter.to_string()))?;
        if is_resized {
            self.say(format!("The board was too small for {starter}, and has been enlarged."));
        }
        Ok(())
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
        let Snapshot { world, mut origin, mut timeline } = self.snapshot()?;
        let topology = spec.topology.unwrap_or(world.topology());
        let is_resized = topology.size() != world.topology().size();
        if is_resized && topology.size().is_some_and(|size| size.rows.max(size.cols) > MAX_SIDE) {
            return Err(format!("The viewer makes no board over {MAX_SIDE} cells across.").into());
        }
        let spec = RuleSpec { topology: Some(topology), ..spec };
        let world = moved(&world, &spec).or_else(|error| {
            let WorldError::State { .. } = error else { return Err(error) };
            self.say("That rule has fewer states, so every live cell is now in state 1.");
            let live = world.pattern().clone().without_states();
            moved(&world.clone().into_builder().pattern(live).build()?, &spec)
        })?;
        origin.world = moved(&origin.world, &spec).unwrap_or_else(|_| world.clone());
        timeline.is_current = false;
        self.change_to(Snapshot { world, origin, timeline })?;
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
