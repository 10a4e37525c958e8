//! Checkpoints and interrupts lose nothing.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command};
use std::thread;
use std::time::Duration;

use crate::scratch::{Ended, Scratch};

/// This rule never settles, so no engine can skip to the end.
const WORLD: &str = "--seed 1 --width 200 --height 200 --rule B34/S34";

/// Starts an endless run, and returns once it has saved its first checkpoint.
fn endless_run(scratch: &Scratch, flags: &str) -> Child {
    let line = format!("run {WORLD} -n 1e18 -o saved.pbm --checkpoint-every 20ms {flags}");
    let mut child = scratch.spawn(&line);
    while !scratch.path("saved.pbm").exists() {
        assert_eq!(child.try_wait().unwrap(), None, "the run ended with no checkpoint");
        thread::sleep(Duration::from_millis(5));
    }
    child
}

fn interrupt(child: Child) -> Ended {
    let line = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
    Ended::wait_for(child)
}

/// Checks the saved file against a fresh run, and returns its generation.
fn saved_generation(scratch: &Scratch) -> String {
    let saved = scratch.json("run saved.pbm -n 0");
    let generation = saved["generation"].as_str().unwrap();
    assert_ne!(generation, "0");
    assert_eq!(
        saved["checksum"],
        scratch.json(&format!("run {WORLD} -n {generation}"))["checksum"]
    );
    generation.to_owned()
}

#[test]
fn a_killed_run_leaves_its_last_checkpoint() {
    let scratch = Scratch::new();
    let mut child = endless_run(&scratch, "");
    child.kill().unwrap();
    assert_eq!(Ended::wait_for(child).code, None);
    saved_generation(&scratch);
}

#[test]
fn an_interrupt_saves_the_generation_reached() {
    let scratch = Scratch::new();
    let child = endless_run(&scratch, "--json");
    let ended = interrupt(child);
    let generation = saved_generation(&scratch);
    assert_eq!(ended.code, Some(130));
    assert!(ended.stdout.contains(&format!(r#""generation":"{generation}""#)), "{ended:?}");
    assert!(ended.stderr.contains(&format!("generation {generation},")), "{ended:?}");
    assert!(ended.stderr.contains("saved.pbm"), "{ended:?}");
}

#[test]
fn checkpoints_do_not_change_the_result() {
    let scratch = Scratch::new();
    scratch.text(&format!("run {WORLD} -n 300 -o saved.pbm --checkpoint-every 0.001ms"));
    assert_eq!(saved_generation(&scratch), "300");
}

#[test]
fn the_first_checkpoint_warns_of_what_its_format_loses() {
    let scratch = Scratch::new();
    let mut child = scratch.spawn(&format!("run {WORLD} -n 1e18 -o a.txt --checkpoint-every 1ms"));
    let warning = BufReader::new(child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(interrupt(child).code, Some(130));
    assert!(warning.contains("B34/S34"), "{warning}");
}

#[test]
fn a_pipe_that_is_not_read_cannot_hold_up_an_interrupt() {
    let scratch = Scratch::new();
    assert!(Command::new("mkfifo").arg(scratch.path("pipe")).status().unwrap().success());
    scratch.refuses("run --seed 1 -o pipe --checkpoint-every 1s", &["not a pipe"]);

    // The board is more than a pipe holds, and opening waits until its writing has begun.
    let child = scratch.spawn("run --seed 1 --width 2000 --height 2000 -o pipe");
    let _unread = File::open(scratch.path("pipe")).unwrap();
    assert_eq!(interrupt(child).code, Some(130));
}
