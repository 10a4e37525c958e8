//! The dense board: one bit a cell, in two buffers.
//!
//! The cells rest in a plain [`BitGrid`]. There are two ways to get from one buffer to the other:
//!
//! - A [`pass`] uses temporal blocking: it runs up to 64 generations for one trip through memory,
//!   and skips the [`tiles`] that cannot change. This is the fast way.
//! - A [`sweep`] runs one generation with no set-up. It serves single steps, and the twisted
//!   surfaces, whose edges must be looked up again after every generation.
//!
//! Both are generic over the vector and the rule, and both divide the rows into [`bands`].

mod bands;
mod block;
mod edge_rows;
mod interleave;
mod pass;
mod strip;
mod sweep;
mod tiles;

use std::convert::Infallible;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use torula_grid::{BitGrid, Edges, Pos, Size};

use self::edge_rows::EdgeRows;
use self::pass::{MAX_DEPTH, Pass};
use self::strip::{Border, Strip};
use self::sweep::Sweep;
use self::tiles::{TILE_ROWS, Tiles};
use crate::engine::{Control, Engine, EngineError, Result, advance_by, debug_engine};
use crate::geometry::{Count, Point, Surface, Topology};
use crate::kernel::{Cpu, Program, Simd};
use crate::pattern::{Pattern, bits};
use crate::rule::Rule;
use crate::world::World;

/// The depth of a full pass. Nearly all that a soup leaves behind repeats in 60 generations, so its
/// tiles come back unchanged.
pub const PASS_DEPTH: usize = 60;

/// Below this depth, sweeps cost less than setting up a pass.
const MIN_PASS_DEPTH: usize = 4;

/// A stop cancels a pass of more word updates than this. A shorter one takes well under a second
/// in any rule, and runs to its end.
const LONG_PASS: f64 = 5e7;

/// Sweeps cannot tell which tiles are quiet, so after this many a pass looks again.
const SWEEPS_BETWEEN_PASSES: u32 = 255;

/// The memory of a [`Board`]: two buffers, and the copies of its edge rows where they are large.
pub fn board_bytes(size: Size) -> usize {
    let edge_rows = bits::bitmap_bytes(Size::new(EdgeRows::MOST_WIDE_ROWS, size.cols));
    bits::bitmap_bytes(size).saturating_mul(2).saturating_add(edge_rows.saturating_sub(1 << 20))
}

/// A bounded world, stepped by a SIMD kernel on all cores.
///
/// It holds two bits a cell. Large boards are shared among the
/// threads of the current rayon pool. Many generations in one call are several times faster than the
/// same number of single steps, and regions that have settled cost almost nothing.
///
/// ```
/// use torula_life::{Board, Soup, World};
///
/// let world = World::random(Soup::new(42)).width(1000).height(1000).build()?;
/// let mut board = Board::new(world)?;
/// board.step();
/// board.run(999);
/// println!("{} cells are alive", board.cells().count_ones());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Board {
    /// Shared with the worlds that were taken from it, and copied only if one outlives two steps.
    now: Arc<BitGrid>,
    next: Arc<BitGrid>,
    rule: Rule,
    surface: Surface,
    generation: Count,
    cpu: Cpu,
    /// A sweep needs a vector that is no wider than the board.
    sweep_cpu: Cpu,
    program: Program,
    strips: Vec<Strip>,
    tiles: Tiles,
    edge_rows: EdgeRows,
    sweeps_in_a_row: u32,
    /// The most generations per pass. Reduced after a canceled pass, so that frequent cancellation
    /// still makes progress.
    deepest: usize,
    cap: usize,
}

impl Board {
    /// Starts on a bounded world, and adopts its bitmap if it has one.
    ///
    /// # Errors
    ///
    /// If the world is on the plane, or does not fit in memory.
    pub fn new(world: World) -> Result<Self> {
        Self::with_simd(world, Simd::best())
    }

    /// Starts on a bounded world, at a given SIMD level.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new), or if the processor lacks the level.
    pub fn with_simd(world: World, simd: Simd) -> Result<Self> {
        Self::start(world, simd, usize::MAX)
    }

