//! The dense board against the reference, at every SIMD level and several thread counts.

mod common;

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use common::boards::*;
use common::{GLIDER, assert_same, drawn, rules, seeded};
use proptest::prelude::*;
use torula_grid::{BitGrid, Pos, Size};
use torula_life::*;

/// Runs every level through the same steps, with an edit after each.
fn check(world: World, steps: &[u64]) {
    let size = world.topology().size().unwrap();
    let mut reference = Reference::new(world.clone()).unwrap();
    let mut boards: Vec<_> =
        Simd::available().map(|simd| Board::with_simd(world.clone(), simd).unwrap()).collect();
    for (&generations, turn) in steps.iter().zip(1..) {
        reference.step_by(generations).unwrap();
        let edit = Pos::new(turn * 7919 % size.rows, turn * 104_729 % size.cols);
        for board in &mut boards {
            board.run(generations);
            assert_eq!(
                board.cells(),
                &*reference.to_world().unwrap().to_bits().unwrap(),
                "{board:?}"
            );
            board.set(edit, true);
        }
        reference.set_cell(&edit.into(), true).unwrap();
    }
    assert_same(&boards[0], &reference);
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn any_board(seed: u64, rule in rules(), suffix in shapes(), cols in 1..300usize, rows in 1..80usize, deep in 2..140u64) {
        check(soup(seed, rule, topology(suffix, cols, rows)), &[1, deep, 2]);
    }

    #[test]
    fn any_number_of_generations_lands_in_the_cycle(seed: u64, rule in rules(), suffix in shapes(), cols in 1..6usize, rows in 1..5usize, generations in 1u64 << 40..) {
        let world = soup(seed, rule, topology(suffix, cols, rows));
        let (mut reference, mut seen) = (Reference::new(world.clone()).unwrap(), HashMap::new());
        let (start, period) = (0..).find_map(|now| {
            let cells = reference.to_world().unwrap().to_bits().unwrap().into_owned();
            reference.step();
            seen.insert(cells, now).map(|first| (first, now - first))
        }).unwrap();
        let mut board = Board::new(world).unwrap();
        board.run(generations);
        prop_assert_eq!((seen[board.cells()] - start) % period, (generations - start) % period);
    }
}

/// Each pair of sizes lies on both sides of a change of route, for some level.
#[test]
fn the_sizes_where_one_route_hands_over_to_the_next() {
    let sizes = [(2048, 1016), (2048, 1025), (192, 40), (256, 40), (448, 40), (512, 40)];
    for (cols, rows) in sizes {
        check(soup(3, Rule::LIFE, topology("Tw,h", cols, rows)), &[1, 3, 6]);
    }
    for rows in [72, 73, 144, 145, 360, 361, 720, 721] {
        check(soup(4, Rule::LIFE, topology("Kw*,h", 520, rows)), &[64, 1]);
    }
}

/// A sweep takes the ends of a row by themselves, and the vectors between them in groups.
#[test]
fn single_steps_at_any_number_of_vectors_to_a_row() {
    for (cols, suffix) in
        (500..6000).step_by(257).zip(["Tw,h", "Kw,h*", "Fw,h"].into_iter().cycle())
    {
        check(soup(7, Rule::LIFE, topology(suffix, cols, 5)), &[1, 1]);
    }
}

/// Single steps on a fresh board never skip a tile, and are tested against the reference.
fn without_skipping(world: &World, generations: u64) -> World {
    let rows = world.topology().size().unwrap().rows;
    assert!(rows <= 256, "taller boards may take a pass for a single step");
    let mut board = Board::new(world.clone()).unwrap();
    (0..generations).for_each(|_| board.step());
    board.to_world().unwrap()
}

#[test]
fn single_steps_on_a_sparse_board_follow_edits() {
    let cells = scattered(Size::new(4100, 40), &[(GLIDER, 4090, 30), ("**/**", 700, 3)]);
    check(World::torus(cells).unwrap(), &[1, 1, 1, 2, 3, 30, 1, 1, 2, 1, 1]);
}

#[test]
fn every_hensel_letter_is_found() {
    let letters = ["ce", "cekain", "cekainyqjr", "cekainyqjrtwz", "cekainyqjr", "cekain", "ce"];
    for (neighbors, letters) in (1..).zip(letters) {
        for letter in letters.chars() {
            let rule: Rule = format!("B{neighbors}{letter}/S{neighbors}-{letter}").parse().unwrap();
            let cells = Soup::new(9).with_density(f64::from(neighbors) / 8.0).unwrap();
            let world = World::random(cells).rule(rule).width(70).height(70).build().unwrap();
            check(world, &[1]);
        }
    }
}

#[test]
fn a_paste_wakes_the_tiles_that_it_covers() {
    let size = Size::new(200, 9000);
    let mut board = Board::new(World::torus(BitGrid::new(size)).unwrap()).unwrap();
    board.run(60);
    let gliders = [(GLIDER, 0, 0), (GLIDER, 90, 4500), (GLIDER, 150, 8000)];
    board.paste(Pos::new(40, 900), &scattered(Size::new(300, 9000), &gliders));
    board.paste(Pos::new(200, 0), &scattered(size, &gliders));
    let pasted = board.to_world().unwrap();
    board.run(60);
    assert_eq!(board.cells().count_ones(), 15);
    assert_eq!(board.to_world().unwrap(), without_skipping(&pasted, 60));
}

#[test]
fn threads_change_nothing() {
    for suffix in ["Tw,h", "Fw,h", "Kw*,h"] {
        let world = soup(5, Rule::LIFE, topology(suffix, 9001, 1103));
        let after = |threads: usize| {
            let mut board = Board::new(world.clone()).unwrap();
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| [1, 70].map(|generations| board.run(generations)));
            checksum(board.cells())
        };
        assert_eq!([2, 3, 16].map(after), [after(1); 3], "{suffix}");
    }
}

