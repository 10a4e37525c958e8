//! The plane with no algorithm to choose: HashLife or tiles, whichever is faster for now.
//!
//! It runs in legs and times each. The [`policy`] says when to change over. Both engines are exact,
//! so no choice can change a cell.

mod novelty;
mod policy;
#[cfg(test)]
mod tests;

use std::fmt;

use either::Either::{self, Left, Right};
use torula_grid::BitGrid;

use self::novelty::Novelty;
use self::policy::{Cache, Policy};
use crate::clock::Instant;
use crate::engine::hashlife::{Store, WORK_BETWEEN_POLLS, check_length};
use crate::engine::{
    Control, Engine, EngineError, HashLife, Result, Tiled, advance_in_legs, debug_engine,
};
use crate::geometry::{Bounds, Count, Point, Topology, Viewport};
use crate::rule::Rule;
use crate::simd::{Cpu, Simd};
use crate::world::World;

/// A bitmap of this many cells starts in the tiles, which load and step it in far less memory.
const LARGE_BITMAP: usize = 1 << 22;

pub(crate) struct Auto {
    engine: Either<HashLife, Tiled>,
    simd: Simd,
    cap: usize,
    policy: Policy,
    novelty: Novelty,
    /// A change waits for the next leg, since there may be none.
    is_change_due: bool,
}

impl Auto {
    pub(crate) fn start(world: World, simd: Simd, cap: usize) -> Result<Self> {
        let is_large = world.pattern.bitmap_cells() >= LARGE_BITMAP;
        let tiled = is_large.then(|| Tiled::start(world.clone(), simd, cap).ok()).flatten();
        let engine = match tiled {
            Some(tiled) => Right(tiled),
            None => Left(HashLife::start(world, simd, cap)?),
        };
        let (policy, novelty) =
            (Policy::new(Cpu::new(simd).map_or(1, Cpu::lanes)), Novelty::default());
        Ok(Self { engine, simd, cap, policy, novelty, is_change_due: false })
    }

    fn engine(&self) -> &dyn Engine {
        either::for_both!(&self.engine, engine => engine)
    }

    fn engine_mut(&mut self) -> &mut dyn Engine {
        either::for_both!(&mut self.engine, engine => engine)
    }

    /// Hands the world to the other engine, if it can run it and both fit under the cap meanwhile.
    fn change_over(&mut self) -> Result<()> {
        self.is_change_due = false;
        match &mut self.engine {
            Left(hashlife) => {
                self.policy.raise_stake();
                hashlife.shrink();
                self.engine = Right(Tiled::start(hashlife.world(), self.simd, self.cap)?);
            }
            Right(tiled) => {
                let (room, mut store) = (self.cap.saturating_sub(tiled.shrink()), Store::new());
                let root =
                    tiled.cut(&mut store, room).inspect_err(|_| self.policy.raise_stake())?;
                let (rule, generation) = (tiled.rule().clone(), tiled.generation());
                let hashlife = HashLife::adopt(store, root, rule, generation, self.simd, self.cap)?;
                self.policy.trial_starts(hashlife.area());
                self.engine = Left(hashlife);
            }
        }
        Ok(())
    }

