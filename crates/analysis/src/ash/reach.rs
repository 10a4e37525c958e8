//! Finding the cells and boxes that are near each other, with a sweep line over the rows.

use torula_grid::Offset;

use super::union_find::UnionFind;
use crate::shape::{Extent, rank};

/// The greatest distance at which two cells have a neighbor in common, and so can interact.
pub(crate) const REACH: isize = 2;

/// Groups cells that are linked by steps of at most `reach`, which is at most [`REACH`]. They must
/// be in row-major order.
pub(super) fn connected_components(cells: Vec<Offset>, reach: isize) -> Vec<Vec<Offset>> {
    let mut sets = UnionFind::new(cells.len());
    // For this row and each above, the first cell that is not too far left. These only advance.
    let mut cursors = [0; REACH as usize + 1];
    for (index, cell) in cells.iter().enumerate() {
        for (cursor, rows_up) in cursors.iter_mut().zip(0..=reach) {
            let row = cell.rows - rows_up;
            while rank(cells[*cursor]) < rank(Offset::new(row, cell.cols - reach)) {
                *cursor += 1;
            }
            let is_near =
                |&other: &usize| cells[other].rows == row && cells[other].cols <= cell.cols + reach;
            (*cursor..index).take_while(is_near).for_each(|other| sets.join(index, other));
        }
    }
    sets.group(cells)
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
            if a.distance_to(*b) <= reach {
                visit(*label, *other);
            }
        }
    }
}
