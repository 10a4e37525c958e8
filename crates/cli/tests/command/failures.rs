//! Every failure exits with 2, and names its cause, its place and the way out.

use crate::scratch::{GLIDER_RLE, Scratch};

#[test]
fn a_bad_value_names_its_flag() {
    let scratch = Scratch::new();
    for (line, words) in [
        ("run -n ten", ["--generations", "1e6"]),
        ("run -n -1", ["--generations", "not a count"]),
        ("run --edges wrapped", ["--edges", "frozen"]),
        ("run --rule B9/S", ["--rule", "only 8"]),
        ("run --threads 0", ["--threads", "1.."]),
        ("run --memory lots", ["--memory", "256M"]),
        ("run -o a.rle --checkpoint-every 10", ["--checkpoint-every", "10m"]),
        ("run --density 2", ["density", "between 0 and 1"]),
        ("run --starter glidr", ["glidr", "did you mean glider?"]),
        ("run --density 20%", ["--density", "like 0.2"]),
        ("run --width -3", ["--width", "not a count"]),
        ("run --seed -1", ["--seed", "not a count"]),
        ("bench --step 0", ["--step", "at least 1"]),
    ] {
        scratch.refuses(line, &words);
    }
}

#[test]
fn flags_that_cannot_both_hold_are_refused() {
    let scratch = Scratch::new().with("glider.rle", GLIDER_RLE);
    scratch.refuses("run glider.rle --starter toad", &["SOURCE", "--starter"]);
    scratch.refuses("run glider.rle --seed 1", &["SOURCE", "--seed"]);
    scratch.refuses("run --starter toad --density 0.5", &["--density", "toad"]);
    scratch.refuses("run --offset 3", &["--offset", "soup fills"]);
    scratch.refuses("run --checkpoint-every 1m -o a.apgcode", &["--checkpoint-every", "apgcode"]);
    scratch.refuses("run --from rle", &["--from", "SOURCE"]);
    scratch.refuses("run --rule B3/S23:T9,9 --width 8", &["T9,9", "width of 8"]);
    scratch.refuses("run --json -o -", &["--json", "-o"]);
    scratch.refuses("run --checkpoint-every 1m", &["--output"]);
    scratch.refuses("run --checkpoint-every 1m -o -", &["--checkpoint-every", "file"]);
}

#[test]
fn an_impossible_world_comes_with_a_remedy() {
    let scratch = Scratch::new().with("glider.rle", GLIDER_RLE);
    scratch.refuses("run --starter diehard --width 5", &["8 wide", "--width"]);
    scratch.refuses("run glider.rle --height 2", &["glider.rle", "3 high", "--height"]);
    scratch.refuses("run --starter toad --offset -1", &["outside", "--offset"]);
    scratch.refuses("run glider.rle --rule B0/S8 --engine hashlife", &["B0", "--engine"]);
    scratch.refuses("run --starter toad --width 2^30 --height 2^30 --json", &["memory", "--width"]);
    scratch.refuses("run --width 2^30 --height 2^30 --memory 1M", &["1 MiB", "--memory"]);
    scratch.refuses("run --width 0", &["at least 1"]);
    scratch.refuses("run --width 4294967296 --height 4294967296", &["memory", "--width"]);
}

#[test]
fn a_bad_file_is_shown_at_the_fault() {
    let scratch = Scratch::new().with("bad.txt", ". . .\n. * ?\n");
    scratch.refuses("run bad.txt", &["bad.txt", "line 2, column 5", "    . * ?\n", "        ^\n"]);
    scratch.refuses("run absent.rle", &["absent.rle"]);
    let piped = scratch.feed("run -", ". . .\n. * ?\n").stderr;
    assert!(piped.contains("standard input") && piped.contains("line 2, column 5"), "{piped}");
}

#[test]
fn a_starter_given_as_a_file_is_recognized() {
    Scratch::new().refuses("run glider", &["--starter glider"]);
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_run() {
    let scratch = Scratch::new();
    scratch.refuses("run -n 1e18 -o absent/out.rle", &["absent/out.rle", "folder"]);
    scratch.refuses("run -n 1e18 -o .", &["folder"]);
    scratch.refuses("run --output=", &["--output", "value is required"]);
    // This rule never settles, so the run would not end.
    let endless = "run --seed 1 --rule B34/S34 --width 200 --height 200 -n 1e18";
    scratch.refuses(&format!("{endless} -o absent/"), &["cannot write absent/"]);
    scratch.refuses(&format!("{endless} -o out.txt --max-cells 100"), &["--max-cells"]);
}

#[test]
fn a_limit_names_the_flag_that_raises_it() {
    let scratch = Scratch::new();
    scratch.text("run --seed 1 --width 200 -o soup.txt.gz");
    for flag in ["--max-board-bytes", "--max-decompressed-bytes", "--max-line-bytes", "--max-cells"]
    {
        scratch.refuses(&format!("run soup.txt.gz {flag} 100"), &["100", flag]);
        scratch.text(&format!("run soup.txt.gz {flag} 100000"));
    }
}

#[test]
fn control_codes_never_reach_the_terminal() {
    let scratch = Scratch::new().with("bad.rle", "x = 3, y = 1\no\x1b[2Jo!\n");
    for line in ["run bad.rle", "run \x1b[2J\u{202E}.rle"] {
        let ended = scratch.run(line);
        assert_eq!(ended.code, Some(2));
        assert!(!ended.stderr.contains(['\x1b', '\u{202E}']), "{ended:?}");
    }
}
