//! Making and editing boards, rules and patterns, as a game or an experiment does.

mod common;

use common::boards::{scattered, shapes, soup, things, topology};
use common::{GLIDER, drawn, rules, seeded};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use torula_grid::{BitGrid, Edges, Offset, Pos, Size, grid};
use torula_life::{Board, Count, Engine, Pattern, Point, Reference, Rule, Topology, World};

fn after(world: World, generations: u64) -> World {
    let mut reference = Reference::new(world).unwrap();
    reference.step_by(generations).unwrap();
    reference.to_world().unwrap()
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_board_from_a_grid_has_its_size_and_edges(rule in rules(), edges in select(&Edges::ALL[..]), rows in 1..50_usize, cols in 1..90_usize) {
        let world = soup(1, rule.clone(), Topology::board(Size::new(rows, cols), edges));
        let mut board = Board::from_grid(world.to_bits().unwrap().into_owned(), rule, edges).unwrap();
        board.run(3);
        prop_assert_eq!(board.size(), Size::new(rows, cols));
        prop_assert_eq!(board.to_world().unwrap(), after(world, 3));
    }

    #[test]
    fn edits_wake_a_board_that_has_settled(things in things(), rule in rules(), shape in shapes(), edit in 0..4) {
        let topology = topology(shape, 1100, 400);
        let cells = scattered(topology.size().unwrap(), &things);
        let mut board = Board::new(World::builder(cells).topology(topology).build().unwrap()).unwrap();
        board.run(600);
        match edit {
            0 => board.set_rule(rule).unwrap(),
            1 => board.clear(),
            2 => (200..203).for_each(|col| board.toggle(Pos::new(300, col))),
            _ => board.paste_across(Offset::new(-1, 300), &"###\n#..\n.#.".parse().unwrap()),
        }
        let mut fresh = Board::new(board.to_world().unwrap()).unwrap();
        board.run(120);
        (0..120).for_each(|_| fresh.step());
        prop_assert_eq!(board.to_world().unwrap(), fresh.to_world().unwrap());
        prop_assert!(edit != 1 || board.count_alive() == 0);
    }

    #[test]
    fn counts_make_the_rule_that_spells_them(births in subsequence(Vec::from_iter(0..9_usize), 0..9), survivals in subsequence(Vec::from_iter(0..9_usize), 0..9)) {
        let digits = |counts: &[usize]| String::from_iter(counts.iter().map(usize::to_string));
        let rule = Rule::from_counts(births.clone(), survivals.clone()).unwrap();
        prop_assert_eq!(rule.to_string(), format!("B{}/S{}", digits(&births), digits(&survivals)));
        prop_assert_eq!((rule.births(), rule.survivals()), (Some(births), Some(survivals)));
    }

    #[test]
    fn a_rule_comes_back_from_its_own_function(rule in rules()) {
        let copy = Rule::from_fn(|cells| rule.next_state(cells));
        prop_assert_eq!(&copy, &rule);
        prop_assert_eq!(&copy.to_string().parse::<Rule>().unwrap(), &rule);
        prop_assert_eq!(copy.to_string().starts_with("MAP"), rule.to_string().starts_with("MAP"));
    }

    #[test]
    fn counts_have_the_arithmetic_of_machine_integers(a: u64, b in 1..u64::MAX, shift in 0..60_u32) {
        let (b, big) = (b >> shift | 1, Count::from(a));
        let (wide_a, wide_b) = (u128::from(a), u128::from(b));
        prop_assert_eq!((&big / b, &big % b), ((a / b).into(), (a % b).into()));
        prop_assert_eq!(big.abs_diff(&b.into()), a.abs_diff(b));
        prop_assert_eq!(big.saturating_sub(&b.into()), a.saturating_sub(b));
        prop_assert_eq!(big.pow(2), Count::from(wide_a * wide_a));
        prop_assert_eq!([a, b].into_iter().sum::<Count>(), Count::from(wide_a + wide_b));
        prop_assert_eq!([big.clone(), b.into()].iter().product::<Count>(), Count::from(wide_a * wide_b));
        prop_assert_eq!((big.checked_div(&Count::ZERO), big.checked_rem(&Count::ZERO)), (None, None));
        let mut round_trip = big;
        round_trip *= b;
        round_trip <<= 70;
        round_trip -= &round_trip % 2_u32;
        round_trip >>= 70;
        round_trip /= b;
        prop_assert_eq!(round_trip, a);
    }
}

