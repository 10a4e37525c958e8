//! Two-dimensional grids.
