//! Gosper's HashLife: a hash-consed quadtree with memoized futures.
//!
//! The [`store`] keeps each distinct square once, so whatever repeats, in space or in time, is
//! computed once. A [`leap`] recurses down to the leaves, which the SIMD kernel steps.

mod collect;
mod evolve;
mod leap;
mod root;
mod store;

use std::sync::Arc;
use std::{fmt, slice};

use torula_grid::BitGrid;

use self::leap::{Halt, Leap, Share};
use self::root::{LEAST_LEVEL, Root};
use self::store::{Id, Store};
use crate::engine::{Control, Engine, EngineError, Result, debug_engine};
use crate::geometry::{Bounds, Count, Point, Topology, Viewport};
use crate::kernel::{Cpu, Effort, Program, Simd};
use crate::memory::process_limit;
use crate::pattern::tree::{Nodes, Tree};
use crate::pattern::{Pattern, PatternError, Quadtree};
use crate::rule::Rule;
use crate::world::World;

/// A stopped leap is lost. To bound that loss, the first is at most 2^10 generations, and each may
/// be 2^3 times the longest so far.
const FIRST_LEAP_LOG: u32 = 10;
const LEAP_LOG_GROWTH: u32 = 3;

/// After a leap runs out of memory, so many shorter ones are tried, to get as far as the cap allows.
const RETRIES: u32 = 16;

/// A world on the unbounded plane, stepped by Gosper's HashLife.
///
/// Time and memory follow how much new happens, not the area or the number of generations.
///
/// ```
/// use torula_grid::Pos;
/// use torula_life::{Control, Count, Engine, HashLife, Pattern, World};
///
/// let cells = [(0, 1), (0, 2), (1, 0), (1, 1), (2, 1)];
/// let r_pentomino: Pattern = cells.into_iter().map(|(row, col)| Pos::new(row, col)).collect();
///
/// let mut engine = HashLife::new(World::new(r_pentomino))?;
/// engine.advance(&"1e30".parse::<Count>()?, &Control::new())?;
/// assert_eq!(engine.population()?, 116);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct HashLife {
    /// Shared with the world that [`Engine::shared_world`] gave, for as long as that lives.
    store: Arc<Store>,
    root: Root,
    rule: Rule,
    generation: Count,
    program: Program,
    cpu: Cpu,
    cap: usize,
    /// The next leap may be 2^`max_leap_log` generations.
    max_leap_log: u32,
    /// The size of the last leap, and the number that marks its partial futures.
    last_leap: (Count, u64),
}

impl HashLife {
    /// Starts on a world on the plane. It may come to use half of the process's memory;
    /// [`EngineOptions`](crate::EngineOptions) sets another cap.
    ///
    /// # Errors
    ///
    /// If the world is bounded, its rule has B0, or its pattern does not fit in memory.
    pub fn new(world: World) -> Result<Self> {
        Self::start(world, Simd::best(), None)
    }

    pub(crate) fn start(world: World, simd: Simd, cap: Option<usize>) -> Result<Self> {
        if world.topology != Topology::PLANE {
            return Err(EngineError::Unsupported { engine: "hashlife", what: "a bounded board" });
        }
        if world.rule.has_b0() {
            return Err(EngineError::B0OnPlane);
        }
        let most = Store::MAX_BYTES.try_into().unwrap_or(usize::MAX);
        let (cap, mut store) = (cap.unwrap_or_else(|| process_limit() / 2).min(most), Store::new());
        let level = world.pattern.level_around(&Point::ORIGIN)?.max(LEAST_LEVEL);
        let root =
            Root { id: Id::of(world.pattern.cut(&Point::ORIGIN, level, cap, &mut store)?), level };
        Ok(Self {
            store: Arc::new(store),
            root,
            program: Program::new(&world.rule, Effort::Quick),
            rule: world.rule,
            generation: world.generation,
            cpu: Cpu::new(simd).ok_or(EngineError::NoSuchSimd(simd))?,
            cap,
            max_leap_log: FIRST_LEAP_LOG,
            last_leap: (Count::ZERO, 0),
        })
    }

    /// The present generation, unless it is empty.
    fn tree(&self) -> Option<Tree> {
        Some(Tree { nodes: self.store.clone(), root: self.root.id.node()?, level: self.root.level })
    }

    /// The present world, whose pattern holds on to the whole store.
    fn world(&self) -> World {
        let pattern = self.tree().map(|tree| Pattern::from_tree(tree, &Point::ORIGIN));
        let (rule, generation) = (self.rule.clone(), self.generation());
        World { pattern: pattern.unwrap_or_default(), rule, topology: Topology::PLANE, generation }
    }