#[test]
fn bands_agree_with_the_reference() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    pool.install(|| check(soup(6, Rule::LIFE, topology("Tw,h", 1100, 450)), &[70]));
}

#[test]
fn a_settled_board_runs_any_number_of_generations() {
    let world = World::builder(drawn("***")).width(30).build().unwrap();
    let mut board = Board::new(world.clone()).unwrap();
    let odd = (Count::from(1u32) << 100) + 1u32;
    assert_eq!(board.advance(&odd, &Control::new()).unwrap(), odd);
    assert_eq!(board.generation(), odd);
    assert_eq!(board.to_world().unwrap().pattern(), without_skipping(&world, 1).pattern());
}

#[test]
fn a_ship_comes_round_again_until_the_board_is_edited() {
    // The ship's hash comes back each time that it has moved a whole word, long before it does.
    let ship = "*..*./....*/*...*/.****";
    let cases = [
        (GLIDER, "Tw,h", 31, 37, 4588),
        (GLIDER, "Kw*,h", 30, 30, 240),
        (GLIDER, "Kw*,h", 1500, 1500, 12_000),
        (ship, "Tw,h", 4032, 600, 8064),
    ];
    for (thing, suffix, cols, rows, period) in cases {
        let world =
            World::builder(drawn(thing)).topology(topology(suffix, cols, rows)).build().unwrap();
        let (mut board, mut near) =
            (Board::new(world.clone()).unwrap(), Board::new(world).unwrap());
        let far = (Count::from(1u32) << 90) * (period as u32) + 77u32;
        assert_eq!(board.advance(&far, &Control::new()).unwrap(), far);
        near.run(77);
        assert_eq!(board.cells(), near.cells(), "{suffix}");

        let (corner, pentomino) =
            (Pos::new(1, 1), scattered(Size::square(3), &[(".**/**./.*.", 0, 0)]));
        board.paste(corner, &pentomino);
        let mut fresh = Board::new(board.to_world().unwrap()).unwrap();
        board.run(2000);
        (0..20).for_each(|_| fresh.run(100));
        assert_eq!(board.cells(), fresh.cells(), "{suffix}");
    }
}

#[test]
fn a_cycle_is_confirmed_within_the_cap_or_not_at_all() {
    let world = World::builder(drawn(GLIDER)).size(Size::square(64 * 7)).build().unwrap();
    let buffers = 2 * 64 * 7 * 7 * 8;
    let finishes = |cap: usize| {
        let mut board = EngineOptions::new().memory(cap).start(world.clone()).unwrap();
        let polls = AtomicUsize::new(0);
        let stop = || polls.fetch_add(1, Ordering::Relaxed) > 3000;
        board.advance(&u64::MAX.into(), &Control::new().stop_when(&stop)).unwrap() == u64::MAX
    };
    assert_eq!([buffers + 100, buffers * 3 / 2].map(finishes), [false, true]);
}

#[test]
fn a_stop_inside_a_long_pass_loses_no_cell_and_the_next_try_gets_further() {
    let world = soup(2, Rule::LIFE, topology("Tw,h", 8192, 12_000));
    let (mut board, mut unstopped) =
        (Board::new(world.clone()).unwrap(), Board::new(world).unwrap());
    let mut advance_briefly = || {
        let polls = AtomicUsize::new(0);
        let stop = || polls.fetch_add(1, Ordering::Relaxed) >= 1;
        board.advance(&1000u32.into(), &Control::new().stop_when(&stop)).unwrap()
    };
    // Many threads would make the pass too short to be worth stopping.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let ran = pool.install(|| [(); 3].map(|()| u64::try_from(advance_briefly()).unwrap()));
    assert!(ran[0] == 0 && ran[1] + ran[2] > 0, "{ran:?}");
    board.run(200 - ran[1] - ran[2]);
    unstopped.run(200);
    assert_same(&board, &unstopped);
}

#[test]
fn a_world_taken_from_a_board_does_not_change_with_it() {
    let world = soup(1, Rule::LIFE, topology("Tw,h", 70, 70));
    let mut board = Board::new(world).unwrap();
    let (snapshot, before) = (board.to_world().unwrap(), board.cells().clone());
    board.run(200);
    assert_eq!(*snapshot.to_bits().unwrap(), before);
    assert_ne!(*board.cells(), before);
}

#[test]
fn what_cannot_run_is_refused_by_name() {
    let error = Board::new(World::new(drawn(GLIDER))).unwrap_err();
    assert_eq!(error.to_string(), "the dense engine cannot run the unbounded plane");
    let vast = World::builder(drawn(GLIDER)).width(1 << 30).height(1 << 30).build().unwrap();
    assert!(matches!(Board::new(vast), Err(EngineError::Pattern(PatternError::Size(_)))));
    let capped =
        EngineOptions::new().memory(1000).start(soup(1, Rule::LIFE, topology("Tw,h", 99, 99)));
    assert!(capped.unwrap_err().to_string().ends_with("more memory than the cap of 1000 bytes"));
}

#[test]
fn a_third_buffer_counts_against_the_cap() {
    let world = World::random(Soup::new(1)).size(Size::square(1024)).build().unwrap();
    let mut board = EngineOptions::new().memory(300 << 10).start(world).unwrap();
    let kept = board.to_world().unwrap();
    assert!(matches!(board.step_by(200), Err(EngineError::OutOfMemory { .. })));
    drop(kept);
    board.step_by(200).unwrap();
}
