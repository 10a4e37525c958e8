//! A rectangle of cells and a halo around it, copied out to be stepped in the cache.

use std::borrow::Borrow;
use std::iter::zip;
use std::ops::Range;

use torula_grid::{BitGrid, Pos, Rect, Size};

use crate::pattern::PatternError;
use crate::simd::MAX_LANES;

/// Words past the end of each plane, which flat loops may read and write.
const SLACK: usize = 4 * MAX_LANES;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Layout {
    /// Without the halo.
    pub cells: Size,
    pub halo_rows: usize,
    pub halo_words: usize,
    pub stride: usize,
    pub planes: usize,
}

impl Layout {
    /// With the halo.
    pub(crate) fn size(self) -> Size {
        Size::new(self.cells.rows + 2 * self.halo_rows, self.cells.cols + 128 * self.halo_words)
    }

    /// The words from one plane to the next.
    pub(super) fn pitch(self) -> usize {
        (self.size().rows * self.stride + SLACK).next_multiple_of(MAX_LANES)
    }

    /// The rows that must be right while so many generations of range 1 are still to come.
    pub(super) fn rows_needed(self, left: usize) -> Range<usize> {
        self.halo_rows - left..self.halo_rows + self.cells.rows + left
    }
}

/// How many of these words come before the first that starts a cache line.
pub(super) fn to_cache_line(words: &[u64]) -> usize {
    words.as_ptr().addr().wrapping_neg() / 8 % MAX_LANES
}

/// Words that start on a cache line.
#[derive(Default)]
struct Aligned(Vec<u64>);

impl Aligned {
    /// So many words, with arbitrary contents.
    fn words(&mut self, len: usize) -> &mut [u64] {
        if self.0.len() < len + MAX_LANES {
            self.0 = vec![0; len + MAX_LANES];
        }
        let start = self.start();
        &mut self.0[start..start + len]
    }

    fn start(&self) -> usize {
        to_cache_line(&self.0)
    }

    fn as_slice(&self) -> &[u64] {
        &self.0[self.start()..]
    }
}

#[derive(Default)]
pub(crate) struct Window {
    pub(super) layout: Layout,
    /// A spare plane, and then those of the cells.
    words: Aligned,
    /// The rows, and the columns, that lie just beyond a dead edge.
    pub walls: [Vec<usize>; 2],
    /// Whether the row and the column of the window's first cell add up to an odd number.
    pub is_odd: bool,
    /// Working memory.
    pub(super) bytes: [Vec<u8>; 2],
}

impl Window {
    /// Makes it all dead, in a new layout.
    pub(crate) fn clear(&mut self, layout: Layout) {
        self.layout = layout;
        self.split().1.fill(0);
    }

    /// The spare plane, and those of the cells.
    pub(super) fn split(&mut self) -> (&mut [u64], &mut [u64]) {
        let pitch = self.layout.pitch();
        self.words.words((1 + self.layout.planes) * pitch).split_at_mut(pitch)
    }

    pub(super) fn plane(&self, plane: usize) -> &[u64] {
        &self.words.as_slice()[(1 + plane) * self.layout.pitch()..][..self.layout.pitch()]
    }

    pub(super) fn plane_mut(&mut self, plane: usize) -> &mut [u64] {
        let pitch = self.layout.pitch();
        &mut self.split().1[plane * pitch..][..pitch]
    }

    /// Copies a `part` of some planes to a place that is still dead, counted from the halo's corner.
    pub(crate) fn copy_in(&mut self, planes: &[impl Borrow<BitGrid>], part: Rect, to: Pos) {
        let stride = self.layout.stride;
        for (index, plane) in planes.iter().map(Borrow::borrow).enumerate() {
            let width = plane.words_per_row();
            let source = &plane.words()[part.origin.row * width..][..part.size.rows * width];
            let target = &mut self.plane_mut(index)[to.row * stride..];
            let (mut cols, mut at) = (part.cols(), to.col);
            while !cols.is_empty() {
                let rows = zip(target.chunks_exact_mut(stride), source.chunks_exact(width));
                let len = copy_columns(rows, at, cols.clone());
                (at, cols.start) = (at + len, cols.start + len);
            }
        }
    }

    /// Whether all is dead, the halo too.
    pub(crate) fn is_empty(&self) -> bool {
        is_zero(self.plane(0))
    }

    /// Whether these rows are dead in every plane. They are counted from the halo's top.
    pub(super) fn are_empty(&self, rows: Range<usize>) -> bool {
        let Layout { stride, planes, .. } = self.layout;
        (0..planes).all(|plane| is_zero(&self.plane(plane)[rows.start * stride..rows.end * stride]))
    }

    /// The rows of one plane, without the halo. Past the last cell, a row may hold anything.
    pub(crate) fn rows(&self, plane: usize) -> impl Iterator<Item = &[u64]> {
        let Layout { cells, halo_rows, halo_words, stride, .. } = self.layout;
        let rows = self.plane(plane).chunks_exact(stride).skip(halo_rows).take(cells.rows);
        rows.map(move |row| &row[halo_words..][..cells.cols.div_ceil(64)])
    }

    pub(crate) fn to_bits(&self, plane: usize) -> Result<BitGrid, PatternError> {
        let mut bits = BitGrid::try_new(self.layout.cells)?;
        let stride = bits.words_per_row();
        bits.edit_words(|words| {
            words
                .chunks_exact_mut(stride)
                .zip(self.rows(plane))
                .for_each(|(to, from)| to.copy_from_slice(from));
        });
        Ok(bits)
    }
}

fn is_zero(words: &[u64]) -> bool {
    words.chunks(64).all(|words| words.iter().fold(0, |any, word| any | word) == 0)
}

/// Copies the first of some `cols` of each source row to its dead cells from `at` on: all their whole
/// words, or else as many as lie in one word on both sides. Returns how many that was.
fn copy_columns<'a>(
    rows: impl Iterator<Item = (&'a mut [u64], &'a [u64])>,
    at: usize,
    cols: Range<usize>,
) -> usize {
    let (from, to, words) = (cols.start / 64, at / 64, cols.len() / 64);
    let (from_bit, to_bit) = (cols.start % 64, at % 64);
    if from_bit == 0 && to_bit == 0 && words > 1 {
        rows.for_each(|(row, source)| row[to..][..words].copy_from_slice(&source[from..][..words]));
        return 64 * words;
    }
    let len = cols.len().min(64 - from_bit.max(to_bit));
    let mask = !0 >> (64 - len);
    rows.for_each(|(row, source)| row[to] |= (source[from] >> from_bit & mask) << to_bit);
    len
}
