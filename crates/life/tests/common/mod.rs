//! Random rules and worlds, and the checks that every engine must pass.

#![allow(dead_code, reason = "each test binary uses its own part")]

pub(crate) mod boards;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use torula_grid::{GridLike, Pos, Size};
use torula_life::{Engine, Pattern, Point, Rule, Viewport};

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        max_shrink_iters: 100,
        ..ProptestConfig::default()
    }
}

/// Conway's rule a third of the time, and otherwise one of any family.
pub(crate) fn rules() -> impl Strategy<Value = Rule> {
    let spelled = prop_oneof![
        4 => Just("B3/S23".to_owned()),
        4 => "B0?1?2?3?4?5?6?7?8?/S0?1?2?3?4?5?6?7?8?",
        1 => "B1?2?3?4?/S0?1?2?3?4?[HV]",
        1 => select(vec!["B2-a/S12", "tlife", "B2ce3aiy/S23-a4w", "B0/S"]).prop_map(String::from),
        2 => "B0?(1[ce]?)?(2-?[ak])?3(5-?[nq])?(7[ce]?)?8?/S0?(1[ce]?)?2(3-?i)?(4-?w)?(6-?c)?(7[ce]?)?8?",
        2 => "MAP[A-Za-z0-9+/]{86}",
    ];
    spelled.prop_map(|text| text.parse().unwrap())
}

/// A pattern drawn in `.` and `*`, with `/` between rows.
pub(crate) fn drawn(rows: &str) -> Pattern {
    let live = |(row, line): (usize, &'_ str)| {
        line.match_indices('*').map(|(col, _)| Pos::new(row, col)).collect::<Vec<_>>()
    };
    rows.split('/').enumerate().flat_map(live).collect()
}

pub(crate) const GLIDER: &str = ".*./..*/***";

#[track_caller]
pub(crate) fn assert_same(engine: &dyn Engine, reference: &dyn Engine) {
    assert_eq!(engine.to_world().unwrap(), reference.to_world().unwrap(), "{engine:?}");
    assert_eq!(engine.population().unwrap(), reference.population().unwrap());
    let bounds = reference.bounds().unwrap();
    assert_eq!(engine.bounds().unwrap(), bounds);
    // One picture that overhangs the corner of the live cells, and one that starts among them.
    for inset in [Point::new(-3, -70), Point::new(5, 1)] {
        let corner = &bounds.as_ref().map_or(Point::ORIGIN, |it| it.top_left.clone()) + &inset;
        let picture = engine.view(&Viewport::new(corner.clone(), Size::new(53, 135))).unwrap();
        for (nth, (pos, &alive)) in picture.cells().enumerate() {
            let point = &corner + &pos.into();
            assert_eq!(alive, reference.cell(&point).unwrap());
            // A GPU takes a round trip for each cell.
            if nth % 197 == 0 {
                assert_eq!(alive, engine.cell(&point).unwrap());
            }
        }
    }
}
