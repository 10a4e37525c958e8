//! A bit-parallel test of the cell at a fixed offset, for every cell of a row.

use torula_grid::{BitGrid, Edges, Offset, Pos};

/// A test that the cell at `offset` is set, or that it is clear.
/// Beyond a clipped edge, nothing is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Probe {
    pub(crate) offset: Offset,
    pub(crate) set: bool,
}

impl Probe {
    /// Clears from `passing` the cells of `row` that fail, and says whether any are left.
    pub(crate) fn apply(
        self,
        mask: &BitGrid,
        row: usize,
        edges: Edges,
        passing: &mut [u64],
    ) -> bool {
        let size = mask.size();
        let source = size.step(Pos::new(row, 0), Offset::new(self.offset.rows, 0), edges);
        let source = Row {
            words: source.map_or(&[], |pos| mask.row_words(pos.row)),
            cols: size.cols.cast_signed(),
            wraps: edges.wraps_cols(),
        };
        let invert = if self.set { 0 } else { u64::MAX };
        let mut left = 0;
        source.zip_shifted(self.offset.cols, passing, |word, seen| {
            *word &= seen ^ invert;
            left |= *word;
        });
        left != 0
    }
}

/// A row of a mask. It has no words if it lies beyond a clipped edge.
struct Row<'a> {
    words: &'a [u64],
    cols: isize,
    wraps: bool,
}

impl Row<'_> {
    /// Visits each word of `target` with the 64 cells that lie `shift` columns to its right.
    fn zip_shifted(&self, shift: isize, target: &mut [u64], mut visit: impl FnMut(&mut u64, u64)) {
        let shift = if self.wraps && shift.abs() >= self.cols { shift % self.cols } else { shift };
        let (skip, bits) = (shift.div_euclid(64), shift.rem_euclid(64));

        // Words whose source lies wholly inside the row take a loop that vectorizes.
        let full_words = self.words.len().cast_signed().min(self.cols / 64);
        let start = (-skip).clamp(0, target.len().cast_signed());
        let end = (full_words - 1 - skip).clamp(start, target.len().cast_signed());
        let inner = start as usize..end as usize;
        let source = self.words.get((start + skip) as usize..).unwrap_or_default();
        let words = target[inner.clone()].iter_mut();
        if bits == 0 {
            words.zip(source).for_each(|(word, &seen)| visit(word, seen));
        } else {
            let seen = source.windows(2).map(|pair| pair[0] >> bits | pair[1] << (64 - bits));
            words.zip(seen).for_each(|(word, seen)| visit(word, seen));
        }

        for index in (0..inner.start).chain(inner.end..target.len()) {
            let col = index.cast_signed() * 64 + shift;
            let wrapped =
                if self.wraps { self.cells_from(col - self.cols * shift.signum()) } else { 0 };
            visit(&mut target[index], self.cells_from(col) | wrapped);
        }
    }

    /// The 64 cells from column `col` on, clear where the row has none.
    fn cells_from(&self, col: isize) -> u64 {
        let word = |index| usize::try_from(index).ok().and_then(|at| self.words.get(at).copied());
        let (index, bits) = (col.div_euclid(64), col.rem_euclid(64) as u32);
        word(index).unwrap_or(0) >> bits | word(index + 1).unwrap_or(0).unbounded_shl(64 - bits)
    }
}
