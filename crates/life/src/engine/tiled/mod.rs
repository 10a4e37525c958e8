//! The plane as sparse tiles, of which only those that change are stepped.

mod cells;
mod tile_map;

use std::fmt;

use cells::HALO;
use tile_map::{Pass, TileMap};
use torula_grid::{BitGrid, Offset};

use crate::engine::{Control, Engine, EngineError, Result, advance_by, debug_engine};
use crate::geometry::{Count, Point, Topology, Viewport};
use crate::kernel::{Cpu, Effort, Program, Simd};
use crate::memory::process_limit;
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::world::World;

/// The most live cells that a world may start with. Each is placed by itself.
const MAX_POPULATION: u64 = 1 << 24;

/// How far from the anchor a cell may be placed. The rest of the range is left for cells that move.
const MAX_DISTANCE: usize = isize::MAX as usize / 4;

/// Steps small, chaotic patterns on the plane, such as soups and methuselahs.
///
/// It visits every generation, so it cannot leap as [`HashLife`](crate::HashLife) does. In return
/// it has no cache to warm up, always knows its population, and is cheap to load again.
///
/// Its plain methods give a cell as an [`Offset`] from the *anchor*, which is the corner of the
/// frame of the pattern that it started on.
///
/// ```
/// use torula_grid::Offset;
/// use torula_life::{Tiled, World};
///
/// let r_pentomino = [(0, 1), (0, 2), (1, 0), (1, 1), (2, 1)];
/// let mut plane = Tiled::new(World::default())?;
/// plane.load(r_pentomino.map(|(row, col)| Offset::new(row, col)))?;
/// plane.run(1103);
/// assert_eq!(plane.count_alive(), 116);
/// # Ok::<(), torula_life::EngineError>(())
/// ```
#[derive(Clone)]
pub struct Tiled {
    map: TileMap,
    anchor: Point,
    rule: Rule,
    program: Program,
    cpu: Cpu,
    first_generation: Count,
    elapsed: u64,
}

impl Tiled {
    /// [`run`](Self::run) is fastest for multiples of this many generations.
    pub const STRIDE: u64 = HALO as u64;

    /// Starts on a world on the plane.
    ///
    /// # Errors
    ///
    /// If the world is on a board, the rule has B0, or the cells are too many or too far apart.
    pub fn new(world: World) -> Result<Self> {
        Self::with_simd(world, Simd::best())
    }

    /// Starts on a world on the plane, at a given SIMD level.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new), or if the processor lacks the level.
    pub fn with_simd(world: World, simd: Simd) -> Result<Self> {
        let World { pattern, rule, topology, generation } = world;
        if topology != Topology::PLANE {
            return Err(unsupported("a bounded board"));
        } else if rule.has_b0() {
            return Err(EngineError::B0OnPlane);
        } else if pattern.population() > MAX_POPULATION {
            return Err(unsupported("more than 2^24 live cells"));
        }
        let mut tiled = Self {
            map: TileMap::new(),
            anchor: pattern.frame().top_left.clone(),
            program: Program::new(&rule, Effort::Quick),
            rule,
            cpu: Cpu::new(simd).ok_or(EngineError::NoSuchSimd(simd))?,
            first_generation: generation,
            elapsed: 0,
        };
        pattern.points().try_for_each(|point| tiled.set_cell(&point, true))?;
        Ok(tiled)
    }

    /// Goes back to the first generation, with these cells alive and no others.
    ///
    /// # Errors
    ///
    /// If a cell is more than a quarter of `isize::MAX` from the anchor, or memory runs out.
    pub fn load(&mut self, cells: impl IntoIterator<Item = Offset>) -> Result<()> {
        self.map.clear();
        self.elapsed = 0;
        cells.into_iter().try_for_each(|cell| self.set(cell, true))
    }

