//! Where the neighbors of each cell are, for any neighborhood and edges.

use alloc::vec::Vec;

use either::Either::{Left, Right};

use crate::{Edges, Grid, GridIter, Neighborhood, Pos, Rect, Size};

#[derive(Clone, Debug)]
pub(super) struct Surroundings<T> {
    pub(super) neighborhood: Neighborhood,
    pub(super) edges: Edges,
    pub(super) border: Option<T>,
    /// A rectangle that holds the neighborhood of any cell, and where the cell is in it.
    pub(super) extent: (Size, Pos),
    /// How many neighbors lie in that rectangle.
    pub(super) most_neighbors: usize,
    /// The cells whose neighborhood meets no edge.
    interior: Rect,
    /// Each neighbor's index in the cell slice, relative to that of an interior cell.
    interior_offsets: Vec<isize>,
}

impl<T> Surroundings<T> {
    pub(super) fn new(
        size: Size,
        neighborhood: Neighborhood,
        edges: Edges,
        border: Option<T>,
    ) -> Self {
        let (radius, (rows, cols)) = (neighborhood.radius(), size.axes(edges));
        let [(above, below), (left, right)] = [rows, cols].map(|axis| match axis.len {
            _ if size.is_empty() => (0, 0),
            _ if axis.wraps => axis.reach(0, radius),
            _ if border.is_some() => (radius, radius),
            len => (radius.min(len - 1), radius.min(len - 1)),
        });
        let extent = Size::new((above + 1).saturating_add(below), (left + 1).saturating_add(right));
        let center = Pos::new(above, left);

        let interior = Rect::from(size).inset(radius);
        let offsets = interior.positions().take(1).flat_map(|first| {
            let offsets = size.neighbors(first, neighborhood, edges).map(move |pos| pos - first);
            offsets.map(|offset| offset.rows * size.cols.cast_signed() + offset.cols)
        });
        Self {
            neighborhood,
            edges,
            border,
            extent: (extent, center),
            most_neighbors: neighborhood.count_in(extent, center),
            interior,
            interior_offsets: offsets.collect(),
        }
    }

    #[inline]
    pub(super) fn neighbors<'a>(
        &'a self,
        grid: &'a Grid<T>,
        pos: Pos,
    ) -> impl GridIter<Item = &'a T> {
        match self.interior.contains(pos) {
            true => Left(self.neighbors_inside(grid, pos)),
            false => Right(self.list_at_edge(grid, pos).into_iter()),
        }
    }

    #[inline(never)]
    pub(super) fn count(
        &self,
        grid: &Grid<T>,
        pos: Pos,
        mut test: impl FnMut(&T) -> bool,
    ) -> usize {
        let mut count = 0;
        let tally = |cell| count += usize::from(test(cell));
        match self.interior.contains(pos) {
            true => self.neighbors_inside(grid, pos).for_each(tally),
            false => self.visit_at_edge(grid, pos, tally),
        }
        count
    }

    #[inline]
    fn neighbors_inside<'a>(&'a self, grid: &'a Grid<T>, pos: Pos) -> impl GridIter<Item = &'a T> {
        let (cells, here) = (grid.as_slice(), pos.row * grid.size().cols + pos.col);
        self.interior_offsets.iter().map(move |&offset| &cells[here.wrapping_add_signed(offset)])
    }

    /// A lazy iterator here would make every rule that asks for neighbors too large to inline.
    #[inline(never)]
    fn list_at_edge<'a>(&'a self, grid: &'a Grid<T>, pos: Pos) -> Vec<&'a T> {
        let mut list = Vec::with_capacity(self.most_neighbors.min(grid.as_slice().len()));
        self.visit_at_edge(grid, pos, |cell| list.push(cell));
        list
    }

    fn visit_at_edge<'a>(&'a self, grid: &'a Grid<T>, pos: Pos, mut visit: impl FnMut(&'a T)) {
        let inside = grid.size().neighbors(pos, self.neighborhood, self.edges);
        let count = inside.len();
        inside.for_each(|pos| visit(&grid[pos]));
        if let Some(border) = &self.border {
            (count..self.most_neighbors).for_each(|_| visit(border));
        }
    }
}
