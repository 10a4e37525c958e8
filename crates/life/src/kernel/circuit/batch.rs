//! The few rows that a [`Program`](super::program) takes together, to share the cost of reading it.

use super::Columns;
use crate::kernel::Vector;

pub(super) const ROWS: usize = 4;

/// A word for each row of a batch.
pub(super) type Rows<V> = [V; ROWS];

/// The west, own and east words of a batch, with a row above and a row below.
#[derive(Clone, Copy)]
pub(super) struct Batch<'a, V>(pub Columns<'a, V>);

impl<'a, V: Vector> Batch<'a, V> {
    /// The nine cells of each neighborhood, row by row from the north-west.
    #[inline(always)]
    pub(super) fn cells(self) -> [&'a [V]; 9] {
        let mut cells = [&self.0[0][..ROWS]; 9];
        for (i, cell) in cells.iter_mut().enumerate() {
            *cell = &self.0[i % 3][i / 3..][..ROWS];
        }
        cells
    }
}

/// Fills `next`, which has at least [`ROWS`] rows, a batch at a time.
#[inline(always)]
pub(super) fn for_each<V: Vector>(
    [west, own, east]: Columns<'_, V>,
    next: &mut [V],
    mut step: impl FnMut(Batch<'_, V>) -> Rows<V>,
) {
    let (last, rows) = (next.len() - ROWS, next.len() + 2);
    let (west, own, east) = (&west[..rows], &own[..rows], &east[..rows]);
    for batch in 0..next.len().div_ceil(ROWS) {
        // The last batch overlaps the one before it, rather than reach past the end.
        let first = last.min(batch * ROWS);
        let around = first..first + ROWS + 2;
        let words = step(Batch([&west[around.clone()], &own[around.clone()], &east[around]]));
        next[first..first + ROWS].copy_from_slice(&words);
    }
}
