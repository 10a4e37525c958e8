//! Questions about the shapes on a grid, whether its edges are clipped or wrapped.
//!
//! ```
//! use torula_grid::{Direction, Edges, Grid, GridLike, Neighborhood, Pos};
//! use torula_spatial::{lines, regions};
//!
//! let board: Grid<char> = "xx.ox\n\
//!                          .oo..\n\
//!                          .o..x".parse()?;
//! let crosses = board.mask(|&mark| mark == 'x');
//!
//! assert_eq!(regions(&crosses, Neighborhood::FOUR, Edges::CLIPPED).count(), 3);
//! assert_eq!(lines(&crosses, 3, Edges::CLIPPED).next(), None);
//!
//! // On a torus the crosses all touch, and three of them stand in a row.
//! assert_eq!(regions(&crosses, Neighborhood::FOUR, Edges::WRAPPED).count(), 1);
//! let win = lines(&crosses, 3, Edges::WRAPPED).next().unwrap();
//! assert_eq!((win.start(), win.direction()), (Pos::new(0, 4), Direction::East));
//! # Ok::<(), torula_grid::ParseError>(())
//! ```
//!
//! Most queries take a [`BitGrid`](torula_grid::BitGrid) of the cells that matter.
//! [`mask`](torula_grid::GridLike::mask) makes one from any grid and a predicate.
//!
//! | Question | Query |
//! |---|---|
//! | Which cells have room around them? | [`clearance`] |
//! | Where are k cells in a row? | [`lines`], [`lines_through`] |
//! | What is connected to what? | [`flood`], [`regions`], [`region_labels`] |
//! | What are the patches of equal cells, and their outlines? | [`equal_regions`] |
//! | How far is the nearest one? | [`distances`], [`squared_distances`] |
//! | How far is it around the walls, and which way? | [`walking_distances`], [`shortest_path`] |
//! | What lies on a line, and what can be seen? | [`line_between`], [`line_of_sight`], [`field_of_view`] |
//! | Where does this shape occur? | [`find`], [`find_values`] |
//!
//! # Finding paths
//!
//! [`shortest_path`] counts every move alike. For other costs, the
//! [`pathfinding`](https://docs.rs/pathfinding) crate searches any graph. A grid's neighbors are its
//! successors and the grid's distance is its heuristic, so a search crosses wrapped edges with no
//! more code:
//!
//! ```
//! use pathfinding::prelude::astar;
//! use torula_grid::{Edges, Grid, GridLike, Metric, Neighborhood, Pos};
//!
//! let maze: Grid<char> = ".S#G.\n\
//!                         ..#..\n\
//!                         ..#..\n\
//!                         .....".parse()?;
//! let start = maze.position(|&cell| cell == 'S').unwrap();
//! let goal = maze.position(|&cell| cell == 'G').unwrap();
//!
//! let steps = |edges| {
//!     let moves = |&pos: &Pos| {
//!         let around = maze.neighbors(pos, Neighborhood::FOUR, edges);
//!         around.filter(|&(_, &cell)| cell != '#').map(|(next, _)| (next, 1))
//!     };
//!     let estimate = |&pos: &Pos| maze.size().distance(pos, goal, Metric::Manhattan, edges);
//!     astar(&start, moves, estimate, |&pos| pos == goal).map(|(_path, cost)| cost)
//! };
//! assert_eq!(steps(Edges::CLIPPED), Some(8));
//! assert_eq!(steps(Edges::WRAPPED), Some(3));
//! # Ok::<(), torula_grid::ParseError>(())
//! ```

#![no_std]

extern crate alloc;

mod clear;
mod distance;
mod lab;
mod line;
mod outline;
mod path;
mod probe;
mod region;
mod scan;
mod shade;
mod sight;
mod template;
mod value_template;

pub use clear::clearance;
pub use distance::{distances, squared_distances};
pub use lab::{four_in_a_row, free_to_roam};
pub use line::{Line, lines, lines_through};
pub use outline::{Region, equal_regions};
pub use path::{shortest_path, walking_distances};
pub use region::{flood, region_labels, regions};
pub use sight::{field_of_view, line_between, line_of_sight};
pub use template::{Match, Template, find};
pub use value_template::{ValueTemplate, find_values};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
