//! What an engine starts from: patterns in each of their forms, soups, numbers and placement.

mod common;

use std::collections::BTreeSet;

use common::{GLIDER, drawn, seeded};
use proptest::prelude::*;
use torula_grid::{BitGrid, Grid, Pos, Size, Symmetry};
use torula_life::*;

/// The same cells as runs, as a bitmap and as a quadtree.
fn forms(cells: &BTreeSet<(i64, i64)>, center: &Point) -> [Pattern; 3] {
    let runs = Pattern::from_points(cells.iter().map(|&(row, col)| Point::new(row, col))).unwrap();
    let bitmap = Pattern::from(runs.to_bits().unwrap().into_owned());
    let tree = Pattern::from_quadtree(runs.to_quadtree(center).unwrap(), center);
    [bitmap.moved_to(runs.frame().top_left.clone()), tree, runs]
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn every_form_of_a_pattern_answers_as_a_set_of_cells_does(
        cells in prop::collection::btree_set((-70..70i64, -70..70i64), 1..200),
        center in (-99..99, -99..99),
        (top, left, zoom) in (-90..60i64, -90..60i64, 0..4u32),
    ) {
        let patterns = forms(&cells, &Point::new(center.0, center.1));
        let (top, left) = (top >> zoom << zoom, left >> zoom << zoom);
        let viewport = Viewport::new(Point::new(top, left), Size::new(23, 70)).zoomed_out(zoom);
        let pixels: BTreeSet<_> = cells.iter().map(|(row, col)| ((row - top) >> zoom, (col - left) >> zoom)).collect();
        let picture = BitGrid::from_fn(viewport.size(), |pos| pixels.contains(&(pos.row as i64, pos.col as i64)));
        let (rows, cols): (BTreeSet<_>, BTreeSet<_>) = cells.iter().copied().unzip();
        let corner = |row: Option<&i64>, col: Option<&i64>| Point::new(*row.unwrap(), *col.unwrap());
        let bounds = Bounds::spanning(&corner(rows.first(), cols.first()), &corner(rows.last(), cols.last()));

        for pattern in &patterns {
            let point = |point: Point| (i64::try_from(&point.row).unwrap(), i64::try_from(&point.col).unwrap());
            prop_assert_eq!(&pattern.points().map(point).collect::<BTreeSet<_>>(), &cells);
            prop_assert_eq!(pattern.population(), Count::from(cells.len()));
            prop_assert_eq!(&pattern.bounds().unwrap(), &bounds);
            prop_assert_eq!(&pattern.view(&viewport).unwrap(), &picture);
            prop_assert!(patterns.iter().all(|other| other == pattern));
            prop_assert_ne!(&pattern.clone().moved_to(Point::new(999, 0)), pattern);
        }
    }

    #[test]
    fn every_form_of_a_pattern_combines_as_a_set_of_cells_does(
        a in prop::collection::btree_set((-9..9i64, -9..9i64), 0..150),
        b in prop::collection::btree_set((-9..9i64, -9..9i64), 0..150),
        (down, right) in prop_oneof![(-9..9i64, -9..9i64), (-999..999i64, -999..999i64)],
        center in (-99..99, -99..99),
    ) {
        let center = Point::new(center.0, center.1);
        let moved: BTreeSet<_> = b.iter().map(|(row, col)| (row + down, col + right)).collect();
        let expected = [&a | &moved, &a & &moved, &a - &moved]
            .map(|cells| Pattern::from_points(cells.iter().map(|&(row, col)| Point::new(row, col))).unwrap());
        for (left, other) in forms(&a, &center).into_iter().zip(forms(&b, &Point::ORIGIN).into_iter().rev()) {
            let other = other.moved_by(&Point::new(down, right));
            let found = [left.union(&other), left.intersection(&other), left.difference(&other)];
            prop_assert_eq!(&found.map(Result::unwrap), &expected);
            for &(row, col) in &moved {
                prop_assert_eq!(left.contains(&Point::new(row, col)), a.contains(&(row, col)));
            }
        }
    }

    #[test]
    fn every_form_of_a_pattern_is_edited_as_a_grid_of_states_is(
        seed: u64,
        states in 2..6u64,
        corners in prop::array::uniform4(-9..50i64),
        is_tree: bool,
    ) {
        let state = |seed: u64, pos: Pos| ((seed >> (pos.row % 50)).wrapping_mul(pos.col as u64 + 7) >> 3) % states;
        let of_states = |seed, side| Pattern::from_states(&Grid::from_fn(Size::square(side), |pos| state(seed, pos) as u8));
        let (mut scene, piece) = (of_states(seed, 40), of_states(!seed, 9).moved_to(Point::new(corners[0], corners[1])));
        if is_tree {
            scene = scene.transformed(Symmetry::Transpose)?;
        }
        let area = Bounds::spanning(&Point::new(corners[0], corners[1]), &Point::new(corners[2], corners[3]));
        let (cropped, cleared, overlaid) = (scene.cropped(&area)?, scene.cleared(&area)?, scene.overlaid(&piece)?);
        for cell in (-9..60).flat_map(|row| (-9..60).map(move |col| Point::new(row, col))) {
            let (own, added) = (scene.state(&cell), piece.state(&cell));
            let parts = if area.contains(&cell) { [own, 0] } else { [0, own] };
            prop_assert_eq!([cropped.state(&cell), cleared.state(&cell)], parts);
            prop_assert_eq!(overlaid.state(&cell), if added > 0 { added } else { own });
        }
        prop_assert_eq!([cropped.frame(), cleared.frame()], [&area, scene.frame()]);
        prop_assert!(overlaid.frame().encloses(scene.frame()) && overlaid.frame().encloses(piece.frame()));
    }

    #[test]
    fn every_form_of_a_pattern_turns_with_its_frame_as_a_grid_does(
        cells in prop::collection::btree_set((-20..9i64, -9..30i64), 0..60),
        center in (-99..99, -99..99),
        symmetry in prop::sample::select(&Symmetry::ALL),
    ) {
        let frame = Bounds::spanning(&Point::new(-23, -9), &Point::new(8, 41));
        for pattern in forms(&cells, &Point::new(center.0, center.1)) {
            let pattern = pattern.with_frame(frame.clone()).unwrap();
            let turned = pattern.transformed(symmetry).unwrap();
            prop_assert_eq!(&turned.frame().top_left, &frame.top_left);
            prop_assert_eq!(turned.into_bits().unwrap(), pattern.to_bits().unwrap().transformed(symmetry));
        }
    }

    #[test]
    fn runs_may_come_in_any_order_and_beyond_the_expected_box(
        runs in prop::collection::vec((0..12u64, 0..90u64, 0..70u64), 0..120),
        (rows, cols) in (0..20u64, 0..200u64),
    ) {
        let mut builder = PatternBuilder::new(rows, cols);
        for &(row, col, len) in &runs {
            builder.push(Run { row, col, len }).unwrap();
        }
        let cells = runs.iter().flat_map(|&(row, col, len)| (col..col + len).map(move |col| Point::new(row, col)));
        prop_assert_eq!(builder.finish(), Pattern::from_points(cells).unwrap());
    }
}

