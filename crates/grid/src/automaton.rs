//! A double-buffered cellular automaton over any cell type.

use alloc::vec::Vec;
use core::mem;

#[cfg(feature = "rayon")]
use rayon::prelude::*;

use either::Either;

use crate::{Edges, Grid, GridIter, GridLike, Neighborhood, Offset, Pos, Rect, ViewMut};

/// A grid that steps by a rule: each cell's next state comes from the present state of the cells
/// around it. It keeps two buffers, so a step allocates nothing.
///
/// ```
/// # use torula_grid::*;
/// // Wireworld: a signal's head `@` and tail `~` run along a wire `-`.
/// let wireworld = |site: Site<char>| match site.cell() {
///     '@' => '~',
///     '~' => '-',
///     '-' if matches!(site.count(|&cell| cell == '@'), 1 | 2) => '@',
///     &other => other,
/// };
///
/// let mut circuit = Automaton::new("--~@".parse()?, Neighborhood::EIGHT, Edges::WRAPPED);
/// circuit.step(wireworld);
/// assert_eq!(circuit.grid().to_string(), "@--~");
/// # Ok::<(), ParseError>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "DoubleBuffer")]
pub struct Automaton<T> {
    present: Grid<T>,
    next: Grid<T>,
    surroundings: Surroundings,
    generation: u64,
}

/// One cell and its neighborhood: the argument of an [`Automaton`]'s rule.
#[derive(Debug)]
pub struct Site<'a, T> {
    grid: &'a Grid<T>,
    surroundings: &'a Surroundings,
    pos: Pos,
}

#[derive(Clone, Debug)]
struct Surroundings {
    neighborhood: Neighborhood,
    edges: Edges,
    /// The cells whose neighborhood meets no edge.
    interior: Rect,
    /// Each neighbor's index in the cell slice, relative to that of an interior cell.
    index_offsets: Vec<isize>,
}

impl<T> Automaton<T> {
    /// An automaton at generation 0, whose cells see `neighborhood` across `edges`.
    pub fn new(grid: Grid<T>, neighborhood: Neighborhood, edges: Edges) -> Self
    where
        T: Clone,
    {
        let size = grid.size();
        let interior = Rect::from(size).inset(neighborhood.radius());
        let index_offsets = interior.positions().take(1).flat_map(|center| {
            let offsets = size.neighbors(center, neighborhood, edges).map(move |pos| pos - center);
            offsets.map(|offset| offset.rows * size.cols.cast_signed() + offset.cols)
        });
        let surroundings =
            Surroundings { neighborhood, edges, interior, index_offsets: index_offsets.collect() };
        Self { next: grid.clone(), present: grid, surroundings, generation: 0 }
    }

    /// The present state.
    pub fn grid(&self) -> &Grid<T> {
        &self.present
    }

    /// The present state, to edit between steps.
    pub fn grid_mut(&mut self) -> ViewMut<'_, T> {
        self.present.as_view_mut()
    }

    /// Consumes the automaton and returns the present state.
    pub fn into_grid(self) -> Grid<T> {
        self.present
    }

    /// How many steps have been taken.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Replaces every cell with the result of `rule`. The rule is called in row-major order,
    /// so one that draws from a seeded random generator gives the same run every time.
    pub fn step(&mut self, mut rule: impl FnMut(Site<'_, T>) -> T) {
        let (grid, surroundings) = (&self.present, &self.surroundings);
        let cells = self.next.cells_mut();
        cells.for_each(|(pos, cell)| *cell = rule(Site { grid, surroundings, pos }));
        self.finish_step();
    }

    /// Like [`step`](Self::step), with the rows shared among the threads of rayon's current pool.
    #[cfg(feature = "rayon")]
    pub fn par_step(&mut self, rule: impl Fn(Site<'_, T>) -> T + Sync)
    where
        T: Send + Sync,
    {
        let (grid, surroundings) = (&self.present, &self.surroundings);
        let rows = self.next.as_mut_slice().par_chunks_mut(grid.size().cols.max(1));
        rows.enumerate().for_each(|(row, cells)| {
            for (col, cell) in cells.iter_mut().enumerate() {
                *cell = rule(Site { grid, surroundings, pos: Pos::new(row, col) });
            }
        });
        self.finish_step();
    }

    fn finish_step(&mut self) {
        mem::swap(&mut self.present, &mut self.next);
        self.generation += 1;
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
        &self.grid[self.pos]
    }

    /// The cell at `offset` from this one, neighbor or not, or `None` beyond a clipped edge.
    #[inline]
    pub fn get(&self, offset: impl Into<Offset>) -> Option<&'a T> {
        self.grid.get_offset(self.pos, offset, self.surroundings.edges)
    }

    /// The neighbors' present states, each neighbor once.
    #[inline]
    pub fn neighbors(&self) -> impl GridIter<Item = &'a T> + use<'a, T> {
        let (Self { grid, surroundings, pos }, cells) = (*self, self.grid.as_slice());
        if surroundings.interior.contains(pos) {
            let here = pos.row * grid.size().cols + pos.col;
            let index_offsets = surroundings.index_offsets.iter();
            Either::Left(index_offsets.map(move |&offset| &cells[here.wrapping_add_signed(offset)]))
        } else {
            let around = grid.neighbors(pos, surroundings.neighborhood, surroundings.edges);
            Either::Right(around.map(|(_, cell)| cell))
        }
    }

    /// How many neighbors pass `test`.
    #[inline]
    pub fn count(&self, mut test: impl FnMut(&T) -> bool) -> usize {
        self.neighbors().filter(|cell| test(cell)).count()
    }
}

// Deriving these would demand that the borrowed cells be `Copy` too.
impl<T> Copy for Site<'_, T> {}

impl<T> Clone for Site<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}
