//! Gosper's HashLife: a hash-consed quadtree with memoized futures.
//!
//! The [`store`] keeps each distinct square once, so whatever repeats, in space or in time, is
//! computed once. A [`leap`] recurses down to the leaves, which the SIMD kernel steps.

mod collect;
mod evolve;
mod leap;
mod pace;
mod root;
mod store;

use std::sync::Arc;
use std::{fmt, slice};

use torula_grid::BitGrid;

pub(super) use self::leap::WORK_BETWEEN_POLLS;
use self::leap::{Halt, Leap, Stacks};
use self::pace::Pace;
use self::root::Root;
use self::store::Id;
pub(super) use self::store::Store;
use crate::engine::{
    Control, Engine, EngineError, Result, advance_in_legs, check_plane, debug_engine,
};
use crate::geometry::{Bounds, Count, Point, Topology, Viewport};
use crate::kernel::{Cpu, Effort, Program, Simd};
use crate::memory::default_cap;
use crate::pattern::tree::{Nodes, Tree};
use crate::pattern::{NodeId, Pattern, PatternError, Quadtree};
use crate::rule::Rule;
use crate::world::World;

/// So many leaps may run out of memory, and shorter ones be tried, to get as far as the cap allows.
const RETRIES: u32 = 8;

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
    pace: Pace,
    /// The squares that it has computed.
    work: u64,
    /// The length of leap that the store's partial futures are for.
    last_leap: Count,
    stacks: Stacks,
}

impl HashLife {
    /// Starts on a world on the plane. It may come to use half of the process's memory;
    /// [`EngineOptions`](crate::EngineOptions) sets another cap.
    ///
    /// # Errors
    ///
    /// If the world is bounded, its rule has B0, or its pattern does not fit in memory.
    pub fn new(world: World) -> Result<Self> {
        Self::start(world, Simd::best(), default_cap())
    }

    pub(crate) fn start(world: World, simd: Simd, cap: usize) -> Result<Self> {
        check_plane(&world, "hashlife")?;
        let mut store = Store::new();
        let root = store.cut(&world.pattern, Store::within_reach(cap))?;
        Self::adopt(store, root, world.rule, world.generation, simd, cap)
    }

    /// Starts on a tree that is stored already, given its root and level.
    pub(super) fn adopt(
        store: Store,
        (root, level): (Option<NodeId>, u32),
        rule: Rule,
        generation: Count,
        simd: Simd,
        cap: usize,
    ) -> Result<Self> {
        Ok(Self {
            store: Arc::new(store),
            root: Root { id: Id::of(root), level },
            program: Program::new(&rule, Effort::Quick),
            rule,
            generation,
            cpu: Cpu::new(simd).ok_or(EngineError::NoSuchSimd(simd))?,
            cap: Store::within_reach(cap),
            pace: Pace::new(),
            work: 0,
            last_leap: Count::ZERO,
            stacks: Stacks::default(),
        })
    }

    /// The present generation, unless it is empty.
    fn tree(&self) -> Option<Tree> {
        Some(Tree { nodes: self.store.clone(), root: self.root.id.node()?, level: self.root.level })
    }

    /// The present world, whose pattern holds on to the whole store.
    pub(super) fn world(&self) -> World {
        let pattern = self.tree().map(|tree| Pattern::from_tree(tree, &Point::ORIGIN));
        let (rule, generation) = (self.rule.clone(), self.generation());
        World { pattern: pattern.unwrap_or_default(), rule, topology: Topology::PLANE, generation }
    }

    pub(super) fn work(&self) -> u64 {
        self.work
    }

    pub(super) fn bytes(&self) -> usize {
        self.store.bytes()
    }

    /// The cells of the squares that hold live ones.
    pub(super) fn area(&self) -> f64 {
        self.tree().map_or(0.0, |tree| tree.area())
    }

    /// Drops all but the present.
    pub(super) fn shrink(&mut self) {
        Arc::make_mut(&mut self.store).collect(slice::from_mut(&mut self.root.id), 0);
    }

    pub(super) fn check_length(generations: &Count) -> Result<()> {
        if generations.bits() > 1020 { Err(EngineError::TooManyGenerations) } else { Ok(()) }
    }

    /// The generations of the next leap, in a run that has `left` to go.
    pub(super) fn next_leap(&self, left: &Count) -> Count {
        self.pace.next(left)
    }

    /// Runs `generations` at once, or none if it is stopped or a shorter leap should be tried.
    /// Progress is reported in generations. `failures` counts the leaps of this advance that ran
    /// out of memory.
    pub(super) fn leap(
        &mut self,
        generations: &Count,
        control: &Control<'_>,
        failures: &mut u32,
    ) -> Result<()> {
        // The cells must stay within the middle of the root, even at the speed of light.
        let level = (self.root.level + 2).max(generations.bits() as u32 + 3);
        if level - 1 > Quadtree::MAX_LEVEL {
            return Err(PatternError::TooDeep.into());
        }
        let Self { store, program, root, stacks, cpu, cap, .. } = self;
        let store = Arc::make_mut(store);
        if self.last_leap != *generations {
            (self.last_leap, store.partial) = (generations.clone(), Default::default());
        }
        let padded = root.grown(store, level);
        stacks.held.clear();
        stacks.held.push(root.id);
        let (cpu, cap, limit) = (*cpu, *cap, self.pace.limit);
        let mut leap =
            Leap { store, program, cpu, cap, control, generations, stacks, work: 0, limit };
        let outcome = leap.run(padded.id, level);
        let work = leap.work;
        (root.id, self.work) = (stacks.held[0], self.work + work);
        match outcome {
            Ok(id) => {
                *root = Root { id, level: level - 1 }.shrunk(store);
                self.generation += generations;
                self.pace.finished(generations, work);
            }
            Err(Halt::Stopped) => self.pace.abandoned(generations, work),
            Err(Halt::OutOfMemory(error)) => {
                // That leaves memory to save the present with.
                self.shrink();
                self.pace.abandoned(generations, work);
                *failures += 1;
                if *failures > RETRIES || *generations == 1 {
                    return Err(error.into());
                }
            }
        }
        Ok(())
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
        Self::check_length(generations)?;
        let mut failures = 0;
        advance_in_legs(self, generations, control, |it, left, control| {
            it.leap(&it.next_leap(left), control, &mut failures)
        })
    }

    fn set_cell(&mut self, point: &Point, alive: bool) -> Result<()> {
        let store = Arc::make_mut(&mut self.store);
        store.make_room(slice::from_mut(&mut self.root.id), self.cap)?;
        store.reserve(self.root.level as usize)?;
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