    /// Runs some of the generations `left`, and says whether the other engine should have a turn.
    fn run_leg(&mut self, left: &Count, control: &Control<'_>, failures: &mut u32) -> Result<bool> {
        let Self { engine, policy, novelty, .. } = self;
        match engine {
            Left(hashlife) => {
                if policy.is_count_due() {
                    let (area, time) = timed(|| hashlife.area());
                    policy.counted(area, time);
                }
                if policy.is_probe_due() {
                    // Loading leaves out the older layer, which is nearly half of the tiles.
                    let room = self.cap.midpoint(hashlife.bytes());
                    policy.probed(probe(hashlife.world(), self.simd, room).ok());
                }
                let (leap, bytes) = (hashlife.next_leap(left), hashlife.bytes());
                let allowance_of = |hashlife: &HashLife| {
                    let cache = Cache { bytes, is_of_use: hashlife.finds_order() };
                    policy.allowance(leap.to_f64(), left.to_f64(), cache)
                };
                let allowance = allowance_of(hashlife);
                let start = Instant::now();
                let stop = || control.should_stop() || start.elapsed().as_secs_f64() > allowance;
                let has_run = hashlife.leap(&leap, &control.stop_when(&stop), failures);
                let time = start.elapsed().as_secs_f64();
                // The leap may have shown the cache to be of use.
                let is_late = time > allowance_of(hashlife);
                policy.hashlife_ran(
                    if matches!(has_run, Ok(true)) { leap.to_f64() } else { 0.0 },
                    time,
                );
                // A short run never changes over, so that the engine it names does not depend on the clock.
                has_run.map(|_| is_late && hashlife.work() >= WORK_BETWEEN_POLLS)
            }
            Right(tiled) => {
                let (ran, time) = timed(|| tiled.run_leg(left, control));
                let ran = ran?;
                policy.tiles_ran(ran as f64, time, tiled.area(), novelty.after(ran, tiled));
                Ok(policy.is_trial_due(left.to_f64() - ran as f64))
            }
        }
    }
}

/// What `work` gives, and its seconds.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

/// The tiles' seconds for a generation of a world.
fn probe(world: World, simd: Simd, cap: usize) -> Result<f64> {
    let mut tiled = Tiled::start(world, simd, cap)?;
    // No tile sleeps in the first two passes.
    tiled.step_by(Tiled::STRIDE)?;
    let (outcome, time) = timed(|| tiled.step_by(2 * Tiled::STRIDE));
    outcome.map(|()| time / (2 * Tiled::STRIDE) as f64)
}

impl Engine for Auto {
    fn name(&self) -> &'static str {
        self.engine().name()
    }

    fn rule(&self) -> &Rule {
        self.engine().rule()
    }

    fn topology(&self) -> Topology {
        Topology::PLANE
    }

    fn generation(&self) -> Count {
        self.engine().generation()
    }

    fn advance(&mut self, generations: &Count, control: &Control<'_>) -> Result<Count> {
        check_length(generations)?;
        let (mut failures, mut have_tiles_failed) = (0, false);
        advance_in_legs(self, generations, control, |it, left, control| {
            if it.is_change_due {
                // If the other engine cannot take the world, this one goes on.
                let _ = it.change_over();
            }
            match it.run_leg(left, control, &mut failures) {
                // Each engine holds some patterns in far less memory than the other does.
                Err(error @ EngineError::OutOfMemory { .. })
                    if it.engine.is_right() || !have_tiles_failed =>
                {
                    have_tiles_failed |= it.engine.is_right();
                    it.change_over().map_err(|_| error)?;
                }
                outcome => it.is_change_due = outcome?,
            }
            Ok(())
        })
    }

    fn set_cell(&mut self, point: &Point, alive: bool) -> Result<()> {
        match self.engine_mut().set_cell(point, alive) {
            // HashLife reaches farther than the tiles do.
            Err(EngineError::Unsupported { .. }) => self.change_over()?,
            other => return other,
        }
        self.engine_mut().set_cell(point, alive)
    }

    fn to_world(&self) -> Result<World> {
        self.engine().to_world()
    }

    fn shared_world(&mut self) -> Result<World> {
        self.engine_mut().shared_world()
    }

    fn cell(&self, point: &Point) -> Result<bool> {
        self.engine().cell(point)
    }

    fn population(&self) -> Result<Count> {
        self.engine().population()
    }

    fn bounds(&self) -> Result<Option<Bounds>> {
        self.engine().bounds()
    }

    fn view(&self, viewport: &Viewport) -> Result<BitGrid> {
        self.engine().view(viewport)
    }
}

impl fmt::Debug for Auto {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_engine(self, "Auto", f)
    }
}
