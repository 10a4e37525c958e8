//! Splitting ash into objects, and spelling them.

use proptest::prelude::*;
use proptest::sample::select;
use torula_analysis::{Census, Identity, Kind};
use torula_grid::Symmetry;
use torula_life::{Engine, Reference, Rule, World};

use crate::support::*;

/// How long the property tests let a soup run.
const GENERATIONS: u64 = 10_000;

#[test]
fn the_r_pentomino_leaves_its_published_ash() {
    let ash = objects(&identify(&world(R_PENTOMINO)));
    assert_eq!(ash, "4 beehive, 4 blinker, 8 block, 1 boat, 6 glider, 1 loaf, 1 ship");
}

#[test]
fn islands_that_need_each_other_are_one_object() {
    let pulsar = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401";
    for code in ["xp2_318c", "xp2_7e", "xq4_6frc", "xs6_39c", "xs10_32qr", "xp15_4r4z4r4", pulsar] {
        let mut engine = Reference::new(world(code)).unwrap();
        for _ in 0..15 {
            let identity = identify(&engine.to_world().unwrap());
            let objects: Vec<_> = identity.objects().unwrap().iter().collect();
            assert_eq!(objects, [(identity.apgcode().unwrap(), &1)]);
            assert_eq!(objects[0].0.as_str(), code);
            engine.step();
        }
    }
}

#[test]
fn islands_that_only_sit_close_are_apart() {
    let bi_block = identify(&world("2ob2o$2ob2o!"));
    assert_eq!((bi_block.name(), &*objects(&bi_block)), (Some("bi-block"), "2 block"));
    assert_eq!(objects(&identify(&world("3o$bo!"))), "4 blinker");
    assert_eq!(objects(&identify(&world("2ob2o$2ob2o2$2ob2o$2ob2o!"))), "4 block");
}

#[test]
fn cells_that_touch_are_never_parted() {
    assert_eq!(objects(&identify(&world("xs12_g8o653z11"))), "1 ship-tie");
}

#[test]
fn an_object_has_its_own_period_among_others() {
    let pair = identify(&scene(&[(QUEEN_BEE_SHUTTLE, 0, 0), (BLOCK, 3, -3)]));
    assert_eq!(objects(&pair), "1 block, 1 xp30_32aczw8kqrqk8zzzy033");
}

#[test]
fn names_belong_to_conways_rule() {
    let block = identify(&world_in("B36/S23", BLOCK));
    assert_eq!((block.apgcode().unwrap().as_str(), block.name()), ("xs4_33", None));
}

#[test]
fn a_vast_constellation_has_objects_but_no_code() {
    let pair = identify(&scene(&[(BLOCK, 0, 0), (BLOCK, 1 << 40, 1 << 40)]));
    assert_eq!((pair.kind(), pair.apgcode(), &*objects(&pair)), (Kind::StillLife, None, "2 block"));
}

/// The first soup from `seed` on that leaves an object, and its identity. Soups that die or do not
/// settle are skipped, but ten in a row fail the test.
fn soup_with_objects(rule: &str, seed: u64) -> (World, Identity) {
    let census = Census::new(0).rule(rule.parse::<Rule>().unwrap());
    let soups = (0..10).map(|index| census.soup(seed.wrapping_add(index)).unwrap());
    let mut identified = soups.map(|soup| (soup.clone(), identify_within(GENERATIONS, &soup)));
    let found = identified.find(|(_, it)| it.objects().is_some_and(|objects| !objects.is_empty()));
    found.unwrap_or_else(|| panic!("ten soups of {rule} from seed {seed} left no objects"))
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn turning_a_soup_changes_none_of_its_objects(seed: u64, symmetry in select(&Symmetry::ALL[..])) {
        let (soup, plain) = soup_with_objects("B3/S23", seed);
        let turned = World::new(soup.to_bits()?.transformed(symmetry));
        let turned = identify_within(GENERATIONS, &turned);
        prop_assert_eq!((plain.from_generation(), plain.objects()), (turned.from_generation(), turned.objects()));
    }

    /// In the hexagonal rule, half of the orientations would not be the same object.
    #[test]
    fn every_object_reads_back_as_itself(seed: u64, rule in select(vec!["B3/S23", "B36/S125", "B2-a/S12", "B2/S34H"])) {
        let (_, identity) = soup_with_objects(rule, seed);
        for code in identity.objects().unwrap().keys() {
            let alone = identify(&world_in(rule, code.as_str()));
            prop_assert_eq!((alone.apgcode(), alone.from_generation()), (Some(code), 0));
            prop_assert_eq!(alone.objects().unwrap().values().sum::<u64>(), 1);
        }
    }
}
