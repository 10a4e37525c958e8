//! The tiled plane against the reference.

mod common;

use common::{GLIDER, assert_same, drawn, rules, seeded};
use proptest::prelude::*;
use proptest::sample::select;
use torula_grid::{Offset, Size};
use torula_life::*;

/// Soups as wide as a tile, so that they cross its sides.
fn soups(rules: impl Strategy<Value = Rule>) -> impl Strategy<Value = World> {
    let rules = rules.prop_filter("B0 fills the plane", |rule| !rule.has_b0());
    (any::<u64>(), rules, 1..40usize, 1..40usize).prop_map(|(seed, rule, rows, cols)| {
        let soup = World::random(Soup::new(seed).with_density(0.4).unwrap()).rule(rule);
        let soup = soup.boundary(Boundary::Unbounded).height(rows).width(cols);
        soup.position(Point::new(-7, 300)).build().unwrap()
    })
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn any_rule_at_any_level(world in soups(rules()), steps in prop::collection::vec(0..14u64, 1..4), edit in (-40..60, 270..360)) {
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

    /// HashLife, which is itself checked against the reference, goes far enough for tiles to sleep.
    #[test]
    fn sleeping_tiles_wake_in_time(world in soups(Just(Rule::LIFE)), legs in prop::collection::vec((select(vec![1, 2, 3, 8]), 1..300u64), 1..6)) {
        let mut expected = world.clone().start().unwrap();
        let mut tiled = Tiled::new(world).unwrap();
        for (stride, strides) in legs {
            (0..strides).for_each(|_| tiled.run(stride));
            expected.step_by(stride * strides).unwrap();
            assert_same(&tiled, &*expected);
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