    /// Makes one cell alive or dead.
    ///
    /// # Errors
    ///
    /// As for [`load`](Self::load).
    pub fn set(&mut self, cell: Offset, alive: bool) -> Result<()> {
        if cell.rows.unsigned_abs().max(cell.cols.unsigned_abs()) > MAX_DISTANCE {
            return Err(too_far());
        } else if self.map.bytes() > process_limit() / 8 {
            // Stepping adds neighbors, and the list of tiles doubles as it grows.
            return Err(EngineError::OutOfMemory { cap: process_limit() });
        }
        self.map.set(cell, alive);
        Ok(())
    }

    /// The live cells, in no particular order.
    pub fn cells(&self) -> impl Iterator<Item = Offset> {
        self.map.cells()
    }

    /// How many cells are alive.
    pub fn count_alive(&self) -> u64 {
        self.map.population()
    }

    /// Runs one generation.
    pub fn step(&mut self) {
        self.pass(1);
    }

    /// Runs any number of generations.
    pub fn run(&mut self, generations: u64) {
        (0..generations / Self::STRIDE).for_each(|_| self.pass(Self::STRIDE));
        if !generations.is_multiple_of(Self::STRIDE) {
            self.pass(generations % Self::STRIDE);
        }
    }

    /// Where a point lies from the anchor, unless no cell can have come so far.
    fn offset_of(&self, point: &Point) -> Option<Offset> {
        let Point { row, col } = point - &self.anchor;
        let near = |it| isize::try_from(it).ok().filter(|it| it.unsigned_abs() <= 2 * MAX_DISTANCE);
        Some(Offset::new(near(row)?, near(col)?))
    }

    fn pass(&mut self, generations: u64) {
        self.elapsed += generations;
        let pass = Pass { map: &mut self.map, generations: generations as usize };
        self.program.run(self.cpu, pass);
    }
}

fn unsupported(what: &'static str) -> EngineError {
    EngineError::Unsupported { engine: "tiled", what }
}

fn too_far() -> EngineError {
    unsupported("cells that lie so far apart")
}

impl Engine for Tiled {
    fn name(&self) -> &'static str {
        "tiled"
    }

    fn rule(&self) -> &Rule {
        &self.rule
    }

    fn topology(&self) -> Topology {
        Topology::PLANE
    }

    fn generation(&self) -> Count {
        &self.first_generation + self.elapsed
    }

    fn advance(&mut self, generations: &Count, control: &Control<'_>) -> Result<Count> {
        advance_by(generations, control, |left| {
            let depth = u64::try_from(left).map_or(Self::STRIDE, |left| left.min(Self::STRIDE));
            self.pass(depth);
            Ok(depth.into())
        })
    }

    fn set_cell(&mut self, point: &Point, alive: bool) -> Result<()> {
        self.set(self.offset_of(point).ok_or_else(too_far)?, alive)
    }

    fn cell(&self, point: &Point) -> Result<bool> {
        Ok(self.offset_of(point).is_some_and(|cell| self.map.get(cell)))
    }

    fn view(&self, viewport: &Viewport) -> Result<BitGrid> {
        if viewport.zoom() > 0 || viewport.size().is_empty() {
            return Ok(self.to_world()?.pattern().view(viewport)?);
        }
        let mut picture = BitGrid::try_new(viewport.size())?;
        if let Some(corner) = self.offset_of(&viewport.first_pixel()) {
            self.map.draw(corner, &mut picture);
        }
        Ok(picture)
    }

    fn to_world(&self) -> Result<World> {
        let points = self.cells().map(|cell| &self.anchor + &Point::new(cell.rows, cell.cols));
        let (pattern, rule) = (Pattern::from_points(points)?, self.rule.clone());
        Ok(World { pattern, rule, topology: Topology::PLANE, generation: self.generation() })
    }

    fn population(&self) -> Result<Count> {
        Ok(self.count_alive().into())
    }
}

impl fmt::Debug for Tiled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_engine(self, "Tiled", f)
    }
}
