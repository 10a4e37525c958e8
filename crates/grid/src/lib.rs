//! Two-dimensional grids whose every query takes an edge rule, so that a torus is never a
//! special case.
//!
//! ```
//! use torula_grid::{Direction, Edges, Grid, GridLike, Neighborhood, Pos};
//!
//! let map: Grid<char> = "@..#\n\
//!                        .#..\n\
//!                        #..$".parse()?;
//! let hero = Pos::new(0, 0);
//!
//! let walls_beside = |edges| {
//!     map.neighbors(hero, Neighborhood::FOUR, edges).filter(|&(_, &cell)| cell == '#').count()
//! };
//! assert_eq!(walls_beside(Edges::CLIPPED), 0);
//! assert_eq!(walls_beside(Edges::WRAPPED), 2);
//!
//! // Across the corner of a torus, the gold is one step away.
//! assert_eq!(map.get_offset(hero, Direction::NorthWest, Edges::WRAPPED), Some(&'$'));
//! assert_eq!(map.get_offset(hero, Direction::NorthWest, Edges::CLIPPED), None);
//! # Ok::<(), torula_grid::ParseError>(())
//! ```
//!
//! # A tour
//!
//! | To | Use |
//! |---|---|
//! | hold cells of any type | [`Grid`], [`grid!`] |
//! | hold booleans at a bit each, and treat them as sets | [`BitGrid`] |
//! | borrow a part | [`View`], [`ViewMut`], or a [`Window`], which may cross a wrapped edge |
//! | ask any of those for neighbors, rays, columns or diagonals | [`GridLike`] |
//! | iterate over positions alone, while writing to the grid | [`Size`] |
//! | locate cells | [`Pos`], [`Offset`], [`Direction`], [`Rect`], [`Neighborhood`], [`Edges`] |
//! | turn and mirror | [`Symmetry`] |
//! | run a cellular automaton | [`Automaton`] |
//! | draw booleans into a buffer of pixels | [`BitGrid::paint`] |
//! | import all the usual names | [`prelude`] |
//!
//! # What holds everywhere
//!
//! - The row comes first and the column second. Row 0 is at the top.
//! - However small the torus, no ray, window or neighborhood visits a cell twice.
//! - Bad input gives an error or `None`, except that indexing outside a grid panics, and so do
//!   `set`, `swap` and the other methods with a "Panics" section.
//! - Running out of memory panics or aborts, except in the `try_` constructors and `resized`.
//! - A grid with no rows or no columns keeps its size, and has no cells.
//!
//! # Features
//!
//! The crate is `no_std` and needs only `alloc`. `rayon` (on by default, and needing `std`) adds
//! `Automaton::par_step` and `par_step_counting`. `serde` serializes the grids and the geometry.

#![no_std]

extern crate alloc;

mod automaton;
mod bits;
mod error;
mod geometry;
mod grid;
mod grid_like;
mod iter;
#[cfg(feature = "serde")]
mod serialize;
mod text;
mod window;

pub use automaton::{Automaton, Site};
pub use bits::BitGrid;
pub use error::{BoundsError, ParseError, ShapeError, SizeError};
pub use geometry::{Direction, Edges, Metric, Neighborhood, Offset, Pos, Rect, Size, Symmetry};
pub use grid::{Grid, View, ViewMut};
pub use grid_like::GridLike;
pub use iter::GridIter;
pub use window::Window;

/// The names that nearly every program needs: `use torula_grid::prelude::*;`
pub mod prelude {
    #[doc(no_inline)]
    pub use crate::{
        Automaton, BitGrid, Direction, Edges, Grid, GridLike, Metric, Neighborhood, Offset, Pos,
        Rect, Site, Size, Symmetry, grid,
    };
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
