//! The engines for all that the two-state ones cannot run: rules with a family, tubes, and B0 on the plane.
//!
//! A [`board`] and the [`tiles`] of an endless surface keep bit planes, and step them a window at a
//! time. On the plane, rules of range 1 also have a [`tree`] for HashLife.

mod board;
mod pass;
mod tiles;
mod tree;

use std::fmt;

use self::board::PlaneBoard;
use self::pass::Pass;
use self::tiles::Tiles;
use self::tree::StateTree;
use crate::engine::{
    Control, Engine, EngineError, EngineKind, Result, advance_in_legs, check_state, debug_engine,
};
use crate::geometry::{Bounds, Count, Point, Topology};
use crate::memory::default_cap;
use crate::pattern::Pattern;
use crate::rule::{Family, Rule};
use crate::simd::Cpu;
use crate::world::World;

/// From these many generations in one call, `auto` takes HashLife: for a table, whose patterns are
/// mostly machines, and for Generations, whose patterns are mostly chaos.
const LONG_FOR_TABLES: u64 = 1 << 8;
const LONG_FOR_GENERATIONS: u64 = 1 << 15;

pub(crate) struct Wide {
    cells: Cells,
    rule: Rule,
    topology: Topology,
    generation: Count,
    /// Whether it may change from the tiles to the tree.
    may_hash: bool,
    cpu: Cpu,
    cap: usize,
}

enum Cells {
    Board(PlaneBoard),
    Tiles(Tiles),
    Tree(StateTree),
}

impl Wide {
    pub(crate) fn start(
        world: World,
        kind: EngineKind,
        cpu: Cpu,
        cap: Option<usize>,
    ) -> Result<Self> {
        let unsupported = |what| EngineError::Unsupported { engine: kind.name(), what };
        check_surface(&world, kind.name())?;
        let (World { rule, topology, generation, .. }, pattern) =
            (world.clone(), world.framed_pattern());
        drop(world);
        let unhashable = match rule.family() {
            _ if topology != Topology::PLANE => Some("a tube"),
            Some(Family::Range(_)) => rule.family_name(),
            _ => rule.has_b0().then_some("a B0 rule"),
        };
        let may_hash = kind == EngineKind::Auto && unhashable.is_none();
        let cap =
            cap.unwrap_or_else(if topology.size().is_some() { || usize::MAX } else { default_cap });
        let cells = match (kind, topology.size()) {
            (EngineKind::Auto | EngineKind::Dense, Some(size)) => {
                Cells::Board(PlaneBoard::new(pattern, size, &rule, cpu, cap)?)
            }
            (_, Some(_)) => return Err(unsupported("a bounded board")),
            (EngineKind::Dense, None) => return Err(unsupported("the unbounded plane")),
            (EngineKind::HashLife, None) if let Some(what) = unhashable => {
                return Err(unsupported(what));
            }
            // A tree may hold more cells than any memory.
            _ if kind == EngineKind::HashLife || may_hash && pattern.area_in_tree() > 0.0 => {
                Cells::Tree(StateTree::new(&pattern, &rule, cpu, cap)?)
            }
            _ => Cells::Tiles(Tiles::new(&pattern, topology, &rule, cpu, cap)?),
        };
        Ok(Self { cells, rule, topology, generation, may_hash, cpu, cap })
    }

    fn pattern(&self) -> Result<Pattern> {
        let planes = match &self.cells {
            Cells::Board(board) => board.planes(),
            Cells::Tiles(tiles) => tiles.planes()?,
            Cells::Tree(tree) => tree.planes(self.rule.states())?,
        };
        Ok(Pattern::from_planes(planes, self.rule.states()))
    }

    fn hash_if_long(&mut self, generations: &Count) {
        let is_chaotic = matches!(self.rule.family(), Some(Family::Generations { .. }));
        let long = if is_chaotic { LONG_FOR_GENERATIONS } else { LONG_FOR_TABLES };
        if self.may_hash && matches!(self.cells, Cells::Tiles(_)) && *generations >= long {
            // If the tree does not fit, the tiles go on.
            match self.pattern().and_then(|it| StateTree::new(&it, &self.rule, self.cpu, self.cap))
            {
                Ok(tree) => self.cells = Cells::Tree(tree),
                Err(_) => self.may_hash = false,
            }
        }
    }

