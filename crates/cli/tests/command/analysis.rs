//! `identify`, `census`, and writing apgcodes.

use serde_json::json;

use crate::scratch::{GLIDER_RLE, Scratch};

const R_PENTOMINO: &str = "b2o$2o$bo!";

#[test]
fn identify_answers_in_words() {
    let scratch = Scratch::new().with("b.rle", "ob2o$3o$bo!");
    let glider = "\
spaceship, period 4, c/4 diagonal
name        glider
apgcode     xq4_153
moves       1 down and 1 right, each period
population  5
box         3 wide, 3 high
heat        4
";
    assert_eq!(scratch.feed("identify -", GLIDER_RLE).stdout, glider);
    let b_heptomino = "\
settles at generation 148
population  28
box         4 wide, 3 high, at the start
objects
         3  xs4_33            block
         2  xq4_153           glider
         1  xs6_356           ship
";
    assert_eq!(scratch.text("identify b.rle"), b_heptomino);
}

#[test]
fn identify_gives_only_the_keys_that_apply() {
    let scratch = Scratch::new().with("ship.txt", "xq4_6frc\n");
    let diehard = json!({
        "rule": "B3/S23:T30,30", "kind": "dies", "from_generation": "130", "population": "0",
        "width": 8, "height": 3,
    });
    assert_eq!(scratch.json("identify --starter diehard"), diehard);
    let ship = json!({
        "rule": "B3/S23", "kind": "spaceship", "from_generation": "0", "population": "12",
        "period": 4, "dx": 0, "dy": 2, "speed": "c/2 orthogonal", "apgcode": "xq4_6frc",
        "name": "lightweight spaceship", "objects": { "xq4_6frc": 1 },
        "width": 4, "height": 5, "heat": 11.0,
    });
    assert_eq!(scratch.json("identify ship.txt"), ship);
}

#[test]
fn a_gun_is_named_with_what_it_emits() {
    let gun = Scratch::new().json("identify --starter gun --edges unbounded");
    let source =
        json!({ "kind": "gun", "period": 30, "dx": 0, "dy": 0, "emits": { "xq4_153": 1 } });
    assert_eq!((&gun["source"], &gun["proved"]), (&source, &json!(true)));
}

#[test]
fn several_patterns_are_identified_in_spite_of_a_bad_one() {
    let scratch = Scratch::new().with("r.rle", R_PENTOMINO).with("xs4_33", "3o!");
    let ended = scratch.run("identify r.rle missing.rle xq4_153 xs4_33 xs5_33 --json");
    let answers = ended.stdout.lines().map(|line| {
        let answer: serde_json::Value = line.parse().unwrap();
        format!("{} {}", answer["file"], answer["kind"]).replace('"', "")
    });
    // A file comes before the apgcode of its name.
    assert!(answers.eq(["r.rle settles", "xq4_153 spaceship", "xs4_33 oscillator"]), "{ended:?}");
    assert!(ended.stderr.contains("missing.rle") && ended.stderr.contains("promises 5 cells"));
    assert_eq!(ended.code, Some(2));
    assert!(scratch.text("identify r.rle xp2_7").contains("\n\nxp2_7: oscillator, period 2\n"));
}

#[test]
fn a_census_says_why_soups_did_not_settle() {
    let line = "census --soups 20 --seed 1 --rule B36/S23";
    let census = Scratch::new().json(line);
    let replicators = json!({ "count": 1, "first_seed": census["first_unsettled_seed"] });
    assert_eq!(census["unsettled_causes"], json!({ "replicator (observed)": replicators }));
    assert!(
        Scratch::new().text(line).contains("5.0%  11400714819323198500  replicator (observed)")
    );
}

#[test]
fn only_a_soup_takes_a_symmetry() {
    let scratch = Scratch::new().with("r.rle", R_PENTOMINO);
    let board = scratch.text("run --symmetry D2_+2 --seed 1 -n 3 --to printed");
    assert!(board.contains('X') && board.lines().eq(board.lines().rev()), "{board}");
    scratch.refuses("run r.rle --symmetry C2_1", &["--symmetry"]);
    scratch.refuses("run --starter glider --symmetry C2_1", &["for a random soup"]);
    scratch.refuses("census --symmetry D8", &["D8_1"]);
}

