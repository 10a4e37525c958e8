//! Groups of flags that commands share, each with the library call that it stands for.

#[cfg(feature = "mpi")]
mod bands;
mod cpu;
mod display;
mod engine;
mod limits;
mod source;
pub(crate) mod values;
mod world;

#[cfg(feature = "mpi")]
pub(crate) use bands::Share;
pub(crate) use cpu::CpuFlags;
pub(crate) use display::{DisplayFlags, EveryFlag};
pub(crate) use engine::EngineFlags;
pub(crate) use limits::LimitFlags;
pub(crate) use source::{SourceFlags, fresh_seed};
pub(crate) use values::{Output, Place};
pub(crate) use world::WorldFlags;
