//! Kinds and lifespans on the plane.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use proptest::prelude::*;
use proptest::sample::select;
use torula_analysis::{Kind, Search};
use torula_grid::{Offset, Size};
use torula_life::{Boundary, Control, Engine, Pattern, Point, Reference, Rule, Soup, World};

use crate::support::*;

#[test]
fn famous_patterns_get_their_published_verdicts() {
    let cases = [
        ("x = 0, y = 0\n!", "empty"),
        ("6bo$2o$bo3b3o!", "dies at generation 130"),
        (BLOCK, "still life"),
        ("2o$o!", "still life, from generation 1"),
        (PENTADECATHLON, "oscillator, period 15"),
        (QUEEN_BEE_SHUTTLE, "oscillator, period 30"),
        ("3o$obo$obo!", "oscillator, period 2, from generation 173"),
        // Its population is periodic a generation sooner.
        ("3o2$bo$bo$bo!", "oscillator, period 2, from generation 243"),
        ("xq4_6frc", "spaceship, period 4, c/2 orthogonal"),
        ("xq7_3nw17862z6952", "spaceship, period 7, c/7 orthogonal"),
        ("ob2o$3o$bo!", "settles at generation 148"),
        ("bo$3bo$2o2b3o!", "settles at generation 5206"),
    ];
    for (text, verdict) in cases {
        assert_eq!(identify(&world(text)).to_string(), verdict, "{text}");
    }
}

#[test]
fn lidka_settles_after_29055_generations() {
    let lidka = identify(&world("bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!"));
    assert_eq!((lidka.from_generation(), lidka.population()), (29_055, 1625));
    assert_eq!(lidka.objects().unwrap()["xp2_7"], 135);
    assert_eq!((lidka.period(), lidka.apgcode()), (None, None));
}

#[test]
fn a_displacement_is_down_and_right() {
    assert_eq!(identify(&world(GLIDER)).displacement(), Some(Offset::new(1, 1)));
    let west = identify(&world("3bo$bo3bo$o$o4bo$5o!"));
    assert_eq!(west.displacement(), Some(Offset::new(0, -2)));
}

#[test]
fn boxes_and_heats_are_the_published_ones() {
    for (text, cols, rows, heat) in [
        (BLOCK, 2, 2, None),
        ("3o!", 3, 3, Some(4.0)),
        (GLIDER, 3, 3, Some(4.0)),
        ("3bo$bo3bo$o$o4bo$5o!", 6, 5, Some(15.0)),
        (PENTADECATHLON, 16, 9, Some(22.4)),
        // It becomes a traffic light.
        ("3o$bo!", 9, 9, Some(16.0)),
        (R_PENTOMINO, 3, 3, None),
    ] {
        let identity = identify(&world(text));
        assert_eq!((identity.bounding_box(), identity.heat()), (Some(Size::new(rows, cols)), heat));
        if heat.is_some() {
            let on_board = identify(&world_in("B3/S23:T30,30", text));
            assert_eq!((on_board.bounding_box(), on_board.heat()), (identity.bounding_box(), heat));
        }
    }
    assert_eq!(identify(&world("x = 0, y = 0\n!")).bounding_box(), None);
}

#[test]
fn a_hexagonal_object_has_one_code_however_it_is_turned() {
    let rule = || "B2/S34H".parse::<Rule>().unwrap();
    let mut longest = 0;
    for seed in 0..100 {
        let soup = World::random(Soup::new(seed).with_density(0.5).unwrap()).size(Size::square(8));
        let mut cells: Vec<_> =
            soup.build().unwrap().to_bits().unwrap().ones().map(Offset::from).collect();
        let mut turned = || {
            cells.iter_mut().for_each(|it| *it = Offset::new(it.cols, it.cols - it.rows));
            let pattern = Pattern::from_points(cells.iter().map(|it| Point::new(it.rows, it.cols)));
            let identity =
                identify(&World::builder(pattern.unwrap()).rule(rule()).build().unwrap());
            (identity.apgcode().cloned(), identity.objects().cloned())
        };
        let first = turned();
        assert!((1..6).all(|_| turned() == first), "soup {seed}");
        longest = longest.max(first.0.map_or(0, |it| it.as_str().len()));
    }
    assert!(longest > 10);
}

#[test]
fn a_switch_engine_grows() {
    let engine = identify_within(5000, &world("6bo$4bob2o$4bobo$4bo$2bo$obo!"));
    assert_eq!(
        (engine.kind(), engine.period(), engine.from_generation()),
        (Kind::Grows, Some(144), 564)
    );
}

#[test]
fn the_limit_is_on_the_generation_that_the_kind_starts_at() {
    let r_pentomino = world(R_PENTOMINO);
    assert_eq!(identify_within(1103, &r_pentomino).to_string(), "settles at generation 1103");
    assert_eq!(identify_within(1102, &r_pentomino).to_string(), "unknown after 1102 generations");
    assert_eq!(identify_within(129, &world("6bo$2o$bo3b3o!")).kind(), Kind::Unknown);
}

#[test]
fn a_collision_far_ahead_is_not_settled_but_a_miss_is() {
    let far = 1_000_000_000_000;
    let hit = scene(&[(GLIDER, 0, 0), (BLOCK, far, far)]);
    assert_eq!(identify_within(1000, &hit).kind(), Kind::Unknown);
    let miss = scene(&[(GLIDER, 0, 0), (BLOCK, far, far + 12)]);
    assert_eq!(identify_within(1000, &miss).to_string(), "settles at generation 0");
}