    pub(crate) fn start(world: World, simd: Simd, cap: usize) -> Result<Self> {
        let on_plane = EngineError::Unsupported { engine: "dense", what: "the unbounded plane" };
        let surface = world.topology.0.ok_or(on_plane)?;
        let cpu = Cpu::new(simd).ok_or(EngineError::NoSuchSimd(simd))?;
        if board_bytes(surface.size) > cap {
            return Err(EngineError::OutOfMemory { cap });
        }
        let now = world.framed_pattern().into_shared()?;
        let World { pattern, rule, generation, .. } = world;
        // Free the source before allocating the second buffer.
        drop(pattern);
        let next = Arc::new(BitGrid::try_new(surface.size)?);
        let edge_rows = EdgeRows::new(&now)?;
        let strips = strip::plan(surface.size.cols, cpu.lanes());
        Ok(Self {
            tiles: Tiles::new(&now, &strips, rule.has_b0()),
            sweep_cpu: cpu.at_most(now.words_per_row()),
            edge_rows,
            program: Program::new(&rule),
            rule,
            generation,
            now,
            next,
            surface,
            cpu,
            strips,
            sweeps_in_a_row: 0,
            deepest: PASS_DEPTH,
            cap,
        })
    }

    /// The present generation's cells.
    pub fn cells(&self) -> &BitGrid {
        &self.now
    }

    /// Makes one cell alive or dead.
    ///
    /// # Panics
    ///
    /// If `pos` is outside the board, as indexing does.
    pub fn set(&mut self, pos: Pos, alive: bool) {
        Arc::make_mut(&mut self.now).set(pos, alive);
        self.tiles.touch(pos.row, self.strip_of(pos.col));
    }

    /// Copies `cells` in, dead ones too, with their top-left corner at `at`. What would fall beyond
    /// the board is left out.
    pub fn paste(&mut self, at: Pos, cells: &BitGrid) {
        let (board, size) = (self.surface.size, cells.size());
        if !board.contains(at) || size.is_empty() {
            return;
        }
        Arc::make_mut(&mut self.now).paste(at, cells, Edges::CLIPPED);
        let last_col = board.cols.min(at.col + size.cols) - 1;
        for row in at.row..board.rows.min(at.row + size.rows) {
            for strip in self.strip_of(at.col)..=self.strip_of(last_col) {
                self.tiles.touch(row, strip);
            }
        }
    }

    fn strip_of(&self, col: usize) -> usize {
        self.strips.partition_point(|strip| strip.words.end <= col / 64)
    }

    /// Runs one generation.
    pub fn step(&mut self) {
        self.pass_or_sweep(1, &Control::new());
        self.generation += 1u32;
    }

    /// Runs any number of generations.
    pub fn run(&mut self, generations: u64) {
        let (generations, control) = (generations.into(), &Control::new());
        let run = |left: &_| Ok::<_, Infallible>(self.run_part(left, control));
        let Ok(_) = advance_by(&generations, control, run);
    }

    /// Runs one pass or sweep of the generations `left`, and then skips any whole periods.
    fn run_part(&mut self, left: &Count, control: &Control<'_>) -> Count {
        let mut ran =
            Count::from(self.pass_or_sweep(left.try_into().unwrap_or(usize::MAX), control));
        if let Some(period) = self.tiles.period() {
            ran.0 = &left.0 - (&left.0 - ran.0) % period;
        }
        self.generation += &ran;
        ran
    }

    /// Returns the generations run, which is 0 if `control` stopped it.
    fn pass_or_sweep(&mut self, wanted: usize, control: &Control<'_>) -> usize {
        let depth = match Border::of(self.surface.shape) {
            Some(border) if wanted >= MIN_PASS_DEPTH || self.prefers_shallow_pass() => {
                self.pass(border, wanted, control)
            }
            _ => self.sweep(),
        };
        if depth > 0 {
            std::mem::swap(&mut self.now, &mut self.next);
        }
        depth
    }

    fn prefers_shallow_pass(&self) -> bool {
        self.surface.size.rows > 4 * TILE_ROWS
            && (self.tiles.is_sparse() || self.sweeps_in_a_row >= SWEEPS_BETWEEN_PASSES)
    }

