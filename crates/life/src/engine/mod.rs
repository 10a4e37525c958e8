//! The ways to step a world, their common trait, and the choice among them.

mod auto;
mod boxed;
mod choice;
pub(crate) mod control;
pub(crate) mod dense;
mod error;
mod hashlife;
pub(crate) mod interface;
mod pacer;
pub(crate) mod reference;
mod summary;
pub(crate) mod tiled;
mod wide;

use auto::Auto;
pub use choice::{EngineKind, EngineOptions};
pub use control::Control;
use control::advance_by;
pub use dense::Board;
pub use error::EngineError;
use error::Result;
pub use hashlife::HashLife;
pub use interface::Engine;
use interface::{advance_in_legs, check_plane, check_state, check_two_states, debug_engine};
pub use pacer::Pacer;
pub use reference::Reference;
pub use summary::Summary;
pub use tiled::Tiled;
use wide::Wide;