#[test]
fn a_vast_pattern_is_turned_and_combined_without_being_expanded() {
    let mut builder = QuadtreeBuilder::new();
    let leaf = builder.leaf(u64::MAX);
    let root = (4..=100).fold(leaf, |node, level| builder.branch(level, [node; 4]).unwrap());
    let full = Pattern::from_quadtree(builder.finish(root), &Point::ORIGIN);

    let holed = full.difference(&drawn("*")).unwrap().transformed(Symmetry::RotateHalf).unwrap();
    let hole = full.difference(&holed).unwrap();
    assert_eq!(hole.frame().to_string(), "1 wide and 1 high at row -1, column -1");
    assert_eq!(holed.union(&hole).unwrap(), full);
}

#[test]
fn a_vast_rectangle_is_cropped_without_being_expanded() {
    let far = || Coord::from(1) << 500;
    let cells = [Point::new(-1, 5), Point::new(3, far() - 3), Point::new(3, far() - 2)];
    let pattern = Pattern::from_points(cells.clone()).unwrap();
    let area = Bounds::spanning(&Point::new(0, 0), &Point::new(far(), far() - 3));
    assert!(pattern.cropped(&area).unwrap().points().eq([cells[1].clone()]));
    assert_eq!(pattern.cleared(&area).unwrap().population(), 2);
}

