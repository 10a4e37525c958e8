//! The automatic engine of the plane, against the engines that it chooses between.

mod common;

use std::sync::atomic::{AtomicU32, Ordering};

use common::{GLIDER, assert_same, drawn};
use torula_life::*;

fn soup(side: usize, rule: &str) -> World {
    let soup = World::random(Soup::new(7)).rule(rule.parse::<Rule>().unwrap());
    soup.boundary(Boundary::Unbounded).width(side).height(side).build().unwrap()
}

fn start(world: World, kind: EngineKind, cap: usize) -> Box<dyn Engine> {
    EngineOptions::new().kind(kind).memory(cap).start(world).unwrap()
}

#[test]
fn a_short_run_reports_hashlife() {
    let mut engine = soup(16, "B3/S23").start().unwrap();
    engine.step_by(100).unwrap();
    assert_eq!(engine.name(), "hashlife");
}

#[test]
fn a_large_soup_starts_in_the_tiles_and_ends_in_hashlife() {
    let [mut auto, mut named] = [EngineKind::Auto, EngineKind::HashLife]
        .map(|kind| start(soup(2048, "B3/S23"), kind, 1 << 30));
    assert_eq!((auto.name(), named.name()), ("tiled", "hashlife"));
    auto.step_by(1 << 40).unwrap();
    named.step_by(1 << 40).unwrap();
    assert_eq!((auto.name(), named.name()), ("hashlife", "hashlife"));
    assert_same(&*auto, &*named);
}

#[test]
fn a_pattern_that_outgrows_both_engines_keeps_its_last_state() {
    let mut engine = start(soup(16, "B2/S"), EngineKind::Auto, 1 << 18);
    let error = engine.step_by(1 << 20).unwrap_err();
    assert!(matches!(error, EngineError::OutOfMemory { cap: 0x4_0000 }), "{error}");

    let mut roomy = Tiled::new(soup(16, "B2/S")).unwrap();
    roomy.advance(&engine.generation(), &Control::new()).unwrap();
    assert!(engine.generation() > 100);
    assert_same(&*engine, &roomy);
}

#[test]
fn a_cell_beyond_the_tiles_is_set_all_the_same() {
    let mut engine = soup(2048, "B3/S23").start().unwrap();
    let far = Point::new(1_i128 << 100, 0);
    engine.set_cell(&far, true).unwrap();
    assert!(engine.cell(&far).unwrap() && engine.name() == "hashlife");
}

#[test]
fn a_stop_that_is_asked_for_only_once_is_obeyed() {
    for kind in [EngineKind::Auto, EngineKind::HashLife, EngineKind::Tiled] {
        for nth in 1..9 {
            let polls = AtomicU32::new(0);
            let stop = || polls.fetch_add(1, Ordering::Relaxed) == nth;
            let mut engine = start(soup(256, "B34/S34"), kind, 1 << 30);
            let ran = engine.advance(&3000u32.into(), &Control::new().stop_when(&stop)).unwrap();
            assert!(ran < 3000 && engine.generation() == ran, "{kind} {nth}");
        }
    }
}

#[test]
fn a_run_that_is_too_long_is_refused_at_once() {
    let mut engine = World::new(drawn(GLIDER)).start().unwrap();
    let error = engine.advance(&(Count::from(1u32) << 1020), &Control::new()).unwrap_err();
    assert!(matches!(error, EngineError::TooManyGenerations) && engine.generation() == 0);
}
