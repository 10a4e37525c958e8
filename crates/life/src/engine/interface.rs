//! The trait that every engine implements.

use std::fmt::{self, Debug};

use torula_grid::{BitGrid, Grid, Size};

use crate::engine::control::Latch;
use crate::engine::{Control, EngineError, Result, advance_by};
use crate::geometry::{Bounds, Count, Point, Topology, Viewport};
use crate::rule::Rule;
use crate::world::{World, checksum_of_states, wide_part};

/// Steps a world. Every engine gives the same cells; they differ in speed and in reach.
///
/// ```
/// use torula_life::{Soup, World};
///
/// let mut engine = World::random(Soup::new(1)).width(500).height(500).build()?.start()?;
/// engine.step_by(100)?;
/// assert_eq!(engine.generation(), 100);
/// println!("{} cells are alive", engine.population()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Engine: Debug + Send {
    /// A short name in lower case, such as `dense`.
    fn name(&self) -> &'static str;

    /// The rule.
    fn rule(&self) -> &Rule;

    /// The plane, or the board.
    fn topology(&self) -> Topology;

    /// How many generations have passed.
    fn generation(&self) -> Count;

    /// Runs `generations` more, or fewer if `control` says to stop, and returns how many it ran.
    ///
    /// # Errors
    ///
    /// If the engine runs out of memory or of room. It then holds the last state that it reached,
    /// which [`generation`](Self::generation) names.
    fn advance(&mut self, generations: &Count, control: &Control<'_>) -> Result<Count>;

    /// Makes one cell alive or dead.
    ///
    /// # Errors
    ///
    /// If the cell is outside the board, or the engine runs out of memory.
    fn set_cell(&mut self, point: &Point, alive: bool) -> Result<()>;

    /// The present state, to save or to hand to another engine.
    ///
    /// # Errors
    ///
    /// If the cells cannot be fetched.
    fn to_world(&self) -> Result<World>;

    /// The present state, to save within the engine's cap on memory.
    ///
    /// Unlike [`to_world`](Self::to_world), it may drop the engine's caches, and share all of its
    /// memory with the world. Drop the world before the next step, or the engine must copy that.
    ///
    /// # Errors
    ///
    /// If the cells cannot be fetched.
    fn shared_world(&mut self) -> Result<World> {
        self.to_world()
    }

    /// The [`checksum`](crate::checksum) of the board, with any further states folded in, or `None` on the plane.
    ///
    /// # Errors
    ///
    /// If the cells cannot be fetched.
    fn board_checksum(&self) -> Result<Option<u64>> {
        let Some(_) = self.topology().size() else { return Ok(None) };
        Ok(Some(checksum_of_states(&self.to_world()?.framed_pattern())?))
    }

    /// Runs one generation. For many, one call of [`step_by`](Self::step_by) is much faster.
    ///
    /// # Errors
    ///
    /// As for [`advance`](Self::advance).
    fn step(&mut self) -> Result<()> {
        self.step_by(1)
    }

    /// Runs exactly `generations` more.
    ///
    /// # Errors
    ///
    /// As for [`advance`](Self::advance).
    fn step_by(&mut self, generations: u64) -> Result<()> {
        self.advance(&generations.into(), &Control::new()).map(drop)
    }

    /// Whether one cell is alive. For many, one call of [`view`](Self::view) is faster.
    ///
    /// # Errors
    ///
    /// As for [`view`](Self::view).
    #[doc(alias = "get_cell", alias = "is_alive")]
    fn cell(&self, point: &Point) -> Result<bool> {
        Ok(self.view(&Viewport::new(point.clone(), Size::square(1)))?.any())
    }

    /// How many cells are alive.
    ///
    /// # Errors
    ///
    /// If the cells cannot be fetched.
    fn population(&self) -> Result<Count> {
        Ok(self.to_world()?.pattern().population())
    }

    /// The least rectangle around the live cells, if there are any.
    ///
    /// # Errors
    ///
    /// If the cells cannot be fetched.
    fn bounds(&self) -> Result<Option<Bounds>> {
        Ok(self.to_world()?.pattern().bounds())
    }

    /// What a viewport shows. Beyond a board, all is dead.
    ///
    /// # Errors
    ///
    /// If the cells cannot be fetched, or the picture does not fit in memory.
    fn view(&self, viewport: &Viewport) -> Result<BitGrid> {
        Ok(self.to_world()?.pattern().view(viewport)?)
    }

    /// A cell's state. To all the methods that do not name states, any but 0 is alive.
    ///
    /// # Errors
    ///
    /// If the cells cannot be fetched.
    fn state(&self, point: &Point) -> Result<u8> {
        match self.rule().states() {
            2 => self.cell(point).map(u8::from),
            _ => Ok(self.to_world()?.pattern().state(point)),
        }
    }

    /// Puts one cell in a state.
    ///
    /// # Errors
    ///
    /// If the rule has no such state, or as for [`set_cell`](Self::set_cell).
    fn set_state(&mut self, point: &Point, state: u8) -> Result<()> {
        if state > 1 {
            Err(EngineError::NoSuchState(state))
        } else {
            self.set_cell(point, state == 1)
        }
    }

    /// The states that a viewport shows, as [`Pattern::view_states`](crate::Pattern::view_states) gives them.
    ///
    /// # Errors
    ///
    /// As for [`view`](Self::view).
    fn view_states(&self, viewport: &Viewport) -> Result<Grid<u8>> {
        Ok(self.to_world()?.pattern().view_states(viewport)?)
    }
}

