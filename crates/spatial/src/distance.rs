//! Distance transforms: how far each cell is from the nearest set one.

use alloc::vec::Vec;

use torula_grid::{BitGrid, Edges, Grid, GridLike, Metric, Neighborhood, Pos};

use crate::path::search;

/// For every cell, the distance to the nearest set cell; or `None` if no cell is set.
///
/// Nothing is an obstacle. For ways around walls, see [`walking_distances`](crate::walking_distances).
///
/// ```
/// # use torula_grid::*;
/// # use torula_spatial::*;
/// let wells: BitGrid = "#....\n.....".parse()?;
/// let walk = |metric, edges| distances(&wells, metric, edges).unwrap().to_string();
///
/// assert_eq!(walk(Metric::Manhattan, Edges::CLIPPED), "01234\n12345");
/// assert_eq!(walk(Metric::Chebyshev, Edges::WRAPPED), "01221\n11221");
/// # Ok::<(), ParseError>(())
/// ```
#[doc(alias = "distance_transform")]
pub fn distances(marked: &BitGrid, metric: Metric, edges: Edges) -> Option<Grid<usize>> {
    if metric == Metric::Euclidean {
        let rounded_up =
            |&square: &u64| square.checked_sub(1).map_or(0, |it| it.isqrt() as usize + 1);
        return Some(squared_distances(marked, edges)?.map(rounded_up));
    }
    let mut distances = marked.any().then(|| Grid::filled(marked.size(), 0))?;
    let (everywhere, moves) = (BitGrid::filled(marked.size(), true), Neighborhood::new(metric, 1));
    search(everywhere, marked.ones(), moves, edges, |pos, steps| {
        distances[pos] = steps;
        true
    });
    Some(distances)
}

/// For every cell, the exact square of the Euclidean distance to the nearest set cell; or `None` if
/// no cell is set.
///
/// ```
/// # use torula_grid::*;
/// # use torula_spatial::*;
/// let squares = squared_distances(&"#...\n....".parse()?, Edges::WRAPPED_COLS).unwrap();
/// assert_eq!(squares, grid![[0, 1, 4, 1], [1, 2, 5, 2]]);
/// assert_eq!((squares[Pos::new(1, 1)] as f64).sqrt(), 2_f64.sqrt());
/// # Ok::<(), ParseError>(())
/// ```
#[doc(alias = "euclidean_distances")]
pub fn squared_distances(marked: &BitGrid, edges: Edges) -> Option<Grid<u64>> {
    let mut distances = marked.any().then(|| distances_in_columns(marked, edges))?;
    let mut envelope = Vec::new();
    distances.rows_mut().for_each(|row| square_row(row, edges.wraps_cols(), &mut envelope));
    Some(distances)
}

/// A column that has no set cell.
const EMPTY: u64 = u64::MAX;

/// For every cell, the distance to the nearest set cell of its own column.
fn distances_in_columns(marked: &BitGrid, edges: Edges) -> Grid<u64> {
    let (mut distances, size) = (marked.map(|&set| if set { 0 } else { EMPTY }), marked.size());
    // A second lap carries the distances across the seam.
    let laps = if edges.wraps_rows() { 2 } else { 1 };
    let down = (1..laps * size.rows).map(|row| ((row - 1) % size.rows, row % size.rows));
    for (from, to) in down.clone().chain(down.rev().map(|(above, below)| (below, above))) {
        for col in 0..size.cols {
            let (passed, to) =
                (distances[Pos::new(from, col)].saturating_add(1), Pos::new(to, col));
            distances[to] = distances[to].min(passed);
        }
    }
    distances
}

/// The squared distance from the cells of a row to the nearest set cell of `col`.
#[derive(Clone, Copy)]
struct Parabola {
    col: i128,
    /// Its value at column 0.
    intercept: i128,
}

impl Parabola {
    fn at(self, col: i128) -> i128 {
        self.intercept + col * (col - 2 * self.col)
    }

    /// Whether one of the parabolas on its two sides is always at least as low.
    fn is_hidden(self, left: Self, right: Self) -> bool {
        (self.intercept - left.intercept) * (right.col - self.col)
            >= (right.intercept - self.intercept) * (self.col - left.col)
    }
}

/// Turns a row of distances within columns into squared distances, by the lower envelope of their
/// parabolas (the method of Felzenszwalb and Huttenlocher).
fn square_row(row: &mut [u64], wraps: bool, envelope: &mut Vec<Parabola>) {
    let (len, beyond) = (row.len() as i128, if wraps { row.len() / 2 } else { 0 });
    let (before, after) = (&row[row.len() - beyond..], &row[..beyond]);
    let heights = before.iter().chain(&*row).chain(after).zip(-(beyond as i128)..);
    envelope.clear();
    for (&height, col) in heights.filter(|&(&height, _)| height != EMPTY) {
        let next = Parabola { col, intercept: i128::from(height).pow(2) + col * col };
        while matches!(envelope[..], [.., left, last] if last.is_hidden(left, next)) {
            envelope.pop();
        }
        envelope.push(next);
    }
    let mut lowest = &envelope[..];
    for (square, col) in row.iter_mut().zip(0..len) {
        while matches!(lowest, [first, second, ..] if second.at(col) <= first.at(col)) {
            lowest = &lowest[1..];
        }
        *square = lowest[0].at(col).try_into().unwrap_or(u64::MAX);
    }
}
