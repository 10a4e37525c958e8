//! The outermost cells along the diagonals, where spaceships leave a pattern.
//!
//! A cell's *level* along a diagonal is its row plus its column, each with the diagonal's sign. The
//! *front* is the highest level of a live cell.

use torula_grid::Offset;

use super::Tiled;
use super::cells::{SIDE, TileCells};
use crate::pattern::bits;

/// Each is followed by its opposite.
pub const DIAGONALS: [Offset; 4] =
    [Offset::new(1, 1), Offset::new(-1, -1), Offset::new(-1, 1), Offset::new(1, -1)];

/// The difference between the highest level in a tile and the lowest.
const SPAN: u32 = 2 * (SIDE as u32 - 1);

/// A cell's level along a diagonal.
#[inline]
pub fn level(cell: Offset, diagonal: Offset) -> isize {
    cell.rows * diagonal.rows + cell.cols * diagonal.cols
}

/// The front along each of the [`DIAGONALS`]. Those of an empty plane are `isize::MIN`.
pub fn fronts(plane: &Tiled) -> [isize; 4] {
    let mut fronts = [isize::MIN; 4];
    // The latest tiles tend to be the outermost, which rule out the others.
    for (corner, tile) in plane.map.occupied().rev() {
        let tops = DIAGONALS.map(|diagonal| top_level(corner, diagonal));
        for side in [0, 2] {
            if tops[side] > fronts[side] || tops[side + 1] > fronts[side + 1] {
                let levels = eastward_levels(tile, DIAGONALS[side].rows > 0);
                let short_by = [SPAN - levels.ilog2(), levels.trailing_zeros()];
                for (side, short_by) in (side..).zip(short_by) {
                    fronts[side] = fronts[side].max(tops[side] - short_by as isize);
                }
            }
        }
    }
    fronts
}

/// Bit `i` tells whether a live cell is `i` levels behind the `front`.
pub fn levels_behind(plane: &Tiled, diagonal: Offset, front: isize) -> u128 {
    let of_tile = |(corner, tile)| {
        let top = top_level(corner, diagonal);
        let behind = u32::try_from(top.abs_diff(front)).ok().filter(|&it| it < u128::BITS)?;
        let levels = eastward_levels(tile, diagonal.rows == diagonal.cols);
        let from_top =
            if diagonal.cols > 0 { levels.reverse_bits() >> (127 - SPAN) } else { levels };
        Some(if top > front { from_top >> behind } else { from_top << behind })
    };
    plane.map.occupied().filter_map(of_tile).fold(0, |all, levels| all | levels)
}

/// The live cells whose level along a diagonal is at least `least`, in no particular order.
pub fn cells_beyond(plane: &Tiled, diagonal: Offset, least: isize) -> Vec<Offset> {
    let mut cells = Vec::new();
    for (corner, tile) in plane.map.occupied().filter(|it| top_level(it.0, diagonal) >= least) {
        for row in (0..SIDE).filter(|&row| tile.row(row) != 0) {
            let cell = |col| corner + Offset::new(row as isize, col as isize);
            let in_row = bits::ones(tile.row(row)).map(cell);
            cells.extend(in_row.filter(|&cell| level(cell, diagonal) >= least));
        }
    }
    cells
}

/// The highest level in the tile that starts at `corner`.
fn top_level(corner: Offset, diagonal: Offset) -> isize {
    let across = |step: isize| step.max(0) * (SIDE as isize - 1);
    level(corner, diagonal) + across(diagonal.rows) + across(diagonal.cols)
}

/// A bit for each level of a tile that has a live cell, towards the south-east or the north-east.
fn eastward_levels(tile: &TileCells, is_south: bool) -> u128 {
    fn levels(row: impl Fn(usize) -> u64) -> u128 {
        // Eight rows can be shifted within a word.
        let eight = |top: usize| (0..8).fold(0, |levels, down| levels | row(top + down) << down);
        (0..SIDE / 8).fold(0, |levels, band| levels | u128::from(eight(8 * band)) << (8 * band))
    }
    if is_south { levels(|row| tile.row(row)) } else { levels(|row| tile.row(SIDE - 1 - row)) }
}

#[cfg(test)]
mod tests {
    use torula_grid::Size;

    use super::*;
    use crate::{Soup, World};

    #[test]
    fn they_agree_with_a_list_of_the_cells() {
        let mut plane = Tiled::new(World::default()).unwrap();
        assert_eq!(fronts(&plane), [isize::MIN; 4]);
        for seed in 0..100 {
            let soup = Soup::new(seed).with_density(0.001 * (1 + seed % 7) as f64).unwrap();
            let soup = soup.to_bits(Size::new(150, 190)).unwrap();
            plane.load(soup.ones().map(|pos| Offset::from(pos) - Offset::new(90, 70))).unwrap();
            for (diagonal, front) in DIAGONALS.into_iter().zip(fronts(&plane)) {
                let behind: Vec<_> = plane.cells().map(|it| front - level(it, diagonal)).collect();
                assert_eq!(behind.iter().min(), Some(&0));
                let near = behind.iter().filter(|&&it| it < 128);
                let levels = near.clone().fold(0, |levels, behind| levels | 1 << behind);
                assert_eq!(levels_behind(&plane, diagonal, front), levels);
                assert_eq!(cells_beyond(&plane, diagonal, front - 127).len(), near.count());
            }
        }
    }
}
