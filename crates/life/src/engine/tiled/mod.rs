//! The plane as sparse tiles, of which only those that change are stepped.

mod cells;
mod changes;
pub(crate) mod clusters;
mod convert;
pub(crate) mod fronts;
mod pass;
mod renew;
pub(crate) mod survey;
mod tile_map;

use std::sync::Arc;
use std::{fmt, iter};

use torula_grid::{BitGrid, Offset, Pos};

use self::cells::{HALO, SIDE, TileCells};
use self::tile_map::{BYTES_PER_TILE, TileMap, distance, locate};
use crate::engine::hashlife::Store;
use crate::engine::{
    Control, Engine, EngineError, Result, advance_in_legs, check_plane, debug_engine,
};
use crate::geometry::{Bounds, Count, Point, Topology, Viewport};
use crate::kernel::{Effort, Program};
use crate::memory::process_limit;
use crate::pattern::tree::Tree;
use crate::pattern::{NodeId, Pattern, pattern_bytes};
use crate::rule::Rule;
use crate::simd::{Cpu, Simd};
use crate::world::World;

/// How far from the anchor a cell may be placed. The rest of the range is left for cells that move.
const MAX_DISTANCE: usize = isize::MAX as usize / 4;

/// Steps chaotic patterns on the plane, such as soups, methuselahs and explosive rules.
///
/// It visits every generation, so it cannot leap as [`HashLife`](crate::HashLife) does. In return
/// it has no cache to warm up, always knows its population, and is cheap to load again. It holds
/// 2.6 bits for each cell near a live one, and shares a large pattern among the threads of the
/// current rayon pool.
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
    pub const STRIDE: u64 = 2 * HALO as u64;

    /// The generations between two looks at a run. A glider crosses one tile in that time.
    pub(super) const LEG: u64 = 4 * SIDE as u64;

    /// Starts on a world on the plane, which may take an eighth of the process's memory.
    /// [`EngineOptions`](crate::EngineOptions) sets another cap.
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
        // The rest is left for clones and for growth, since `run` cannot return an error.
        let mut tiled = Self::start(world, simd, process_limit() / 8)?;
        tiled.map.cap = process_limit();
        Ok(tiled)
    }

    pub(crate) fn start(world: World, simd: Simd, cap: usize) -> Result<Self> {
        check_plane(&world, "tiled")?;
        let World { pattern, rule, generation, .. } = world;
        let mut tiled = Self {
            map: TileMap::new(TileMap::cap_beside(pattern_bytes(&pattern), cap)),
            anchor: pattern.frame().top_left.clone(),
            program: Program::new(&rule, Effort::Quick),
            rule,
            cpu: Cpu::new(simd).ok_or(EngineError::NoSuchSimd(simd))?,
            first_generation: generation,
            elapsed: 0,
        };
        if let Some(live) = pattern.bounds() {
            tiled.offset_of(&live.end()).filter(|&end| is_placeable(end)).ok_or_else(too_far)?;
            // A small tree can stand for more cells than there is time to load.
            if pattern.area_in_tree() / (SIDE * SIDE) as f64 > (cap / BYTES_PER_TILE) as f64 {
                return Err(EngineError::OutOfMemory { cap });
            }
            let Self { map, anchor, .. } = &mut tiled;
            let pasted = pattern.visit_blocks(anchor, |corner, block| map.paste(corner, block));
            pasted.map_err(|error| error.under(cap))?;
        }
        tiled.map.cap = cap;
        tiled.map.count_as_tidy();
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
        // Cells mostly come in row-major order, so those of a tile's row are set together.
        let mut cells = cells.into_iter().map(place_of).peekable();
        while let Some((place, Pos { row, col })) = cells.next().transpose()? {
            let is_beside = |it: &Result<(Offset, Pos)>| {
                it.as_ref().is_ok_and(|(other, pos)| (*other, pos.row) == (place, row))
            };
            let beside = iter::from_fn(|| cells.next_if(is_beside)?.ok());
            let cols = beside.fold(1 << col, |cols: u64, (_, pos)| cols | 1 << pos.col);
            self.map.edit(place, row, &[cols], |old, cols| old | cols)?;
        }
        Ok(())
    }

    /// Makes one cell alive or dead.
    ///
    /// # Errors
    ///
    /// As for [`load`](Self::load).
    pub fn set(&mut self, cell: Offset, alive: bool) -> Result<()> {
        let (place, Pos { row, col }) = place_of(cell)?;
        let set = |cells: u64, &alive: &bool| cells & !(1 << col) | u64::from(alive) << col;
        Ok(self.map.edit(place, row, &[alive], set)?)
    }

    /// The live cells, in no particular order.
    pub fn cells(&self) -> impl Iterator<Item = Offset> {
        self.map.occupied().flat_map(|(corner, tile)| tile.cells().map(move |cell| corner + cell))
    }

    /// How many cells are alive.
    pub fn count_alive(&self) -> u64 {
        self.map.population()
    }

    /// Runs one generation.
    ///
    /// # Panics
    ///
    /// As for [`run`](Self::run).
    pub fn step(&mut self) {
        self.run(1);
    }

    /// Runs any number of generations.
    ///
    /// # Panics
    ///
    /// If the pattern outgrows the process's memory. [`Engine::step_by`] returns an error instead.
    pub fn run(&mut self, generations: u64) {
        self.run_until(generations, &Control::new()).expect("the pattern should fit in memory");
    }

    /// Runs some of the generations `left`, and returns how many.
    pub(super) fn run_leg(&mut self, left: &Count, control: &Control<'_>) -> Result<u64> {
        self.run_until(u64::try_from(left).map_or(Self::LEG, |left| left.min(Self::LEG)), control)
    }

    /// Returns the generations that it ran before `control` stopped it.
    fn run_until(&mut self, generations: u64, control: &Control<'_>) -> Result<u64> {
        pass::among_threads(self.map.activity(), || {
            let mut left = generations;
            while left > 0 && (left == generations || !control.should_stop()) {
                let depth = left.min(HALO as u64);
                self.map.pass(&self.program, self.cpu, depth as usize)?;
                (self.elapsed, left) = (self.elapsed + depth, left - depth);
            }
            Ok(generations - left)
        })
    }

    /// The cells that its tiles cover.
    pub(super) fn area(&self) -> f64 {
        (self.map.len() * SIDE * SIDE) as f64
    }

    /// How many tiles the last pass computed, and a hash of each that it changed.
    pub(super) fn changes(&self) -> (usize, impl Iterator<Item = u64>) {
        (self.map.activity(), self.map.changed().map(TileCells::hash))
    }

    /// Frees what it can do without, and returns the bytes that it still holds.
    pub(super) fn shrink(&mut self) -> usize {
        self.map.shed();
        self.map.bytes()
    }

    /// Where a point lies from the anchor, unless no cell can have come so far.
    fn offset_of(&self, point: &Point) -> Option<Offset> {
        (point - &self.anchor).to_offset().filter(|&it| distance(it) <= 2 * MAX_DISTANCE)
    }

    fn point_of(&self, cell: Offset) -> Point {
        &self.anchor + &Point::new(cell.rows, cell.cols)
    }

    /// The origin, unless it is too far to center a tree on.
    fn origin(&self) -> Option<Offset> {
        self.offset_of(&Point::ORIGIN).filter(|&it| is_placeable(it))
    }

    /// Stores the cells as a tree around the origin, within `cap` bytes, and returns its root and level.
    pub(super) fn cut(&self, store: &mut Store, cap: usize) -> Result<(Option<NodeId>, u32)> {
        match self.origin() {
            Some(origin) => Ok(self.map.cut(origin, cap, store)?),
            None => Ok(store.cut(&self.pattern()?, cap)?),
        }
    }

    fn pattern(&self) -> Result<Pattern> {
        // A tree is quickest to draw if it is centered on the origin.
        let (center, mut store) = (self.origin().unwrap_or(Offset::ZERO), Store::new());
        let (root, level) = self.map.cut(center, process_limit(), &mut store)?;
        let tree = root.map(|root| Tree { nodes: Arc::new(store), root, level });
        Ok(tree.map(|tree| Pattern::from_tree(tree, &self.point_of(center))).unwrap_or_default())
    }
}

