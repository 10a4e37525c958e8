//! A rectangle on a grid that may run over a wrapped edge: the shape of windows and neighborhoods.

use crate::{Edges, Pos, Rect, Size};

/// A rectangle that may wrap. It is never larger than its grid, so it covers no cell twice.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Patch {
    pub(crate) rect: Rect,
    grid: Size,
}

impl Patch {
    /// `rect`, clipped or wrapped to fit a grid with these edges.
    pub(crate) fn new(grid: Size, rect: Rect, edges: Edges) -> Self {
        let (rows, cols) = grid.axes(edges);
        let (top, height) = rows.span(rect.origin.row, rect.size.rows);
        let (left, width) = cols.span(rect.origin.col, rect.size.cols);
        Self { rect: Rect::new(Pos::new(top, left), Size::new(height, width)), grid }
    }

    /// The cells within `radius` of `center` on both axes, and where `center` is among them.
    /// The patch is empty if `center` is outside the grid.
    #[inline]
    pub(crate) fn around(grid: Size, center: Pos, radius: usize, edges: Edges) -> (Self, Pos) {
        if !grid.contains(center) {
            return Default::default();
        }
        let (rows, cols) = grid.axes(edges);
        let (above, below) = rows.reach(center.row, radius);
        let (left, right) = cols.reach(center.col, radius);
        let origin = Pos::new(
            add_wrapping(center.row, grid.rows - above, grid.rows),
            add_wrapping(center.col, grid.cols - left, grid.cols),
        );
        let size = Size::new(above + 1 + below, left + 1 + right);
        (Self { rect: Rect::new(origin, size), grid }, Pos::new(above, left))
    }

    /// The position on the grid of the patch's cell at `local`.
    #[inline]
    pub(crate) fn locate(self, local: Pos) -> Pos {
        Pos::new(
            add_wrapping(self.rect.origin.row, local.row, self.grid.rows),
            add_wrapping(self.rect.origin.col, local.col, self.grid.cols),
        )
    }
}

/// `(index + steps) % len` for `steps <= len`, with neither a division nor an overflow.
#[inline]
fn add_wrapping(index: usize, steps: usize, len: usize) -> usize {
    let to_edge = len - index;
    if steps < to_edge { index + steps } else { steps - to_edge }
}
