//! The dense board: one bit a cell, in two buffers.
//!
//! The cells rest in a plain [`BitGrid`]. There are three ways from one buffer to the other, and
//! [`route`] takes the cheapest:
//!
//! - A [`pass`] uses temporal blocking: it runs up to 64 generations for one trip through memory,
//!   and skips the [`tiles`] that cannot change. Twisted [`seams`] are mended afterward.
//! - A [`resident`] run keeps a small board in the cache for any number of generations.
//! - A [`sweep`] runs one generation of any board, with no set-up.
//!
//! Passes and sweeps share [`bands`] of rows among threads. Whole periods of a [`cycle`] are skipped.

mod bands;
mod block;
mod cycle;
mod edge_rows;
mod edit;
mod interleave;
mod pass;
mod resident;
mod route;
mod seams;
mod stepper;
mod strip;
mod sweep;
#[cfg(test)]
mod tests;
mod tiles;

use std::convert::Infallible;
use std::fmt;
use std::sync::Arc;

use torula_grid::{BitGrid, Edges, Size};

pub(crate) use self::bands::threads;
use self::cycle::{Cycle, Observation};
use self::edge_rows::EdgeRows;
pub use self::pass::PASS_DEPTH;
use self::stepper::Stepper;
pub(crate) use self::sweep::restore_border;
use crate::clock;
use crate::engine::{
    Control, Engine, EngineError, Result, advance_by, check_two_states, debug_engine,
};
use crate::geometry::{Count, Point, Topology};
use crate::pattern::{Pattern, bits};
use crate::rule::Rule;
use crate::simd::{Cpu, Simd};
use crate::world::World;

/// The memory of a [`Board`]: two buffers, and the copies of its edge rows where they are large.
pub fn board_bytes(size: Size) -> usize {
    let edge_rows = bits::bitmap_bytes(Size::new(EdgeRows::MOST_WIDE_ROWS, size.cols));
    bits::bitmap_bytes(size).saturating_mul(2).saturating_add(edge_rows.saturating_sub(1 << 20))
}

/// A bounded world, stepped by a SIMD kernel on all cores.
///
/// It holds two bits a cell. Large boards are shared among the
/// threads of the current rayon pool. Many generations in one call are several times faster than the
/// same number of single steps, regions that have settled cost almost nothing, and once the
/// whole board is in a cycle, any number of generations takes no time.
///
/// It takes only rules with no [family](Rule::family_name); [`World::start`] takes any. For cells of
/// any type, there is [`Automaton`](torula_grid::Automaton). The two differ on a
/// wrapped axis of one or two cells. Here a cell counts once for each direction that it is seen in,
/// as in Golly, and may be its own neighbor. There each neighbor counts once.
///
/// ```
/// use torula_life::{Board, Soup, World};
///
/// let world = World::random(Soup::new(42)).width(1000).height(1000).build()?;
/// let mut board = Board::new(world)?;
/// board.step();
/// board.run(999);
/// println!("{} cells are alive", board.count_alive());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Board {
    /// Shared with the worlds that were taken from it, and copied only if one outlives two steps.
    now: Arc<BitGrid>,
    next: Arc<BitGrid>,
    rule: Rule,
    generation: Count,
    stepper: Stepper,
    cycle: Cycle,
    cap: usize,
}

impl Board {
    /// Starts on a bounded world, and adopts its bitmap if it has one.
    ///
    /// # Errors
    ///
    /// If the world does not fit in memory, is on the plane, or has a rule of another
    /// [family](Rule::family_name). [`World::start`] runs those two.
    pub fn new(world: World) -> Result<Self> {
        Self::with_simd(world, Simd::best())
    }

