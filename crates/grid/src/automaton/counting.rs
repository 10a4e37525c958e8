//! Stepping by a count of neighbors, in loops that each vectorize.
//!
//! For a band of rows, the cells that pass the test are *marked* in bytes, with a halo that holds
//! what lies over the edges. Each neighbor is then a fixed offset in the marks, so the counts are a
//! sum of shifted slices. Whole columns of the neighborhood are summed first, since cells side by
//! side share them. Last, the rule is applied to the cells and their counts.

use alloc::vec;
use alloc::vec::Vec;

use super::surroundings::Surroundings;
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
    /// The marks, and from `columns_start` their column sums, at the same pitch.
    marks: Vec<u8>,
    columns_start: usize,
    /// The terms of a column sum, as indices from its top. Empty if no column is whole.
    column_terms: Vec<usize>,
    /// The terms of a count, as indices from the neighborhood's corner.
    count_terms: Vec<usize>,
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
        // The last chunk of a row may run past its end.
        let columns_start = (rows + extent.rows - 1) * pitch + CHUNK;
        let (mut column_terms, mut count_terms) = (Vec::new(), Vec::new());
        for col in 0..extent.cols {
            let is_near =
                |&row: &usize| surroundings.neighborhood.contains(Pos::new(row, col) - center);
            let terms = (0..extent.rows).filter(is_near).map(|row| row * pitch);
            if terms.clone().count() == extent.rows {
                column_terms = terms.collect();
                count_terms.push(columns_start + col);
            } else {
                count_terms.extend(terms.map(|term| term + col));
            }
        }
        Self {
            grid,
            surroundings,
            pitch,
            marks: vec![0; columns_start + rows * pitch + CHUNK],
            columns_start,
            column_terms,
            count_terms,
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
        let rows = next.len() / cols;
        self.mark(top, rows, test);
        if !self.column_terms.is_empty() {
            let (marks, columns) = self.marks.split_at_mut(self.columns_start);
            sum(marks, &self.column_terms, rows * self.pitch, columns);
        }
        for row in 0..rows {
            sum(
                &self.marks[row * self.pitch..],
                &self.count_terms,
                cols,
                &mut self.counts[row * cols..],
            );
        }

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

/// Adds up the slices of `marks` that start at `terms`, for `len` bytes rounded up to a chunk.
///
/// Not generic, so that it is optimized with this crate even in a caller's debug build.
fn sum(marks: &[u8], terms: &[usize], len: usize, sums: &mut [u8]) {
    let sums = &mut sums[..len.next_multiple_of(CHUNK)];
    // Radius 1 needs only three or four terms, where a loop over them would cost a fifth more.
    match *terms {
        [a, b, c] => sum_unrolled(marks, [a, b, c], sums),
        [a, b, c, d] => sum_unrolled(marks, [a, b, c, d], sums),
        _ => sum_by_chunks(marks, terms, sums),
    }
}

fn sum_unrolled<const N: usize>(marks: &[u8], terms: [usize; N], sums: &mut [u8]) {
    let len = sums.len();
    let terms = terms.map(|term| &marks[term..][..len]);
    for i in 0..len {
        sums[i] = terms.iter().fold(0, |sum: u8, marks| sum.wrapping_add(marks[i]));
    }
}

fn sum_by_chunks(marks: &[u8], terms: &[usize], sums: &mut [u8]) {
    for (i, sums) in sums.as_chunks_mut().0.iter_mut().enumerate() {
        let (marks, mut chunk) = (&marks[i * CHUNK..], [0u8; CHUNK]);
        for &term in terms {
            let marks = &marks[term..term + CHUNK];
            chunk.iter_mut().zip(marks).for_each(|(sum, &mark)| *sum = sum.wrapping_add(mark));
        }
        *sums = chunk;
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
