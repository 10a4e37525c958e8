//! Ways around walls, by breadth-first search. Every move costs the same.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::iter;

use torula_grid::{BitGrid, Edges, Grid, Neighborhood, Pos};

/// For every cell, the fewest `moves` from the nearest of `starts`, stepping only on `open` cells.
///
/// A cell that cannot be reached has `None`. A start that is not open is ignored. Only the cell that
/// a move lands on must be open, so [`Neighborhood::EIGHT`] slips between diagonal walls.
///
/// ```
/// # use torula_grid::*;
/// # use torula_spatial::*;
/// let floor: BitGrid = "#.#.#\n###..".parse()?;
/// let steps = walking_distances(&floor, [Pos::ORIGIN], Neighborhood::FOUR, Edges::CLIPPED);
/// assert_eq!(steps.row(0), Some(&[Some(0), None, Some(4), None, None][..]));
/// # Ok::<(), ParseError>(())
/// ```
#[doc(alias = "bfs", alias = "dijkstra_map")]
pub fn walking_distances(
    open: &BitGrid,
    starts: impl IntoIterator<Item = Pos>,
    moves: Neighborhood,
    edges: Edges,
) -> Grid<Option<usize>> {
    let mut distances = Grid::filled(open.size(), None);
    search(open.clone(), starts, moves, edges, |pos, steps| {
        distances[pos] = Some(steps);
        true
    });
    distances
}

/// A shortest way over `open` cells, from `from` to `to` and with both, or `None` if there is none.
///
/// Both ends must be open too. It has one more cell than it has moves, which are those of
/// [`walking_distances`]. For moves of different costs, see [finding paths](crate#finding-paths).
///
/// ```
/// # use torula_grid::*;
/// # use torula_spatial::*;
/// let mut maze: Grid<char> = "S#E \n    ".parse()?;
/// let (start, end) = (Pos::new(0, 0), Pos::new(0, 2));
/// let floor = maze.mask(|&cell| cell != '#');
///
/// let path = shortest_path(&floor, start, end, Neighborhood::FOUR, Edges::CLIPPED).unwrap();
/// path.iter().for_each(|&pos| maze[pos] = 'o');
/// assert_eq!(maze.to_string(), "o#o \nooo ");
///
/// let around = shortest_path(&floor, start, end, Neighborhood::FOUR, Edges::WRAPPED);
/// assert_eq!(around, Some(vec![start, Pos::new(0, 3), end]));
/// # Ok::<(), ParseError>(())
/// ```
#[doc(alias = "maze", alias = "route")]
pub fn shortest_path(
    open: &BitGrid,
    from: Pos,
    to: Pos,
    moves: Neighborhood,
    edges: Edges,
) -> Option<Vec<Pos>> {
    // Searching from the goal lets the path be read off forward. Zero means not reached.
    let mut cells_to_go = Grid::filled(open.size(), 0);
    search(open.clone(), [to], moves, edges, |pos, steps| {
        cells_to_go[pos] = steps + 1;
        pos != from
    });
    let len = *cells_to_go.get(from).filter(|&&len| len > 0)?;
    let nearer = |&pos: &Pos| {
        let mut around = open.size().neighbors(pos, moves, edges);
        around.find(|&next| cells_to_go[next] + 1 == cells_to_go[pos])
    };
    Some(iter::successors(Some(from), nearer).take(len).collect())
}

/// Gives `visit` the cells of `unvisited` that can be reached, nearest first, with their distances.
/// It stops if `visit` returns false.
pub(crate) fn search(
    mut unvisited: BitGrid,
    starts: impl IntoIterator<Item = Pos>,
    moves: Neighborhood,
    edges: Edges,
    mut visit: impl FnMut(Pos, usize) -> bool,
) {
    let size = unvisited.size();
    let is_new = |&pos: &Pos| size.contains(pos) && unvisited.replace(pos, false);
    let mut frontier: VecDeque<_> = starts.into_iter().filter(is_new).collect();
    let mut steps = 0;
    while !frontier.is_empty() {
        for _ in 0..frontier.len() {
            let Some(pos) = frontier.pop_front().filter(|&pos| visit(pos, steps)) else { return };
            size.neighbors(pos, moves, edges).for_each(|next| {
                if unvisited.replace(next, false) {
                    frontier.push_back(next);
                }
            });
        }
        steps += 1;
    }
}
