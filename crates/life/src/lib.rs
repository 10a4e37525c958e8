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
//! [`Engine`] steps it, and [`World::start`] picks the one that suits it. On the plane it changes
//! over as the pattern does, so there is rarely a reason to name one.
//!
//! | Engine | Runs | Is the fastest for |
//! |---|---|---|
//! | [`Board`] | any bounded world | everything on a board |
//! | [`HashLife`] | the plane | large or regular patterns, and very many generations |
//! | [`Tiled`] | the plane | chaotic patterns, and a few generations at a time |
//! | [`Reference`] | any world | nothing: it is the plain definition that the others are tested against |
//!
//! A [`RuleBook`] gives the rules with more states or a larger neighborhood. [`World::start`] runs
//! those too.
//!
//! Sizes, positions and bitmaps are those of `torula-grid`, which is re-exported as [`grid`]. A
//! [`Pos`](grid::Pos) is a cell of a grid, and a [`Point`] one of the endless plane.
//!
//! # Debug builds
//!
//! Unoptimized, the kernels are hundreds of times slower. Put this in your `Cargo.toml`:
//!
//! ```toml
//! [profile.dev.package]
//! torula-grid.opt-level = 3
//! torula-life = { opt-level = 3, debug-assertions = false }
//! ```
//!
//! # Features
//!
//! - `rayon` (default) shares large boards among the threads of the current pool.
//! - `serde` serializes rules, patterns and worlds.

// Each module uses only those before it: clock, memory, names, splitmix, simd, geometry, rule,
// pattern, world, kernel, engine, lab, serialize.
mod clock;
mod engine;
mod geometry;
mod kernel;
pub mod lab;
mod memory;
mod names;
mod pattern;
mod rule;
#[cfg(feature = "serde")]
mod serialize;
mod simd;
mod splitmix;
mod world;

pub use engine::{
    Board, Control, Engine, EngineError, EngineKind, EngineOptions, HashLife, Pacer, Reference,
    Summary, Tiled,
};
pub use geometry::{
    Boundary, Bounds, Coord, Count, NumberError, Point, Topology, Viewport, Window,
};
pub use names::NameError;
pub use pattern::{
    NodeId, Pattern, PatternBuilder, PatternError, QuadNode, Quadtree, QuadtreeBuilder, Run,
};
pub use rule::{Rule, RuleBook, RuleError, RuleErrorKind, RuleSpec};
pub use simd::Simd;
#[doc(no_inline)]
pub use torula_grid as grid;
pub use world::{
    Soup, SoupSymmetry, World, WorldBuilder, WorldError, checksum, checksum_of_parts, checksum_part,
};

/// What torula's own crates share. It is no part of the API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::engine::control::advance_by;
    pub use crate::engine::dense::{PASS_DEPTH, board_bytes};
    pub use crate::engine::interface::{check_two_states, debug_engine};
    pub use crate::engine::tiled::clusters::inner_clusters;
    pub use crate::engine::tiled::fronts::{DIAGONALS, cells_beyond, fronts, level, levels_behind};
    pub use crate::engine::tiled::load_pattern;
    pub use crate::engine::tiled::survey::{corners, is_union};
    pub use crate::kernel::circuit::{Gate, INPUTS};
    pub use crate::kernel::synthesis::{Effort, circuit};
    pub use crate::memory::{in_units, process_limit, spare_bytes};
    pub use crate::names::{counted, named};
    pub use crate::pattern::bits::bitmap_bytes;
    pub use crate::pattern::{StateNode, visit_state_nodes, visit_state_runs};
    pub use crate::pattern::{age_planes, ages_of, pattern_bytes, visit_nodes, with_ages};
    pub use crate::rule::family::{embedded_table, is_in_phase};
    pub use crate::world::{fresh_seed, live_neighbors, neighbors, wide_part};
}

// Lets unit tests share the helpers of the integration tests.
#[cfg(test)]
extern crate self as torula_life;
#[cfg(test)]
#[path = "../tests/common/mod.rs"]
mod common;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
