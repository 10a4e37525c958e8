//! Rule strings and bounded-grid suffixes: what they mean, how they print, and what is refused.

mod common;

use common::{rules, seeded};
use proptest::prelude::*;
use torula_grid::{Edges, Pos, Size};
use torula_life::{Boundary, Engine, Pattern, Reference, Rule, RuleSpec, Topology, World};

const LIFE_AS_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

/// The places of a neighborhood in reading order, with `C` for the cell itself.
const PLACES: [&str; 9] = ["NW", "N", "NE", "W", "C", "E", "SW", "S", "SE"];

#[track_caller]
fn rule(text: &str) -> Rule {
    text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

/// The next state when the cells at these places, such as `"N SE"`, are alive.
fn next(rule: &Rule, live: &str) -> bool {
    let is_alive = |row: usize, col: usize| live.split(' ').any(|it| it == PLACES[3 * row + col]);
    rule.next_state([0, 1, 2].map(|row| [0, 1, 2].map(|col| is_alive(row, col))))
}

#[track_caller]
fn assert_canonical(cases: &[(&str, &[&str])]) {
    for &(canonical, spellings) in cases {
        for text in spellings.iter().chain([&canonical]) {
            let spec: RuleSpec = text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"));
            assert_eq!(spec.to_string(), canonical, "{text:?}");
        }
    }
}

/// Checks that each string is refused at an offset, with a message that starts so.
#[track_caller]
fn assert_refused(cases: &[(&str, usize, &str)]) {
    for &(text, offset, start) in cases {
        let error = text.parse::<RuleSpec>().expect_err(text);
        assert!(error.to_string().starts_with(start), "{text:?} gave {error}");
        assert_eq!(error.offset(), offset, "{text:?}");
    }
}

#[test]
fn every_spelling_prints_as_the_canonical_one() {
    assert_canonical(&[
        ("B3/S23", &["b3/s23", "B3S23", "S23/B3", "s23b3", "B3/23", "23/3", "S23/3", "B33/S322"]),
        ("B36/S23", &[" B36 / S23 ", "23/36/2", "B36/S23/C2", "B36/S23/G2"]),
        ("B23/S3", &["3/23"]),
        ("B2/S", &["/2", "B2", "B2/", "b2s"]),
        ("B/S", &["/", "B", "bs"]),
        ("B012345678/S012345678", &["876543210/876543210"]),
        ("B13/S012V", &["b13s012v", "012/13V"]),
        ("B2/S34H", &["b2/s34h", "34/2H"]),
        ("B2-a/S12", &["b2nkiec/s21", "B2-a_S12", "12/2-a", "B2ce2ikn/S12"]),
        (LIFE_AS_MAP, &[&format!("{LIFE_AS_MAP}==")]),
    ]);
}

#[test]
fn letters_take_their_shorter_spelling_and_the_plain_one_on_a_tie() {
    assert_canonical(&[
        ("B2ace/S", &["B2-ikn/S"]),
        ("B2-kn/S", &["B2acei/S"]),
        ("B4aceijkn/S", &["B4-qrtwyz/S"]),
        ("B4-rtwyz/S", &["B4aceijknq/S"]),
        ("B1/S", &["B1ce/S", "B1/S7-ce"]),
    ]);
}

#[test]
fn names_are_known_whatever_their_case_and_punctuation() {
    assert_canonical(&[
        ("B3/S23", &["Life", "LIFE", "Conway's Life"]),
        ("B36/S23", &["HighLife", "high-life"]),
        ("B2/S", &["Seeds"]),
        ("B3678/S34678", &["DayAndNight", "Day & Night"]),
        ("B3/S012345678", &["Life_without_Death"]),
        ("B36/S125", &["2x2"]),
        ("B34/S34", &["34 Life"]),
        ("B3/S2-i34q", &["tlife"]),
    ]);
}

#[test]
fn hexagonal_and_von_neumann_rules_ignore_their_corners() {
    let counted = |text| PLACES.into_iter().filter(move |place| next(&rule(text), place));
    assert!(counted("B1/S").eq(["NW", "N", "NE", "W", "E", "SW", "S", "SE"]));
    assert!(counted("B1/SH").eq(["NW", "N", "W", "E", "S", "SE"]));
    assert!(counted("B1/SV").eq(["N", "W", "E", "S"]));
}

#[test]
fn a_letter_names_one_arrangement_however_it_is_turned() {
    for (text, chosen, other) in [
        ("B1c/S", ["NE", "SW"], "N"),
        ("B2k/S", ["N SE", "W NE"], "N NE"),
        ("B3y/S", ["N SE SW", "W NE SE"], "N E SW"),
        ("B/S4w", ["C NE E S SW", "C NW W S SE"], "C N NE S SW"),
        ("B5a/S", ["NE E SE S SW", "SW W NW N NE"], "N NE E SE S"),
        ("B6i/S", ["N NE SE S SW NW", "NE E SE SW W NW"], "N NE E S SW W"),
        ("B7c/S", ["N NE E SE S SW W", "N E SE S SW W NW"], "N NE E SE S SW NW"),
    ] {
        let rule = rule(text);
        assert!(chosen.iter().all(|live| next(&rule, live)) && !next(&rule, other), "{text}");
    }
}

#[test]
fn a_map_lists_neighborhoods_from_the_south_east_up() {
    assert_eq!(rule(LIFE_AS_MAP), Rule::LIFE);
    // `Q` is 010000: only entry 1 is set, in which the last cell that is counted is alive.
    for (length, last) in [(86, "SE"), (22, "SE"), (6, "S")] {
        let rule = rule(&format!("MAPQ{}", "A".repeat(length - 1)));
        assert!(PLACES.into_iter().filter(|place| next(&rule, place)).eq([last]), "{length}");
    }
}

#[test]
fn b0_is_told_in_every_family() {
    for (text, has_b0) in
        [("B03/S23", true), ("B0/SV", true), ("MAPgAAAAA", true), ("B3/S0", false)]
    {
        assert_eq!(rule(text).has_b0(), has_b0, "{text}");
    }
}

#[test]
fn other_automata_are_refused_by_name() {
    let generations = "Generations rules are not supported";
    let larger = "Larger than Life rules are not supported";
    let table = "unknown rule \"BriansBrain\"; write it like B3/S23 (a RuleBook reads rule tables, and knows more names)";
    assert_refused(&[
        ("345/2/4", 0, generations),
        ("B2/S345/C4", 0, generations),
        ("/2/3V", 0, generations),
        ("g4b2s345", 0, generations),
        ("R5,C0,M1,S34..58,B34..45,NM:T400,400", 0, larger),
        ("R2,C2,S5-8,10,B6-7", 0, larger),
        ("5,34,45,34,58", 0, larger),
        ("BriansBrain", 0, table),
        ("Life:T0,68", 5, "tubes and strips, which are endless on one axis, are not supported"),
        ("Life:P30,0", 5, "tubes and strips"),
    ]);
}

#[test]
fn a_slip_in_a_rule_is_named_with_its_place() {
    assert_refused(&[
        ("", 0, "unknown rule \"\""),
        ("  B39/S23", 4, "the rule counts 9 neighbors, but a cell has only 8"),
        ("B5/S2V", 1, "the rule counts 5 neighbors, but a cell has only 4"),
        ("B2/S7H", 4, "the rule counts 7 neighbors, but a cell has only 6"),
        ("B2z/S23", 2, "2z is not an arrangement of neighbors"),
        ("B3/S8a", 5, "8a is not an arrangement of neighbors"),
        ("B2a/S34H", 2, "2a is not an arrangement of neighbors"),
        ("B2-/S23", 2, "unexpected '-' in the rule"),
        ("B3/B23", 3, "unexpected 'b' in the rule"),
        ("B3/S2\u{1B}", 5, "unexpected '\\u{1b}' in the rule"),
        ("MAPAAA", 0, "a MAP rule has 86, 22 or 6 characters, but this has 3"),
        ("MAPAAé", 5, "unexpected 'é' in the rule"),
    ]);
    assert!("B3/S23:T8,8".parse::<Rule>().is_err());
}

#[test]
fn every_suffix_prints_as_the_canonical_one() {
    assert_canonical(&[
        ("B3/S23", &["Life:", "Life:T", "Life:T0,0", "Life:P0"]),
        ("B3/S23:T8,8", &["Life:t8", "Life : T 8, 8", "Life:T8+16,8", "Life:T8,8+0"]),
        ("B3/S23:T8+3,6", &["Life:T8+11,6"]),
        ("B3/S23:T8,6-1", &["Life:T8,6-7"]),
        ("B3/S23:P8,6", &["Life:p8,6"]),
        ("B3/S23:F8,8", &["Life:f8"]),
        ("B3/S23:C8,8", &["Life:C8"]),
        ("B3/S23:S8", &["Life:s8"]),
        ("B3/S23:K8,6*", &["Life:K8,6"]),
        ("B3/S23:K8*+1,6", &["Life:K8*+3,6", "Life:K8*-1,6"]),
        ("B3/S23:K7*,6", &["Life:K7*+1,6"]),
        ("B3/S23:Y8,6*", &["Life:Y8,6"]),
        ("B3/S23:Y8*,6", &[]),
    ]);
}

#[test]
fn a_suffix_that_describes_no_surface_is_refused() {
    assert_refused(&[
        ("Life:Q8,6", 5, "a bounded grid starts with T, P, K, C, S, F or Y"),
        ("Life:T8x6", 5, "a bounded grid is written like :T30,20, with its width first"),
        ("Life:T8,", 5, "a bounded grid is written like"),
        ("Life:T99999999999999999999,6", 5, "a bounded grid is written like"),
        ("Life:T8+1,6+1", 5, "a grid cannot be shifted on both axes"),
        ("Life:K8*,6*", 5, "only one side of a grid can have a *"),
        ("Life:K8+1,6*", 5, "a Klein bottle can be shifted only on the side with the *"),
        ("Life:P8+1,6", 5, "only :T and :K take a shift, and only :K and :Y take a *"),
        ("Life:T8*,6", 5, "only :T and :K take a shift"),
        ("Life:S8,8", 5, "a sphere has one size"),
        ("Life:K0,6", 5, "this kind of grid cannot have a size of 0"),
    ]);
}

#[test]
fn suffixes_and_constructors_agree() {
    let size = Size::new(6, 8);
    for (text, topology, boundary) in [
        ("", Topology::PLANE, Boundary::Unbounded),
        ("T8,6", Topology::torus(size), Boundary::Wrap),
        ("P8,6", Topology::dead(size), Boundary::Dead),
        ("F8,6", Topology::frozen(size), Boundary::Frozen),
        ("T8,6", Topology::board(size, Edges::WRAPPED), Boundary::Wrap),
        ("P8,6", Topology::board(size, Edges::CLIPPED), Boundary::Dead),
    ] {
        assert_eq!((text.parse(), topology.boundary()), (Ok(topology), Some(boundary)));
    }
    assert_eq!("Y8*,6".parse(), Ok(Topology::board(size, Edges::WRAPPED_ROWS)));
    assert_eq!("Y8,6*".parse(), Ok(Topology::board(size, Edges::WRAPPED_COLS)));
}

/// The cell that `watcher` has for its neighbor at `place`, on a board with this suffix.
fn seen(suffix: &str, watcher: (usize, usize), place: &str) -> Option<(usize, usize)> {
    // Under this rule, each cell copies that one neighbor.
    let bit = 8 - PLACES.iter().position(|&it| it == place).unwrap();
    let alphabet = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let sextet = |at: usize| (0..6).fold(0, |sum, index| sum << 1 | (6 * at + index) >> bit & 1);
    let table: String = (0..86).map(|at| char::from(alphabet[sextet(at)])).collect();
    let spec: RuleSpec = format!("MAP{table}:{suffix}").parse().unwrap();

    let Size { rows, cols } = spec.topology.and_then(Topology::size).unwrap();
    (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))).find(|&(row, col)| {
        let cell = Pos::new(row, col);
        let world = World::builder(Pattern::from_iter([cell])).position(cell.into());
        let mut engine = Reference::new(world.rule(spec.clone()).build().unwrap()).unwrap();
        engine.step_by(1).unwrap();
        engine.to_world().unwrap().to_bits().unwrap()[Pos::new(watcher.0, watcher.1)]
    })
}