#[test]
fn a_boxed_engine_suits_generic_code() {
    fn blink(mut engine: impl Engine) {
        let (middle, above) = (Point::new(1, 1), Point::new(-1, 0));
        assert!(!engine.cell(&(&middle + &above)).unwrap());
        engine.step().unwrap();
        assert!(engine.cell(&(middle.clone() + above.clone())).unwrap());
        assert!(engine.cell(&(middle - above)).unwrap());
        assert!(!engine.cell(&Point::new(-1, 1)).unwrap());
    }
    let blinker = World::new(Grid::from([[false; 3], [true; 3], [false; 3]]));
    blink(blinker.clone().start().unwrap());
    let board = blinker.into_builder().size(Size::square(3)).boundary(Boundary::Dead);
    blink(board.build().unwrap().start().unwrap());
}

#[test]
fn a_new_pattern_keeps_its_place_and_all_else_about_the_world() {
    let glider = drawn(GLIDER).moved_to(Point::new(1, 2));
    let builder = World::random(Soup::new(1)).generation(7_u64).pattern(glider.clone());
    let world = builder.build().unwrap();
    assert_eq!((world.pattern(), world.generation()), (&glider, &Count::from(7_u64)));
    assert_eq!(world.rule_spec().to_string(), "B3/S23:T30,30");
}

/// Users keep seeds and checksums, so these values may never change.
#[test]
fn a_seed_gives_the_same_board_and_checksum_for_ever() {
    let world = World::random(Soup::new(2026)).width(200).height(100).build().unwrap();
    let mut board = Board::new(world).unwrap();
    assert_eq!(
        (board.cells().count_ones(), checksum(board.cells())),
        (4006, 17_373_498_107_452_820_940)
    );
    board.run(100);
    assert_eq!(
        (board.cells().count_ones(), checksum(board.cells())),
        (1974, 5_394_351_145_063_882_508)
    );
}

#[test]
fn a_density_is_a_chance() {
    let alive = |density| {
        Soup::new(3)
            .with_density(density)
            .unwrap()
            .to_bits(Size::new(500, 200))
            .unwrap()
            .count_ones()
    };
    assert_eq!([0.0, 1.0].map(alive), [0, 100_000]);
    assert!((36_500..37_500).contains(&alive(0.37)));
    assert!([-0.1, 1.1, f64::NAN].iter().all(|&bad| Soup::new(3).with_density(bad).is_err()));
}

#[test]
fn counts_are_read_as_people_write_them() {
    for text in ["1000000", "1_000_000", "1e6", "10^6"] {
        assert_eq!(text.parse::<Count>().unwrap(), 1_000_000, "{text}");
    }
    assert_eq!("2^70".parse::<Count>().unwrap().to_string(), "1180591620717411303424");
    for text in ["", "-1", "1.5", "ten", "1e", "2^", "9^9^9", "1e99999999999"] {
        assert!(text.parse::<Count>().is_err(), "{text}");
    }
}

#[test]
fn a_pattern_is_centered_as_golly_centers_it() {
    let world = World::builder(drawn(GLIDER)).width(8).height(7).build().unwrap();
    assert_eq!(world.pattern().frame().top_left, Pos::new(2, 3).into());
}

