//! Clusters of cells that lie near each other, found by flooding the rows of a tile.

use std::mem;

use torula_grid::Offset;

use super::Tiled;
use super::cells::SIDE;
use crate::pattern::bits;

/// A tile's rows, and empty ones that a flood finds when it looks past either end.
type Rows = [u64; 64];

/// Finds the clusters of cells that are linked by steps of at most `REACH`, where one tile is enough
/// to tell. Each goes to `found`, in row-major order. The cells of the others are returned.
pub fn inner_clusters<const REACH: usize>(
    plane: &Tiled,
    mut found: impl FnMut(Vec<Offset>),
) -> Vec<Offset> {
    let is_inner =
        |lines: u64| lines.trailing_zeros() as usize >= REACH && lines >> (SIDE - REACH) == 0;
    let (mut left, mut cluster, mut others) = ([0; _], [0; _], Vec::with_capacity(64));
    for (corner, tile) in plane.map.occupied() {
        left[..SIDE].copy_from_slice(&tile.rows());
        let live_rows = left[..SIDE].iter().rfold(0, |rows, &row| rows << 1 | u64::from(row != 0));
        for top in bits::ones(live_rows).map(|top| top as usize) {
            while left[top] != 0 {
                let (rows, cols) = flood::<REACH>(&mut left, top, &mut cluster);
                let mut take_cells = |cells: &mut Vec<_>| {
                    for row in bits::ones(rows) {
                        let cols = bits::ones(mem::take(&mut cluster[row as usize]));
                        cols.for_each(|col| {
                            cells.push(corner + Offset::new(row as isize, col as isize));
                        });
                    }
                };
                if is_inner(rows) && is_inner(cols) {
                    let mut cells = Vec::with_capacity(8);
                    take_cells(&mut cells);
                    found(cells);
                } else {
                    take_cells(&mut others);
                }
            }
        }
    }
    others
}

/// Moves a cell in row `top`, with all that is linked to it, to an empty `cluster`. Returns the rows
/// and the columns that they take, a bit each.
#[inline]
fn flood<const REACH: usize>(left: &mut Rows, top: usize, cluster: &mut Rows) -> (u64, u64) {
    cluster[top] = 1 << left[top].trailing_zeros();
    left[top] ^= cluster[top];
    let (mut grown, mut rows, mut cols) = (1u64 << top, 0, 0);
    while grown != 0 {
        let row = grown.trailing_zeros() as usize;
        let cells = cluster[row];
        (grown, rows, cols) = (grown & (grown - 1), rows | 1 << row, cols | cells);
        let near = (1..REACH + 1).fold(cells, |near, step| near | cells << step | cells >> step);
        for step in 0..2 * REACH + 1 {
            let other = (row + step).wrapping_sub(REACH) % left.len();
            let linked = left[other] & near;
            left[other] ^= linked;
            cluster[other] |= linked;
            grown |= u64::from(linked != 0) << other;
        }
    }
    (rows, cols)
}
