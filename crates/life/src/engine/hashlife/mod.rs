//! HashLife: the plane as a quadtree whose squares remember their futures.
//!
//! The [`store`] keeps each distinct square once, so whatever repeats, in space or in time, is
//! computed once. A [`leap`] recurses down to the [`leaf`]s, which the dense kernel's circuits step.

mod collect;
mod interner;
mod leaf;
mod leap;
mod store;
mod tree;

use std::fmt;
use std::sync::OnceLock;

use torula_grid::BitGrid;

use self::leap::{Halt, Leap, Share};
use self::store::Store;
use self::tree::{Present, Root};
use crate::engine::{Control, Engine, EngineError};
use crate::geometry::{Bounds, Count, Point, Topology, Viewport};
use crate::kernel::{Cpu, Program, Simd};
use crate::pattern::quadtree::Tree;
use crate::pattern::{Pattern, PatternError, Quadtree};
use crate::rule::Rule;
use crate::world::World;

/// A leap that is stopped gets nowhere. So leaps start short, and each may be 2^3 times the longest
/// so far, which bounds what a stop can lose.
const FIRST_STRIDE: u32 = 10;
const STRIDE_GROWTH: u32 = 3;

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
    store: Store,
    root: Root,
    rule: Rule,
    generation: Count,
    program: Program,
    cpu: Cpu,
    cap: usize,
    /// The next leap may be 2^`stride` generations.
    stride: u32,
    /// The size of the last leap, and the number that marks its partial futures.
    last_leap: (Count, u64),
}

impl HashLife {
    /// Starts on a world on the plane. It may come to use half of the machine's memory;
    /// [`EngineOptions`](crate::EngineOptions) sets another cap.
    ///
    /// # Errors
    ///
    /// If the world is bounded, its rule has B0, or its pattern does not fit in memory.
    pub fn new(world: World) -> Result<Self, EngineError> {
        Self::start(world, Simd::best(), None)
    }

    pub(crate) fn start(world: World, simd: Simd, cap: Option<usize>) -> Result<Self, EngineError> {
        if world.topology != Topology::PLANE {
            return Err(EngineError::Unsupported { engine: "hashlife", what: "a bounded board" });
        }
        if world.rule.has_b0() {
            return Err(EngineError::B0OnPlane);
        }
        let cap =
            cap.unwrap_or_else(default_cap).min(Store::MAX_BYTES.try_into().unwrap_or(usize::MAX));
        let mut store = Store::new();
        let tree = world.pattern.to_quadtree(&Point::ORIGIN)?;
        let root = Root::load(&mut store, &tree, cap).ok_or(EngineError::OutOfMemory { cap })?;
        Ok(Self {
            store,
            root,
            program: Program::new(&world.rule),
            rule: world.rule,
            generation: world.generation,
            cpu: Cpu::new(simd).ok_or(EngineError::NoSuchSimd(simd))?,
            cap,
            stride: FIRST_STRIDE,
            last_leap: (Count::ZERO, 0),
        })
    }

    fn present(&self) -> Present<'_> {
        Present(&self.store, self.root)
    }

    /// Runs `generations` at once, and says whether it got there without being stopped.
    fn leap(
        &mut self,
        generations: &Count,
        control: &Control<'_>,
        share: Share,
    ) -> Result<bool, EngineError> {
        // The cells must stay within the middle of the root, even at the speed of light.
        let level = (self.root.level + 2).max(generations.bits() as u32 + 3);
        if level - 1 > Quadtree::MAX_LEVEL {
            return Err(PatternError::TooDeep.into());
        }
        if self.last_leap.0 != *generations {
            self.last_leap = (generations.clone(), self.last_leap.1 + 1);
        }
        let padded = self.root.grown(&mut self.store, level);
        let Self { store, program, cpu, cap, root, last_leap: (_, number), .. } = self;
        let held = vec![root.id];
        let mut leap = Leap {
            store,
            program,
            cpu: *cpu,
            cap: *cap,
            control,
            generations,
            number: *number,
            held,
            work: 0,
        };
        let outcome = leap.run(padded.id, level, share);
        root.id = leap.held[0];
        match outcome {
            Ok(id) => *root = Root { id, level: level - 1 }.shrunk(store),
            Err(Halt::Stopped) => return Ok(false),
            Err(Halt::OutOfMemory) => return Err(EngineError::OutOfMemory { cap: *cap }),
        }
        self.generation += generations;
        Ok(true)
    }
}

/// Half of the memory that the machine, or the container, has.
fn default_cap() -> usize {
    static CAP: OnceLock<usize> = OnceLock::new();
    *CAP.get_or_init(|| {
        let machine = sysinfo::System::new().ok().map(|mut system| {
            system.refresh_memory();
            system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory)
        });
        let total = machine.filter(|&bytes| bytes > 0).unwrap_or(2 << 30);
        usize::try_from(total / 2).unwrap_or(usize::MAX).min(isize::MAX as usize / 2)
    })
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

    fn advance(
        &mut self,
        generations: &Count,
        control: &Control<'_>,
    ) -> Result<Count, EngineError> {
        if generations.bits() > 1020 {
            return Err(EngineError::TooManyGenerations);
        }
        let (mut done, total) = (Count::ZERO, generations.to_f64());
        while done < *generations && !control.should_stop() {
            let size = Count(&generations.0 - &done.0).min(Count::from(1u32) << self.stride);
            let share = Share { before: done.to_f64() / total, size: size.to_f64() / total };
            let log = size.bits() as u32 - 1;
            if !self.leap(&size, control, share)? {
                self.stride = log.saturating_sub(STRIDE_GROWTH);
                break;
            }
            self.stride = self.stride.max(log + STRIDE_GROWTH);
            done += size;
            control.report(done.to_f64() / total);
        }
        Ok(done)
    }

    fn set_cell(&mut self, point: &Point, alive: bool) -> Result<(), EngineError> {
        if !self.store.make_room(std::slice::from_mut(&mut self.root.id), self.cap) {
            return Err(EngineError::OutOfMemory { cap: self.cap });
        }
        self.root = self.root.with_cell(&mut self.store, point, alive)?;
        Ok(())
    }

    fn to_world(&self) -> Result<World, EngineError> {
        let pattern = Pattern::from_quadtree(Quadtree::copy_of(&self.present()), &Point::ORIGIN);
        Ok(World {
            pattern,
            rule: self.rule.clone(),
            topology: Topology::PLANE,
            generation: self.generation(),
        })
    }

    fn population(&self) -> Result<Count, EngineError> {
        Ok(self.present().population())
    }

    fn bounds(&self) -> Result<Option<Bounds>, EngineError> {
        Ok(self.present().bounds())
    }

    fn view(&self, viewport: &Viewport) -> Result<BitGrid, EngineError> {
        Ok(self.present().view(viewport)?)
    }
}

impl fmt::Debug for HashLife {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HashLife")
            .field("rule", &self.rule)
            .field("generation", &self.generation)
            .field("bytes", &self.store.bytes())
            .finish_non_exhaustive()
    }
}
