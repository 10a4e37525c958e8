//! The ways to step a world, their common trait, and the choice among them.

mod boxed;
mod choice;
mod control;
mod dense;
mod error;
mod hashlife;
mod interface;
pub(crate) mod reference;
mod tiled;

pub use choice::{EngineKind, EngineOptions};
pub use control::Control;
pub use dense::Board;
pub use error::EngineError;
pub use hashlife::HashLife;
pub use interface::Engine;
pub use reference::Reference;
pub use tiled::Tiled;
