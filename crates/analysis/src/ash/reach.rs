//! Finding the cells and boxes that are near each other.

use torula_grid::Offset;

use super::sets::Sets;
use crate::shape::Extent;

/// Cells that are farther apart than this have no neighbor in common.
pub(super) const REACH: isize = 2;

/// Sorts cells, which are in reading order, into the sets that are out of each other's reach.
pub(super) fn within_reach(cells: Vec<Offset>) -> Vec<Vec<Offset>> {
    let mut sets = Sets::new(cells.len());
    // For this row and each above, the first cell that is not too far left. These only advance.
    let mut cursors = [0; REACH as usize + 1];
    for (index, cell) in cells.iter().enumerate() {
        for (cursor, rows_up) in cursors.iter_mut().zip(0..) {
            let row = cell.rows - rows_up;
            while (cells[*cursor].rows, cells[*cursor].cols) < (row, cell.cols - REACH) {
                *cursor += 1;
            }
            let is_near =
                |&other: &usize| cells[other].rows == row && cells[other].cols <= cell.cols + REACH;
            (*cursor..index).take_while(is_near).for_each(|other| sets.join(index, other));
        }
    }
    sets.gather(cells)
}

/// Calls `visit` with each pair of labels whose boxes are at most `reach` apart on both axes.
pub(super) fn near_pairs(
    boxes: impl IntoIterator<Item = (usize, Extent)>,
    reach: isize,
    mut visit: impl FnMut(usize, usize),
) {
    let mut boxes: Vec<_> = boxes.into_iter().collect();
    boxes.sort_unstable_by_key(|(_, extent)| extent.min.rows);
    for (index, (label, a)) in boxes.iter().enumerate() {
        let below = boxes[index + 1..].iter().take_while(|(_, b)| b.min.rows - a.max.rows <= reach);
        for (other, b) in below {
            if (b.min.cols - a.max.cols).max(a.min.cols - b.max.cols) <= reach {
                visit(*label, *other);
            }
        }
    }
}
