//! Choosing the world.

use crate::scratch::{BLINKER_NUMERIC, GLIDER_RLE, Scratch};

#[test]
fn each_kind_of_edge_gives_its_own_answer() {
    let start = "......\nXXX...\n...XXX\nX.X.X.\nXX..XX\n..XX..\n";
    let scratch = Scratch::new().with("start.txt", start);
    for (flags, next) in [
        ("", "...X../XXXXXX/....X./..X.../X...X./XXXXXX"),
        ("--edges dead", ".X..../.XXXX./X...XX/X.X.../X...XX/.XXXX."),
        ("--edges frozen", "....../XXXXX./....XX/X.X.../X...XX/..XX.."),
    ] {
        assert_eq!(scratch.board(&format!("run start.txt {flags}")), next, "{flags}");
    }
}

#[test]
fn flags_override_a_file_each_apart() {
    let scratch = Scratch::new().with("glider.rle", GLIDER_RLE).with("board.txt", BLINKER_NUMERIC);
    for (source, rule) in [
        ("glider.rle", "B3/S23"),
        ("glider.rle --width 8", "B3/S23:T8,30"),
        ("glider.rle --rule 23/36:P9,7", "B36/S23:P9,7"),
        ("board.txt", "B3/S23:T5,3"),
        ("board.txt --rule B36/S23", "B36/S23:T5,3"),
        ("board.txt --height 9 --edges frozen", "B3/S23:F5,9"),
        ("board.txt --edges unbounded", "B3/S23"),
        ("--starter toad", "B3/S23:T30,30"),
        ("--starter random --height 4", "B3/S23:T30,4"),
    ] {
        assert_eq!(scratch.json(&format!("run {source}"))["rule"], rule, "{source}");
    }
}

#[test]
fn a_starter_is_centered_unless_it_has_an_offset() {
    let scratch = Scratch::new();
    let line = "run --starter block --width 6 --height 4 -n 0";
    assert_eq!(scratch.board(line), "....../..XX../..XX../......");
    assert_eq!(scratch.board(&format!("{line} --offset 0")), "XX..../XX..../....../......");
}

#[test]
fn an_offset_on_the_plane_may_be_negative() {
    let line = "run --starter blinker --edges unbounded --offset -7 -n 0 --to life106";
    assert!(Scratch::new().text(line).ends_with("-7 -7\n-6 -7\n-5 -7\n"));
}

#[test]
fn a_fresh_seed_is_reported_and_makes_the_soup_again() {
    let scratch = Scratch::new();
    let first = scratch.run("run");
    let seed = first.stderr.split_whitespace().find(|word| word.parse::<u64>().is_ok()).unwrap();
    let again = scratch.run(&format!("run --seed {seed}"));
    assert_eq!((again.stdout, &*again.stderr), (first.stdout, ""));
}

#[test]
fn the_density_is_the_chance_of_a_live_cell() {
    assert_eq!(Scratch::new().json("run --density 1 -n 0")["population"], "900");
}

#[test]
fn a_dash_reads_standard_input() {
    let ended = Scratch::new().feed("run - --edges dead --to printed", BLINKER_NUMERIC);
    assert_eq!(ended.stdout, "..X..\n..X..\n..X..\n");
}

#[test]
fn from_overrules_the_content() {
    let scratch = Scratch::new().with("dots.txt", "...\n...\n");
    assert_eq!(scratch.json("run dots.txt")["rule"], "B3/S23:T3,2");
    assert_eq!(scratch.json("run dots.txt --from cells")["rule"], "B3/S23");
}

#[test]
fn a_numeric_file_gets_a_note_until_edges_are_chosen() {
    let scratch = Scratch::new().with("board.txt", BLINKER_NUMERIC);
    let note = scratch.run("run board.txt").stderr;
    assert!(note.contains("--edges frozen") && note.lines().count() == 1, "{note}");
    assert_eq!(scratch.run("run board.txt --edges wrap").stderr, "");
}

#[test]
fn no_engine_level_or_thread_count_changes_the_result() {
    let scratch = Scratch::new();
    let checksum = |way: &str| {
        scratch.json(&format!("run --seed 3 --width 130 -n 20 {way}"))["checksum"].clone()
    };
    let expected = checksum("--engine reference");
    for way in ["", "--engine dense", "--simd scalar", "--threads 1", "--threads 3", "--memory 1G"]
    {
        assert_eq!(checksum(way), expected, "{way}");
    }
}

#[test]
fn an_engine_of_the_plane_that_is_named_stays_itself() {
    let scratch = Scratch::new();
    let run = |engine: &str| {
        scratch
            .json(&format!("run --seed 3 --width 200 --edges unbounded -n 9000 --engine {engine}"))
    };
    let expected = run("auto");
    for engine in ["hashlife", "tiled"] {
        let report = run(engine);
        assert_eq!(report["engine"], engine);
        assert_eq!(report["population"], expected["population"]);
    }
    scratch.refuses("run --seed 3 --engine tiled", &["tiled", "bounded board"]);
}
