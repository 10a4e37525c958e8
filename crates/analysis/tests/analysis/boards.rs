//! Cycles on bounded boards.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::sample::select;
use torula_analysis::Kind;
use torula_grid::{BitGrid, Edges, Offset};
use torula_life::{Engine, Point, Reference, RuleSpec, Soup, World};

use crate::support::*;

#[test]
fn a_glider_is_a_spaceship_anywhere_on_a_torus() {
    let mut engine = Reference::new(world_in("B3/S23:T9,7", GLIDER)).unwrap();
    for _ in 0..40 {
        let glider = identify(&engine.to_world().unwrap());
        assert_eq!(glider.to_string(), "spaceship, period 4, c/4 diagonal");
        assert_eq!(
            (glider.displacement(), glider.name()),
            (Some(Offset::new(1, 1)), Some("glider"))
        );
        engine.step();
    }
}

#[test]
fn an_oscillator_in_pieces_keeps_its_code_across_the_edges() {
    let board = world_in("B3/S23:T40,30", QUEEN_BEE_SHUTTLE).to_bits().unwrap().into_owned();
    let across = World::torus(board.shifted(Offset::new(15, 20), Edges::WRAPPED)).unwrap();
    assert_eq!(identify(&across).apgcode(), identify(&world(QUEEN_BEE_SHUTTLE)).apgcode());
}

#[test]
fn a_glider_beside_a_block_is_an_oscillator() {
    let both = scene(&[(GLIDER, 0, 0), (BLOCK, 0, 10)]).into_builder().width(20).height(20);
    let identity = identify(&both.build().unwrap());
    assert_eq!((&*identity.to_string(), identity.apgcode()), ("oscillator, period 80", None));
    assert_eq!(objects(&identity), "1 block, 1 glider");
}

#[test]
fn what_depends_on_the_edges_has_no_code() {
    let line = world("3o!").into_builder().topology("F9,9".parse().unwrap());
    let identity = identify(&line.position(Point::new(0, 0)).build().unwrap());
    assert!(identity.period().is_some());
    assert_eq!((identity.apgcode(), identity.objects()), (None, None));
}

#[test]
fn an_empty_board_is_dead_only_if_it_stays_so() {
    let empty = "x = 0, y = 0\n!";
    assert_eq!(identify(&world_in("B3/S23:T5,5", empty)).kind(), Kind::Dies);
    assert_eq!(identify(&world_in("B0/S:T5,5", empty)).to_string(), "oscillator, period 2");
}

#[test]
fn the_limit_is_on_the_generation_that_the_cycle_starts_at() {
    let pi = world_in("B3/S23:T80,80", "3o$obo$obo!");
    assert_eq!(identify_within(173, &pi).to_string(), "oscillator, period 2, from generation 173");
    assert_eq!(identify_within(172, &pi).to_string(), "unknown after 172 generations");
}

#[test]
fn a_period_may_be_many_passes_long() {
    let both =
        scene(&[(GLIDER, 0, 0), ("3o$obo$obo!", 10, 100)]).into_builder().width(199).height(199);
    let world = both.build().unwrap();
    assert_eq!(identify(&world).to_string(), "oscillator, period 796, from generation 173");
    assert_eq!(identify_within(796, &world), identify(&world));
    assert_eq!(identify_within(795, &world).to_string(), "unknown after 795 generations");
}

/// The first generation that comes back, and how much later, by storing every shift of each.
fn first_repeat(world: &World, slides: bool, generations: u64) -> Option<(u64, u64)> {
    let mut reference = Reference::new(world.clone()).unwrap();
    let mut seen = HashMap::<BitGrid, u64>::new();
    for generation in 0..=generations {
        let cells = reference.to_world().unwrap().to_bits().unwrap().into_owned();
        if let Some(&first) = seen.get(&cells) {
            return Some((first, generation - first));
        }
        let shifts = cells.size().positions().take(if slides { usize::MAX } else { 1 });
        seen.extend(shifts.map(|shift| (cells.shifted(shift, Edges::WRAPPED), generation)));
        reference.step();
    }
    None
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn cycles_are_those_that_a_full_history_finds(
        seed: u64,
        rule in select(vec!["B3/S23", "B3/S23", "B36/S125", "B2/S", "B017/S1", "B2/S34H"]),
        shape in select(vec!["T", "T", "P", "F", "C"]),
        cols in 1..9,
        rows in 1..9,
        limit in select(vec![0, 7, 64, 100, 300]),
    ) {
        let rule: RuleSpec = format!("{rule}:{shape}{cols},{rows}").parse()?;
        let world = World::random(Soup::new(seed).with_density(0.4)?).rule(rule).build()?;
        let identity = identify_within(limit, &world);
        let found = (identity.kind() != Kind::Unknown).then(|| (identity.from_generation(), identity.period().unwrap_or(1)));
        prop_assert_eq!(found.filter(|(from, period)| from + period <= limit), first_repeat(&world, shape == "T", limit));

        if let (Some((from, period)), Some(shift)) = (found, identity.displacement()) {
            let mut engine = world.start()?;
            engine.step_by(from)?;
            let moved = engine.to_world()?.to_bits()?.shifted(shift, Edges::WRAPPED);
            engine.step_by(period)?;
            prop_assert_eq!(moved, engine.to_world()?.to_bits()?.into_owned());
        }
    }
}
