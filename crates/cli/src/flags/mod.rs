//! Groups of flags that commands share, each with the library call that it stands for.

mod engine;
mod limits;
mod source;
pub(crate) mod values;
mod world;

pub(crate) use engine::EngineFlags;
pub(crate) use limits::LimitFlags;
pub(crate) use source::SourceFlags;
pub(crate) use values::Place;
pub(crate) use world::WorldFlags;
