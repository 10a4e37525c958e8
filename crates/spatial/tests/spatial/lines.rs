use proptest::prelude::*;
use torula_grid::*;
use torula_spatial::{Line, lines, lines_through};

use crate::support::*;

/// Every whole run, as its direction and cells, in the documented order.
fn naive_lines(mask: &BitGrid, edges: Edges) -> Vec<(Direction, Vec<Pos>)> {
    let (mut open, mut closed) = (Vec::new(), Vec::new());
    for start in mask.ones() {
        for &direction in &Direction::ALL[2..6] {
            let ahead = mask.ray(start, direction, edges).map_while(|(at, &set)| set.then_some(at));
            let cells: Vec<_> = [start].into_iter().chain(ahead).collect();
            match mask.size().step(start, direction.opposite(), edges).filter(|&at| mask[at]) {
                None => open.push((direction, cells)),
                Some(behind) if cells.contains(&behind) && cells.iter().all(|&at| at >= start) => {
                    closed.push((direction, cells));
                }
                Some(_) => {}
            }
        }
    }
    closed.sort();
    [open, closed].concat()
}

fn spelled_out(line: Line) -> (Direction, Vec<Pos>) {
    let cells: Vec<_> = line.positions().collect();
    assert_eq!((cells[0], cells[line.length() - 1]), (line.start(), line.end()));
    (line.direction(), cells)
}

fn assert_agrees_with_walking(mask: &BitGrid, k: usize) {
    for edges in Edges::ALL {
        let mut expected = naive_lines(mask, edges);
        expected.retain(|(_, cells)| cells.len() >= k);
        let mut found: Vec<_> = lines(mask, k, edges).map(spelled_out).collect();
        // Closed lines come last, in no promised order.
        let is_ring = |(direction, cells): &(Direction, Vec<Pos>)| {
            mask.get_offset(cells[0], direction.opposite(), edges) == Some(&true)
        };
        let first_ring = found.iter().position(is_ring).unwrap_or(found.len());
        found[first_ring..].sort();
        assert_eq!(found, expected, "{edges:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, ..seeded() })]

    #[test]
    fn far_from_the_edges_agree_with_walking(
        mask in masks_of((36..40_usize, 75..85_usize))
            .prop_filter("has gaps", |mask| mask.count_zeros() > 0),
        k in 1..15_usize,
    ) {
        assert_agrees_with_walking(&mask, k);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, ..seeded() })]

    #[test]
    fn agree_with_walking_from_every_cell(mask in masks(), k in prop_oneof![0..6_usize, 6..70_usize]) {
        assert_agrees_with_walking(&mask, k);
    }

    #[test]
    fn through_a_cell_are_those_that_hold_it(mask in masks(), k in 0..6_usize) {
        for edges in Edges::ALL {
            let mut holding = mask.map(|_| Vec::new());
            for line in lines(&mask, k, edges) {
                line.positions().for_each(|pos| holding[pos].push(line));
            }
            for (pos, expected) in holding.cells_mut().step_by(7) {
                expected.sort_by_key(Line::direction);
                assert_eq!(&Vec::from_iter(lines_through(&mask, pos, k, edges)), expected);
            }
        }
    }
}

#[test]
fn a_line_round_a_torus_counts_no_cell_twice() {
    let closed = mask("...\n###\n...");
    let lengths =
        |k| lines(&closed, k, Edges::WRAPPED).map(|line| line.length()).collect::<Vec<_>>();
    assert_eq!(lengths(3), [3]);
    assert_eq!(lengths(4), []);
    assert_eq!(lengths(usize::MAX), []);
}

#[test]
fn a_diagonal_may_be_longer_than_either_side_of_its_torus() {
    let full = mask("###\n###");
    let found = lines(&full, 4, Edges::WRAPPED).map(|line| (line.direction(), line.length()));
    assert_eq!(Vec::from_iter(found), [(Direction::SouthEast, 6), (Direction::SouthWest, 6)]);
}

#[test]
fn no_line_passes_through_a_cell_outside_the_grid() {
    assert_eq!(lines_through(&mask("###"), Pos::new(0, 3), 1, Edges::WRAPPED).next(), None);
}
