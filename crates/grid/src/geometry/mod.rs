//! Places, distances and extents. Every type here names its row first and its column second.

mod edges;
mod pos;
mod size;

pub use edges::Edges;
pub use pos::Pos;
pub use size::Size;
