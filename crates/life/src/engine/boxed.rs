//! A boxed engine is an engine, so that what `World::start` gives suits generic code.

use torula_grid::{BitGrid, Grid};

use crate::engine::{Control, Engine, Result};
use crate::geometry::{Bounds, Count, Point, Topology, Viewport};
use crate::rule::Rule;
use crate::world::World;

macro_rules! forward {
    ($($name:ident($this:ty $(, $argument:ident: $type:ty)*) -> $output:ty;)*) => {$(
        fn $name(self: $this $(, $argument: $type)*) -> $output {
            (**self).$name($($argument),*)
        }
    )*};
}

#[warn(clippy::missing_trait_methods, reason = "a default would hide the engine's own method")]
impl<E: Engine + ?Sized> Engine for Box<E> {
    forward! {
        name(&Self) -> &'static str;
        rule(&Self) -> &Rule;
        topology(&Self) -> Topology;
        generation(&Self) -> Count;
        advance(&mut Self, generations: &Count, control: &Control<'_>) -> Result<Count>;
        set_cell(&mut Self, point: &Point, alive: bool) -> Result<()>;
        to_world(&Self) -> Result<World>;
        shared_world(&mut Self) -> Result<World>;
        board_checksum(&Self) -> Result<Option<u64>>;
        step(&mut Self) -> Result<()>;
        step_by(&mut Self, generations: u64) -> Result<()>;
        cell(&Self, point: &Point) -> Result<bool>;
        population(&Self) -> Result<Count>;
        bounds(&Self) -> Result<Option<Bounds>>;
        view(&Self, viewport: &Viewport) -> Result<BitGrid>;
        state(&Self, point: &Point) -> Result<u8>;
        set_state(&mut Self, point: &Point, state: u8) -> Result<()>;
        view_states(&Self, viewport: &Viewport) -> Result<Grid<u8>>;
    }
}
