//! Reading a pattern of any form in small blocks, in time that follows its area.

use std::array;

use torula_grid::{Offset, Pos, Size};

use super::tree::Leaf;
use super::{Cells, Pattern, PatternError};
use crate::geometry::Point;

const SIDE: usize = Leaf::SIDE;

impl Pattern {
    /// Gives `visit` blocks that hold all the live cells, each with its first cell from `origin`.
    /// A block is no larger than a leaf, and may be empty.
    ///
    /// # Errors
    ///
    /// Those of `visit`, or if a block lies beyond the range of an offset.
    pub(crate) fn visit_blocks(
        &self,
        origin: &Point,
        mut visit: impl FnMut(Offset, &[u32]) -> Result<(), PatternError>,
    ) -> Result<(), PatternError> {
        let anchor = &self.anchor - origin;
        let offset_of = |point: &Point| (&anchor + point).to_offset().ok_or(PatternError::TooWide);
        match &self.cells {
            Cells::Bitmap(bitmap) => {
                let Size { rows, cols } = bitmap.size();
                for Pos { row: down, col: across } in
                    Size::new(rows.div_ceil(SIDE), cols.div_ceil(SIDE)).positions()
                {
                    let (top, left) = (down * SIDE, across * SIDE);
                    let block: [u32; SIDE] = array::from_fn(|row| match top + row {
                        row if row < rows => {
                            (bitmap.row_words(row)[left / 64] >> (left % 64)) as u32
                        }
                        _ => 0,
                    });
                    visit(offset_of(&Point::new(top, left))?, &block)?;
                }
            }
            Cells::Runs(runs) => {
                for run in runs.iter() {
                    for col in (run.col..run.end()).step_by(SIDE) {
                        let cells = u32::MAX >> (SIDE as u64).saturating_sub(run.end() - col);
                        visit(offset_of(&Point::new(run.row, col))?, &[cells])?;
                    }
                }
            }
            Cells::Tree(tree) => {
                for (corner, leaf) in tree.leaves() {
                    visit(offset_of(&corner)?, &leaf.0)?;
                }
            }
        }
        Ok(())
    }

    /// The [area](super::tree::Tree::area) of the tree that it is kept as, or else 0.
    pub(crate) fn area_in_tree(&self) -> f64 {
        if let Cells::Tree(tree) = &self.cells { tree.area() } else { 0.0 }
    }

    /// The area of the bitmap that it is kept as, or else 0.
    pub(crate) fn bitmap_cells(&self) -> usize {
        let Cells::Bitmap(bitmap) = &self.cells else { return 0 };
        bitmap.words().len().saturating_mul(64)
    }
}