#[test]
fn size_edges_and_rule_are_overridden_apart() {
    let base = || World::builder(drawn(GLIDER)).topology("P9,8".parse().unwrap()).build().unwrap();
    let spec = |builder: WorldBuilder| builder.build().unwrap().rule_spec().to_string();
    assert_eq!(spec(base().into_builder().width(20)), "B3/S23:P20,8");
    assert_eq!(spec(base().into_builder().boundary(Boundary::Frozen)), "B3/S23:F9,8");
    assert_eq!(spec(base().into_builder().boundary(Boundary::Unbounded)), "B3/S23");
    assert_eq!(
        spec(base().into_builder().rule("B36/S23".parse::<Rule>().unwrap())),
        "B36/S23:P9,8"
    );
    assert_eq!(spec(World::builder(drawn(GLIDER)).height(5)), "B3/S23:T30,5");
}

#[test]
fn a_world_that_cannot_be_is_refused_with_the_cause() {
    let glider = || World::builder(drawn(GLIDER));
    let torus = || glider().topology("T9,9".parse().unwrap());
    for (builder, message) in [
        (glider().width(2), "needs a board 3 wide and 3 high, but this one is 2 wide and 30 high"),
        (torus().position(Point::new(8, 8)), "needs a board 11 wide and 11 high"),
        (torus().position(Point::new(-1, 0)), "outside the board"),
        (torus().width(10), "the grid :T9,9 disagrees with a width of 10"),
        (torus().boundary(Boundary::Dead), "disagrees with dead edges"),
        (glider().height(0), "at least 1 cell wide and 1 high"),
    ] {
        let error = builder.build().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_solid_row_of_a_tree_is_one_run_however_long() {
    let mut tree = QuadtreeBuilder::new();
    let leaf = tree.leaf(0xFF);
    let root =
        (4..=50).fold(leaf, |half, level| tree.branch(level, [half, half, None, None]).unwrap());
    let row = Pattern::from_quadtree(tree.finish(root), &Point::ORIGIN);
    assert_eq!(row.runs().unwrap().collect::<Vec<_>>(), [Run { row: 0, col: 0, len: 1 << 50 }]);
}

#[test]
fn a_soup_is_the_same_tree_about_any_center_under_any_cap() {
    let soup = World::random(Soup::new(3).with_density(0.02).unwrap())
        .height(250)
        .width(333)
        .boundary(Boundary::Unbounded);
    let bitmap = soup.position(Point::new(-37, -200)).build().unwrap().into_pattern();
    let runs = Pattern::from_points(bitmap.points()).unwrap();
    for center in [Point::ORIGIN, Point::new(-1000, 7), Point::new(31, -33)] {
        let tree = bitmap.to_quadtree(&center).unwrap();
        assert_eq!(tree, runs.to_quadtree(&center).unwrap());
        let pattern = Pattern::from_quadtree(tree.clone(), &center);
        assert!(pattern.runs().unwrap().eq(runs.runs().unwrap()));

        // With no memory to spare, equal nodes are told again.
        let (mut builder, mut ids) = (QuadtreeBuilder::new(), Vec::new());
        let visit = |node| {
            ids.push(match node {
                QuadNode::Leaf(cells) => builder.leaf(cells),
                QuadNode::Branch { level, quarters } => {
                    builder.branch(level, quarters.map(|it| ids[it?.index()]))?
                }
            });
            Ok::<_, PatternError>(())
        };
        internal::visit_nodes(&bitmap, &center, 1 << 16, visit).unwrap();
        assert!(ids.len() > tree.nodes().len());
        assert_eq!(builder.finish(ids[ids.len() - 1]), tree);
    }
}

#[test]
fn a_zoom_is_capped() {
    let viewport = Viewport::new(Point::ORIGIN, Size::square(2)).zoomed_out(u32::MAX);
    assert_eq!(viewport.zoom(), 65_536);
    assert_eq!(drawn(GLIDER).view(&viewport).unwrap().count_ones(), 1);
}

#[test]
fn resizing_keeps_the_kind_of_edges() {
    let resized = |text: &str| text.parse::<Topology>().unwrap().resized(Size::new(6, 8));
    assert_eq!(resized("K5*,5"), Some("K8*,6".parse().unwrap()));
    assert_eq!(resized("S5"), None);
    assert_eq!(Topology::PLANE.resized(Size::square(3)), Some(Topology::torus(Size::square(3))));
}

#[test]
fn neighbors_are_counted_by_the_rule_and_across_the_edges() {
    let at_corner = |rule: &str| {
        let world = World::builder(drawn("***/***/***")).rule(rule.parse::<RuleSpec>().unwrap());
        internal::live_neighbors(&world.build().unwrap(), &Point::ORIGIN)
    };
    let rules = ["B3/S23", "B3/S23:P3,3", "B3/S23:T3,3", "B2/S34H:T3,3", "B1/S1V:P3,3"];
    assert_eq!(rules.map(at_corner), [3, 3, 8, 6, 2]);
}

#[test]
fn a_pacer_runs_legs_and_a_short_last_one() {
    let mut engine = World::new(drawn(GLIDER)).start().unwrap();
    let (mut pacer, mut reached) = (Pacer::new(10u32).every(4u32), Vec::new());
    while pacer.advance(&mut engine, &Control::new()).unwrap() {
        reached.push(engine.generation());
    }
    assert_eq!(reached, [4, 8, 10]);
    assert!(pacer.left().is_zero());
}

proptest! {
    #![proptest_config(seeded(12))]

    /// Bands this wide are searched, and not listed. Few kinds of node make copies side by side.
    #[test]
    fn a_wide_tree_has_the_runs_of_its_points(picks in prop::collection::vec([0..2usize, 0..2usize], 36)) {
        let mut tree = QuadtreeBuilder::new();
        let mut kinds = [tree.leaf(0x81), tree.leaf(0x80 << 56)];
        for (level, picks) in (4..=21).zip(picks.chunks(2)) {
            kinds = [0, 1].map(|kind| {
                let [west, east] = picks[kind].map(|pick| kinds[pick]);
                let quarters = match (level, kind) {
                    (6, 1) => [None, east, None, None],
                    (7, 1) => [None, None, west, east],
                    _ => [west, east, None, None],
                };
                tree.branch(level, quarters).unwrap()
            });
        }
        let wide = Pattern::from_quadtree(tree.finish(kinds[0]), &Point::ORIGIN);
        let listed = Pattern::from_points(wide.points()).unwrap();
        prop_assert!(wide.runs().unwrap().eq(listed.runs().unwrap()));
    }
}

#[test]
fn a_symmetric_soup_has_the_symmetries_and_the_center_of_its_name() {
    for &symmetry in SoupSymmetry::ALL {
        let soup = |density| {
            let soup = World::random(Soup::new(1).with_density(density).unwrap());
            let soup = soup.boundary(Boundary::Unbounded).size(symmetry.soup_size());
            soup.symmetry(symmetry).build().unwrap().into_pattern().trimmed().into_bits().unwrap()
        };
        let (cells, name) = (soup(0.5), symmetry.name());
        let holds = |image: Symmetry| cells.transformed(image) == cells;
        let order = Symmetry::ALL.into_iter().filter(|&it| holds(it)).count();
        assert_eq!(order.to_string(), name[1..2], "{name}");
        assert_eq!(holds(Symmetry::FlipTopBottom), name.contains('+') || order == 8, "{name}");
        assert_eq!(holds(Symmetry::Transpose), name.contains('x') || order == 8, "{name}");

        let Size { rows, cols } = soup(1.0).size();
        let across = if name.starts_with("D2") { 1 } else { 2 - cols % 2 };
        if let Some(center) = name[2..].chars().last().and_then(|it| it.to_digit(10)) {
            assert_eq!((2 - rows % 2) * across, center as usize, "{name}");
        }
    }
}

#[test]
fn a_symmetric_soup_fits_any_board() {
    for (&symmetry, [rows, cols]) in SoupSymmetry::ALL
        .iter()
        .flat_map(|it| [[1, 1], [1, 5], [2, 1], [7, 4]].map(|size| (it, size)))
    {
        let size = Size::new(rows, cols);
        let soup = World::random(Soup::new(1)).size(size).symmetry(symmetry).build().unwrap();
        assert_eq!(soup.to_bits().unwrap().size(), size);
    }
}