#[test]
fn a_period_may_be_longer_than_the_search() {
    let parts = [(PENTADECATHLON, 0, 0), ("xp8_gk2gb3z11", 40, 0), ("xq7_3nw17862z6952", 0, 900)];
    assert_eq!(identify_within(10, &scene(&parts[..2])).period(), Some(120));
    assert_eq!(identify_within(10, &scene(&parts)).kind(), Kind::Settles);
}

#[test]
fn a_glider_shuttled_between_oscillators_is_one_oscillator() {
    let shuttle = scene(&[(PENTADECATHLON, 0, 0), ("o$b2o$2o!", 3, 16), (PENTADECATHLON, 4, 25)]);
    let identity = identify(&shuttle);
    assert_eq!(identity.to_string(), "oscillator, period 60");
    assert_eq!(identity.objects().unwrap().values().sum::<u64>(), 1);
}

#[test]
fn an_explosion_ends_the_search() {
    let search = Search::new().max_population(2000);
    let seeds = search.identify(&world_in("B2/S", "2o$obo!"), &Control::new()).unwrap();
    assert_eq!(seeds.kind(), Kind::Unknown);
    assert!(seeds.population() > 2000 && seeds.from_generation() < 1000, "{seeds:?}");
}

#[test]
fn a_stop_at_any_moment_gives_unknown_or_the_truth() {
    let b_heptomino = world("ob2o$3o$bo!");
    let truth = identify(&b_heptomino);
    let mut last = None;
    for patience in (0..1000).step_by(7) {
        let asked = AtomicU32::new(0);
        let stop = || asked.fetch_add(1, Relaxed) >= patience;
        let found = Search::new().identify(&b_heptomino, &Control::new().stop_when(&stop)).unwrap();
        assert!(found == truth || found.kind() == Kind::Unknown, "{found:?}");
        last = Some(found);
    }
    assert_eq!(last, Some(truth));
}

#[test]
fn under_b0_a_period_includes_the_background() {
    let identity = torula_analysis::identify(&world_in("B0/S", BLOCK)).unwrap();
    assert_eq!(identity.to_string(), "oscillator, period 2");
}

#[test]
fn what_cannot_be_followed_is_refused() {
    let refusal = |world| torula_analysis::identify(&world).unwrap_err().to_string();
    let wide = scene(&[(BLOCK, 0, 0), (BLOCK, 0, i64::MAX)]);
    assert_eq!(refusal(wide), "cannot analyze cells that lie so far apart");
    let soup = World::random(Soup::new(1).with_density(1.0).unwrap()).width(4097).height(4096);
    let full = soup.boundary(Boundary::Unbounded).build().unwrap();
    assert_eq!(refusal(full), "cannot analyze more than 2^24 live cells");
}

/// The first generation whose shape comes back, and how much later, by remembering every one.
fn first_repeat(world: &World, generations: u64) -> Option<(u64, u64)> {
    let mut reference = Reference::new(world.clone()).unwrap();
    let mut seen = HashMap::new();
    (0..=generations).find_map(|generation| {
        let pattern =
            reference.to_world().unwrap().into_pattern().trimmed().moved_to(Point::ORIGIN);
        let mut shape: Vec<_> = pattern.points().collect();
        shape.sort();
        reference.step();
        seen.insert(shape, generation).map(|first| (first, generation - first))
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn repeats_are_those_that_a_full_history_finds(
        seed: u64,
        side in 3..8usize,
        rule in select(vec!["B3/S23", "B36/S23", "B36/S125", "B368/S245", "tlife", "B2-a/S12", "B2/S34H"]),
    ) {
        let soup = World::random(Soup::new(seed).with_density(0.5)?).rule(rule.parse::<Rule>()?);
        let world = soup.boundary(Boundary::Unbounded).width(side).height(side).build()?;
        let identity = identify_within(60, &world);
        let found = match identity.kind() {
            Kind::Dies => Some((identity.from_generation(), 1)),
            Kind::Settles | Kind::Grows | Kind::Unknown => None,
            _ => Some((identity.from_generation(), identity.period().unwrap())),
        };
        prop_assert_eq!(found.filter(|(from, period)| from + period <= 60), first_repeat(&world, 60));
    }
}

/// A glider is sent past a beehive on every lane, where some hit it, some graze it and some miss.
#[test]
fn only_a_glider_that_leaves_no_trace_is_settled_from_the_start() {
    let mut untouched = 0;
    for lane in -9..9 {
        let parts = [(GLIDER, 0, 0), ("b2o$o2bo$b2o!", 30, 30 + lane)];
        let start = |parts| Reference::new(scene(parts)).unwrap();
        let mut engines = [start(&parts), start(&parts[..1]), start(&parts[1..])];
        let evolve_alone = (0..200).all(|_| {
            engines.iter_mut().for_each(Reference::step);
            let [both, glider, beehive] = engines.each_ref().map(|it| it.to_world().unwrap());
            let apart = glider.pattern().points().chain(beehive.pattern().points());
            *both.pattern() == Pattern::from_points(apart).unwrap()
        });
        let verdict = identify(&scene(&parts)).to_string();
        assert_eq!(verdict == "settles at generation 0", evolve_alone, "lane {lane}: {verdict}");
        untouched += usize::from(evolve_alone);
    }
    assert!((1..18).contains(&untouched));
}
