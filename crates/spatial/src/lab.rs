//! Two exercises about a field of animals, each a special case of a general query.

use alloc::vec::Vec;

use torula_grid::{Edges, Grid, GridLike, Pos};

use crate::clear::clearance;
use crate::line::lines;

const MOOSE: Option<char> = Some('m');
const DUCK: Option<char> = Some('d');

/// Each moose (`m`) with three empty squares on every side, in row-major order.
///
/// The 7x7 box centered on it must lie inside the field and hold nothing else: any occupant is in
/// the way, not only a moose. [`clearance`] takes any radius and any edges.
///
/// ```
/// # use torula_grid::*;
/// # use torula_spatial::*;
/// let mut field = Grid::filled(Size::new(7, 12), None);
/// field[Pos::new(3, 3)] = Some('m');
/// field[Pos::new(3, 8)] = Some('m');
/// field[Pos::new(0, 11)] = Some('d');
/// assert_eq!(free_to_roam(&field), [Pos::new(3, 3)]);
/// ```
pub fn free_to_roam(field: &Grid<Option<char>>) -> Vec<Pos> {
    let roomy = clearance(&field.mask(Option::is_some), 3, Edges::CLIPPED);
    let moose = field.mask(|&square| square == MOOSE);
    (moose & roomy).ones().collect()
}

/// Whether four or more ducks (`d`) stand in a line: across, down or on either diagonal.
///
/// Lines do not wrap. [`lines`] takes any length and any edges, and says where.
///
/// ```
/// # use torula_grid::*;
/// # use torula_spatial::*;
/// let mut pond = Grid::from_fn(Size::square(4), |pos| (pos.row == pos.col).then_some('d'));
/// assert!(four_in_a_row(&pond));
/// pond[Pos::new(2, 2)] = Some('m');
/// assert!(!four_in_a_row(&pond));
/// ```
pub fn four_in_a_row(field: &Grid<Option<char>>) -> bool {
    let ducks = field.mask(|&square| square == DUCK);
    lines(&ducks, 4, Edges::CLIPPED).next().is_some()
}
