//! One Life board across many machines, a band of rows to each MPI rank.
//!
//! ```no_run
//! # #[cfg(feature = "mpi")] {
//! use torula_life::{Engine, Pattern, Soup, World};
//! use torula_mpi::{Band, BandOptions, Cluster};
//!
//! let cluster = Cluster::join()?;
//! let blank = World::builder(Pattern::default()).width(1 << 20).height(1 << 20).build()?;
//! let mut band = Band::from_soup(&cluster, &blank, Soup::new(42), &BandOptions::new())?;
//! band.step_by(1000)?;
//!
//! let population = band.population()?;
//! if cluster.is_leader() {
//!     println!("{population} cells are alive");
//! }
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every rank runs the same program. A call that is marked *collective* must be made by all of them,
//! in the same order, and either succeeds on all or fails on all.
//!
//! # Features
//!
//! - `mpi` gives `Cluster::join`, and needs an MPI library and libclang to build. Without it, a
//!   [`Cluster`] runs on any [`Network`] of your own.
//! - `rayon` (default) steps each band on the threads of its rank.

mod band;
mod cluster;
mod error;
mod files;
#[cfg(feature = "mpi")]
mod mpi;
mod network;
mod seam;
mod split;
mod start;

pub use band::Band;
pub use cluster::Cluster;
pub use error::MpiError;
pub use network::Network;
pub use start::BandOptions;

#[cfg(all(doctest, feature = "mpi"))]
#[doc = include_str!("../../../docs/mpi.md")]
struct Manual;