#[test]
fn edges_are_joined_as_golly_joins_them() {
    // What is seen above (0, 1), right of (1, 7), and above and left of (0, 0), as (row, column).
    for (suffix, above, right, corner) in [
        ("P8,6", None, None, None),
        ("T8,6", Some((5, 1)), Some((1, 0)), Some((5, 7))),
        ("T8+2,6", Some((5, 7)), Some((1, 0)), Some((5, 5))),
        ("T8,6+2", Some((5, 1)), Some((3, 0)), Some((3, 7))),
        ("K8*,6", Some((5, 6)), Some((1, 0)), Some((5, 0))),
        ("K8,6*", Some((5, 1)), Some((4, 0)), Some((0, 7))),
        ("K8*+1,6", Some((5, 5)), Some((1, 0)), Some((5, 7))),
        ("C8,6", Some((5, 6)), Some((4, 0)), Some((0, 0))),
        ("S8", Some((1, 0)), Some((7, 1)), Some((0, 0))),
        ("Y8*,6", Some((5, 1)), None, None),
        ("Y8,6*", None, Some((1, 0)), None),
        // A frozen cell copies nothing but itself.
        ("F8,6", Some((0, 1)), Some((1, 7)), Some((0, 0))),
    ] {
        let found =
            [seen(suffix, (0, 1), "N"), seen(suffix, (1, 7), "E"), seen(suffix, (0, 0), "NW")];
        assert_eq!(found, [above, right, corner], "{suffix}");
    }
}

