//! What `run` writes, where, and in which format.

use std::fs;

use crate::scratch::{BLINKER_NUMERIC, Ended, GLIDER_RLE, Scratch};

#[test]
fn the_format_follows_the_source() {
    let scratch = Scratch::new().with("board.txt", BLINKER_NUMERIC).with("glider.rle", GLIDER_RLE);
    for (source, format) in [
        ("board.txt", "numeric"),
        ("glider.rle", "rle"),
        ("--starter glider", "spaced"),
        ("--starter glider --edges unbounded", "rle"),
    ] {
        let named = scratch.text(&format!("run {source} --to {format}"));
        assert_eq!(scratch.text(&format!("run {source}")), named, "{source}");
    }
}

#[test]
fn an_extension_overrules_the_source_and_to_overrules_both() {
    let scratch = Scratch::new().with("board.txt", BLINKER_NUMERIC).with("glider.rle", GLIDER_RLE);
    for (source, file, flags, format) in [
        ("board.txt", "out.rle", "", "rle"),
        ("board.txt", "out.txt", "", "numeric"),
        ("glider.rle", "out.txt", "", "spaced"),
        ("glider.rle", "out.lif", "", "life106"),
        ("glider.rle", "out", "", "rle"),
        ("glider.rle", "out.rle", "--to printed", "printed"),
    ] {
        assert_eq!(scratch.text(&format!("run {source} -o {file} {flags}")), "");
        let named = scratch.text(&format!("run {source} --to {format}"));
        assert_eq!(scratch.read(file), named, "{source} to {file}");
    }
}

#[test]
fn an_unknown_extension_gets_a_warning() {
    let ended = Scratch::new().run("run --starter glider -o glider.jpg");
    assert_eq!(ended.code, Some(0));
    assert!(ended.stderr.contains("spaced") && ended.stderr.contains("--to"), "{ended:?}");
}

#[test]
fn a_format_that_loses_the_rule_gets_a_warning() {
    let ended = Scratch::new().run("run --starter glider --rule B36/S23");
    assert_eq!(ended.code, Some(0));
    assert!(ended.stderr.starts_with("warning:") && ended.stderr.contains("B36/S23"), "{ended:?}");
}

#[test]
fn json_has_a_checksum_on_a_board_and_a_seed_for_a_soup() {
    let scratch = Scratch::new().with("glider.rle", GLIDER_RLE);
    let keys = |line| {
        let report = scratch.json(line);
        let report = report.as_object().unwrap();
        assert!(report.values().all(|value| value.is_string()));
        report.keys().cloned().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(keys("run glider.rle"), "rule generation population engine");
    assert_eq!(keys("run --starter toad"), "rule generation population engine checksum");
    assert_eq!(keys("run"), "rule generation population engine checksum seed");
}

#[test]
fn counts_have_several_spellings() {
    for (count, generation) in [("1_000", "1000"), ("1e2", "100"), ("2^5", "32")] {
        let report = Scratch::new().json(&format!("run --starter block -n {count}"));
        assert_eq!(report["generation"], generation);
    }
}

#[test]
fn a_saved_run_continues_in_place() {
    let scratch = Scratch::new();
    let world = "--seed 9 --width 70 --rule B36/S23 --edges frozen";
    let direct = scratch.json(&format!("run {world} -n 9"));
    for file in ["saved.rle", "saved.pbm", "saved.pbm.gz"] {
        scratch.text(&format!("run {world} -n 4 -o {file}"));
        scratch.json(&format!("run {file} -n 2 -o {file}"));
        let resumed = scratch.json(&format!("run {file} -n 3"));
        for key in ["rule", "generation", "checksum"] {
            assert_eq!(resumed[key], direct[key], "{file}");
        }
    }
    assert_eq!(fs::read(scratch.path("saved.pbm.gz")).unwrap()[..2], [0x1f, 0x8b]);
}

#[test]
fn a_closed_pipe_is_a_quiet_success() {
    // The board is more than a pipe holds, so the command cannot finish before the pipe closes.
    let scratch = Scratch::new();
    let mut child = scratch.spawn("run --seed 1 --width 2000 --height 2000 -n 0");
    drop(child.stdout.take());
    let ended = Ended::wait_for(child);
    assert_eq!((ended.code, &*ended.stderr), (Some(0), ""));
}
