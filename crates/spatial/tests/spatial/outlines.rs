use proptest::prelude::*;
use proptest::sample::select;
use torula_grid::*;
use torula_spatial::*;

use crate::support::*;

/// The perimeter and the sides. A side is a connected run of fences that face the same way.
fn naive_outline(size: Size, cells: &[Pos], edges: Edges) -> (usize, usize) {
    let (mut perimeter, mut sides) = (0, 0);
    for facing in Direction::CARDINAL {
        let mut fences = BitGrid::new(size);
        let is_fenced =
            |&pos: &Pos| size.step(pos, facing, edges).is_none_or(|it| !cells.contains(&it));
        fences.extend(cells.iter().copied().filter(is_fenced));
        perimeter += fences.count_ones();
        // Two such fences can touch only side by side.
        sides += regions(&fences, Neighborhood::FOUR, edges).count();
    }
    (perimeter, sides)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn agree_with_a_mask_for_each_value(
        bits in masks_of((0..9_usize, 0..11_usize)),
        near in select(vec![Neighborhood::FOUR, Neighborhood::EIGHT, Neighborhood::square(0)]),
    ) {
        let grid = Grid::from_fn(bits.size(), |pos| if bits[pos] { 2 } else { pos.row / 3 % 2 });
        for edges in Edges::ALL {
            let of_value = |value| Vec::from_iter(regions(&grid.mask(|&it| it == value), near, edges));
            let mut expected = Vec::from_iter((0..3).flat_map(of_value));
            expected.sort();
            let found = Vec::from_iter(equal_regions(&grid, near, edges));
            assert!(found.iter().map(Region::positions).eq(&expected));
            for (region, cells) in found.iter().zip(&expected) {
                assert_eq!((region.first(), region.area()), (cells[0], cells.len()));
                assert_eq!((region.perimeter(), region.sides()), naive_outline(grid.size(), cells, edges));
            }
        }
    }
}

#[test]
fn holes_and_belts_have_sides() {
    let first = |text, edges| {
        let region = equal_regions(&mask(text), Neighborhood::FOUR, edges).next().unwrap();
        (region.area(), region.perimeter(), region.sides())
    };
    assert_eq!(first("###\n#.#\n###", Edges::CLIPPED), (8, 16, 8));
    assert_eq!(first("###\n#.#\n###", Edges::WRAPPED), (8, 4, 4));
    assert_eq!(first("###\n...", Edges::WRAPPED_COLS), (3, 6, 2));
}
