//! Changes of engine that the policy would not have chosen.

use proptest::prelude::*;

use super::Auto;
use crate::common::boards::plane_soups;
use crate::common::{GLIDER, assert_same, drawn, rules, seeded};
use crate::{Engine, HashLife, Point, Reference, Rule, Simd, World};

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_change_at_any_moment_changes_no_cell(
        world in plane_soups(rules(), 40),
        legs in prop::collection::vec((0..14u64, any::<bool>(), (-99..99, -99..99)), 1..6),
    ) {
        let mut reference = Reference::new(world.clone()).unwrap();
        let mut auto = Auto::start(world, Simd::best(), 1 << 24).unwrap();
        for (generations, changes, (row, col)) in legs {
            if changes {
                let name = auto.name();
                auto.change_over().unwrap();
                prop_assert_ne!(auto.name(), name);
            }
            for engine in [&mut auto as &mut dyn Engine, &mut reference] {
                engine.set_cell(&Point::new(row, col), generations % 2 == 0).unwrap();
                engine.step_by(generations).unwrap();
            }
            assert_same(&auto, &reference);
        }
    }
}

#[test]
fn tiles_that_pass_the_cap_give_way_to_hashlife() {
    // A replicator: its copies fill the tiles, but are few squares to HashLife.
    let rule: Rule = "B1357/S1357".parse().unwrap();
    let world = World::builder(drawn(GLIDER)).rule(rule).build().unwrap();
    let mut auto = Auto::start(world.clone(), Simd::best(), 1 << 20).unwrap();
    auto.change_over().unwrap();
    // With a stake so high, only the cap can end the tiles' turn.
    (0..30).for_each(|_| auto.policy.raise_stake());
    auto.step_by(4000).unwrap();

    let mut expected = HashLife::new(world).unwrap();
    expected.step_by(4000).unwrap();
    assert_eq!(auto.name(), "hashlife");
    assert_same(&auto, &expected);
}
