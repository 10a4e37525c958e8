//! What a rule sees: one cell, and the grid around it.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::iter;

use either::Either::{Left, Right};

use super::near::{Near, Nine, three_around};
use crate::iter::Counted;
use crate::{Edges, Grid, GridIter, GridLike, Metric, Neighborhood, Offset, Pos, Rect, Size};

/// One cell and its neighborhood: the argument of an [`Automaton`](crate::Automaton)'s rule.
#[derive(Debug)]
pub struct Site<'a, T> {
    grid: &'a Grid<T>,
    surroundings: &'a Surroundings<T>,
    pos: Pos,
    nine: Nine<'a, T>,
    near: Near,
}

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
    index_offsets: Vec<isize>,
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
        let extent = (extent, Pos::new(above, left));

        let interior = Rect::from(size).inset(radius);
        let index_offsets = interior.positions().take(1).flat_map(|center| {
            let offsets = size.neighbors(center, neighborhood, edges).map(move |pos| pos - center);
            offsets.map(|offset| offset.rows * size.cols.cast_signed() + offset.cols)
        });
        let (index_offsets, most_neighbors) =
            (index_offsets.collect(), neighborhood.count_in(extent.0, extent.1));
        Self { neighborhood, edges, border, extent, most_neighbors, interior, index_offsets }
    }

    /// Writes to `next` what `rule` makes of one row of `grid`.
    #[inline]
    pub(super) fn step_row(
        &self,
        grid: &Grid<T>,
        row: usize,
        next: &mut [T],
        rule: &mut impl FnMut(Site<'_, T>) -> T,
    ) {
        let (row_axis, col_axis) = grid.size().axes(self.edges);
        let rows = three_around(row_axis, row).filter(|_| self.neighborhood.radius() == 1);
        let width = col_axis.len;
        // Within each of these parts of the row, the nine cells all move right together.
        for part in [0..1, 1..width - 1, (width - 1).max(1)..width] {
            let (start, len) = (part.start, part.len());
            let around = rows.zip(three_around(col_axis, start));
            let near = match around {
                None => Near::Unknown,
                Some(_) if self.neighborhood.metric() == Metric::Chebyshev => Near::Eight,
                Some(_) => Near::Four,
            };
            let ([up, _, down], [left, _, right]) = around.unwrap_or(([row; 3], [start; 3]));
            let line = |row: usize, col: usize| &grid.as_slice()[row * width + col..][..len];
            let three = |row: usize| [line(row, left), line(row, start), line(row, right)];
            let (lines, next) = ([three(up), three(row), three(down)], &mut next[start..][..len]);
            for at in 0..len {
                let three =
                    |row: usize| [&lines[row][0][at], &lines[row][1][at], &lines[row][2][at]];
                let (pos, nine) = (Pos::new(row, start + at), Nine([three(0), three(1), three(2)]));
                // A rule is inlined whatever its size, as long as this is the only call of it.
                next[at] = rule(Site { grid, surroundings: self, pos, nine, near });
            }
        }
    }

    #[inline]
    fn neighbors<'a>(&'a self, grid: &'a Grid<T>, pos: Pos) -> impl GridIter<Item = &'a T> {
        if self.interior.contains(pos) {
            return Left(self.neighbors_inside(grid, pos));
        }
        // The box keeps the iterator small enough for registers, which pays on every inner cell.
        Right(Box::new(self.neighbors_at_edge(grid, pos)))
    }

    #[inline]
    fn neighbors_inside<'a>(&'a self, grid: &'a Grid<T>, pos: Pos) -> impl GridIter<Item = &'a T> {
        let (cells, here) = (grid.as_slice(), pos.row * grid.size().cols + pos.col);
        self.index_offsets.iter().map(move |&offset| &cells[here.wrapping_add_signed(offset)])
    }

    #[inline(never)]
    fn neighbors_at_edge<'a>(&'a self, grid: &'a Grid<T>, pos: Pos) -> impl GridIter<Item = &'a T> {
        let inside = grid.neighbors(pos, self.neighborhood, self.edges).map(|(_, cell)| cell);
        let outside = if self.border.is_some() { self.most_neighbors - inside.len() } else { 0 };
        let border = iter::repeat_n(self.border.as_ref(), outside).flatten();
        Counted::new(inside.len() + outside, inside.chain(border))
    }

    #[inline(never)]
    fn count(&self, grid: &Grid<T>, pos: Pos, mut test: impl FnMut(&T) -> bool) -> usize {
        match self.interior.contains(pos) {
            true => self.neighbors_inside(grid, pos).filter(|cell| test(cell)).count(),
            false => self.neighbors_at_edge(grid, pos).filter(|cell| test(cell)).count(),
        }
    }
}

