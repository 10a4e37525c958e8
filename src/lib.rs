//! Grids, spatial queries and Life.

pub use torula_grid as grid;
pub use torula_io as io;
pub use torula_life as life;
pub use torula_spatial as spatial;
