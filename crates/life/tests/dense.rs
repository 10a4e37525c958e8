//! The dense board against the reference, at every SIMD level and several thread counts.

mod common;

use std::sync::atomic::{AtomicUsize, Ordering};

use common::{GLIDER, assert_same, drawn, rules, seeded};
use proptest::prelude::*;
use proptest::sample::select;
use torula_grid::{BitGrid, Pos, Size};
use torula_life::*;

/// Widths at and beside the borders of words, vectors, rings and strips.
fn widths() -> impl Strategy<Value = usize> {
    let borders = [64, 128, 256, 384, 512, 896, 1024, 1920, 2048, 3968, 4096, 4352];
    prop_oneof![
        1..70usize,
        70..4500usize,
        (select(borders.to_vec()), 0..3usize).prop_map(|(at, by)| at + by - 1)
    ]
}

fn topology(suffix: &str, cols: usize, rows: usize) -> Topology {
    suffix.replace('w', &cols.to_string()).replace('h', &rows.to_string()).parse().unwrap()
}

fn straight() -> impl Strategy<Value = &'static str> {
    select(vec!["Tw,h", "Tw,h", "Pw,h", "Fw,h", "Yw*,h", "Yw,h*"])
}

fn twisted() -> impl Strategy<Value = &'static str> {
    select(vec!["Tw+3,h", "Tw,h-2", "Kw*,h", "Kw,h*", "Kw*+1,h", "Kw,h*+1", "Cw,h", "Sh"])
}

fn soup(seed: u64, rule: Rule, topology: Topology) -> World {
    let soup = Soup::new(seed).with_density(0.4).unwrap();
    World::random(soup).rule(rule).topology(topology).build().unwrap()
}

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
    fn wide_boards(seed: u64, rule in rules(), suffix in straight(), cols in widths(), rows in 1..12usize, deep in 4..140u64) {
        check(soup(seed, rule, topology(suffix, cols, rows)), &[1, deep, 2]);
    }

    #[test]
    fn tall_boards(seed: u64, rule in rules(), suffix in straight(), cols in 1..70usize, rows in 1..700usize, deep in 4..140u64) {
        check(soup(seed, rule, topology(suffix, cols, rows)), &[deep, 1]);
    }

    #[test]
    fn twisted_boards(seed: u64, rule in rules(), suffix in twisted(), cols in 1..700usize, rows in 1..80usize) {
        check(soup(seed, rule, topology(suffix, cols, rows)), &[1, 6]);
    }
}

/// Single steps on a fresh board never skip a tile, and the suites above hold them to the reference.
fn without_skipping(world: &World, generations: u64) -> World {
    let rows = world.topology().size().unwrap().rows;
    assert!(rows <= 256, "taller boards may take a pass for a single step");
    let mut board = Board::new(world.clone()).unwrap();
    (0..generations).for_each(|_| board.step());
    board.to_world().unwrap()
}

/// A few small things on an empty board, most of them at the corners of tiles and of the board.
fn scattered(size: Size, things: &[(&str, usize, usize)]) -> BitGrid {
    let mut cells = BitGrid::new(size);
    for &(thing, row, col) in things {
        for pos in drawn(thing).points().filter_map(|point| point.to_pos()) {
            cells.set(Pos::new((row + pos.row) % size.rows, (col + pos.col) % size.cols), true);
        }
    }
    cells
}

fn things() -> impl Strategy<Value = Vec<(&'static str, usize, usize)>> {
    let shapes = vec![
        GLIDER,
        "***/*../.*.",
        "***",
        "**/**",
        "**********",
        ".**/**./.*.",
        "*..*./....*/*...*/.****",
    ];
    let near = |step: usize| {
        (0..6usize, 0..20usize).prop_map(move |(n, by)| (n * step + by).saturating_sub(12))
    };
    prop::collection::vec((select(shapes), near(64), near(384)), 1..6)
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn quiet_tiles_wake_when_they_must(
        things in things(),
        suffix in straight(),
        cols in select(vec![385, 769, 1153, 1536, 1921]),
        rows in select(vec![129, 193, 200, 256]),
        steps in prop::collection::vec(select(vec![4, 5, 30, 60, 64, 200, 600]), 2..8),
    ) {
        let cells = scattered(Size::new(rows, cols), &things);
        let mut world = World::builder(cells).topology(topology(suffix, cols, rows)).build().unwrap();
        let mut boards: Vec<_> = Simd::available().map(|simd| Board::with_simd(world.clone(), simd).unwrap()).collect();
        for generations in steps {
            world = without_skipping(&world, generations);
            for board in &mut boards {
                board.run(generations);
                prop_assert_eq!(&board.to_world().unwrap(), &world);
            }
        }
    }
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
fn a_stop_inside_a_long_pass_loses_no_cell_and_the_next_try_gets_further() {
    let world = soup(2, Rule::LIFE, topology("Tw,h", 8192, 8192));
    let (mut board, mut unstopped) =
        (Board::new(world.clone()).unwrap(), Board::new(world).unwrap());
    let mut advance_briefly = || {
        let polls = AtomicUsize::new(0);
        let stop = || polls.fetch_add(1, Ordering::Relaxed) >= 1;
        board.advance(&1000u32.into(), &Control::new().stop_when(&stop)).unwrap()
    };
    let ran = [advance_briefly(), advance_briefly()];
    assert_eq!(ran, [0u32, 15].map(Count::from));
    board.run(185);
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
