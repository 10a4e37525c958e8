//! What a rule sees: one cell, and the grid around it.

use either::Either::{Left, Right};

use super::surroundings::Surroundings;
use crate::{Grid, GridIter, GridLike, Offset, Pos};

/// A length that no [`Place::list`] has: the neighbors must be found from the surroundings.
pub(super) const UNLISTED: usize = usize::MAX;

/// One cell and its neighborhood: the argument of an [`Automaton`](crate::Automaton)'s rule.
// Two words are passed in registers. The inliner can then see that `listed` is a constant, and does
// not count the other paths against the size of the rule.
#[derive(Debug)]
pub struct Site<'a, T> {
    pub(super) place: &'a Place<'a, T>,
    /// How many neighbors are in the place's list.
    pub(super) listed: usize,
}

#[derive(Debug)]
pub(super) struct Place<'a, T> {
    pub(super) grid: &'a Grid<T>,
    pub(super) surroundings: &'a Surroundings<T>,
    pub(super) pos: Pos,
    pub(super) cell: &'a T,
    pub(super) nine: Nine<'a, T>,
    /// Starts with the neighbors, at radius 1.
    pub(super) list: [&'a T; 8],
}

/// The three by three cells around a site. Those out of range lie beyond a clipped edge.
#[derive(Debug)]
pub(super) struct Nine<'a, T> {
    pub(super) rows: [&'a [T]; 3],
    pub(super) cols: [usize; 3],
}

impl<'a, T> Nine<'a, T> {
    #[inline]
    pub(super) fn get(&self, row: usize, col: usize) -> Option<&'a T> {
        self.rows[row].get(self.cols[col])
    }
}

impl<'a, T> Site<'a, T> {
    /// Where the cell is.
    #[inline]
    pub fn pos(&self) -> Pos {
        self.place.pos
    }

    /// The cell's present state.
    #[inline]
    pub fn cell(&self) -> &'a T {
        self.place.cell
    }

    /// The present state of the whole grid.
    #[inline]
    pub fn grid(&self) -> &'a Grid<T> {
        self.place.grid
    }

    /// The cell at `offset` from this one, neighbor or not. Beyond a clipped edge, that is the
    /// [border](crate::Automaton::with_border), or `None` if there is no border.
    #[inline]
    pub fn get(&self, offset: impl Into<Offset>) -> Option<&'a T> {
        let Place { grid, surroundings, pos, ref nine, .. } = *self.place;
        let cell = match offset.into() {
            Offset { rows: rows @ -1..=1, cols: cols @ -1..=1 } => {
                nine.get((rows + 1) as usize, (cols + 1) as usize)
            }
            offset => grid.get_offset(pos, offset, surroundings.edges),
        };
        cell.or(surroundings.border.as_ref())
    }

    /// The cells of the grid that are reached from this one by repeating `step`.
    /// See [`Size::ray`](crate::Size::ray).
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
        let Place { grid, surroundings, pos, .. } = *self.place;
        grid.size().ray(pos, step, surroundings.edges).map(move |pos| (pos, &grid[pos]))
    }

    /// The neighbors' present states, each neighbor once, with those in a border.
    #[inline]
    pub fn neighbors(&self) -> impl GridIter<Item = &'a T> + use<'a, T> {
        let Place { grid, surroundings, pos, .. } = *self.place;
        match self.place.list.get(..self.listed) {
            Some(list) => Left(list.iter().copied()),
            None => Right(surroundings.neighbors(grid, pos)),
        }
    }

    /// How many neighbors pass `test`.
    #[inline]
    pub fn count(&self, mut test: impl FnMut(&T) -> bool) -> usize {
        let Place { grid, surroundings, pos, .. } = *self.place;
        // A vector holds eight times as many bytes as it would `usize`s.
        let add = |count: u8, cell: &&T| count + u8::from(test(cell));
        match self.place.list.get(..self.listed) {
            Some(list) => list.iter().fold(0, add).into(),
            None => surroundings.count(grid, pos, test),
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
