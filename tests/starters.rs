//! The starters do what they are known for.

use std::fs;
use std::path::PathBuf;

use torula::life::{Point, World};
use torula::{Starter, StarterKind};

fn starter(name: &str) -> Starter {
    Starter::named(name).unwrap()
}

fn folder() -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "starters"].iter().collect()
}

fn after(world: &World, generations: u64) -> World {
    let mut engine = world.clone().start().unwrap();
    engine.step_by(generations).unwrap();
    engine.to_world().unwrap()
}

/// After how many generations the same cells are alive again, if that is soon.
fn period(world: &World) -> Option<u64> {
    let mut engine = world.clone().start().unwrap();
    (1..=120).find(|_| {
        engine.step_by(1).unwrap();
        engine.to_world().unwrap().pattern() == world.pattern()
    })
}

#[test]
fn populations_and_periods_on_the_default_torus() {
    let facts = [
        ("block", 4, 1),
        ("beehive", 6, 1),
        ("loaf", 7, 1),
        ("boat", 5, 1),
        ("tub", 4, 1),
        ("blinker", 3, 2),
        ("toad", 6, 2),
        ("beacon", 6, 2),
        ("pulsar", 48, 3),
        ("glider", 5, 120),
        ("lightweight_spaceship", 9, 60),
    ];
    for (name, population, generations) in facts {
        let world = starter(name).world();
        assert_eq!(world.rule_spec().to_string(), "B3/S23:T30,30");
        assert_eq!(world.pattern().population(), population, "{name}");
        assert_eq!(period(&world), Some(generations), "{name}");
        assert_eq!(starter(name).kind() == StarterKind::StillLife, generations == 1, "{name}");
    }
}

#[test]
fn spaceships_fly_as_described() {
    for (name, down, right) in [("glider", 1, 1), ("lightweight_spaceship", 0, 2)] {
        let pattern = starter(name).pattern();
        let later = after(&World::new(pattern.clone()), 4);
        assert_eq!(later.into_pattern(), pattern.moved_to(Point::new(down, right)), "{name}");
    }
}

#[test]
fn diehard_is_first_empty_at_generation_130() {
    let diehard = starter("diehard");
    for world in [diehard.world(), World::new(diehard.pattern())] {
        for (generation, population) in [(0, 7), (129, 2), (130, 0)] {
            assert_eq!(after(&world, generation).pattern().population(), population);
        }
    }
}

#[test]
fn the_methuselahs_settle_when_they_are_said_to() {
    for (name, generation, settled) in [("r_pentomino", 1103, 116), ("acorn", 5206, 633)] {
        let world = World::new(starter(name).pattern());
        let population = |generation| after(&world, generation).pattern().population();
        assert_ne!(population(generation - 1), settled, "{name}");
        assert_eq!([population(generation), population(1 << 20)], [settled; 2], "{name}");
    }
}

#[test]
fn the_gun_fires_a_glider_every_30_generations() {
    for world in [starter("gun").world(), World::new(starter("gun").pattern())] {
        for gliders in 0..4 {
            assert_eq!(after(&world, 30 * gliders).pattern().population(), 36 + 5 * gliders);
        }
    }
}

#[test]
fn the_engine_grows_on_the_plane() {
    let world = World::new(starter("engine").pattern());
    for (generation, population) in [(0, 10), (100, 102), (288, 53)] {
        assert_eq!(after(&world, generation).pattern().population(), population);
    }
}

#[test]
fn the_engine_runs_into_its_own_trail_on_a_torus() {
    let tori = [(30, 30, 144, 15), (100, 80, 1300, 121), (300, 100, 1309, 128)];
    for (width, height, settles_at, population) in tori {
        let torus = starter("engine").world().into_builder().width(width).height(height);
        let just_before = after(&torus.build().unwrap(), settles_at - 1);
        let settled = after(&just_before, 1);
        assert_ne!(after(&just_before, 2).pattern(), just_before.pattern());
        assert_eq!(period(&settled), Some(2));
        assert_eq!(settled.pattern().population(), population);
    }
}

#[test]
fn patterns_have_no_margin() {
    for starter in Starter::ALL {
        let pattern = starter.pattern();
        assert_eq!(Some(pattern.frame()), pattern.bounds().as_ref(), "{starter}");
        assert_eq!(pattern.frame().top_left, Point::ORIGIN, "{starter}");
    }
}

#[test]
fn each_file_has_margin_enough_to_run_as_a_board() {
    for starter in Starter::ALL {
        let file = torula::io::load(folder().join(format!("{starter}.txt"))).unwrap();
        let (on_board, on_plane) =
            (after(&file.world, 50), after(&World::new(starter.pattern()), 50));
        assert_eq!(on_board.pattern().population(), on_plane.pattern().population(), "{starter}");
    }
}

#[test]
fn a_printed_board_parses_as_bits() {
    let bits = starter("gun").pattern().into_bits().unwrap();
    assert_eq!(torula::io::to_printed(&bits).parse(), Ok(bits));
}

#[test]
fn every_file_is_in_the_catalog() {
    assert_eq!(fs::read_dir(folder()).unwrap().count(), Starter::ALL.len());
}

#[test]
fn a_near_name_is_suggested() {
    let slips = [
        ("glidr", "glider"),
        ("Blinkers", "blinker"),
        ("die_hard", "diehard"),
        ("lightweight", "lightweight_spaceship"),
    ];
    for (typed, meant) in slips {
        assert_eq!(Starter::named(typed).unwrap_err().suggestion(), Some(starter(meant)));
    }
}

#[test]
fn a_far_name_gets_the_whole_list() {
    let error = Starter::named("puffer").unwrap_err();
    assert_eq!(error.suggestion(), None);
    assert!(Starter::ALL.iter().all(|starter| error.to_string().contains(starter.name())));
}
