//! Groups of flags that commands share, each with the library call that it stands for.

mod cpu;
mod display;
mod edit;
mod engine;
mod limits;
mod picture;
mod place;
mod source;
mod text;
pub(crate) mod values;
mod world;

pub(crate) use cpu::CpuFlags;
pub(crate) use display::DisplayFlags;
pub(crate) use edit::EditFlags;
pub(crate) use engine::EngineFlags;
pub(crate) use limits::LimitFlags;
pub(crate) use picture::PictureFlags;
pub(crate) use place::Place;
pub(crate) use source::SourceFlags;
pub(crate) use text::TextFlags;
pub(crate) use values::Output;
pub(crate) use world::WorldFlags;
