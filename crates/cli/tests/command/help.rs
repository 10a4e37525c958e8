//! What the command says about itself.

use torula::Starter;

use crate::scratch::{BLINKER_NUMERIC, GLIDER_RLE, Scratch};

const COMMANDS: [&str; 4] = ["run", "convert", "bench", "starters"];

#[test]
fn with_no_command_it_lists_them() {
    let help = Scratch::new().text("");
    assert!(COMMANDS.iter().all(|command| help.contains(&format!("\n  {command} "))), "{help}");
}

#[test]
fn the_version_is_that_of_the_package() {
    assert_eq!(Scratch::new().text("--version"), format!("torula {}\n", env!("CARGO_PKG_VERSION")));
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
            scratch.text(&words.join(" "));
        }
    }
}