    /// Runs some of the generations `left`, or none if it is stopped.
    fn run_leg(&mut self, left: &Count, control: &Control<'_>, failures: &mut u32) -> Result<()> {
        let pass = |stencil| Pass::new(stencil, &self.rule, self.topology, &self.generation, left);
        let ran: Count = match &mut self.cells {
            Cells::Board(board) => {
                board.run(&pass(board.stencil.clone()), control, self.cap)?.into()
            }
            Cells::Tiles(tiles) => tiles.run(&pass(tiles.stencil.clone()), control)?.into(),
            Cells::Tree(tree) => tree.run(left, control, failures)?,
        };
        self.generation += ran;
        Ok(())
    }
}

/// Refuses a world whose surface does not go with its rule.
pub(super) fn check_surface(world: &World, engine: &'static str) -> Result<()> {
    let what = match world.rule.family() {
        Some(Family::Range(_)) if world.topology.wraps().is_none() => {
            "Larger than Life on a twisted or shifted board"
        }
        Some(Family::Table(_)) if world.topology.size().is_none() && world.rule.has_b0() => {
            return Err(EngineError::B0OnPlane);
        }
        _ => return Ok(()),
    };
    Err(EngineError::Unsupported { engine, what })
}

impl Engine for Wide {
    fn name(&self) -> &'static str {
        match self.cells {
            Cells::Board(_) => "dense",
            Cells::Tiles(_) => "tiled",
            Cells::Tree(_) => "hashlife",
        }
    }

    fn rule(&self) -> &Rule {
        &self.rule
    }

    fn topology(&self) -> Topology {
        self.topology
    }

    fn generation(&self) -> Count {
        self.generation.clone()
    }

    fn advance(&mut self, generations: &Count, control: &Control<'_>) -> Result<Count> {
        self.hash_if_long(generations);
        let mut failures = 0;
        advance_in_legs(self, generations, control, |it, left, control| {
            it.run_leg(left, control, &mut failures)
        })
    }

    fn set_cell(&mut self, point: &Point, alive: bool) -> Result<()> {
        self.set_state(point, alive.into())
    }

    fn set_state(&mut self, point: &Point, state: u8) -> Result<()> {
        check_state(&self.rule, state)?;
        match &mut self.cells {
            _ if !self.topology.contains(point) => Err(EngineError::Outside(point.clone())),
            Cells::Board(board) => {
                board.set(point.to_pos().expect("it is on the board"), state, self.cap)
            }
            Cells::Tiles(tiles) => tiles.set(point, state),
            Cells::Tree(tree) => tree.set(point, state),
        }
    }

    fn to_world(&self) -> Result<World> {
        let (rule, generation) = (self.rule.clone(), self.generation());
        Ok(World { pattern: self.pattern()?, rule, topology: self.topology, generation })
    }

    fn cell(&self, point: &Point) -> Result<bool> {
        Ok(self.state(point)? > 0)
    }

    fn state(&self, point: &Point) -> Result<u8> {
        Ok(match &self.cells {
            Cells::Board(board) => board.state(point),
            Cells::Tiles(tiles) => tiles.state(point),
            Cells::Tree(tree) => tree.state(point),
        })
    }

    fn population(&self) -> Result<Count> {
        match &self.cells {
            Cells::Board(board) => Ok(self.cpu.count_ones(board.live().words()).into()),
            Cells::Tiles(tiles) => Ok(tiles.population().into()),
            Cells::Tree(tree) => Ok(tree.planes(2)?[0].population()),
        }
    }

    fn bounds(&self) -> Result<Option<Bounds>> {
        match &self.cells {
            Cells::Tiles(tiles) => Ok(tiles.bounds()),
            _ => Ok(self.pattern()?.bounds()),
        }
    }
}

impl fmt::Debug for Wide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_engine(self, "Wide", f)
    }
}
