//! Testing a whole row of cells at once for what lies around them.

use alloc::vec::Vec;
use core::ops::Range;

use torula_grid::{BitGrid, Edges, Offset, Pos, Size};

/// One thing to check: that the cell at `offset` is set, or that it is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Probe {
    pub(crate) offset: Offset,
    pub(crate) set: bool,
}

/// Finds the cells that pass a list of probes. Beyond a clipped edge, nothing is set.
pub(crate) struct Sieve<'a> {
    mask: &'a BitGrid,
    edges: Edges,
    /// One row: the cells that have passed every probe so far.
    passing: BitGrid,
    seen: Vec<u64>,
}

impl<'a> Sieve<'a> {
    pub(crate) fn new(mask: &'a BitGrid, edges: Edges) -> Self {
        let Size { rows, cols } = mask.size();
        Self { mask, edges, passing: BitGrid::new(Size::new(rows.min(1), cols)), seen: Vec::new() }
    }

    /// The rows worth sifting: none, if they have no cells.
    pub(crate) fn rows(&self) -> Range<usize> {
        let size = self.mask.size();
        0..if size.is_empty() { 0 } else { size.rows }
    }

    /// The cells of `row` that pass all the `probes`. Probing stops as soon as none is left.
    pub(crate) fn sift(
        &mut self,
        row: usize,
        probes: impl IntoIterator<Item = Probe>,
    ) -> impl Iterator<Item = Pos> {
        self.passing.fill(true);
        for Probe { offset, set } in probes {
            self.mask.look_from_row(row, offset, self.edges, &mut self.seen);
            let invert = if set { 0 } else { u64::MAX };
            let left = self.passing.edit_words(|passing| {
                passing.iter_mut().zip(&self.seen).fold(0, |left, (word, seen)| {
                    *word &= seen ^ invert;
                    left | *word
                })
            });
            if left == 0 {
                break;
            }
        }
        self.passing.ones().map(move |pos| Pos { row, ..pos })
    }
}