    fn pass(&mut self, border: Border, wanted: usize, control: &Control<'_>) -> usize {
        let words_awake = self.now.words().len() as f64 * self.tiles.share_awake();
        let work = words_awake * wanted.min(self.deepest) as f64;
        let band_rows = bands::height(self.surface.size.rows, work as usize);
        // A band computes as many extra rows as the pass is deep, which a short band cannot afford.
        let deepest =
            self.deepest.min(if band_rows < 8 * PASS_DEPTH { PASS_DEPTH / 2 } else { PASS_DEPTH });
        let depth = if wanted <= deepest + (MAX_DEPTH - PASS_DEPTH) { wanted } else { deepest };

        let (may_stop, stopped) = (work > LONG_PASS && deepest > 1, AtomicBool::new(false));
        let is_abandoned = &|| {
            if may_stop && control.should_stop() {
                stopped.store(true, Relaxed);
            }
            stopped.load(Relaxed)
        };
        let Self { now, strips, program, cpu, .. } = self;
        let tiles = self.tiles.wake(depth, border);
        let tiles = (tiles, band_rows / TILE_ROWS * strips.len());
        bands::for_each(Arc::make_mut(&mut self.next), band_rows, tiles, |top, next, tiles| {
            program.run(*cpu, Pass { now, border, strips, depth, top, next, tiles, is_abandoned });
        });
        self.tiles.settle();
        self.sweeps_in_a_row = 0;

        if stopped.into_inner() {
            self.tiles.forget();
            self.deepest = depth.div_ceil(4);
            return 0;
        }
        if self.deepest < PASS_DEPTH && !control.should_stop() {
            self.deepest = PASS_DEPTH.min(2 * self.deepest);
        }
        depth
    }

    fn sweep(&mut self) -> usize {
        let surface = self.surface;
        self.edge_rows.refill(&self.now, surface);
        let Self { now, edge_rows, program, sweep_cpu, .. } = self;
        let band_rows = bands::height(surface.size.rows, 2 * now.words().len());
        let nothing = (&mut vec![(); surface.size.rows][..], band_rows);
        bands::for_each(Arc::make_mut(&mut self.next), band_rows, nothing, |top, next, _| {
            program.run(*sweep_cpu, Sweep { now, edge_rows, surface, top, next });
        });
        self.tiles.forget();
        self.sweeps_in_a_row = self.sweeps_in_a_row.saturating_add(1);
        1
    }
}

/// Replaces a buffer that a world still shares with a copy, if there is memory for a third.
#[inline]
fn unshare(buffer: &mut Arc<BitGrid>, cap: usize) -> Result<()> {
    if Arc::strong_count(buffer) > 1 {
        if board_bytes(buffer.size()).saturating_add(bits::bitmap_bytes(buffer.size())) > cap {
            return Err(EngineError::OutOfMemory { cap });
        }
        let mut copy = BitGrid::try_new(buffer.size())?;
        copy.edit_words(|words| words.copy_from_slice(buffer.words()));
        *buffer = Arc::new(copy);
    }
    Ok(())
}

impl Engine for Board {
    fn name(&self) -> &'static str {
        "dense"
    }

    fn rule(&self) -> &Rule {
        &self.rule
    }

    fn topology(&self) -> Topology {
        Topology(Some(self.surface))
    }

    fn generation(&self) -> Count {
        self.generation.clone()
    }

    fn advance(&mut self, generations: &Count, control: &Control<'_>) -> Result<Count> {
        advance_by(generations, control, |left| {
            unshare(&mut self.next, self.cap).map(|()| self.run_part(left, control))
        })
    }

    fn set_cell(&mut self, point: &Point, alive: bool) -> Result<()> {
        let pos = self.surface.pos_of(point).ok_or_else(|| EngineError::Outside(point.clone()))?;
        unshare(&mut self.now, self.cap)?;
        self.set(pos, alive);
        Ok(())
    }

    fn to_world(&self) -> Result<World> {
        let (pattern, rule) = (Pattern::from_shared(Arc::clone(&self.now)), self.rule.clone());
        Ok(World { pattern, rule, topology: self.topology(), generation: self.generation() })
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_engine(self, "Board", f)
    }
}
