//! Two-dimensional grids.

#![no_std]

extern crate alloc;

mod bits;
mod error;
mod geometry;
mod grid;

pub use bits::BitGrid;
pub use error::{ShapeError, SizeError};
pub use geometry::{Edges, Pos, Size};
pub use grid::Grid;
