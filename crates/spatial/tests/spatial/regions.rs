use std::thread;

use proptest::prelude::*;
use proptest::sample::select;
use torula_grid::*;
use torula_spatial::{flood, region_labels, regions};

use crate::support::*;

/// Joins the groups of every two cells that are near each other.
fn naive_regions(mask: &BitGrid, near: Neighborhood, edges: Edges) -> Vec<Vec<Pos>> {
    let mut groups: Vec<Vec<Pos>> = Vec::new();
    for pos in mask.ones() {
        let touches = |&other: &Pos| near.contains(mask.size().offset_between(pos, other, edges));
        let touched = groups.extract_if(.., |group| group.iter().rev().any(touches));
        let mut joined: Vec<_> = touched.flatten().chain([pos]).collect();
        joined.sort();
        groups.push(joined);
    }
    groups.sort();
    groups
}

const NEIGHBORHOODS: &[Neighborhood] =
    &[Neighborhood::square(0), Neighborhood::FOUR, Neighborhood::EIGHT, Neighborhood::diamond(2)];

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, ..seeded() })]

    #[test]
    fn agree_with_joining_neighbors(mask in masks(), near in select(NEIGHBORHOODS)) {
        for edges in Edges::ALL {
            let expected = naive_regions(&mask, near, edges);
            assert_eq!(Vec::from_iter(regions(&mask, near, edges)), expected);

            let mut labels = Grid::filled(mask.size(), None);
            for (label, region) in expected.iter().enumerate() {
                region.iter().for_each(|&pos| labels[pos] = Some(label));
                let flooded = flood(&mask, region[region.len() / 2], near, edges);
                assert_eq!(&Vec::from_iter(flooded.ones()), region);
            }
            assert_eq!(region_labels(&mask, near, edges), labels);
        }
    }
}

#[test]
fn nothing_floods_from_a_clear_cell_or_from_outside() {
    for seed in [Pos::new(0, 1), Pos::new(0, 3)] {
        assert_eq!(flood(&mask("#.#"), seed, Neighborhood::EIGHT, Edges::WRAPPED), mask("..."));
    }
}

/// A corridor one cell wide that winds from the top left corner to the middle.
fn spiral(side: usize) -> BitGrid {
    let mut corridor = BitGrid::new(Size::square(side));
    let (mut pos, mut heading) = (Pos::ORIGIN, Direction::East);
    corridor.set(pos, true);
    let legs = (1..side).rev().step_by(2).flat_map(|leg| [leg, leg]);
    for leg in [side - 1].into_iter().chain(legs) {
        for next in corridor.size().ray(pos, heading, Edges::CLIPPED).take(leg) {
            corridor.set(next, true);
            pos = next;
        }
        heading = heading.turned_right();
    }
    corridor
}

#[test]
fn a_spiral_of_a_million_cells_floods_on_a_small_stack() {
    assert_eq!(spiral(5), mask("#####\n....#\n###.#\n#...#\n#####"));
    let corridor = spiral(1415);
    assert!(corridor.count_ones() > 1_000_000);

    let fill = || flood(&corridor, Pos::ORIGIN, Neighborhood::FOUR, Edges::CLIPPED);
    let flooded = thread::scope(|scope| {
        thread::Builder::new().stack_size(64 * 1024).spawn_scoped(scope, fill).unwrap().join()
    });
    assert!(flooded.unwrap() == corridor);
}