pub(super) fn check_state(rule: &Rule, state: u8) -> Result<()> {
    if usize::from(state) < rule.states() { Ok(()) } else { Err(EngineError::NoSuchState(state)) }
}

/// Refuses a world that an engine for two states cannot run.
#[expect(clippy::missing_errors_doc, reason = "it is the whole of the function")]
pub fn check_two_states(world: &World, engine: &'static str) -> Result<()> {
    match wide_part(world) {
        None => Ok(()),
        Some(_) if world.rule.family().is_none() && world.topology == Topology::PLANE => {
            Err(EngineError::B0OnPlane)
        }
        Some(what) => Err(EngineError::Unsupported { engine, what }),
    }
}

/// The loop of an `advance` whose legs are long. `leg` is told how many generations are left, and
/// reports its progress in generations.
pub(super) fn advance_in_legs<E: Engine>(
    engine: &mut E,
    generations: &Count,
    control: &Control<'_>,
    mut leg: impl FnMut(&mut E, &Count, &Control<'_>) -> Result<()>,
) -> Result<Count> {
    // A request that ends a leg must end the advance, even if it is not repeated.
    let latch = Latch::new(control);
    let stop = || latch.should_stop();
    let control = &control.stop_when(&stop);
    advance_by(generations, control, |left| {
        let (before, total) = (engine.generation(), generations.to_f64());
        let report = |more: f64| control.report(1.0 - (left.to_f64() - more) / total);
        leg(engine, left, &control.on_progress(&report))?;
        Ok(engine.generation() - before)
    })
}

/// Refuses a world that an engine of the plane cannot run.
pub(super) fn check_plane(world: &World, engine: &'static str) -> Result<()> {
    if world.topology.size().is_some() {
        return Err(EngineError::Unsupported { engine, what: "a bounded board" });
    }
    check_two_states(world, engine)
}

/// An engine's `Debug` output, which leaves out its cells.
#[expect(clippy::missing_errors_doc, reason = "they are those of the formatter")]
pub fn debug_engine(engine: &dyn Engine, name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (topology, generation) = (engine.topology(), engine.generation());
    let mut fields = f.debug_struct(name);
    fields.field("rule", engine.rule()).field("topology", &topology);
    fields.field("generation", &generation).finish_non_exhaustive()
}
