//! The ways to step a world, their common trait, and the choice among them.

mod boxed;
mod choice;
mod control;
pub(crate) mod dense;
mod error;
mod hashlife;
mod interface;
mod pacer;
pub(crate) mod reference;
mod summary;
mod tiled;

pub use choice::{EngineKind, EngineOptions};
pub use control::Control;
pub use dense::Board;
pub use error::EngineError;
pub use hashlife::HashLife;
pub use interface::Engine;
pub use pacer::Pacer;
pub use reference::Reference;
pub use summary::Summary;
pub use tiled::Tiled;
