//! The distance transform, by breadth-first search from all set cells at once.

use alloc::collections::VecDeque;

use torula_grid::{BitGrid, Edges, Grid, GridLike, Metric, Neighborhood};

const UNREACHED: usize = usize::MAX;

/// For every cell, the distance to the nearest set cell; or `None` if no cell is set.
///
/// Nothing is an obstacle. For ways around walls, see [finding paths](crate#finding-paths).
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
    if !marked.any() {
        return None;
    }
    let one_step = Neighborhood::new(metric, 1);
    let mut distances = marked.map(|&marked| if marked { 0 } else { UNREACHED });
    // The queue holds cells in order of distance, so the first way to reach a cell is the shortest.
    let mut frontier: VecDeque<_> = marked.ones().collect();
    while let Some(pos) = frontier.pop_front() {
        let farther = distances[pos] + 1;
        marked.size().neighbors(pos, one_step, edges).for_each(|next| {
            if distances[next] == UNREACHED {
                distances[next] = farther;
                frontier.push_back(next);
            }
        });
    }
    Some(distances)
}