#[test]
fn an_unknown_names_the_limit_that_ended_the_search() {
    let scratch = Scratch::new().with("r.rle", R_PENTOMINO);
    let early = scratch.run("identify r.rle -n 1e3");
    assert!(early.stdout.starts_with("unknown after 1000 generations\n"), "{early:?}");
    assert!(early.code == Some(0) && early.stderr.contains("-n "), "{early:?}");
    assert!(scratch.run("identify r.rle --max-population 50").stderr.contains("--max-population"));
    scratch.refuses("identify r.rle -n 2^64", &["less than 2^64"]);
}

#[test]
fn the_command_that_a_census_prints_makes_its_rarest_object() {
    let scratch = Scratch::new();
    for flags in ["", "--rule B38/S23 --width 9 --density 0.4", "--edges wrap", "--symmetry D4_+2"]
    {
        let table = scratch.text(&format!("census --soups 40 --seed 3 {flags}"));
        let (rows, soup) = table.split_once("torula watch").unwrap();
        let last_row = rows.lines().rfind(|row| row.contains(" x")).unwrap();
        let objects = &scratch.json(&format!("identify {}", soup.replace('\'', "")))["objects"];
        assert!(objects[last_row.rsplit(' ').next().unwrap()].is_u64(), "{table}\n{objects}");
    }
}

#[test]
fn a_census_is_made_again_from_its_seed() {
    let scratch = Scratch::new();
    let fresh = scratch.json("census --soups 30 -n 500 --threads 1");
    let seed = fresh["seed"].as_str().unwrap();
    assert_eq!(scratch.json(&format!("census --soups 30 -n 500 --threads 3 --seed {seed}")), fresh);
    assert_eq!(fresh["soups"], 30);
    scratch.refuses("census --density 2", &["density"]);
    scratch.refuses("census --rule B3/S23:T20,20 --width 9", &["disagrees"]);
}

#[test]
fn an_apgcode_is_written_in_its_canonical_form() {
    let scratch = Scratch::new().with("glider.rle", GLIDER_RLE);
    let plain = scratch.run("run glider.rle -n 2 --to apgcode");
    assert_eq!((&*plain.stdout, &*plain.stderr), ("xq4_153\n", ""));
    let lossy = scratch.run("run --starter toad --rule B38/S23 --to apgcode");
    assert_eq!(lossy.stdout, "xp2_7e\n");
    assert!(lossy.stderr.contains("B38/S23") && lossy.stderr.contains("T30,30"), "{lossy:?}");

    scratch.text("convert glider.rle glider.apgcode.gz");
    assert_eq!(std::fs::read(scratch.path("glider.apgcode.gz")).unwrap()[..2], [0x1F, 0x8B]);
    assert_eq!(scratch.json("identify glider.apgcode.gz")["name"], "glider");
}

#[test]
fn only_what_repeats_has_an_apgcode() {
    let scratch = Scratch::new().with("r.rle", R_PENTOMINO).with("l.rle", "2o$o!");
    let scratch = scratch.with("old.apgcode", "xs4_33\n");
    scratch.refuses("convert r.rle old.apgcode", &["does not", "settles at generation 1103"]);
    assert_eq!(scratch.read("old.apgcode"), "xs4_33\n");
    scratch.refuses("convert l.rle - --to apgcode", &["from generation 1"]);
    assert_eq!(scratch.text("run l.rle --to apgcode"), "xs4_33\n");
}

#[test]
fn a_census_reads_numbers_as_a_run_does() {
    let census = |flags| Scratch::new().json(&format!("census --seed 1 {flags}"));
    assert_eq!(
        census("--soups 1e1 --width 2^3 --height 1_2"),
        census("--soups 10 --width 8 --height 12")
    );
}