    /// Runs `generations` at once, and says whether it got there without being stopped.
    fn leap(&mut self, generations: &Count, control: &Control<'_>, share: Share) -> Result<bool> {
        // The cells must stay within the middle of the root, even at the speed of light.
        let level = (self.root.level + 2).max(generations.bits() as u32 + 3);
        if level - 1 > Quadtree::MAX_LEVEL {
            return Err(PatternError::TooDeep.into());
        }
        if self.last_leap.0 != *generations {
            self.last_leap = (generations.clone(), self.last_leap.1 + 1);
        }
        let Self { store, program, root, .. } = self;
        let store = Arc::make_mut(store);
        let (padded, held) = (root.grown(store, level), vec![root.id]);
        let (cpu, cap, number) = (self.cpu, self.cap, self.last_leap.1);
        let mut leap =
            Leap { store, program, cpu, cap, control, generations, number, held, work: 0 };
        let outcome = leap.run(padded.id, level, share);
        root.id = leap.held[0];
        match outcome {
            Ok(id) => *root = Root { id, level: level - 1 }.shrunk(store),
            Err(Halt::Stopped) => return Ok(false),
            Err(Halt::OutOfMemory(error)) => {
                // Dropping all but the present leaves memory to save it with.
                store.collect(slice::from_mut(&mut root.id), 0);
                return Err(error.into());
            }
        }
        self.generation += generations;
        Ok(true)
    }
}

impl Engine for HashLife {
    fn name(&self) -> &'static str {
        "hashlife"
    }

    fn rule(&self) -> &Rule {
        &self.rule
    }

    fn topology(&self) -> Topology {
        Topology::PLANE
    }

    fn generation(&self) -> Count {
        self.generation.clone()
    }

    fn advance(&mut self, generations: &Count, control: &Control<'_>) -> Result<Count> {
        if generations.bits() > 1020 {
            return Err(EngineError::TooManyGenerations);
        }
        let (mut done, total) = (Count::ZERO, generations.to_f64());
        let mut retries_left: Option<u32> = None;
        while done < *generations && !control.should_stop() {
            if retries_left == Some(0) {
                return Err(EngineError::OutOfMemory { cap: self.cap.min(process_limit()) });
            }
            retries_left = retries_left.map(|left| left - 1);
            let size = Count(&generations.0 - &done.0).min(Count::from(1u32) << self.max_leap_log);
            let share = Share { before: done.to_f64() / total, size: size.to_f64() / total };
            let log = size.bits() as u32 - 1;
            match self.leap(&size, control, share) {
                Err(EngineError::OutOfMemory { .. }) if log > 0 => {
                    self.max_leap_log = log.saturating_sub(LEAP_LOG_GROWTH);
                    retries_left.get_or_insert(RETRIES);
                }
                Err(error) => return Err(error),
                Ok(false) => {
                    self.max_leap_log = log.saturating_sub(LEAP_LOG_GROWTH);
                    break;
                }
                Ok(true) => {
                    let growth = retries_left.map_or(LEAP_LOG_GROWTH, |_| 0);
                    self.max_leap_log = self.max_leap_log.max(log + growth);
                    done += size;
                }
            }
            control.report(done.to_f64() / total);
        }
        Ok(done)
    }

    fn set_cell(&mut self, point: &Point, alive: bool) -> Result<()> {
        let store = Arc::make_mut(&mut self.store);
        store.make_room(slice::from_mut(&mut self.root.id), self.cap)?;
        self.root = self.root.with_cell(store, point, alive)?;
        Ok(())
    }

    fn to_world(&self) -> Result<World> {
        let world = self.world();
        let copy = world.pattern.to_quadtree(&Point::ORIGIN)?;
        Ok(World { pattern: Pattern::from_quadtree(copy, &Point::ORIGIN), ..world })
    }

    fn shared_world(&mut self) -> Result<World> {
        if self.store.bytes() > self.cap / 2 {
            let roots = slice::from_mut(&mut self.root.id);
            Arc::make_mut(&mut self.store).collect(roots, self.cap / 4);
        }
        Ok(self.world())
    }

    fn cell(&self, point: &Point) -> Result<bool> {
        Ok(self.tree().is_some_and(|tree| tree.contains(point)))
    }

    fn population(&self) -> Result<Count> {
        Ok(self.tree().map_or(Count::ZERO, |tree| tree.population()))
    }

    fn bounds(&self) -> Result<Option<Bounds>> {
        Ok(self.tree().map(|tree| tree.bounds()))
    }

    fn view(&self, viewport: &Viewport) -> Result<BitGrid> {
        let Some(tree) = self.tree() else { return Ok(BitGrid::try_new(viewport.size())?) };
        Ok(tree.view(viewport)?)
    }
}

impl fmt::Debug for HashLife {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_engine(self, "HashLife", f)
    }
}