    /// Starts on a board of the grid's own size. Beyond a clipped edge, cells are dead.
    ///
    /// For frozen or twisted edges, give [`new`](Self::new) a [`World`].
    ///
    /// ```
    /// use torula_grid::{BitGrid, Edges};
    /// use torula_life::{Board, Rule};
    ///
    /// let blinker: BitGrid = "...\n###\n...".parse()?;
    /// let mut board = Board::from_grid(blinker, Rule::LIFE, Edges::CLIPPED)?;
    /// board.step();
    /// assert_eq!(board.cells().to_string(), ".#.\n.#.\n.#.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new), or if the grid has no cells.
    pub fn from_grid(cells: impl Into<BitGrid>, rule: Rule, edges: Edges) -> Result<Self> {
        let cells: BitGrid = cells.into();
        if cells.size().is_empty() {
            return Err(EngineError::Unsupported { engine: "dense", what: "a grid with no cells" });
        }
        let topology = Topology::board(cells.size(), edges);
        Self::new(World { rule, topology, ..World::new(cells) })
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
        check_two_states(&world, "dense")?;
        let cpu = Cpu::new(simd).ok_or(EngineError::NoSuchSimd(simd))?;
        if board_bytes(surface.size) > cap {
            return Err(EngineError::OutOfMemory { cap });
        }
        let now = world.framed_pattern().into_shared()?;
        let World { pattern, rule, generation, .. } = world;
        // Free the source before allocating the second buffer.
        drop(pattern);
        let next = Arc::new(BitGrid::try_new(surface.size)?);
        let stepper = Stepper::new(&now, surface, &rule, cpu)?;
        Ok(Self { now, next, rule, generation, stepper, cycle: Cycle::default(), cap })
    }

    /// The number of rows and columns.
    pub fn size(&self) -> Size {
        self.now.size()
    }

    /// The present generation's cells.
    pub fn cells(&self) -> &BitGrid {
        &self.now
    }

    /// How many cells are alive, counted at the board's SIMD level.
    pub fn count_alive(&self) -> u64 {
        self.stepper.cpu.count_ones(self.now.words())
    }

    /// Runs one generation.
    pub fn step(&mut self) {
        self.run_some(1, &Control::new());
        self.generation.0 += 1u64;
    }

    /// Runs any number of generations.
    pub fn run(&mut self, generations: u64) {
        let (generations, control) = (generations.into(), &Control::new());
        let run = |left: &_| Ok::<_, Infallible>(self.run_part(left, control));
        let Ok(_) = advance_by(&generations, control, run);
    }

    /// Runs some of the generations `left`, and then skips any whole periods.
    fn run_part(&mut self, left: &Count, control: &Control<'_>) -> Count {
        let mut ran = Count::from(self.run_some(left.try_into().unwrap_or(usize::MAX), control));
        if let Some(period) = self.cycle.period() {
            ran = left - (left - ran) % period;
        }
        self.generation += &ran;
        ran
    }

    /// Returns the generations run, which is 0 if `control` stopped it.
    fn run_some(&mut self, wanted: usize, control: &Control<'_>) -> usize {
        let Self { now, next, stepper, cycle, .. } = self;
        let Some(trip) = stepper.run(now, Arc::make_mut(next), wanted, control) else { return 0 };
        // About a nanosecond for each word and generation.
        clock::spend(now.words().len() as u64 * trip.depth as u64);
        std::mem::swap(now, next);
        if trip.is_examined {
            cycle.observe(&Observation {
                before: next,
                after: now,
                tiles: &stepper.tiles,
                depth: trip.depth as u64,
                left: (wanted - trip.depth) as u64,
                spare_bytes: self.cap - board_bytes(now.size()),
            });
        } else {
            cycle.lose_track();
        }
        trip.depth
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
        Topology::from(self.stepper.surface)
    }

    fn generation(&self) -> Count {
        self.generation.clone()
    }

    fn advance(&mut self, generations: &Count, control: &Control<'_>) -> Result<Count> {
        // On a small board, counting generations in the general way costs as much as running one.
        if *generations == 1 && !control.should_stop() {
            Engine::step(self)?;
            control.report(1.0);
            return Ok(generations.clone());
        }
        advance_by(generations, control, |left| {
            unshare(&mut self.next, self.cap).map(|()| self.run_part(left, control))
        })
    }

    fn set_cell(&mut self, point: &Point, alive: bool) -> Result<()> {
        let pos = self
            .stepper
            .surface
            .pos_of(point)
            .ok_or_else(|| EngineError::Outside(point.clone()))?;
        unshare(&mut self.now, self.cap)?;
        self.set(pos, alive);
        Ok(())
    }

    fn to_world(&self) -> Result<World> {
        let (pattern, rule) = (Pattern::from_shared(Arc::clone(&self.now)), self.rule.clone());
        Ok(World { pattern, rule, topology: self.topology(), generation: self.generation() })
    }

    fn step(&mut self) -> Result<()> {
        unshare(&mut self.next, self.cap).map(|()| Self::step(self))
    }

    fn cell(&self, point: &Point) -> Result<bool> {
        Ok(self.stepper.surface.pos_of(point).is_some_and(|pos| self.now[pos]))
    }

    fn population(&self) -> Result<Count> {
        Ok(self.count_alive().into())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_engine(self, "Board", f)
    }
}
