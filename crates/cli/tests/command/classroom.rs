//! `table`, `prompt`, `check`, and Lab A's questions about a field.

use std::fs;
use std::io::Write;

use serde_json::{Value, json};

use crate::scratch::{GLIDER_RLE, Scratch};

const BLINKER: &str = ".....\n.....\n.XXX.\n.....\n.....\n";
const START: &str = "......\nXXX...\n...XXX\nX.X.X.\nXX..XX\n..XX..\n";

#[test]
fn a_table_has_five_generations_and_a_verdict() {
    let text = Scratch::new().with("blinker.txt", BLINKER).text("table blinker.txt");
    assert!(text.contains("\n.XXX.  ..X..  .XXX.  ..X..  .XXX.\n"), "{text}");
    assert!(text.ends_with("oscillator, period 2\n"), "{text}");
}

#[test]
fn a_table_past_the_limit_names_the_flag() {
    Scratch::new().refuses("table --starter glider -n 1e9", &["4294967296", "--max-cells"]);
}

#[test]
fn the_prompt_reads_standard_input() {
    let scratch = Scratch::new().with("blinker.txt", BLINKER);
    let ended = scratch.feed("prompt blinker.txt --every 2", "x\n3\n0\n");
    let generations = ended.stdout.lines().filter_map(|line| line.strip_prefix("Generation "));
    assert_eq!((ended.code, Vec::from_iter(generations)), (Some(0), vec!["0", "2", "3"]));
}

#[test]
fn the_flag_that_check_names_makes_the_answer_right() {
    let scratch = Scratch::new().with("start.txt", START);
    for flag in ["--edges dead", "--edges frozen", "-n 2", "-n 0"] {
        scratch.text(&format!("run start.txt -o answer.txt {flag}"));
        let ended = scratch.run("check start.txt answer.txt");
        assert_eq!(ended.code, Some(1));
        assert!(ended.stdout.contains(&format!("With {flag}, ")), "{}", ended.stdout);
        assert!(scratch.text(&format!("check start.txt answer.txt {flag}")).starts_with("Right"));
    }
}

#[test]
fn an_answer_that_cannot_be_read_is_a_failure_and_not_a_difference() {
    let scratch = Scratch::new().with("glider.rle", GLIDER_RLE).with("bad.txt", ". * .\n. ? .\n");
    scratch.refuses("check glider.rle bad.txt", &["bad.txt", "line 2, column 3"]);
    scratch.refuses("check - -", &["only one"]);
    scratch.refuses("check glider.rle glider.rle --engine dense", &["choose another --engine"]);
}

#[test]
fn a_wrong_answer_is_told_by_the_exit_code_when_no_one_reads() {
    let scratch = Scratch::new().with("answer.txt", ".....\n.XXX.\n.....\n");
    let mut child = scratch.spawn("check - answer.txt");
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b".....\n.XXX.\n.....\n").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn the_flags_in_the_json_make_run_give_the_wrong_answer() {
    let scratch = Scratch::new();
    scratch.text("run --width 14 --height 12 --seed 3 --density 0.4 -n 0 -o start.txt");
    for (asked, made) in [
        ("-n 2", "-n 2 --rule B3/S23:Y14*,12"),
        ("--edges frozen", "--rule B3/S23:Y14,12*"),
        ("--edges dead", "--edges dead --rule B3/S23V"),
        ("--rule B36/S23:T14,12", "--rule B36/S23:P14,12"),
        ("", "--rule B23/S3 --edges frozen"),
    ] {
        scratch.text(&format!("run start.txt -o answer.txt {made}"));
        let ended = scratch.run(&format!("check start.txt answer.txt --json {asked}"));
        let report: Value = serde_json::from_str(&ended.stdout).unwrap();
        let flags =
            report["answers"][0]["flags"].as_array().unwrap_or_else(|| panic!("{made}: {report}"));
        let flags: Vec<_> = flags.iter().map(|word| word.as_str().unwrap()).collect();
        assert_eq!(
            scratch.text(&format!("run start.txt {}", flags.join(" "))),
            scratch.read("answer.txt")
        );
    }
}

