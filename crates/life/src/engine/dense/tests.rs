//! Every route on every board, whichever the router would choose, at every SIMD level.

use proptest::prelude::*;
use proptest::sample::select;
use torula_grid::{BitGrid, Size};

use super::route::Route;
use super::stepper::Stepper;
use crate::common::boards::{scattered, shapes, soup, things, topology, widths};
use crate::common::{rules, seeded};
use crate::simd::{Cpu, Simd};
use crate::{Control, Engine, Reference, World};

fn passes(depths: impl Strategy<Value = usize>) -> impl Strategy<Value = Route> {
    (depths, select(vec![64, 128, 1024])).prop_map(|(depth, band_rows)| Route::Pass {
        depth,
        band_rows,
        cost: 0.0,
    })
}

/// A sweep, a pass and a resident run, in any order.
fn every_route(deepest: usize) -> impl Strategy<Value = Vec<Route>> {
    (passes(1..=deepest), 1..=deepest)
        .prop_map(|(pass, depth)| vec![Route::Sweep, pass, Route::Resident { depth }])
        .prop_shuffle()
}

/// The cells after each route.
fn follow(world: &World, simd: Simd, routes: &[Route]) -> Vec<BitGrid> {
    let mut now = world.to_bits().unwrap().into_owned();
    let (surface, mut next) = (world.topology.0.unwrap(), BitGrid::new(now.size()));
    let mut stepper = Stepper::new(&now, surface, world.rule(), Cpu::new(simd).unwrap()).unwrap();
    let take = |&route| {
        stepper.take(route, &now, &mut next, &Control::new()).unwrap();
        std::mem::swap(&mut now, &mut next);
        now.clone()
    };
    routes.iter().map(take).collect()
}

fn depth(route: &Route) -> usize {
    match *route {
        Route::Sweep => 1,
        Route::Resident { depth } | Route::Pass { depth, .. } => depth,
    }
}

fn check(world: &World, routes: &[Route]) {
    let mut reference = Reference::new(world.clone()).unwrap();
    let after = |route| {
        reference.step_by(depth(route) as u64).unwrap();
        reference.to_world().unwrap().to_bits().unwrap().into_owned()
    };
    let expected: Vec<_> = routes.iter().map(after).collect();
    for simd in Simd::available() {
        assert!(follow(world, simd, routes) == expected, "{simd}");
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn wide_boards(seed: u64, rule in rules(), suffix in shapes(), cols in widths(), rows in 1..12usize, routes in every_route(64)) {
        check(&soup(seed, rule, topology(suffix, cols, rows)), &routes);
    }

    #[test]
    fn tall_boards(seed: u64, rule in rules(), suffix in shapes(), cols in 1..70usize, rows in 1..300usize, routes in every_route(64)) {
        check(&soup(seed, rule, topology(suffix, cols, rows)), &routes);
    }

    #[test]
    fn patches_that_leave_the_middle_out(seed: u64, rule in rules(), suffix in shapes(), cols in 20..200usize, rows in 20..200usize, routes in every_route(9)) {
        check(&soup(seed, rule, topology(suffix, cols, rows)), &routes);
    }

    /// Sweeps skip nothing, and the tests above hold them to the reference.
    #[test]
    fn quiet_tiles_wake_when_they_must(
        things in things(),
        suffix in shapes(),
        cols in select(vec![385, 769, 1153, 1536, 1921, 4033]),
        rows in select(vec![129, 193, 200, 385, 450]),
        routes in prop::collection::vec(prop_oneof![
            8 => passes(select(vec![1, 4, 30, 60, 60, 60, 64])),
            1 => select(vec![60, 120]).prop_map(|depth| Route::Resident { depth }),
        ], 4..16),
    ) {
        let topology = topology(suffix, cols, rows);
        let size: Size = topology.size().unwrap();
        let world = World::builder(scattered(size, &things)).topology(topology).build().unwrap();
        let sweeps = vec![Route::Sweep; routes.iter().map(depth).sum()];
        let expected = follow(&world, Simd::best(), &sweeps).pop();
        for simd in Simd::available() {
            prop_assert!(follow(&world, simd, &routes).pop() == expected, "{}", simd);
        }
    }
}
