//! Places, distances and extents: everything about a grid that does not depend on its cells.

mod axis;
mod direction;
mod edges;
mod neighborhood;
mod offset;
mod patch;
mod pos;
mod positions;
mod ray;
mod rect;
mod size;
mod symmetry;

pub(crate) use axis::Axis;
pub use direction::Direction;
pub use edges::Edges;
pub use neighborhood::Neighborhood;
pub use offset::{Metric, Offset};
pub(crate) use patch::Patch;
pub use pos::Pos;
pub use rect::Rect;
pub use size::Size;
pub use symmetry::Symmetry;
