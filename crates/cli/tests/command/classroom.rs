//! `table`, `prompt` and `check`.

use std::io::Write;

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
