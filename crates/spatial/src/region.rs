//! Connected components by flood fill. It uses a queue, so no shape can overflow the stack.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use torula_grid::{BitGrid, Edges, Grid, Neighborhood, Pos};

/// The set cells that can be reached from `seed` by stepping from neighbor to set neighbor.
/// There are none if the seed is clear or outside the grid.
///
/// ```
/// # use torula_grid::*;
/// # use torula_spatial::*;
/// // A paint bucket.
/// let mut canvas: Grid<char> = "..|.\n.|..".parse()?;
/// let click = Pos::new(0, 0);
/// let same_color = canvas.mask(|&color| color == canvas[click]);
/// for pos in flood(&same_color, click, Neighborhood::FOUR, Edges::CLIPPED).ones() {
///     canvas[pos] = '~';
/// }
/// assert_eq!(canvas.to_string(), "~~|.\n~|..");
/// # Ok::<(), ParseError>(())
/// ```
#[doc(alias = "flood_fill")]
pub fn flood(mask: &BitGrid, seed: Pos, neighborhood: Neighborhood, edges: Edges) -> BitGrid {
    let mut fill = FloodFill::new(mask, neighborhood, edges);
    fill.visit_region(seed, |_| true, |_| ());
    fill.unvisited ^ mask
}

/// The connected regions of set cells, each as its positions. The regions and the positions in
/// each are in row-major order.
///
/// A neighborhood with a larger radius joins cells across gaps.
///
/// ```
/// # use torula_grid::*;
/// # use torula_spatial::*;
/// let land: BitGrid = "##..#\n\
///                      ..#..".parse()?;
/// let areas = |neighborhood, edges| regions(&land, neighborhood, edges).map(|isle| isle.len());
///
/// assert!(areas(Neighborhood::FOUR, Edges::CLIPPED).eq([2, 1, 1]));
/// assert!(areas(Neighborhood::EIGHT, Edges::CLIPPED).eq([3, 1]));
/// assert!(areas(Neighborhood::EIGHT, Edges::WRAPPED).eq([4]));
/// # Ok::<(), ParseError>(())
/// ```
#[doc(alias = "connected_components")]
pub fn regions(
    mask: &BitGrid,
    neighborhood: Neighborhood,
    edges: Edges,
) -> impl Iterator<Item = Vec<Pos>> {
    let mut fill = FloodFill::new(mask, neighborhood, edges);
    mask.ones().filter_map(move |seed| fill.take_region(seed, |_| true))
}

/// For each set cell, the index of its region among the [`regions`].
///
/// ```
/// # use torula_grid::*;
/// # use torula_spatial::*;
/// let labels = region_labels(&"##.#".parse()?, Neighborhood::FOUR, Edges::CLIPPED);
/// assert_eq!(labels, grid![[Some(0), Some(0), None, Some(1)]]);
/// # Ok::<(), ParseError>(())
/// ```
pub fn region_labels(
    mask: &BitGrid,
    neighborhood: Neighborhood,
    edges: Edges,
) -> Grid<Option<usize>> {
    let mut fill = FloodFill::new(mask, neighborhood, edges);
    let mut labels = Grid::filled(mask.size(), None);
    let mut label = 0;
    for seed in mask.ones() {
        if labels[seed].is_none() {
            fill.visit_region(seed, |_| true, |pos| labels[pos] = Some(label));
            label += 1;
        }
    }
    labels
}

/// A breadth-first search that keeps its visited set from one seed to the next.
pub(crate) struct FloodFill {
    unvisited: BitGrid,
    frontier: VecDeque<Pos>,
    neighborhood: Neighborhood,
    edges: Edges,
}

impl FloodFill {
    pub(crate) fn new(mask: &BitGrid, neighborhood: Neighborhood, edges: Edges) -> Self {
        Self { unvisited: mask.clone(), frontier: VecDeque::new(), neighborhood, edges }
    }

    /// The cells that [`visit_region`](Self::visit_region) finds, in order, unless there are none.
    pub(crate) fn take_region(
        &mut self,
        seed: Pos,
        joins: impl Fn(Pos) -> bool,
    ) -> Option<Vec<Pos>> {
        let mut region = Vec::new();
        self.visit_region(seed, joins, |pos| region.push(pos));
        region.sort_unstable();
        (!region.is_empty()).then_some(region)
    }

    /// Visits each unvisited cell that is connected to `seed` by cells that pass `joins`.
    fn visit_region(&mut self, seed: Pos, joins: impl Fn(Pos) -> bool, mut visit: impl FnMut(Pos)) {
        let size = self.unvisited.size();
        self.discover(seed, |_| true);
        while let Some(pos) = self.frontier.pop_front() {
            visit(pos);
            let around = size.neighbors(pos, self.neighborhood, self.edges);
            around.for_each(|next| self.discover(next, &joins));
        }
    }

    #[inline]
    fn discover(&mut self, pos: Pos, joins: impl Fn(Pos) -> bool) {
        if self.unvisited.get(pos) == Some(true) && joins(pos) {
            self.unvisited.set(pos, false);
            self.frontier.push_back(pos);
        }
    }
}