/// Like [`Tiled::load`], for the cells of a pattern, whose frame starts at the anchor.
///
/// # Errors
///
/// If memory runs out.
pub fn load_pattern(plane: &mut Tiled, pattern: &Pattern) -> Result<()> {
    plane.load([])?;
    let paste = |corner, block: &[u32]| plane.map.paste(corner, block);
    Ok(pattern.visit_blocks(&pattern.frame().top_left, paste)?)
}

fn is_placeable(cell: Offset) -> bool {
    distance(cell) <= MAX_DISTANCE
}

#[inline]
fn place_of(cell: Offset) -> Result<(Offset, Pos)> {
    is_placeable(cell).then(|| locate(cell)).ok_or_else(too_far)
}

fn too_far() -> EngineError {
    EngineError::Unsupported { engine: "tiled", what: "cells that lie so far apart" }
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
        advance_in_legs(self, generations, control, |it, left, control| {
            it.run_leg(left, control).map(drop)
        })
    }

    fn set_cell(&mut self, point: &Point, alive: bool) -> Result<()> {
        self.set(self.offset_of(point).ok_or_else(too_far)?, alive)
    }

    fn to_world(&self) -> Result<World> {
        let (pattern, rule) = (self.pattern()?, self.rule.clone());
        Ok(World { pattern, rule, topology: Topology::PLANE, generation: self.generation() })
    }

    fn shared_world(&mut self) -> Result<World> {
        // The world takes about as much as the layer that is shed.
        if self.map.bytes() > self.map.cap / 2 {
            self.map.shed();
        }
        self.to_world()
    }

    fn cell(&self, point: &Point) -> Result<bool> {
        let Some((place, pos)) = self.offset_of(point).map(locate) else { return Ok(false) };
        Ok(self.map.at(place).is_some_and(|tile| tile.row(pos.row) >> pos.col & 1 == 1))
    }

    fn population(&self) -> Result<Count> {
        Ok(self.count_alive().into())
    }

    fn bounds(&self) -> Result<Option<Bounds>> {
        let corners = self.map.corners().map(|corners| corners.map(|it| self.point_of(it)));
        Ok(corners.map(|[first, last]| Bounds::spanning(&first, &last)))
    }

    fn view(&self, viewport: &Viewport) -> Result<BitGrid> {
        let corner = self.offset_of(&viewport.bounds().top_left);
        let Some(corner) = corner.filter(|_| viewport.zoom() < 62) else {
            return Ok(self.pattern()?.view(viewport)?);
        };
        let mut picture = BitGrid::try_new(viewport.size())?;
        match viewport.zoom() {
            _ if viewport.size().is_empty() => {}
            0 => self.map.draw(corner, &mut picture),
            zoom => self.map.draw_zoomed_out(corner, zoom, &mut picture),
        }
        Ok(picture)
    }
}

impl fmt::Debug for Tiled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_engine(self, "Tiled", f)
    }
}
