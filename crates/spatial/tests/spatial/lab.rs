use torula_grid::*;
use torula_spatial::{four_in_a_row, free_to_roam};

fn places<const N: usize>(pairs: [(usize, usize); N]) -> [Pos; N] {
    pairs.map(|(row, col)| Pos::new(row, col))
}

fn field(size: Size, animal: char, places: &[Pos]) -> Grid<Option<char>> {
    Grid::from_fn(size, |pos| places.contains(&pos).then_some(animal))
}

#[test]
fn the_worked_moose_example() {
    let moose = places([(0, 15), (4, 13), (5, 4), (11, 3), (13, 8), (13, 11), (15, 3)]);
    let field = field(Size::new(20, 16), 'm', &moose);
    assert_eq!(free_to_roam(&field), places([(5, 4), (11, 3), (15, 3)]));
}

#[test]
fn moose_three_apart_on_both_axes_block_each_other() {
    let roaming = |moose: [Pos; 2]| free_to_roam(&field(Size::new(12, 13), 'm', &moose)).len();
    assert_eq!(roaming(places([(4, 4), (7, 7)])), 0);
    assert_eq!(roaming(places([(4, 7), (7, 4)])), 0);
    assert_eq!(roaming(places([(4, 4), (7, 8)])), 2);
    assert_eq!(roaming(places([(4, 4), (8, 7)])), 2);
}

#[test]
fn any_occupant_blocks_a_moose_but_only_moose_are_listed() {
    let moose = Pos::new(3, 3);
    for (tree, expected) in [(Pos::new(0, 6), vec![]), (Pos::new(3, 7), vec![moose])] {
        let mut field = field(Size::new(7, 11), 'm', &[moose]);
        field[tree] = Some('t');
        assert_eq!(free_to_roam(&field), expected);
    }
}

#[test]
fn a_moose_needs_its_whole_box_inside_the_field() {
    let size = Size::new(7, 8);
    let roaming = size.positions().flat_map(|pos| free_to_roam(&field(size, 'm', &[pos])));
    assert_eq!(Vec::from_iter(roaming), places([(3, 3), (3, 4)]));
}

#[test]
fn the_worked_duck_examples() {
    let pond = |ducks: &[Pos]| field(Size::square(6), 'd', ducks);
    assert!(four_in_a_row(&pond(&places([(0, 5), (1, 4), (2, 3), (3, 2)]))));
    assert!(!four_in_a_row(&pond(&places([(4, 1), (4, 2), (4, 3)]))));
    assert!(four_in_a_row(&pond(&places([(4, 1), (4, 2), (4, 3), (4, 4), (4, 5)]))));
}

#[test]
fn ducks_line_up_in_every_direction_at_every_border_but_never_across_one() {
    let size = Size::new(5, 7);
    for start in size.positions() {
        for direction in Direction::ALL {
            let rest = size.ray(start, direction, Edges::WRAPPED).take(3);
            let ducks: Vec<_> = rest.chain([start]).collect();
            let fits = size.step(start, direction * 3, Edges::CLIPPED).is_some();
            assert_eq!(four_in_a_row(&field(size, 'd', &ducks)), fits, "{direction} of {start}");
        }
    }
}

#[test]
fn only_ducks_count_and_an_empty_field_has_nothing() {
    assert!(!four_in_a_row(&Grid::filled(Size::square(4), Some('m'))));
    for size in [Size::new(0, 3), Size::new(3, 0), Size::new(usize::MAX, 0)] {
        assert!(!four_in_a_row(&Grid::filled(size, Some('d'))));
        assert_eq!(free_to_roam(&Grid::filled(size, Some('m'))), []);
    }
}
