//! Ways to see Life: a window, a terminal view, pictures, and boards as text for the classroom.
//!
//! ```
//! use torula::Starter;
//! use torula_view::{PictureFormat, PictureOptions};
//!
//! let world = Starter::named("glider")?.world();
//! let png = PictureOptions::new().scale(4).draw(&world)?.encode(PictureFormat::Png)?;
//! assert!(png.starts_with(b"\x89PNG"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | watch and edit a world, in a window or in the terminal | [`Viewer`] |
//! | draw a PNG, or animate a run as a GIF | [`PictureOptions`] |
//! | print generations, or check an answer | [`classroom`] |
//!
//! All of them see an engine only as an [`Engine`](torula::life::Engine), so any engine will do.
//!
//! # Features
//!
//! - `window` (default) adds `Viewer::show_window`, and most of the time that the build takes.

// The window and the terminal are thin. Each turns its input into calls of `controls`, which keeps
// the camera and the dialogs, and sends actions to the `playback` on its own thread.
mod axis;
pub mod classroom;
mod controls;
mod drift;
mod error;
mod image;
mod picture;
mod playback;
mod series;
mod spots;
mod terminal;
#[cfg(test)]
mod testing;
mod theme;
mod viewer;
#[cfg(feature = "window")]
mod window;
mod zoom;

use std::time::Duration;

pub use error::Error;
pub use picture::{Picture, PictureFormat, PictureOptions};
pub use theme::Theme;
pub use viewer::Viewer;

/// What torula's own crates share. It is no part of the API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::axis::Axis;
}

#[cfg(all(doctest, feature = "window"))]
#[doc = include_str!("../../../docs/viewer.md")]
struct Manual;

/// The labs' time between generations.
const USUAL_INTERVAL: Duration = Duration::from_millis(500);