/// A glider that is pasted over a seam must be the one that would have flown there.
#[test]
fn a_paste_follows_every_seam() {
    let shapes = ["Tw,h", "Tw+3,h", "Tw,h-2", "Kw*,h", "Kw,h*", "Kw*+1,h", "Kw,h*+1", "Cw,h", "Sh"];
    let glider = drawn(GLIDER).into_bits().unwrap();
    let backward = glider.transformed(torula_grid::Symmetry::RotateHalf);
    let flights = [
        (&glider, 1, (24, 5)),
        (&glider, 1, (5, 24)),
        (&backward, -1, (3, 20)),
        (&backward, -1, (20, 3)),
    ];
    for (shape, (glider, sign, (row, col))) in
        shapes.into_iter().flat_map(|it| flights.map(|flight| (it, flight)))
    {
        let empty = World::builder(Pattern::default()).topology(topology(shape, 30, 30));
        let mut flown = Board::new(empty.build().unwrap()).unwrap();
        let empty = flown.clone();
        for cells in 0..9 {
            let mut pasted = empty.clone();
            pasted.paste_across(Offset::new(row + sign * cells, col + sign * cells), glider);
            if cells == 0 {
                flown = pasted.clone();
            }
            assert_eq!(pasted.cells(), flown.cells(), "{shape}, {cells} from {row}, {col}");
            assert_eq!(pasted.count_alive(), 5);
            flown.run(4);
        }
    }
}

#[test]
fn a_paste_is_cut_at_an_edge_that_is_not_joined() {
    let mut board =
        Board::from_grid(BitGrid::new(Size::new(2, 3)), Rule::LIFE, Edges::WRAPPED_COLS).unwrap();
    board.paste_across(Offset::new(-1, -1), &"##\n##".parse().unwrap());
    assert_eq!(board.cells().to_string(), "#.#\n...");
}

#[test]
fn what_cannot_be_made_is_refused() {
    let error = Rule::from_counts([3, 9], []).unwrap_err();
    assert_eq!(error.to_string(), "the rule counts 9 neighbors, but a cell has only 8");
    let error = Board::from_grid(BitGrid::default(), Rule::LIFE, Edges::WRAPPED).unwrap_err();
    assert_eq!(error.to_string(), "the dense engine cannot run a grid with no cells");
    for rule in ["tlife", "B2/S34H"] {
        assert_eq!(rule.parse::<Rule>().unwrap().births(), None);
    }
}

#[test]
fn a_pattern_is_drawn_unless_it_is_vast() {
    let pattern = Pattern::from(grid![[false, true], [true, false]]);
    assert_eq!(pattern.to_string().parse(), Ok(pattern));
    let far = Pattern::from_points([Point::ORIGIN, Point::new(0, 1_i128 << 70)]).unwrap();
    assert!(far.to_string().starts_with("2 live cells in a frame 1180591620717411303425 wide"));
}

#[cfg(feature = "serde")]
mod serde {
    use serde_json::{from_str, from_value, json, to_value};

    use super::*;

    #[test]
    fn the_stored_form_of_a_world_stays() {
        let builder = World::builder(drawn("***"))
            .rule("B36/S23:K5*,4".parse::<torula_life::RuleSpec>().unwrap());
        let world = builder.generation(7_u32).build().unwrap();
        let stored = json!({
            "rule": "B36/S23:K5*,4",
            "generation": "7",
            "pattern": {
                "frame": {"top_left": {"row": "2", "col": "1"}, "rows": "1", "cols": "3"},
                "anchor": {"row": "2", "col": "1"},
                "cells": {"runs": [[0, 0, 3]]},
            },
        });
        assert_eq!(to_value(&world).unwrap(), stored);
        assert_eq!(from_value::<World>(stored).unwrap(), world);
    }

    #[test]
    fn worlds_in_every_form_make_the_round_trip() {
        let mut far = World::new(drawn(".**/**./.*.")).start().unwrap();
        far.advance(&(Count::ONE << 80), &torula_life::Control::new()).unwrap();
        let on_board = soup(1, "B2/S34H".parse().unwrap(), topology("Fw,h", 70, 9));
        for world in [World::default(), on_board, far.to_world().unwrap()] {
            let copy: World = from_value(to_value(&world).unwrap()).unwrap();
            assert_eq!((&copy, copy.pattern().frame()), (&world, world.pattern().frame()));
            assert_eq!(
                from_value::<Topology>(to_value(world.topology()).unwrap()).unwrap(),
                world.topology()
            );
        }
    }

    #[test]
    fn what_is_malformed_is_refused() {
        let message = |rule: &str, cells: &str| {
            let at = r#"{"row": "0", "col": "0"}"#;
            let pattern = format!(
                r#"{{"frame": {{"top_left": {at}, "rows": "2", "cols": "2"}}, "anchor": {at}, "cells": {cells}}}"#
            );
            let text = format!(r#"{{"rule": "{rule}", "generation": "0", "pattern": {pattern}}}"#);
            from_str::<World>(&text).unwrap_err().to_string()
        };
        for (rule, cells, cause) in [
            ("B9/S", r#"{"runs": []}"#, "counts 9 neighbors"),
            ("B3/S23:T1,1", r#"{"runs": []}"#, "needs a board 2 wide"),
            ("B3/S23", r#"{"runs": [[0, 0, 3]]}"#, "outside its frame"),
            ("B3/S23", r#"{"quadtree": [{"branch": [4, [1, 0, 0, 0]]}]}"#, "node 1: its quarters"),
            (
                "B3/S23",
                r#"{"quadtree": [{"leaf": 1}, {"branch": [5, [1, 0, 0, 0]]}]}"#,
                "node 2: a node of level 5",
            ),
        ] {
            assert!(message(rule, cells).contains(cause), "{}", message(rule, cells));
        }
    }
}
