//! Conway's Life and its relatives, on boards of any shape and on the unbounded plane.
//!
//! ```
//! use torula_life::grid::Pos;
//! use torula_life::{Pattern, Point, World};
//!
//! let cells = [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)];
//! let glider: Pattern = cells.into_iter().map(|(row, col)| Pos::new(row, col)).collect();
//!
//! let mut engine = World::new(glider.clone()).start()?;
//! engine.step_by(400)?;
//! assert_eq!(*engine.to_world()?.pattern(), glider.moved_to(Point::new(100, 100)));
//! # Ok::<(), torula_life::EngineError>(())
//! ```
//!
//! A [`World`] is a [`Pattern`] under a [`Rule`], on a [`Topology`], at some generation. An
//! [`Engine`] sets it in motion, and [`World::start`] picks the one that suits it.
//!
//! | Engine | Runs | Is the fastest for |
//! |---|---|---|
//! | [`Board`] | any bounded world | everything on a board |
//! | [`HashLife`] | the plane | large or regular patterns, and very many generations |
//! | [`Tiled`] | the plane | small, restless patterns, looked at every few generations |
//! | [`Reference`] | any world | nothing: it is the plain definition that the others are tested against |
//!
//! Sizes, positions and bitmaps are those of `torula-grid`, which is re-exported as [`grid`]. A
//! [`Pos`](grid::Pos) is a cell of a grid, and a [`Point`] one of the endless plane.
//!
//! # Debug builds
//!
//! Unoptimized, the kernels are hundreds of times slower. Put this in your `Cargo.toml`:
//!
//! ```toml
//! [profile.dev.package.torula-life]
//! opt-level = 3
//! ```
//!
//! # Features
//!
//! `rayon` (default) shares large boards among the threads of the current pool.

mod bits;
mod circuit;
mod dense;
mod engine;
mod hash;
mod hashlife;
pub mod lab;
mod names;
mod number;
mod pattern;
mod plane;
mod quadtree;
mod reference;
mod rule;
mod simd;
mod soup;
mod tiled;
mod topology;
mod world;

pub use dense::Board;
pub use engine::{Control, Engine, EngineError, EngineKind, EngineOptions};
pub use hash::{checksum, checksum_of_parts, checksum_part};
pub use hashlife::HashLife;
pub use names::NameError;
pub use number::{Coord, Count, NumberError};
pub use pattern::{Pattern, PatternBuilder, PatternError, Run};
pub use plane::{Bounds, Point, Window};
pub use quadtree::{NodeId, QuadNode, Quadtree, QuadtreeBuilder};
pub use reference::Reference;
pub use rule::{Rule, RuleError, RuleErrorKind, RuleSpec};
pub use simd::Simd;
pub use soup::Soup;
pub use tiled::Tiled;
pub use topology::{Boundary, Topology};
#[doc(no_inline)]
pub use torula_grid as grid;
pub use world::{World, WorldBuilder, WorldError};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
