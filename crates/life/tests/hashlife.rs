//! HashLife against the reference, and against what is known of famous patterns.

mod common;

use std::sync::Mutex;

use common::boards::plane_soups;
use common::{GLIDER, assert_same, drawn, rules, seeded};
use proptest::prelude::*;
use proptest::sample::select;
use torula_grid::Size;
use torula_life::*;

const ACORN: &str = ".*/...*/**..***";
const SWITCH_ENGINE: &str = "......*/....*.**/....*.*/....*/..*/*.*";

fn hashlife(world: World, simd: Simd, cap: usize) -> Box<dyn Engine> {
    EngineOptions::new().kind(EngineKind::HashLife).simd(simd).memory(cap).start(world).unwrap()
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_rule_at_any_level(world in plane_soups(rules(), 20), steps in prop::collection::vec(0..20u64, 1..4), edit in (-99..99, -99..99)) {
        let mut reference = Reference::new(world.clone()).unwrap();
        let mut engines: Vec<_> = Simd::available().map(|simd| hashlife(world.clone(), simd, 1 << 24)).collect();
        for (turn, generations) in steps.into_iter().enumerate() {
            let edit = (Point::new(edit.0, edit.1 + turn as i32 / 2), turn % 2 == 0);
            reference.set_cell(&edit.0, edit.1).unwrap();
            reference.step_by(generations).unwrap();
            for engine in &mut engines {
                engine.set_cell(&edit.0, edit.1).unwrap();
                engine.step_by(generations).unwrap();
                assert_same(&**engine, &reference);
            }
        }
    }

    #[test]
    fn collection_changes_nothing(world in plane_soups(Just(Rule::LIFE), 24), a in 0..200u64, b in 0..200u64) {
        let mut reference = Reference::new(world.clone()).unwrap();
        // Room for a few hundred squares.
        let mut cramped = hashlife(world, Simd::best(), 20_000);
        for generations in [a, b] {
            reference.step_by(generations).unwrap();
            cramped.step_by(generations).unwrap();
            assert_same(&*cramped, &reference);
        }
    }

    #[test]
    fn a_then_b_is_a_plus_b(world in plane_soups(Just(Rule::LIFE), 24), a in 0..1u64 << 40, b in select(vec![1, 16, 777, 1 << 33])) {
        let mut split = hashlife(world.clone(), Simd::best(), 1 << 21);
        let mut whole = hashlife(world, Simd::best(), 1 << 26);
        [a, b, b].into_iter().for_each(|generations| split.step_by(generations).unwrap());
        whole.step_by(a + 2 * b).unwrap();
        assert_same(&*split, &*whole);
    }

    #[test]
    fn a_view_shows_the_same_in_every_engine(world in plane_soups(Just(Rule::LIFE), 90), corner in (-200..90, -200..90), zoom in 0..9u32) {
        let viewport = Viewport::new(Point::new(corner.0, corner.1), Size::new(70, 90)).zoomed_out(zoom);
        let seen = HashLife::new(world.clone()).unwrap().view(&viewport).unwrap();
        prop_assert_eq!(seen, Reference::new(world).unwrap().view(&viewport).unwrap());
    }
}

proptest! {
    #![proptest_config(seeded(3))]

    /// So much is new here that the kernel soon takes squares of sixteen leaves.
    #[test]
    fn wide_chaos(seed: u64, rule in select(vec!["B3/S23", "B34/S34", "B2-a/S12"]), odd in 1..16u64) {
        let soup = World::random(Soup::new(seed)).rule(rule.parse::<Rule>().unwrap());
        let world = soup.boundary(Boundary::Unbounded).height(160).width(160).build().unwrap();
        let mut reference = Reference::new(world.clone()).unwrap();
        let mut engines: Vec<_> = Simd::available().map(|simd| hashlife(world.clone(), simd, 1 << 16)).collect();
        for generations in [16, 16 + odd] {
            reference.step_by(generations).unwrap();
            for engine in &mut engines {
                engine.step_by(generations).unwrap();
                assert_same(&**engine, &reference);
            }
        }
    }
}

#[test]
fn the_switch_engine_lays_its_blocks() {
    let mut engine = World::new(drawn(SWITCH_ENGINE)).start().unwrap();
    engine.step_by(1 << 40).unwrap();
    assert_eq!(
        (engine.name(), engine.population().unwrap()),
        ("hashlife", 122_167_958_716u64.into())
    );
}

