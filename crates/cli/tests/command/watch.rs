//! Watching, which with no window and no terminal prints a few generations.

use crate::scratch::{GLIDER_RLE, Scratch};

#[test]
fn the_labs_lines_work_as_written() {
    for (line, width, height) in [
        ("", 30, 30),
        ("--starter glider --scale 6 --width 100 --height 100 --speed 3", 100, 100),
        ("--starter lightweight_spaceship --offset 10 --speed 100", 30, 30),
        ("--starter lightweight_spaceship --offset 10 --speed 3", 30, 30),
        ("--starter engine --speed 10 --scale 10 --width 100 --height 80 --offset 20", 100, 80),
        ("--scale 4 --width 300 --height 100 --starter engine --speed 30", 300, 100),
    ] {
        let text = Scratch::new().text(&format!("{line} --terminal"));
        let rows = text.lines().filter(|row| row.starts_with(['.', 'X']));
        assert_eq!(Vec::from_iter(rows.map(str::len)), vec![width; 5 * height], "{line}");
    }
}

#[test]
fn with_no_command_word_a_source_must_not_look_like_one() {
    let scratch = Scratch::new().with("glider", GLIDER_RLE);
    assert_eq!(scratch.text("./glider --terminal"), scratch.text("watch glider --terminal"));
    scratch.refuses("glider", &["unrecognized subcommand", "torula watch <FILE>"]);
    scratch.refuses("--speed 3 glider", &["./glider"]);
    scratch.refuses("./glider -n 5", &["'-n'", "torula run FILE"]);
    scratch.refuses("--starter glider run", &["a command comes first"]);
    for line in ["./glider --seed 1", "--speeed 3", "run --fast"] {
        assert!(!scratch.run(line).stderr.contains("only watches"), "{line}");
    }
    scratch.refuses("tabel glider", &["'table'"]);
}

#[test]
fn bad_flags_are_refused_before_anything_is_shown() {
    let scratch = Scratch::new();
    for flag in ["--scale 0", "--speed -1", "--every 0"] {
        scratch.refuses(flag, &[flag.split(' ').next().unwrap()]);
    }
    scratch.refuses("--starter glider --engine hashlife --terminal", &["choose another --engine"]);
}