#[test]
fn a_folder_is_graded_past_an_unreadable_answer() {
    let scratch = Scratch::new();
    fs::create_dir_all(scratch.path("class/cy")).unwrap();
    let scratch = scratch
        .with("class/start.txt", BLINKER)
        .with("class/.DS_Store", "junk")
        .with("class/al.txt", "I could not do it.")
        .with("class/bo.txt", BLINKER)
        .with("class/cy/life.txt", "ooooo\noo*oo\noo*oo\noo*oo\nooooo");
    let ended = scratch.run("check class/start.txt class --json --alive X*");
    let report: Value = serde_json::from_str(&ended.stdout).unwrap();
    let verdicts: Vec<_> =
        report["answers"].as_array().unwrap().iter().map(|it| &it["verdict"]).collect();
    assert_eq!((ended.code, json!(verdicts)), (Some(1), json!(["unreadable", "wrong", "right"])));
    assert_eq!(
        (&report["answers"][1]["wrong_cells"], &report["answers"][1]["flags"][3]),
        (&json!(4), &json!("0"))
    );

    let ended = scratch.run("check class/start.txt class/cy");
    assert!(ended.stdout.contains("1 answer: 0 right, 0 wrong, 1 unreadable."), "{ended:?}");
    assert_eq!(ended.code, Some(1));
    assert_eq!(scratch.run("check class/start.txt class/al.txt --json").code, Some(2));
    fs::create_dir(scratch.path("empty")).unwrap();
    scratch.refuses("check class/start.txt empty", &["has no answers"]);
}

#[test]
fn what_table_and_prompt_print_is_a_right_answer() {
    let scratch = Scratch::new().with("start.txt", START).with("glider.rle", GLIDER_RLE);
    for start in ["start.txt", "glider.rle"] {
        let printouts = [
            scratch.text(&format!("table {start}")),
            scratch.feed(&format!("prompt {start}"), "4\n").stdout,
        ];
        for printout in printouts {
            let ended = scratch.feed(&format!("check {start} - -n 4"), &printout);
            assert!(ended.stdout.starts_with("Right: all 5 boards"), "{printout}{ended:?}");
        }
    }
}

#[test]
fn a_doubt_about_a_drawing_names_the_flag_that_settles_it() {
    for (text, flag, board) in [
        ("o*o\no*o\n", "--alive *", ".X./.X."),
        ("X   X\n  X\n", "--from spaced", "X.X/.X."),
        ("3 2\n0 1 0\n1 0 0\n", "--from numeric", ".X./X.."),
    ] {
        let scratch = Scratch::new().with("typed.txt", text);
        scratch.refuses("run typed.txt", &[flag.split(" *").next().unwrap()]);
        assert_eq!(scratch.board(&format!("run typed.txt -n 0 {flag}")), board);
    }
    let ended =
        Scratch::new().with("stars.txt", ".***.\n.....\n").run("run stars.txt --edges dead");
    assert!(ended.stderr.contains("--from spaced"), "{ended:?}");
}

#[test]
fn lab_a_is_answered_as_python_prints() {
    let field =
        ["........", "........", "........", "...m....", "........", "........", ".......m"];
    let scratch = Scratch::new()
        .with("field.txt", &field.join("\n"))
        .with("pond.py", "[['d', 'd', 'd', 'd', None]]");
    assert_eq!(scratch.text("free-to-roam field.txt"), "[(3, 3)]\n");
    assert_eq!(scratch.text("free-to-roam pond.py"), "[]\n");
    assert_eq!(scratch.text("four-in-a-row pond.py"), "True\n");
    assert_eq!(scratch.text("four-in-a-row field.txt"), "False\n");
}
