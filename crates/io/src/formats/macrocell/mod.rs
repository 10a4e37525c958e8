//! Macrocell: a quadtree with a node on each line, read and written without expanding it.
//!
//! With two states its leaves are 8x8 cells. With more, they are nodes of level 1 that list four states.

mod read;
mod write;

pub(crate) use read::read;
use torula_life::{Point, Topology};
pub(crate) use write::write;

use crate::tools::golly;

/// What starts each line of a table that the file brings along. To Golly, it is a comment.
const TABLE_TAG: &str = "#@";

/// The level of a square of 8x8 cells.
const LEAF_LEVEL: u32 = 3;

/// Where the root's south-east quarter starts: Golly has it one row below its origin.
fn center(topology: Topology) -> Point {
    &golly::origin(topology) + &Point::new(1, 0)
}
