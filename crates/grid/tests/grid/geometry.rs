use proptest::prelude::*;
use torula_grid::*;

use crate::support::*;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn steps_clip_or_wrap(size in sizes(), by in offsets(20), edges in edge_rules()) {
        for from in size.positions() {
            assert_eq!(size.step(from, by, edges), naive_step(size, from, by, edges));
        }
    }

    #[test]
    fn no_offset_is_shorter_than_the_distance(size in sizes(), edges in edge_rules()) {
        let Some(from) = size.positions().next_back() else { return Ok(()) };
        for to in size.positions() {
            assert_eq!(size.step(from, size.offset_between(from, to, edges), edges), Some(to));
            let ways = Size::square(19).positions().map(|pos| pos - Pos::new(9, 9));
            let ways = ways.filter(|&way| naive_step(size, from, way, edges) == Some(to));
            for metric in [Metric::Manhattan, Metric::Chebyshev] {
                let shortest = ways.clone().map(|way| way.length(metric)).min();
                assert_eq!(Some(size.distance(from, to, metric, edges)), shortest);
            }
        }
    }

    #[test]
    fn rectangles_are_sets_of_positions(a in rects(), b in rects()) {
        let plane = (0..20).flat_map(|row| (0..20).map(move |col| Pos::new(row, col)));
        let in_a: Vec<_> = plane.filter(|&pos| a.contains(pos)).collect();
        assert_eq!(Some(in_a.len()), a.size.checked_area());
        assert_yields(a.positions(), &in_a);

        let shared = in_a.iter().copied().filter(|&pos| b.contains(pos));
        assert_eq!(a.intersection(b), Rect::enclosing(shared));
        let hull = Rect::enclosing(a.union(b).positions());
        assert_eq!(hull, Rect::enclosing(a.positions().chain(b.positions())));
    }
}

#[test]
fn extreme_arguments_do_not_overflow() {
    let (size, corner) = (Size::square(usize::MAX), Pos::new(usize::MAX - 1, usize::MAX - 1));
    let far = Offset::new(isize::MIN, isize::MAX);
    assert_eq!(size.checked_area(), None);
    assert_eq!(size.step(corner, Direction::SouthEast, Edges::WRAPPED), Some(Pos::ORIGIN));
    assert_eq!(size.step(corner, far, Edges::CLIPPED), None);
    assert_eq!(size.ray(corner, far, Edges::CLIPPED).len(), 0);
    assert_eq!(size.neighbors(corner, Neighborhood::EIGHT, Edges::WRAPPED).count(), 8);
    assert_eq!(Rect::new(corner, size).positions().collect::<Vec<_>>(), [corner]);
    assert!(Rect::from(size).inset(usize::MAX).size.is_empty());
    for everything in [Neighborhood::square(usize::MAX), Neighborhood::diamond(usize::MAX)] {
        assert_eq!(Size::new(3, 4).neighbors(Pos::ORIGIN, everything, Edges::WRAPPED).len(), 11);
    }
}

#[test]
fn offsets_add_up() {
    let mut total = Offset::from(Pos::new(2, 3));
    total += Direction::North * 5;
    total -= Direction::West;
    assert_eq!(total, Offset::new(-3, 4));
    assert_eq!(total.to_string(), "(-3, +4)");
    assert_eq!(Pos::new(3, 0).checked_add(total), Some(Pos::new(0, 4)));
    assert_eq!(Pos::new(2, 0).checked_add(total), None);
    let moved = Rect::from_ranges(3..5, 0..1).checked_add(total);
    assert_eq!(moved, Some(Rect::from_ranges(0..2, 4..5)));
}

#[test]
fn directions_turn_as_grids_do() {
    for direction in Direction::ALL {
        let turned = |symmetry: Symmetry| symmetry.map_offset(direction.offset());
        assert_eq!(direction.turned_right().offset(), turned(Symmetry::RotateRight));
        assert_eq!(direction.turned_left().offset(), turned(Symmetry::RotateLeft));
        assert_eq!(direction.opposite().offset(), -direction.offset());
        assert_eq!(direction.to_string(), format!("{direction:?}").to_lowercase());
    }
    assert_eq!(Direction::CARDINAL.map(|direction| direction.turned(-7)), Direction::DIAGONAL);
}

#[test]
fn a_euclidean_length_is_the_least_radius_of_a_disc_that_holds_it() {
    for pos in Size::square(41).positions() {
        let offset = pos - Pos::new(20, 20);
        let exact = (offset.rows as f64).hypot(offset.cols as f64);
        assert_eq!(offset.squared_length() as f64, (exact * exact).round());
        assert_eq!(offset.length(Metric::Euclidean), (exact - 1e-9).ceil() as usize);
        assert_eq!(Neighborhood::disc(13).contains(offset), exact > 0.0 && exact < 13.0001);
    }
    let farthest = Offset::new(isize::MIN, isize::MIN);
    assert!(farthest.length(Metric::Euclidean) > isize::MAX as usize);
}

#[test]
fn directions_are_read_from_arrows_and_letters() {
    for symbols in ["^>v<", "NESW", "nesw"] {
        assert!(symbols.chars().map(Direction::from_char).eq(Direction::CARDINAL.map(Some)));
    }
    assert!(Direction::ALL.iter().all(|&it| Direction::from_char(it.arrow()) == Some(it)));
    assert!("V.LR".chars().all(|symbol| Direction::from_char(symbol).is_none()));
}
