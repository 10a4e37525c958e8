use proptest::prelude::*;
use torula_grid::*;

use crate::support::*;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn each_step_sees_only_the_one_before(
        size in sizes(),
        neighborhood in prop_oneof![
            (0..3_usize).prop_map(Neighborhood::square),
            (0..3_usize).prop_map(Neighborhood::diamond),
        ],
        edges in edge_rules(),
    ) {
        let odd = |cell: &usize| cell % 2 == 1;
        let rule = |site: Site<usize>| {
            let west = site.get(Direction::West).unwrap_or(&1);
            (site.cell() + site.count(odd) + site.neighbors().sum::<usize>() + west) % 97
        };
        let mut expected = Grid::from_fn(size, |pos| pos.row * 13 + pos.col * pos.col);
        let mut automaton = Automaton::new(expected.clone(), neighborhood, edges);
        for generation in 1..=3 {
            expected = Grid::from_fn(size, |pos| {
                let around = size.neighbors(pos, neighborhood, edges).map(|at| expected[at]);
                let west = expected.get_offset(pos, Direction::West, edges).unwrap_or(&1);
                (expected[pos] + around.map(|cell| cell + cell % 2).sum::<usize>() + west) % 97
            });
            #[cfg(feature = "rayon")]
            {
                let mut parallel = automaton.clone();
                parallel.par_step(rule);
                assert_eq!((parallel.grid(), parallel.generation()), (&expected, generation));
            }
            automaton.step(rule);
            assert_eq!((automaton.grid(), automaton.generation()), (&expected, generation));
        }
    }
}

#[test]
fn the_rule_is_called_in_row_major_order() {
    let size = Size::new(3, 4);
    let mut visited = Vec::new();
    Automaton::new(Grid::filled(size, ()), Neighborhood::FOUR, Edges::CLIPPED)
        .step(|site| visited.push(site.pos()));
    assert_eq!(visited, Vec::from_iter(size.positions()));
}

#[test]
fn a_ship_in_brians_brain_sails_round_the_torus() {
    let brians_brain = |site: Site<char>| match site.cell() {
        '#' => '+',
        '.' if site.count(|&cell| cell == '#') == 2 => '#',
        _ => '.',
    };
    let mut sea = Grid::filled(Size::new(5, 6), '.');
    let mut brain = Automaton::new(sea.clone(), Neighborhood::EIGHT, Edges::WRAPPED);
    let ship = grid![['+', '#'], ['+', '#']];
    brain.grid_mut().paste(Pos::ORIGIN, &ship, Edges::WRAPPED);
    (0..5).for_each(|_| brain.step(brians_brain));

    sea.paste(Pos::new(0, 5), &ship, Edges::WRAPPED);
    assert_eq!(brain.into_grid(), sea);
}
