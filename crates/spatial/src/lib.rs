//! Questions about grids.