#[test]
fn the_smallest_tree_is_drawn_on_every_side_of_the_origin() {
    let cells = [(-3, -2), (-1, 4), (5, -6), (0, 0)].map(|(row, col)| Point::new(row, col));
    let world = World::new(torula_life::Pattern::from_points(cells).unwrap());
    let viewport = Viewport::new(Point::new(-70, -70), Size::square(140));
    let seen = HashLife::new(world.clone()).unwrap().view(&viewport).unwrap();
    assert_eq!(seen.count_ones(), 4);
    assert_eq!(seen, Reference::new(world).unwrap().view(&viewport).unwrap());
}

#[test]
fn a_viewport_of_no_width_shows_nothing() {
    let viewport = Viewport::new(Point::new(0, 1), Size::new(8, 0));
    let picture = HashLife::new(World::new(drawn(GLIDER))).unwrap().view(&viewport).unwrap();
    assert_eq!(picture.size(), viewport.size());
}

#[test]
fn a_glider_flies_beyond_any_machine_word() {
    let mut engine = HashLife::new(World::new(drawn(GLIDER))).unwrap();
    engine.advance(&(Count::from(1u32) << 1000), &Control::new()).unwrap();
    let far = Coord::from(1) << 998;
    let there = Point::new(&far, &far);
    assert_eq!(
        engine.view(&Viewport::new(there.clone(), Size::new(3, 3))).unwrap().count_ones(),
        5
    );
    assert_eq!(*engine.to_world().unwrap().pattern(), drawn(GLIDER).moved_to(there));
    let error = engine.advance(&(Count::from(1u32) << 1020), &Control::new()).unwrap_err();
    assert!(error.to_string().contains("2^1020"));
}

#[test]
fn a_stop_inside_a_leap_leaves_a_true_generation() {
    let mut engine = HashLife::new(World::new(drawn(ACORN))).unwrap();
    let shares = Mutex::new(Vec::new());
    let stop = || shares.lock().unwrap().len() >= 4;
    let progress = |share: f64| shares.lock().unwrap().push(share);
    let control = Control::new().stop_when(&stop).on_progress(&progress);
    let ran = engine.advance(&5206u32.into(), &control).unwrap();
    assert!(!ran.is_zero() && engine.generation() == ran);
    let shares = shares.into_inner().unwrap();
    assert!(shares[..4].is_sorted() && shares[3] > ran.to_f64() / 5206.0, "{ran} {shares:?}");

    engine.step_by(5206 - u64::try_from(ran).unwrap()).unwrap();
    assert_eq!(engine.population().unwrap(), 633);
}

#[test]
fn a_pattern_that_outgrows_the_cap_keeps_its_last_state() {
    let world =
        World::builder(drawn("**/..*/*")).rule("Seeds".parse::<Rule>().unwrap()).build().unwrap();
    let mut engine = hashlife(world.clone(), Simd::best(), 30_000);
    let error = std::iter::repeat_with(|| engine.step_by(20)).find_map(Result::err).unwrap();
    assert!(matches!(error, EngineError::OutOfMemory { cap: 30_000 }));

    let mut roomy = HashLife::new(world).unwrap();
    roomy.advance(&engine.generation(), &Control::new()).unwrap();
    assert!(engine.generation() > Count::ZERO);
    assert_same(&*engine, &roomy);
}

#[test]
fn what_cannot_run_is_refused_by_name() {
    let board = World::builder(drawn(GLIDER)).width(9).build().unwrap();
    assert_eq!(
        HashLife::new(board).unwrap_err().to_string(),
        "the hashlife engine cannot run a bounded board"
    );
    let b0 =
        World::builder(drawn(GLIDER)).rule("B03/S23".parse::<Rule>().unwrap()).build().unwrap();
    assert!(matches!(HashLife::new(b0), Err(EngineError::B0OnPlane)));
}

#[test]
fn a_shared_world_does_not_change_with_its_engine() {
    let mut engine = hashlife(World::new(drawn(ACORN)), Simd::best(), 1 << 20);
    engine.step_by(3000).unwrap();
    let (copied, shared) = (engine.to_world().unwrap(), engine.shared_world().unwrap());
    engine.step_by(2206).unwrap();
    assert_eq!(shared, copied);
    assert_eq!(engine.population().unwrap(), 633);
}