#[test]
fn a_pattern_is_centered_as_golly_centers_it() {
    // Each half is rounded down, which is not the same as halving the margin.
    for (board, width, left) in [(8, 3, 3), (7, 4, 1), (7, 3, 2), (8, 4, 2), (3, 3, 0)] {
        let line: Pattern = (0..width).map(|col| Pos::new(0, col)).collect();
        let world = World::builder(line).topology(Topology::torus(Size::new(4, board))).build();
        assert_eq!(world.unwrap().pattern().frame().top_left, Pos::new(2, left).into());
    }
}

fn hensel_rules() -> impl Strategy<Value = Rule> {
    let half = "0?(1-?[ce])?(2-?[aceikn]{1,5})?(3-?[aceijknqry]{1,9})?(4-?[aceijknqrtwyz]{1,12})?\
                (5-?[aceijknqry]{1,9})?(6-?[aceikn]{1,5})?(7-?[ce])?8?";
    (half, half).prop_map(|(births, survivals)| rule(&format!("B{births}/S{survivals}")))
}

fn topologies() -> impl Strategy<Value = Topology> {
    let text = prop_oneof![
        "[TPFCKY][1-9][0-9]?(,[1-9])?",
        "S[1-9]",
        "(T[1-9][+-][0-9]{1,2}|K[1-9]\\*(\\+1)?|Y[1-9]\\*),[1-9]",
        "(T[1-9],[1-9][+-][0-9]{1,2}|K[1-9],[1-9]\\*(\\+1)?)",
    ];
    text.prop_map(|text| text.parse().unwrap())
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn the_canonical_form_means_the_same_and_is_its_own(
        rule in prop_oneof![rules(), hensel_rules()],
        topology in prop::option::of(topologies()),
    ) {
        let spec = RuleSpec { rule, topology };
        let back: RuleSpec = spec.to_string().parse().unwrap();
        prop_assert_eq!(back.to_string(), spec.to_string());
        prop_assert_eq!(back, spec);
    }

    #[test]
    fn digits_count_neighbors(births in "[0-8]{0,6}", survivals in "[0-8]{0,6}", cells: [[bool; 3]; 3]) {
        let is_alive = cells[1][1];
        let count = cells.as_flattened().iter().filter(|&&cell| cell).count() - usize::from(is_alive);
        let expected = if is_alive { &survivals } else { &births }.contains(&count.to_string());
        for text in [format!("B{births}/S{survivals}"), format!("{survivals}/{births}")] {
            prop_assert_eq!(rule(&text).next_state(cells), expected);
        }
    }

    #[test]
    fn any_text_is_read_or_refused_at_a_place_within_it(text in "(MAP|B|Life:)?[BS/0-9a-e:TK,*+ é-]{0,9}") {
        if let Err(error) = text.parse::<RuleSpec>() {
            prop_assert!(text.is_char_boundary(error.offset()));
        }
    }
}
