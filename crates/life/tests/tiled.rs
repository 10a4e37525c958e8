//! The tiled plane against the reference.

mod common;

use std::collections::HashSet;

use common::boards::plane_soups;
use common::{GLIDER, assert_same, drawn, rules, seeded};
use proptest::prelude::*;
use proptest::sample::select;
use torula_grid::{Offset, Size};
use torula_life::*;

/// The same cells as a bitmap, as runs and as a tree.
fn in_every_form(world: &World) -> [World; 3] {
    let runs = Pattern::from_points(world.pattern().points()).unwrap();
    let center = Point::new(7, -3);
    let tree = Pattern::from_quadtree(runs.to_quadtree(&center).unwrap(), &center);
    [world.clone(), World::new(runs), World::new(tree)]
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn any_rule_at_any_level(world in plane_soups(rules(), 40), steps in prop::collection::vec(0..14u64, 1..4), edit in (-99..99, -99..99)) {
        let mut reference = Reference::new(world.clone()).unwrap();
        let start = |simd| Tiled::with_simd(world.clone(), simd).unwrap();
        let mut engines: Vec<_> = Simd::available().map(start).collect();
        for (turn, generations) in steps.into_iter().enumerate() {
            let edit = (Point::new(edit.0, edit.1 + turn as i32 / 2), turn % 2 == 0);
            reference.set_cell(&edit.0, edit.1).unwrap();
            reference.step_by(generations).unwrap();
            for engine in &mut engines {
                engine.set_cell(&edit.0, edit.1).unwrap();
                engine.step_by(generations).unwrap();
                assert_same(engine, &reference);
            }
        }
    }

    /// HashLife, which is itself checked against the reference, goes far enough for rows to sleep.
    #[test]
    fn sleeping_rows_wake_in_time(
        world in plane_soups(select(vec!["B3/S23", "B36/S23", "tlife"]).prop_map(|rule| rule.parse().unwrap()), 40),
        simd in select(Vec::from_iter(Simd::available())),
        legs in prop::collection::vec((select(vec![1, 2, 3, 8]), 1..300u64), 1..6),
    ) {
        let mut expected = HashLife::new(world.clone()).unwrap();
        let mut tiled = Tiled::with_simd(world, simd).unwrap();
        for (stride, strides) in legs {
            (0..strides).for_each(|_| tiled.run(stride));
            expected.step_by(stride * strides).unwrap();
            assert_same(&tiled, &expected);
        }
    }

    #[test]
    fn an_edit_wakes_the_tiles_that_it_touches(
        world in plane_soups(Just(Rule::LIFE), 20),
        stride in select(vec![1, 4]),
        edits in prop::collection::vec((0..40u64, -40..60, -40..60, select(vec![1, 2, 3, 3, 300])), 1..12),
    ) {
        let mut expected = HashLife::new(world.clone()).unwrap();
        let mut tiled = Tiled::new(world).unwrap();
        for (strides, row, col, len) in edits {
            // A line dies at once, blinks, or is too long for its cells to be tracked.
            for point in (col..col + len).map(|col| Point::new(row, col)) {
                let is_alive = !tiled.cell(&point).unwrap();
                tiled.set_cell(&point, is_alive).unwrap();
                expected.set_cell(&point, is_alive).unwrap();
            }
            (0..strides).for_each(|_| tiled.run(stride));
            expected.step_by(stride * strides).unwrap();
            assert_same(&tiled, &expected);
        }
    }

    #[test]
    fn every_form_loads(world in plane_soups(Just(Rule::LIFE), 150), far in select(vec![0, 1_i128 << 90])) {
        for world in in_every_form(&world) {
            let world = World::new(world.into_pattern().moved_by(&Point::new(far, -far)));
            assert_same(&Tiled::new(world.clone()).unwrap(), &Reference::new(world).unwrap());
        }
    }

    #[test]
    fn any_viewport(world in plane_soups(Just(Rule::LIFE), 150), corner in (-300..150, -300..150), zoom in select(vec![0, 1, 2, 3, 5, 6, 7, 9, 61, 62, 200])) {
        let viewport = Viewport::new(Point::new(corner.0, corner.1), Size::new(70, 90)).zoomed_out(zoom);
        prop_assert_eq!(Tiled::new(world.clone()).unwrap().view(&viewport).unwrap(), world.pattern().view(&viewport).unwrap());
    }
}

