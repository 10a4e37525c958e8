//! What the command says about itself.

use torula::Starter;

use crate::scratch::{BLINKER_NUMERIC, GLIDER_RLE, Scratch};

const COMMANDS: [&str; 14] = [
    "watch",
    "run",
    "convert",
    "bench",
    "table",
    "prompt",
    "check",
    "free-to-roam",
    "four-in-a-row",
    "identify",
    "census",
    "starters",
    "completions",
    "man",
];

#[test]
fn the_help_lists_the_commands() {
    let help = Scratch::new().text("-h");
    assert!(COMMANDS.iter().all(|command| help.contains(&format!("\n  {command} "))), "{help}");
}

#[test]
fn the_version_is_that_of_the_package() {
    assert_eq!(Scratch::new().text("--version"), format!("torula {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn completions_and_manual_pages_know_the_flags() {
    let scratch = Scratch::new();
    assert!(scratch.text("completions bash").contains("--checkpoint-every"));
    assert!(scratch.text("man").contains(".TH torula 1"));
    scratch.text("man --dir man1");
    assert!(scratch.read("man1/torula-run.1").contains(r"checkpoint\-every"));
}

#[test]
fn every_starter_has_a_line() {
    let list = Scratch::new().text("starters");
    let names = list.lines().map(|line| line.split(' ').next().unwrap());
    assert!(names.eq(Starter::ALL.iter().map(|starter| starter.name())), "{list}");
}

#[test]
fn the_examples_in_the_help_work() {
    let scratch = Scratch::new().with("gun.rle", GLIDER_RLE).with("board.txt", BLINKER_NUMERIC);
    scratch.text("run board.txt --edges frozen -o answer.txt");
    std::fs::create_dir(scratch.path("class")).unwrap();
    scratch.text("run board.txt -n 20 -o class/al.txt");
    let scratch = scratch.with("field.py", "[['m', None]]").with("pond.txt", "dd.");
    for command in COMMANDS.into_iter().chain([""]) {
        let help = scratch.text(&format!("{command} -h"));
        let examples: Vec<_> = help.lines().filter_map(|it| it.strip_prefix("  torula ")).collect();
        assert!(!examples.is_empty(), "{help}");
        for example in examples {
            // A comment follows two blanks. Long runs and large boards are cut down.
            let mut words: Vec<_> = example.split("  ").next().unwrap().split(' ').collect();
            for at in 1..words.len() {
                if ["-n", "--width", "--height"].contains(&words[at - 1]) {
                    words[at] = "20";
                }
            }
            // Where there is always a display, a viewer would wait for its user.
            if words[0] == "watch" || words[0].starts_with("--") {
                words.push("--terminal");
                words.dedup();
            }
            scratch.text(&words.join(" "));
        }
    }
}
