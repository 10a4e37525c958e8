//! A borrowed part of any grid, which may cross a wrapped edge.

use core::fmt;
use core::ops::Index;

use crate::geometry::Patch;
use crate::{GridIter, GridLike, Pos, Size, text};

/// A borrowed rectangle of any grid, which may cross a wrapped edge. It copies nothing, and is a
/// [`GridLike`] in its own right, with its own top left cell at (0, 0).
///
/// A window as large as its torus is the grid rolled, at no cost:
///
/// ```
/// # use torula_grid::*;
/// let world = grid![[1, 2, 3], [4, 5, 6]];
/// let scrolled = world.window(Rect::new(Pos::new(1, 2), world.size()), Edges::WRAPPED);
/// assert_eq!(scrolled.to_grid(), grid![[6, 4, 5], [3, 1, 2]]);
/// assert_eq!(scrolled.locate(Pos::new(1, 1)), Some(Pos::new(0, 0)));
/// ```
pub struct Window<'a, G: ?Sized> {
    grid: &'a G,
    patch: Patch,
}

impl<'a, G: GridLike + ?Sized> Window<'a, G> {
    pub(crate) fn new(grid: &'a G, patch: Patch) -> Self {
        Self { grid, patch }
    }

    /// Where the window's top left cell is in the underlying grid.
    pub fn origin(&self) -> Pos {
        self.patch.rect.origin
    }

    /// Where the window's cell at `pos` is in the underlying grid, or `None` outside the window.
    pub fn locate(&self, pos: Pos) -> Option<Pos> {
        self.size().contains(pos).then(|| self.patch.locate(pos))
    }

    /// The cells, in the window's row-major order.
    pub fn iter(&self) -> impl GridIter<Item = &'a G::Cell> + use<'a, G> {
        let Self { grid, patch } = *self;
        self.size().positions().map(move |pos| &grid[patch.locate(pos)])
    }
}

impl<G: GridLike + ?Sized> GridLike for Window<'_, G> {
    type Cell = G::Cell;

    #[inline]
    fn size(&self) -> Size {
        self.patch.rect.size
    }
}

impl<G: GridLike + ?Sized> Index<Pos> for Window<'_, G> {
    type Output = G::Cell;

    #[inline]
    #[track_caller]
    fn index(&self, pos: Pos) -> &G::Cell {
        self.size().assert_contains(pos);
        &self.grid[self.patch.locate(pos)]
    }
}

// Deriving these would demand that the borrowed grid be `Copy` too.
impl<G: ?Sized> Copy for Window<'_, G> {}

impl<G: ?Sized> Clone for Window<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: GridLike<Cell: fmt::Debug> + ?Sized> fmt::Debug for Window<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::debug_cells(f, "Window", self)
    }
}

impl<G: GridLike<Cell: fmt::Display> + ?Sized> fmt::Display for Window<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::write_cells(f, self.size(), |pos| &self[pos])
    }
}
