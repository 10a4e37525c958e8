//! Calling a rule along a row, in a loop that the compiler can vectorize.

use super::site::{Nine, Place, Site, UNLISTED};
use super::surroundings::Surroundings;
use crate::geometry::Axis;
use crate::{Grid, Metric, Pos};

/// The most cells that one call of [`Sweep::step_chunk`] takes.
const CHUNK: usize = 64;

/// The cells of a row that lie under a chunk, and one more on each side.
type Span<T> = [T; CHUNK + 2];

/// The row and column of each neighbor among the [`Nine`].
const EIGHT: [(usize, usize); 8] = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2)];
const FOUR: [(usize, usize); 4] = [(0, 1), (1, 0), (1, 2), (2, 1)];

/// One step of `grid`.
pub(super) struct Sweep<'a, T> {
    grid: &'a Grid<T>,
    surroundings: &'a Surroundings<T>,
    /// The neighbors, if they are different cells of the nine.
    nearest: Option<&'static [(usize, usize)]>,
}

impl<'a, T> Sweep<'a, T> {
    pub(super) fn new(grid: &'a Grid<T>, surroundings: &'a Surroundings<T>) -> Self {
        let Surroundings { neighborhood, edges, .. } = *surroundings;
        let (rows, cols) = grid.size().axes(edges);
        let repeats = |axis: Axis| axis.wraps && axis.len < 3;
        let nearest = match neighborhood.metric() {
            _ if neighborhood.radius() != 1 || repeats(rows) || repeats(cols) => None,
            Metric::Chebyshev => Some(EIGHT.as_slice()),
            Metric::Manhattan | Metric::Euclidean => Some(FOUR.as_slice()),
        };
        Self { grid, surroundings, nearest }
    }

    /// Writes to `next` what `rule` makes of one row.
    pub(super) fn step_row<R>(&self, row: usize, next: &mut [T], rule: &mut R)
    where
        R: FnMut(Site<'_, T>) -> T,
    {
        let step_chunk = match self.nearest.map(<[_]>::len) {
            Some(8) => Self::step_chunk::<8, R>,
            Some(4) => Self::step_chunk::<4, R>,
            _ => Self::step_chunk::<UNLISTED, R>,
        };
        let (row_axis, col_axis) = self.grid.size().axes(self.surroundings.edges);
        let (around, width) = (three_around(row_axis, row), col_axis.len);
        let rows = around.map(|row| self.grid.row(row).unwrap_or_default());
        // A span may run on into later rows, where it is not read.
        let onward = |row: usize| self.grid.as_slice().get(row.checked_mul(width)?..);
        let [above, own, below] = around.map(|row| onward(row).unwrap_or_default());

        let mut col = 0;
        while col < width {
            let (pos, span) =
                (Pos::new(row, col), |row: &'a [T]| row.get(col - 1..)?.first_chunk());
            if (1..width - 1).contains(&col)
                && let (Some(above), Some(own), Some(below)) = (span(above), span(own), span(below))
            {
                let next = &mut next[col..(col + CHUNK).min(width - 1)];
                step_chunk(self, pos, above, own, below, next, rule);
                col += next.len();
            } else {
                let nine = Nine { rows, cols: three_around(col_axis, col) };
                next[col] = self.step_cell(pos, nine, rule);
                col += 1;
            }
        }
    }

    /// Steps cells that have all of their nine, of which `LISTED` are neighbors.
    ///
    /// Arrays that are arguments may be read before the rule's branches ask for them, which lets
    /// the compiler turn those branches into vector selects. Inlining would lose that.
    #[inline(never)]
    fn step_chunk<const LISTED: usize, R: FnMut(Site<'_, T>) -> T>(
        &self,
        start: Pos,
        above: &'a Span<T>,
        own: &'a Span<T>,
        below: &'a Span<T>,
        next: &mut [T],
        rule: &mut R,
    ) {
        let Self { grid, surroundings, .. } = *self;
        for at in 0..next.len().min(CHUNK) {
            let pos = Pos::new(start.row, start.col + at);
            let nine = Nine { rows: [above, own, below], cols: [at, at + 1, at + 2] };
            // A loop over `EIGHT` here would be unrolled too late for the vectorizer.
            let three = |row: &'a Span<T>| [&row[at], &row[at + 1], &row[at + 2]];
            let ([nw, n, ne], [w, cell, e], [sw, s, se]) = (three(above), three(own), three(below));
            let list = match LISTED {
                8 => [nw, n, ne, w, e, sw, s, se],
                _ => [n, w, e, s, cell, cell, cell, cell],
            };
            let place = &Place { grid, surroundings, pos, cell, nine, list };
            next[at] = rule(Site { place, listed: LISTED });
        }
    }

    fn step_cell(&self, pos: Pos, nine: Nine<'a, T>, rule: &mut impl FnMut(Site<'_, T>) -> T) -> T {
        let Self { grid, surroundings, nearest } = *self;
        let cell = &nine.rows[1][pos.col];
        let (mut list, mut len) = ([cell; 8], 0);
        for &(row, col) in nearest.unwrap_or_default() {
            if let Some(neighbor) = nine.get(row, col).or(surroundings.border.as_ref()) {
                list[len] = neighbor;
                len += 1;
            }
        }
        let place = &Place { grid, surroundings, pos, cell, nine, list };
        rule(Site { place, listed: nearest.map_or(UNLISTED, |_| len) })
    }
}

/// An index between the one before it and the one after, which are out of range beyond a clipped
/// edge.
#[inline]
fn three_around(axis: Axis, index: usize) -> [usize; 3] {
    let before = if axis.wraps && index == 0 { axis.len } else { index };
    let after = if axis.wraps && index + 1 == axis.len { 0 } else { index + 1 };
    [before.wrapping_sub(1), index, after]
}
