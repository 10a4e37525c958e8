//! Guns, rakes and puffers, against their published figures and against HashLife.

use torula_analysis::{Identity, Kind};
use torula_grid::Offset;
use torula_life::{Engine, HashLife, World};

use crate::support::*;

const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
    10bo5bo7bo$11bo3bo$12b2o!";
const SPACE_RAKE: &str = "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$\
    7b5o4bo2bo$8b4o3b2ob2o$11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!";
const NOAHS_ARK: &str = "10bobo$9bo$10bo2bo$12b3o6$bo$obo2$o2bo$2b2o$3bo!";
const BLINKER_PUFFER: &str =
    "3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!";
const FIVE_BY_FIVE: &str = "3obo$o$3b2o$b2obo$obobo!";
const GLIDER_PRODUCER: &str = "bobo$o$bo2bo$3b3o$26b2o$26b2o!";

fn sources(identity: &Identity) -> String {
    let describe = |source: &torula_analysis::Source| {
        format!("{source}, emits {}", source.emits().values().sum::<u64>())
    };
    identity.sources().iter().map(describe).collect::<Vec<_>>().join("; ")
}

/// Whether the growth is as stated, a million periods on.
fn goes_on(world: &World, identity: &Identity) -> bool {
    let (periods, mut engine) = (1 << 20, HashLife::new(world.clone()).unwrap());
    engine.step_by(identity.from_generation() + periods * identity.period().unwrap()).unwrap();
    engine.population().unwrap() == identity.population() + periods * identity.growth().unwrap()
}

#[test]
fn famous_sources_are_proved() {
    for (text, expected, name) in [
        (GUN, "gun, period 30, emits 1", None),
        (SPACE_RAKE, "rake, period 20, c/2 orthogonal, emits 1", None),
        (
            FIVE_BY_FIVE,
            "puffer, period 288, c/12 diagonal, emits 8",
            Some("block-laying switch engine"),
        ),
        (
            GLIDER_PRODUCER,
            "puffer, period 384, c/12 diagonal, emits 13",
            Some("glider-producing switch engine"),
        ),
        (NOAHS_ARK, "puffer, period 1344, c/12 diagonal, emits 125", Some("Noah's ark")),
    ] {
        // Only a proof can end this search.
        let identity = identify_within(u64::MAX, &world(text));
        assert_eq!((&*sources(&identity), identity.sources()[0].name()), (expected, name));
        assert!(identity.is_proved() && goes_on(&world(text), &identity), "{identity:?}");
    }
}

#[test]
fn a_source_has_its_own_period_and_the_pattern_has_another() {
    let identity = identify(&scene(&[
        (SPACE_RAKE, 0, 0),
        ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", -300, 0),
    ]));
    assert_eq!((identity.period(), identity.sources()[0].period()), (Some(60), 20));
    assert_eq!(identity.sources()[0].displacement(), Offset::new(0, 10));
}

#[test]
fn sources_of_different_velocities_are_told_apart() {
    let both = scene(&[(GUN, 0, 0), (SPACE_RAKE, -200, 300)]);
    let identity = identify(&both);
    let mut kinds: Vec<_> = identity.sources().iter().map(ToString::to_string).collect();
    kinds.sort();
    assert_eq!(kinds, ["gun, period 30", "rake, period 20, c/2 orthogonal"]);
    assert!(identity.is_proved() && goes_on(&both, &identity));
}

/// A block lies far off, on each lane in and around a gun's stream and a rake's path.
#[test]
fn what_will_be_hit_is_only_observed() {
    let far = 1 << 12;
    let gun = (0..30).map(|lane| [(GUN, 0, 0), (BLOCK, far, far + lane)]);
    let rake = (-15..15).map(|lane| [(SPACE_RAKE, 0, 0), (BLOCK, 2 * lane + 10, far)]);
    for scenes in [gun.collect::<Vec<_>>(), rake.collect()] {
        let (mut proved, mut hit) = (0, 0);
        for world in scenes.iter().map(|parts| scene(parts)) {
            let identity = identify_within(600, &world);
            assert_eq!((identity.kind(), identity.sources().len()), (Kind::Grows, 1));
            let mut engine = HashLife::new(world).unwrap();
            let periods = 1000;
            engine.step_by(periods * identity.period().unwrap()).unwrap();
            let foretold = identity.population() + periods * identity.growth().unwrap();
            let is_hit = engine.population().unwrap() != foretold;
            assert!(!(is_hit && identity.is_proved()));
            (proved, hit) = (proved + u32::from(identity.is_proved()), hit + u32::from(is_hit));
        }
        assert!(proved > 3 && hit > 3, "{proved} proved and {hit} hit");
    }
}

#[test]
fn a_trail_that_is_all_one_body_is_named_without_a_proof() {
    let identity = identify_within(1000, &world(BLINKER_PUFFER));
    assert_eq!(sources(&identity), "puffer, period 8, c/2 orthogonal, emits 1");
    assert!(!identity.is_proved());
}

#[test]
fn a_gun_with_an_eater_has_no_source() {
    let eaten = (0..12)
        .map(|col| identify_within(500, &scene(&[(GUN, 0, 0), ("2o$o$b3o$3bo!", 20, 28 + col)])));
    let oscillators: Vec<_> =
        eaten.filter(|it| it.period() == Some(30) && it.kind() != Kind::Grows).collect();
    assert!(!oscillators.is_empty() && oscillators.iter().all(|it| it.sources().is_empty()));
}

/// Under this rule, a puffer leaves oscillators that are wider than the puffer ever is.
#[test]
fn what_only_the_output_will_touch_is_in_the_way() {
    let rule =
        "MAPECujlOCC6vcvCoj3/0//f38cvfD/3dVFf9//X/9///9/8H/6Z2//fn/vd/9/b3/tf3//f39///9/f3///3///w";
    let is_proved = |text| identify_within(1000, &world_in(rule, text)).is_proved();
    assert!(is_proved("2bo$bo$3o!"));
    assert!(!is_proved("7000bo$7000bo$7000bo3$2bo$bo$3o!"));
}
