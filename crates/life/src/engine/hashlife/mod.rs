//! Gosper's HashLife: a hash-consed quadtree with memoized futures.
//!
//! The [`store`] keeps each distinct square once, so whatever repeats, in space or in time, is
//! computed once. A [`leap`] recurses down to the leaves, which the SIMD kernel steps.

mod collect;
mod evolve;
mod frame;
mod joins;
mod leap;
mod leaper;
mod pace;
mod patch;
mod root;
mod short_list;
mod store;

use std::fmt;

use torula_grid::BitGrid;

use self::evolve::ByKernel;
pub(super) use self::leap::WORK_BETWEEN_POLLS;
pub(super) use self::leaper::{Evolve, Leaper, check_length};
pub(super) use self::store::{Cells, Id, Store};
use crate::engine::{
    Control, Engine, EngineError, Result, advance_in_legs, check_plane, debug_engine,
};
use crate::geometry::{Bounds, Count, Point, Topology, Viewport};
use crate::kernel::{Effort, Program};
use crate::memory::default_cap;
use crate::pattern::tree::Tree;
use crate::pattern::{NodeId, Pattern};
use crate::rule::Rule;
use crate::simd::{Cpu, Simd};
use crate::world::World;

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
    leaper: Leaper<ByKernel>,
    rule: Rule,
    generation: Count,
}

impl HashLife {
    /// Starts on a world on the plane. It may come to use half of the process's memory;
    /// [`EngineOptions`](crate::EngineOptions) sets another cap.
    ///
    /// # Errors
    ///
    /// If the world is bounded, its rule has B0 or a [family](Rule::family_name), or its pattern does
    /// not fit in memory. [`World::start`] takes any rule.
    pub fn new(world: World) -> Result<Self> {
        Self::start(world, Simd::best(), default_cap())
    }

    pub(crate) fn start(world: World, simd: Simd, cap: usize) -> Result<Self> {
        check_plane(&world, "hashlife")?;
        let mut store = Store::new();
        let root = store.cut(&world.pattern, store::within_reach(cap))?;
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
        let cpu = Cpu::new(simd).ok_or(EngineError::NoSuchSimd(simd))?;
        let evolver = ByKernel { program: Program::new(&rule, Effort::Quick), cpu };
        Ok(Self { leaper: Leaper::new(store, Id::of(root), level, evolver, cap), rule, generation })
    }

    /// The present generation, unless it is empty.
    fn tree(&self) -> Option<Tree> {
        let Leaper { store, root, .. } = &self.leaper;
        Some(Tree { nodes: store.clone(), root: root.id.node()?, level: root.level })
    }

    /// The present world, whose pattern holds on to the whole store.
    pub(super) fn world(&self) -> World {
        let pattern = self.tree().map(|tree| Pattern::from_tree(tree, &Point::ORIGIN));
        let (rule, generation) = (self.rule.clone(), self.generation());
        World { pattern: pattern.unwrap_or_default(), rule, topology: Topology::PLANE, generation }
    }

    pub(super) fn work(&self) -> u64 {
        self.leaper.work
    }

    /// Whether it has run, and has lately met few new leaves.
    pub(super) fn finds_order(&self) -> bool {
        self.work() > 0 && !self.leaper.meets_chaos()
    }

    pub(super) fn bytes(&self) -> usize {
        self.leaper.store.bytes()
    }

    /// The cells of the squares that hold live ones.
    pub(super) fn area(&self) -> f64 {
        self.tree().map_or(0.0, |tree| tree.area())
    }

    /// Drops all but the present.
    pub(super) fn shrink(&mut self) {
        self.leaper.shrink();
    }

    /// The generations of the next leap, in a run that has `left` to go.
    pub(super) fn next_leap(&self, left: &Count) -> Count {
        self.leaper.next_leap(left)
    }

    /// As [`Leaper::leap`].
    pub(super) fn leap(
        &mut self,
        generations: &Count,
        control: &Control<'_>,
        failures: &mut u32,
    ) -> Result<bool> {
        let has_run = self.leaper.leap(generations, control, failures)?;
        if has_run {
            self.generation += generations;
        }
        Ok(has_run)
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
        check_length(generations)?;
        let mut failures = 0;
        advance_in_legs(self, generations, control, |it, left, control| {
            it.leap(&it.next_leap(left), control, &mut failures).map(drop)
        })
    }

    fn set_cell(&mut self, point: &Point, alive: bool) -> Result<()> {
        self.leaper.set_state(point, alive.into())
    }

    fn to_world(&self) -> Result<World> {
        let world = self.world();
        let copy = world.pattern.to_quadtree(&Point::ORIGIN)?;
        Ok(World { pattern: Pattern::from_quadtree(copy, &Point::ORIGIN), ..world })
    }

    fn shared_world(&mut self) -> Result<World> {
        self.leaper.make_room_to_save();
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
