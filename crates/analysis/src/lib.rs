//! What a Life pattern is and becomes: its period, speed, lifespan and objects.
//!
//! ```
//! use torula_analysis::{Kind, identify};
//!
//! let glider = torula_io::read("bo$2bo$3o!".as_bytes())?.world;
//! assert_eq!(identify(&glider)?.to_string(), "spaceship, period 4, c/4 diagonal");
//!
//! let r_pentomino = identify(&torula_io::read("b2o$2o$bo!".as_bytes())?.world)?;
//! assert_eq!((r_pentomino.kind(), r_pentomino.from_generation()), (Kind::Settles, 1103));
//! assert_eq!(r_pentomino.objects().unwrap()["xq4_153"], 6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`identify()`] takes any world, on the plane or on a board, and a [`Search`] sets its limits.
//! A [`Census`] counts the objects that random soups leave.
//!
//! # Features
//!
//! - `rayon` (default) shares a census among all cores.

mod apgcode;
mod arena;
mod ash;
mod board;
mod census;
mod error;
mod identify;
mod identity;
mod motion;
mod names;
mod orientation;
mod plane;
mod report;
mod search;
mod shape;
mod source;
mod trend;
mod wide;

pub use apgcode::Apgcode;
pub use census::Census;
pub use census::tally::{Sightings, Tally};
pub use error::AnalysisError;
pub use identify::identify;
pub use identity::{Identity, Kind};
pub use motion::Speed;
pub use search::Search;
pub use source::{Source, SourceKind};
