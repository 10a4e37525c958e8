//! Worlds to identify, and ways to compare the answers.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use torula_analysis::{Identity, Search};
use torula_life::{Control, Pattern, Point, World};

pub(crate) const BLOCK: &str = "2o$2o!";
pub(crate) const GLIDER: &str = "bo$2bo$3o!";
pub(crate) const R_PENTOMINO: &str = "b2o$2o$bo!";
pub(crate) const PENTADECATHLON: &str = "2bo4bo$2ob4ob2o$2bo4bo!";
pub(crate) const QUEEN_BEE_SHUTTLE: &str =
    "9bo$7bobo$6bobo$2o3bo2bo$2o4bobo$7bobo8b2o$9bo8bobo$20bo$20b2o!";

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        max_shrink_iters: 100,
        ..ProptestConfig::default()
    }
}

/// The world of an RLE or an apgcode.
pub(crate) fn world(text: &str) -> World {
    torula_io::read(text.as_bytes()).unwrap().world
}

/// The same, under a rule that may have a suffix.
pub(crate) fn world_in(rule: &str, text: &str) -> World {
    world(text).into_builder().rule(rule.parse::<torula_life::RuleSpec>().unwrap()).build().unwrap()
}

/// Several patterns on one plane, each with its corner at a row and a column.
pub(crate) fn scene(parts: &[(&str, i64, i64)]) -> World {
    let placed = |&(text, row, col): &(&str, i64, i64)| {
        world(text).into_pattern().moved_to(Point::new(row, col)).points().collect::<Vec<_>>()
    };
    World::new(Pattern::from_points(parts.iter().flat_map(placed)).unwrap())
}

pub(crate) fn identify(world: &World) -> Identity {
    torula_analysis::identify(world).unwrap()
}

pub(crate) fn identify_within(generations: u64, world: &World) -> Identity {
    Search::new().generations(generations).identify(world, &Control::new()).unwrap()
}

/// The objects by name, or else by code, such as `2 block, 1 glider`.
pub(crate) fn objects(identity: &Identity) -> String {
    let counts = identity.objects().unwrap().iter();
    let mut counts: Vec<_> =
        counts.map(|(it, count)| (it.name().unwrap_or(it.as_str()), count)).collect();
    counts.sort();
    counts.iter().map(|(name, count)| format!("{count} {name}")).collect::<Vec<_>>().join(", ")
}
