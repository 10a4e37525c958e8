use proptest::prelude::*;
use proptest::sample::{Index, select};
use torula_grid::*;
use torula_spatial::*;

use crate::support::*;

/// Whether a ray from `eye` toward `aim` gets through its first `steps` steps, by floating point.
fn passes(opaque: &BitGrid, eye: Pos, aim: Offset, steps: isize, edges: Edges) -> bool {
    let size = opaque.size();
    let is_clear = |at: Offset| {
        size.step(eye, at, edges)
            .is_some_and(|it| !opaque[it] && size.offset_between(eye, it, edges) == at)
    };
    (1..=steps).all(|step| touched(aim, step).into_iter().any(is_clear))
}

/// The cells that a ray toward `aim` touches after so many steps along its longer axis.
fn touched(aim: Offset, step: isize) -> [Offset; 2] {
    let share = step as f64 / aim.length(Metric::Chebyshev).max(1) as f64;
    [-1e-9, 1e-9].map(|nudge| {
        let along = |total: isize| (total as f64 * share + nudge).round() as isize;
        Offset::new(along(aim.rows), along(aim.cols))
    })
}

/// The opaque cells that some ray reaches. It is enough to try the rays that graze a cell.
fn lit_walls(opaque: &BitGrid, eye: Pos, edges: Edges) -> BitGrid {
    let size = opaque.size();
    let (mut lit, far) = (BitGrid::new(size), size.rows.max(size.cols) as isize);
    for ahead in Direction::CARDINAL {
        for (depth, across) in
            (1..=far).flat_map(|depth| (-2 * depth..=2 * depth).map(move |it| (depth, it)))
        {
            let aim = ahead * (2 * depth) + ahead.turned_right() * across;
            for step in (1..=far).take_while(|step| passes(opaque, eye, aim, step - 1, edges)) {
                let cells = touched(aim, step).into_iter().filter_map(|at| {
                    size.step(eye, at, edges)
                        .filter(|&it| size.offset_between(eye, it, edges) == at)
                });
                lit.extend(cells.filter(|&pos| opaque[pos]));
            }
        }
    }
    lit
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, ..seeded() })]

    #[test]
    fn lines_agree_with_floating_point(opaque in small_masks(), from: Index) {
        let (size, from) = (opaque.size(), pick(opaque.size(), from));
        for (to, edges) in size.positions().flat_map(|to| Edges::ALL.map(|edges| (to, edges))) {
            let aim = size.offset_between(from, to, edges);
            let steps = aim.length(Metric::Chebyshev) as isize;
            let cells = (0..=steps).map(|step| size.step(from, touched(aim, step)[1], edges).unwrap());
            assert!(line_between(size, from, to, edges).eq(cells));
            let sees = line_of_sight(&opaque, from, to, edges);
            assert_eq!(sees, passes(&opaque, from, aim, steps - 1, edges));
            if size.offset_between(to, from, edges) == -aim {
                assert!(line_between(size, from, to, edges).eq(line_between(size, to, from, edges).rev()));
                assert_eq!(sees, line_of_sight(&opaque, to, from, edges));
            }
        }
    }

    #[test]
    fn a_field_of_view_agrees_with_single_rays(
        opaque in small_masks(),
        eye: Index,
        range in select(vec![Neighborhood::disc(4), Neighborhood::diamond(3), Neighborhood::square(usize::MAX)]),
    ) {
        let (size, eye) = (opaque.size(), pick(opaque.size(), eye));
        for edges in Edges::ALL {
            let walls = lit_walls(&opaque, eye, edges);
            let expected = BitGrid::from_fn(size, |pos| {
                let is_seen = if opaque[pos] { walls[pos] } else { line_of_sight(&opaque, eye, pos, edges) };
                pos == eye || is_seen && range.contains(size.offset_between(eye, pos, edges))
            });
            assert_eq!(field_of_view(&opaque, eye, range, edges), expected, "{eye} {edges:?}");
        }
    }
}

#[test]
fn a_room_is_seen_whole_from_a_corner() {
    let walls = BitGrid::new(Size::new(3, 30)).padded(1, true).unwrap();
    assert!(field_of_view(&walls, Pos::new(1, 1), Neighborhood::square(40), Edges::CLIPPED).all());
}

#[test]
fn nothing_is_seen_from_outside() {
    let (walls, outside) = (mask(".."), Pos::new(1, 0));
    assert!(!field_of_view(&walls, outside, Neighborhood::EIGHT, Edges::WRAPPED).any());
    assert!(!line_of_sight(&walls, outside, Pos::ORIGIN, Edges::WRAPPED));
    assert_eq!(line_between(walls.size(), Pos::ORIGIN, outside, Edges::WRAPPED).len(), 0);
}
