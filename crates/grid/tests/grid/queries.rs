use std::collections::BTreeSet;
use std::iter::successors;

use proptest::prelude::*;
use proptest::sample::select;
use torula_grid::*;

use crate::support::*;

/// The positions of a query on a labeled grid, having checked that each comes with its own cell.
fn places<'a>(cells: impl GridIter<Item = (Pos, &'a Pos)>) -> impl GridIter<Item = Pos> {
    cells.map(|(pos, &label)| {
        assert_eq!(pos, label);
        pos
    })
}

fn naive_ray(size: Size, from: Pos, step: Offset, edges: Edges) -> Vec<Pos> {
    let walk = successors(Some(from), |&pos| naive_step(size, pos, step, edges));
    walk.skip(1).take_while(|&pos| pos != from).collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn rows_columns_and_cells_cover_the_grid(size in sizes()) {
        let grid = labeled(size);
        let row = |row| (0..size.cols).map(|col| Pos::new(row, col)).collect::<Vec<_>>();
        let rows: Vec<_> = (0..size.rows).map(row).collect();
        assert_yields(grid.rows().map(<[_]>::to_vec), &rows);
        assert_yields(places(grid.cells()), &rows.concat());

        let column = |col| rows.iter().map(|row| &row[col]).collect::<Vec<_>>();
        let columns: Vec<_> = (0..size.cols).map(column).collect();
        assert_yields(grid.columns().map(Vec::from_iter), &columns);
        for (col, expected) in columns.iter().enumerate() {
            assert_yields(grid.column(col).unwrap(), expected);
        }
        assert!(grid.row(size.rows).is_none() && grid.column(size.cols).is_none());
    }

    #[test]
    fn neighbors_are_the_distinct_cells_in_reach(
        size in sizes(),
        metric in metrics(),
        radius in 0..5_usize,
        edges in edge_rules(),
    ) {
        let grid = labeled(size);
        let square = Size::square(9).positions().map(|pos| pos - Pos::new(4, 4));
        let in_reach = square.filter(|offset| offset.length(metric) <= radius);
        for center in size.positions() {
            let mut expected: BTreeSet<_> =
                in_reach.clone().filter_map(|by| naive_step(size, center, by, edges)).collect();
            expected.remove(&center);

            let found = places(grid.neighbors(center, Neighborhood::new(metric, radius), edges));
            let mut listed: Vec<_> = found.clone().collect();
            assert_yields(found, &listed);
            listed.sort();
            assert_eq!(listed, Vec::from_iter(expected));
        }
    }

    #[test]
    fn rays_end_at_a_border_or_their_start(
        size in sizes(),
        step in offsets(3),
        edges in edge_rules(),
    ) {
        let grid = labeled(size);
        for from in size.positions() {
            assert_yields(places(grid.ray(from, step, edges)), &naive_ray(size, from, step, edges));
        }
    }

    #[test]
    fn mutable_rays_lend_the_same_cells(size in sizes(), direction in select(&Direction::ALL[..])) {
        let mut grid = labeled(size);
        for from in size.positions() {
            let ray = naive_ray(size, from, direction.offset(), Edges::CLIPPED);
            let expected = ray.iter().map(|&pos| (pos, pos));
            let copy = |(pos, cell): (Pos, &mut Pos)| (pos, *cell);
            assert!(grid.ray_mut(from, direction).map(copy).eq(expected.clone()));
            assert!(grid.ray_mut(from, direction).rev().map(copy).eq(expected.rev()));
        }
    }

    #[test]
    fn lanes_are_whole_and_cover_each_cell_once(size in sizes(), edges in edge_rules()) {
        let grid = labeled(size);
        for direction in Direction::ALL {
            let mut covered = Vec::new();
            for lane in grid.lanes(direction, edges).map(places) {
                let start = lane.clone().next().unwrap();
                let ray = naive_ray(size, start, direction.offset(), edges);
                assert_yields(lane.clone(), &[vec![start], ray].concat());
                let before = naive_step(size, start, -direction.offset(), edges);
                assert!(before.is_none() || before == lane.clone().next_back());
                covered.extend(lane);
            }
            covered.sort();
            assert_eq!(covered, grid.as_slice());
        }
    }

    #[test]
    fn windows_hold_what_exists_of_their_rectangle(
        size in sizes(),
        rect in rects(),
        edges in edge_rules(),
    ) {
        let mut expected = Vec::new();
        for local in rect.size.positions() {
            let pos = naive_step(size, rect.origin, local.into(), edges);
            expected.extend(pos.filter(|pos| !expected.contains(pos)));
        }
        let grid = labeled(size);
        let window = grid.window(rect, edges);
        assert_yields(window.iter().copied(), &expected);
        assert!(window.cells().all(|(local, &pos)| window.locate(local) == Some(pos)));
    }

    #[test]
    fn sliding_windows_are_the_whole_ones(size in sizes(), shape in sizes(), edges in edge_rules()) {
        let grid = labeled(size);
        let whole = |&at: &Pos| grid.window(Rect::new(at, shape), edges).size() == shape;
        let origins: Vec<_> = size.positions().filter(whole).filter(|_| !shape.is_empty()).collect();
        assert_yields(grid.windows(shape, edges).map(|window| window.origin()), &origins);
    }

    #[test]
    fn a_window_around_a_cell_is_it_and_its_neighbors(
        size in sizes(),
        radius in 0..4_usize,
        edges in edge_rules(),
    ) {
        let grid = labeled(size);
        for center in size.positions() {
            let window = grid.window_around(center, radius, edges);
            let neighbors = size.neighbors(center, Neighborhood::square(radius), edges);
            assert_eq!(window.iter().len(), neighbors.len() + 1);
            assert!(window.iter().copied().filter(|&pos| pos != center).eq(neighbors));
        }
    }
}

#[test]
fn a_ray_on_a_torus_ends() {
    let torus = grid![['a', 'b', 'c'], ['d', 'e', 'f']];
    let seen = |step: Offset| -> String {
        torus.ray(Pos::ORIGIN, step, Edges::WRAPPED).map(|(_, letter)| letter).collect()
    };
    assert_eq!(seen(Direction::West.offset()), "cb");
    assert_eq!(seen(Direction::SouthEast.offset()), "ecdbf");
    assert_eq!(seen(Offset::ZERO), "");
}

#[test]
fn nothing_is_seen_from_outside_the_grid() {
    let (mut grid, outside) = (labeled(Size::new(2, 3)), Pos::new(0, 3));
    assert_eq!(grid.get(outside), None);
    assert_eq!(grid.get_mut(outside), None);
    assert_eq!(grid.ray_mut(outside, Direction::West).len(), 0);
    for edges in Edges::ALL {
        assert_yields(grid.neighbors(outside, Neighborhood::FOUR, edges), &[]);
        assert_yields(grid.ray(outside, Direction::West, edges), &[]);
        assert!(grid.window_around(outside, 1, edges).size().is_empty());
    }
}

#[test]
#[should_panic = "position (0, 3) is outside a 2x3 grid"]
fn an_index_does_not_spill_into_the_next_row() {
    let _ = labeled(Size::new(2, 3))[Pos::new(0, 3)];
}

#[test]
#[should_panic = "is outside a 2x2 grid"]
fn an_index_does_not_overflow_back_into_the_grid() {
    let _ = labeled(Size::square(2))[Pos::new(usize::MAX / 2 + 1, 0)];
}
