//! Stepping by a count of neighbors, in three loops that each vectorize.
//!
//! For a band of rows, the cells that pass the test are *marked* in bytes, with a halo that holds
//! what lies over the edges. Each neighbor is then a fixed offset in the marks, so the counts are a
//! sum of shifted slices. Last, the rule is applied to the cells and their counts.

use alloc::vec;
use alloc::vec::Vec;

use super::site::Surroundings;
use crate::{Grid, Offset, Pos};

/// The cells that are summed at once, in registers.
const CHUNK: usize = 64;

/// The rows of a band. Its marks and counts should stay in the cache, and its halo cost little.
pub(super) const BAND_ROWS: usize = 32;

/// Counts the neighbors in a band of rows, and holds the memory for that.
pub(super) struct Counter<'a, T> {
    grid: &'a Grid<T>,
    surroundings: &'a Surroundings<T>,
    /// The bytes in a row of marks.
    pitch: usize,
    /// Each neighbor's index in the marks, from that of the neighborhood's corner.
    offsets: Vec<usize>,
    marks: Vec<u8>,
    counts: Vec<u8>,
}

impl<'a, T> Counter<'a, T> {
    /// A count must fit in a byte.
    pub(super) fn suits(surroundings: &Surroundings<T>) -> bool {
        surroundings.most_neighbors <= usize::from(u8::MAX)
    }

    pub(super) fn new(grid: &'a Grid<T>, surroundings: &'a Surroundings<T>) -> Self {
        let ((extent, center), size) = (surroundings.extent, grid.size());
        let (rows, pitch) = (BAND_ROWS.min(size.rows), size.cols + extent.cols - 1);
        let near =
            extent.positions().filter(|&pos| surroundings.neighborhood.contains(pos - center));
        Self {
            grid,
            surroundings,
            pitch,
            offsets: near.map(|pos| pos.row * pitch + pos.col).collect(),
            // The last chunk of a row may run past its end.
            marks: vec![0; (rows + extent.rows - 1) * pitch + CHUNK],
            counts: vec![0; rows * size.cols + CHUNK],
        }
    }

    /// Writes to `next` the new states of the band that starts at row `top`.
    pub(super) fn step_band(
        &mut self,
        top: usize,
        next: &mut [T],
        test: &impl Fn(&T) -> bool,
        rule: &mut impl FnMut(&T, usize) -> T,
    ) {
        let cols = self.grid.size().cols;
        self.mark(top, next.len() / cols, test);
        sum(&self.marks, self.pitch, &self.offsets, next.len() / cols, cols, &mut self.counts);

        let (cells, last_cells) = self.grid.as_slice()[top * cols..][..next.len()].as_chunks();
        let (counts, last_counts) = self.counts[..next.len()].as_chunks();
        let (next, last_next) = next.as_chunks_mut();
        for ((cells, counts), next) in cells.iter().zip(counts).zip(next) {
            apply(cells, counts, next, rule);
        }
        for ((cell, &count), next) in last_cells.iter().zip(last_counts).zip(last_next) {
            *next = rule(cell, count.into());
        }
    }

    fn mark(&mut self, top: usize, rows: usize, test: &impl Fn(&T) -> bool) {
        let Surroundings { edges, ref border, extent: (extent, center), .. } = *self.surroundings;
        let (size, outside) = (self.grid.size(), u8::from(border.as_ref().is_some_and(test)));
        let band = self.marks.chunks_exact_mut(self.pitch).take(rows + extent.rows - 1);
        for (marks, down) in band.zip(-center.row.cast_signed()..) {
            let source = size.step(Pos::new(top, 0), Offset::new(down, 0), edges);
            let Some(cells) = source.and_then(|pos| self.grid.row(pos.row)) else {
                marks.fill(outside);
                continue;
            };
            let (west, rest) = marks.split_at_mut(center.col);
            let (own, east) = rest.split_at_mut(size.cols);
            own.iter_mut().zip(cells).for_each(|(mark, cell)| *mark = test(cell).into());
            if edges.wraps_cols() {
                west.copy_from_slice(&own[own.len() - west.len()..]);
                east.copy_from_slice(&own[..east.len()]);
            } else {
                west.fill(outside);
                east.fill(outside);
            }
        }
    }
}

/// Not generic, so that it is optimized with this crate even in a caller's debug build.
fn sum(marks: &[u8], pitch: usize, offsets: &[usize], rows: usize, cols: usize, counts: &mut [u8]) {
    for row in 0..rows {
        for col in (0..cols).step_by(CHUNK) {
            let (marks, mut sums) = (&marks[row * pitch + col..], [0u8; CHUNK]);
            for &offset in offsets {
                let marks = &marks[offset..offset + CHUNK];
                sums.iter_mut().zip(marks).for_each(|(sum, &mark)| *sum = sum.wrapping_add(mark));
            }
            counts[row * cols + col..][..CHUNK].copy_from_slice(&sums);
        }
    }
}

/// Arrays that are arguments may be read before the rule's branches ask for them, which lets the
/// compiler turn those branches into vector selects. Inlining would lose that.
#[inline(never)]
fn apply<T>(
    cells: &[T; CHUNK],
    counts: &[u8; CHUNK],
    next: &mut [T; CHUNK],
    rule: &mut impl FnMut(&T, usize) -> T,
) {
    for i in 0..CHUNK {
        next[i] = rule(&cells[i], counts[i].into());
    }
}
