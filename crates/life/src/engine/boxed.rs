//! A boxed engine is an engine, so that what `World::start` gives suits generic code.

use torula_grid::BitGrid;

use crate::engine::{Control, Engine, EngineError};
use crate::geometry::{Bounds, Count, Point, Topology, Viewport};
use crate::rule::Rule;
use crate::world::World;

#[warn(clippy::missing_trait_methods, reason = "a default would hide the engine's own method")]
impl<E: Engine + ?Sized> Engine for Box<E> {
    fn name(&self) -> &'static str {
        (**self).name()
    }

    fn rule(&self) -> &Rule {
        (**self).rule()
    }

    fn topology(&self) -> Topology {
        (**self).topology()
    }

    fn generation(&self) -> Count {
        (**self).generation()
    }

    fn advance(
        &mut self,
        generations: &Count,
        control: &Control<'_>,
    ) -> Result<Count, EngineError> {
        (**self).advance(generations, control)
    }

    fn set_cell(&mut self, point: &Point, alive: bool) -> Result<(), EngineError> {
        (**self).set_cell(point, alive)
    }

    fn to_world(&self) -> Result<World, EngineError> {
        (**self).to_world()
    }

    fn shared_world(&mut self) -> Result<World, EngineError> {
        (**self).shared_world()
    }

    fn board_checksum(&self) -> Result<Option<u64>, EngineError> {
        (**self).board_checksum()
    }

    fn step(&mut self) -> Result<(), EngineError> {
        (**self).step()
    }

    fn step_by(&mut self, generations: u64) -> Result<(), EngineError> {
        (**self).step_by(generations)
    }

    fn cell(&self, point: &Point) -> Result<bool, EngineError> {
        (**self).cell(point)
    }

    fn population(&self) -> Result<Count, EngineError> {
        (**self).population()
    }

    fn bounds(&self) -> Result<Option<Bounds>, EngineError> {
        (**self).bounds()
    }

    fn view(&self, viewport: &Viewport) -> Result<BitGrid, EngineError> {
        (**self).view(viewport)
    }
}
