//! Questions about all the cells of a plane, answered a tile at a time.

use torula_grid::Offset;

use super::Tiled;
use super::cells::SIDE;
use super::tile_map::locate;

/// The first and the last corner of the least rectangle around the live cells, if there are any.
pub fn corners(plane: &Tiled) -> Option<[Offset; 2]> {
    plane.map.corners()
}

/// Whether the live cells of `whole` are those of the `parts`, none of which share a cell.
pub fn is_union(whole: &Tiled, parts: &[Tiled]) -> bool {
    whole.count_alive() == parts.iter().map(Tiled::count_alive).sum()
        && whole.map.occupied().all(|(corner, tile)| {
            let mut rows = [0; SIDE];
            for part in parts.iter().filter_map(|part| part.map.at(locate(corner).0)) {
                rows.iter_mut().zip(part.rows()).for_each(|(row, cells)| *row |= cells);
            }
            rows == tile.rows()
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::World;

    #[test]
    fn a_union_has_each_cell_once() {
        let plane = |cols: &[isize]| {
            let mut plane = Tiled::new(World::default()).unwrap();
            plane.load(cols.iter().map(|&col| Offset::new(-col, col))).unwrap();
            plane
        };
        let is_union_of = |parts: [&[_]; 2]| is_union(&plane(&[1, 2, 300]), &parts.map(plane));
        assert!(is_union_of([&[300, 1], &[2]]));
        assert!(!is_union_of([&[300, 1], &[3]]));
        assert!(!is_union_of([&[300, 1], &[1]]));
        assert!(!is_union_of([&[300, 1], &[2, 900]]));
    }
}