#[test]
fn a_soup_that_is_shared_among_threads_and_tidied() {
    for rule in ["B3/S23", "B34/S34"] {
        let soup = World::random(Soup::new(3)).rule(rule.parse::<Rule>().unwrap());
        let world = soup.boundary(Boundary::Unbounded).width(900).height(700).build().unwrap();
        let (mut tiled, mut expected) =
            (Tiled::new(world.clone()).unwrap(), HashLife::new(world).unwrap());
        let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
        for generations in [1, 402, 900] {
            pool.install(|| tiled.run(generations));
            expected.step_by(generations).unwrap();
            assert_same(&tiled, &expected);
        }
    }
}

#[test]
fn a_pattern_that_outgrows_the_cap_keeps_its_last_state() {
    let world =
        World::builder(drawn("**/..*/*")).rule("Seeds".parse::<Rule>().unwrap()).build().unwrap();
    let options = EngineOptions::new().kind("tiled".parse().unwrap()).memory(100_000);
    let mut engine = options.start(world.clone()).unwrap();
    for _ in 0..2 {
        let error = engine.step_by(10_000).unwrap_err();
        assert!(matches!(error, EngineError::OutOfMemory { cap: 100_000 }), "{error}");
    }
    let mut roomy = HashLife::new(world).unwrap();
    roomy.advance(&engine.generation(), &Control::new()).unwrap();
    assert!(engine.generation() > 100);
    assert_same(&*engine, &roomy);
}

#[test]
fn a_vast_tree_is_refused_before_it_is_loaded() {
    let mut builder = QuadtreeBuilder::new();
    let leaf = builder.leaf(1);
    let root = (4..=40).fold(leaf, |node, level| builder.branch(level, [node; 4]).unwrap());
    let world = World::new(Pattern::from_quadtree(builder.finish(root), &Point::ORIGIN));
    assert!(matches!(Tiled::new(world), Err(EngineError::OutOfMemory { .. })));
}

#[test]
fn rows_wake_ahead_of_a_ship_at_the_speed_of_light() {
    let seeds =
        World::default().into_builder().rule("B2/S".parse::<Rule>().unwrap()).build().unwrap();
    let moon: [(isize, isize); 4] = [(0, 0), (1, 1), (1, 2), (0, 3)];
    for simd in Simd::available() {
        let mut plane = Tiled::with_simd(seeds.clone(), simd).unwrap();
        for ahead in [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(rows, cols)| Offset::new(rows, cols))
        {
            let beside = Offset::new(ahead.cols, ahead.rows);
            for start in (0..56).map(|step| Offset::new(step, step)) {
                let at = |time: isize| {
                    moon.map(|(on, across)| start + ahead * (time + on) + beside * across)
                };
                plane.load(at(0)).unwrap();
                plane.run(120);
                assert_eq!(HashSet::<_>::from_iter(plane.cells()), at(120).into(), "{simd:?}");
            }
        }
    }
}

#[test]
fn a_glider_outlives_the_tiles_that_it_leaves() {
    let mut tiled = Tiled::new(World::new(drawn(GLIDER))).unwrap();
    tiled.run(100_000);
    let far = drawn(GLIDER).moved_to(Point::new(25_000, 25_000));
    assert_eq!(*tiled.to_world().unwrap().pattern(), far);
}

#[test]
fn loading_forgets_all_that_went_before() {
    let mut tiled = Tiled::new(World::new(drawn(".**/**/.*"))).unwrap();
    tiled.run(200);
    tiled.load((-1..=1).map(|col| Offset::new(0, col))).unwrap();
    tiled.step();
    assert_eq!(*tiled.to_world().unwrap().pattern(), drawn("*/*/*").moved_to(Point::new(-1, 0)));
    assert_eq!(tiled.generation(), 1);
}

#[test]
fn what_it_cannot_run_is_refused() {
    let refusal = |world: WorldBuilder| Tiled::new(world.build().unwrap()).unwrap_err().to_string();
    let glider = || World::builder(drawn(GLIDER));
    assert!(refusal(glider().topology(Topology::torus(Size::square(9)))).contains("board"));
    assert!(refusal(glider().rule("B0/S".parse::<Rule>().unwrap())).contains("B0"));
    let wide = Pattern::from_points([Point::ORIGIN, Point::new(0, 1_i128 << 70)]).unwrap();
    assert!(refusal(World::builder(wide)).contains("far apart"));
}