impl<'a, T> Site<'a, T> {
    /// Where the cell is.
    #[inline]
    pub fn pos(&self) -> Pos {
        self.pos
    }

    /// The cell's present state.
    #[inline]
    pub fn cell(&self) -> &'a T {
        self.nine.0[1][1]
    }

    /// The present state of the whole grid.
    #[inline]
    pub fn grid(&self) -> &'a Grid<T> {
        self.grid
    }

    /// The cell at `offset` from this one, neighbor or not. Beyond a clipped edge, that is the
    /// [border](crate::Automaton::with_border), or `None` if there is no border.
    #[inline]
    pub fn get(&self, offset: impl Into<Offset>) -> Option<&'a T> {
        match (offset.into(), self.near) {
            (Offset { rows: rows @ -1..=1, cols: cols @ -1..=1 }, Near::Eight | Near::Four) => {
                Some(self.nine.0[(rows + 1) as usize][(cols + 1) as usize])
            }
            (offset, _) => {
                let Surroundings { edges, border, .. } = self.surroundings;
                self.grid.get_offset(self.pos, offset, *edges).or(border.as_ref())
            }
        }
    }

    /// The cells of the grid that are reached from this one by repeating `step`. See [`Size::ray`].
    ///
    /// ```
    /// # use torula_grid::*;
    /// // Each cell counts those to its east that are taller.
    /// let mut trees = Automaton::new(grid![[3, 0, 5, 4]], Neighborhood::FOUR, Edges::CLIPPED);
    /// trees.step(|site| site.ray(Direction::East).filter(|(_, it)| *it > site.cell()).count());
    /// assert_eq!(*trees.grid(), grid![[2, 2, 0, 0]]);
    /// ```
    #[inline]
    pub fn ray<O: Into<Offset>>(
        &self,
        step: O,
    ) -> impl GridIter<Item = (Pos, &'a T)> + use<'a, T, O> {
        let grid = self.grid;
        grid.size().ray(self.pos, step, self.surroundings.edges).map(move |pos| (pos, &grid[pos]))
    }

    /// The neighbors' present states, each neighbor once. Those in a border come last.
    #[inline]
    pub fn neighbors(&self) -> impl GridIter<Item = &'a T> + use<'a, T> {
        match self.near {
            Near::Eight => Left(Left(self.nine.eight().into_iter())),
            Near::Four => Left(Right(self.nine.four().into_iter())),
            Near::Unknown => Right(self.surroundings.neighbors(self.grid, self.pos)),
        }
    }

    /// How many neighbors pass `test`.
    #[inline]
    pub fn count(&self, mut test: impl FnMut(&T) -> bool) -> usize {
        let add = |count: u8, cell| count + u8::from(test(cell));
        match self.near {
            Near::Eight => self.nine.eight().into_iter().fold(0, add).into(),
            Near::Four => self.nine.four().into_iter().fold(0, add).into(),
            Near::Unknown => self.surroundings.count(self.grid, self.pos, test),
        }
    }
}

// Deriving these would demand that the borrowed cells be `Copy` too.
impl<T> Copy for Site<'_, T> {}

impl<T> Clone for Site<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}
