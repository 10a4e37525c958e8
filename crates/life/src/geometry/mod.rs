//! Numbers, points, rectangles and topologies.

mod arithmetic;
mod number;
mod plane;
mod topology;
mod viewport;

pub use number::{Coord, Count, NumberError};
pub use plane::{Bounds, Point};
pub use topology::{Boundary, Topology};
pub(crate) use topology::{Pair, Shape, Surface, Tube};
pub use viewport::{Viewport, Window};
