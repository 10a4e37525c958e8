use proptest::prelude::*;
use torula_grid::*;
use torula_spatial::clearance;

use crate::support::*;

fn naive_clearance(occupied: &BitGrid, radius: usize, edges: Edges) -> BitGrid {
    let (size, center) = (occupied.size(), Pos::new(radius, radius));
    let square = Size::square(2 * radius + 1).positions().map(|pos| pos - center);
    BitGrid::from_fn(size, |pos| {
        let mut around = square.clone().map(|offset| size.step(pos, offset, edges));
        around.all(|other| other.is_some_and(|other| other == pos || !occupied[other]))
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn agrees_with_looking_at_every_cell(occupied in masks(), radius in 0..9_usize) {
        for edges in Edges::ALL {
            let expected = naive_clearance(&occupied, radius, edges);
            assert_eq!(clearance(&occupied, radius, edges), expected, "{edges:?}");
        }
    }

    #[test]
    fn one_occupant_shades_a_square_of_any_radius(
        (rows, cols) in (1..150_usize, 1..200_usize),
        (row, col, radius) in (0..150_usize, 0..200_usize, 0..110_usize),
    ) {
        let (size, occupant) = (Size::new(rows, cols), Pos::new(row % rows, col % cols));
        let mut occupied = BitGrid::new(size);
        occupied.set(occupant, true);
        let shaded = size.neighbors(occupant, Neighborhood::square(radius), Edges::WRAPPED);
        let mut expected = !BitGrid::new(size);
        shaded.for_each(|pos| expected.set(pos, false));
        assert_eq!(clearance(&occupied, radius, Edges::WRAPPED), expected);
    }
}

#[test]
fn an_occupant_never_blocks_itself_round_a_torus() {
    let hermit = mask("...\n.#.");
    assert_eq!(clearance(&hermit, usize::MAX, Edges::WRAPPED), hermit);
    assert!(!clearance(&hermit, usize::MAX, Edges::WRAPPED_ROWS).any());
}
