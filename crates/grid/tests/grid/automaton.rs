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
    let size = Size::new(5, 150);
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

/// The neighbors of a cell, found by trying every offset. `None` is a cell of the border.
fn naive_neighbors(size: Size, pos: Pos, near: Neighborhood, edges: Edges) -> Vec<Option<Pos>> {
    let radius = near.radius() as isize;
    let is_shortest = |steps: isize, len: usize, wraps: bool| {
        !wraps || (-(len as isize / 2)..len as isize - len as isize / 2).contains(&steps)
    };
    let offsets = (-radius..=radius)
        .flat_map(|rows| (-radius..=radius).map(move |cols| Offset::new(rows, cols)));
    offsets
        .filter(|&it| near.contains(it))
        .filter(|it| is_shortest(it.rows, size.rows, edges.wraps_rows()))
        .filter(|it| is_shortest(it.cols, size.cols, edges.wraps_cols()))
        .map(|it| naive_step(size, pos, it, edges))
        .collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_way_of_counting_agrees(
        size in prop_oneof![4 => sizes(), 1 => (30..70_usize, 1..5_usize).prop_map(|(rows, cols)| Size::new(rows, cols)), 2 => (1..6_usize, 60..140_usize).prop_map(|(rows, cols)| Size::new(rows, cols))],
        metric in metrics(),
        radius in prop_oneof![4 => Just(1), 4 => 0..4_usize, 1 => 7..10_usize],
        edges in edge_rules(),
        border in proptest::option::of(0..2_usize),
    ) {
        let near = Neighborhood::new(metric, radius);
        let start = Grid::from_fn(size, |pos| (pos.row * 13 + pos.col * pos.col) % 7);
        let (odd, rule) = (|cell: &usize| cell % 2 == 1, |cell: &usize, count: usize| cell * 1000 + count);
        let around = |pos| naive_neighbors(size, pos, near, edges).into_iter().filter_map(|it| it.map(|it| start[it]).or(border));
        let expected = Grid::from_fn(size, |pos| rule(&start[pos], around(pos).filter(odd).count()));

        let plain = Automaton::new(start.clone(), near, edges);
        let automaton = border.into_iter().fold(plain, Automaton::with_border);
        let after = |step: &dyn Fn(&mut Automaton<usize>)| {
            let mut automaton = automaton.clone();
            step(&mut automaton);
            assert_eq!(automaton.generation(), 1);
            automaton.into_grid()
        };
        assert_eq!(after(&|it| it.step_counting(odd, rule)), expected);
        #[cfg(feature = "rayon")]
        assert_eq!(after(&|it| it.par_step_counting(odd, rule)), expected);
        assert_eq!(after(&|it| it.step(|site| rule(site.cell(), site.count(odd)))), expected);
        after(&|it| it.step(|site| {
            let (pos, step) = (site.pos(), Offset::new(1, -1));
            assert_eq!(site.neighbors().len(), around(pos).count());
            assert_eq!(site.neighbors().rev().sum::<usize>(), around(pos).sum::<usize>());
            assert_eq!(*site.cell(), start[pos]);
            if border.is_none() {
                assert!(site.neighbors().eq(start.neighbors(pos, near, edges).map(|(_, cell)| cell)));
            }
            for offset in Size::square(5).positions().map(|it| it - Pos::new(2, 2)) {
                let expected = naive_step(size, pos, offset, edges).map(|it| start[it]).or(border);
                assert_eq!(site.get(offset).copied(), expected);
            }
            assert!(site.ray(step).eq(start.ray(pos, step, edges)));
            assert_eq!(site.grid().size(), size);
            0
        }));
    }
}

#[test]
fn stepping_until_stable_counts_the_changes_and_gives_up_at_the_limit() {
    let mut timer = Automaton::new(grid![[3_u8, 1]], Neighborhood::FOUR, Edges::CLIPPED);
    let count_down = |it: &mut Automaton<u8>| it.step(|site| site.cell().saturating_sub(1));
    assert_eq!(timer.clone().step_until_stable(3, count_down), None);
    assert_eq!(timer.step_until_stable(4, count_down), Some(3));
    assert_eq!(timer.step_until_stable(4, count_down), Some(0));
    assert_eq!(timer.step_until_stable(50, |it| it.step(|site| site.cell() ^ 1)), None);
}

#[test]
fn a_radius_far_past_the_grid_counts_every_other_cell() {
    for metric in [Metric::Manhattan, Metric::Chebyshev, Metric::Euclidean] {
        let near = Neighborhood::new(metric, usize::MAX);
        let mut all = Automaton::new(Grid::filled(Size::new(2, 3), 0), near, Edges::WRAPPED_ROWS);
        all.step_counting(|_| true, |_, count| count);
        assert_eq!(all.into_grid(), Grid::filled(Size::new(2, 3), 5));
    }
}
