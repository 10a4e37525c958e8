//! Checkpoints and signals lose nothing.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command};
use std::thread;
use std::time::Duration;

use crate::scratch::{Ended, Scratch};

/// This rule never settles, so no engine can skip to the end.
pub(crate) const WORLD: &str = "--seed 1 --width 200 --height 200 --rule B34/S34";

/// Starts an endless run, and returns once it has saved its first checkpoint.
fn endless_run(scratch: &Scratch, flags: &str) -> Child {
    endless_run_after(scratch, ":", flags)
}

fn endless_run_after(scratch: &Scratch, setup: &str, flags: &str) -> Child {
    let line = format!("run {WORLD} -n 1e18 -o saved.pbm --checkpoint-every 20ms {flags}");
    let mut child = scratch.spawn_after(setup, &line);
    wait_until(&mut child, || scratch.path("saved.pbm").exists());
    child
}

pub(crate) fn wait_until(child: &mut Child, holds: impl Fn() -> bool) {
    while !holds() {
        assert_eq!(child.try_wait().unwrap(), None, "the run ended too soon");
        thread::sleep(Duration::from_millis(5));
    }
}

pub(crate) fn signal(child: &Child, name: &str) {
    let line = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
}

fn interrupt(child: Child) -> Ended {
    signal(&child, "INT");
    Ended::wait_for(child)
}

/// Checks the saved file against a fresh run, and returns its generation.
pub(crate) fn saved_generation(scratch: &Scratch) -> String {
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
fn each_signal_to_stop_saves_the_generation_reached() {
    // A job under a scheduler and `mpirun` gets SIGTERM from both.
    for (names, code) in [("INT", 130), ("TERM", 143), ("TERM TERM", 143), ("XCPU", 152)] {
        let scratch = Scratch::new();
        let child = endless_run(&scratch, "--json");
        names.split(' ').for_each(|name| signal(&child, name));
        let ended = Ended::wait_for(child);
        let generation = saved_generation(&scratch);
        assert_eq!(ended.code, Some(code), "{names}");
        assert!(ended.stdout.contains(&format!(r#""generation":"{generation}""#)), "{ended:?}");
        assert!(ended.stderr.contains(&format!("{generation} is saved in saved.pbm")), "{ended:?}");
        assert_eq!(scratch.names(), ["saved.pbm"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_hangup_saves_unless_it_is_ignored_as_under_nohup() {
    for (setup, code) in
        [(r#"set -- "$0" "$@"; exec env --default-signal=HUP "$@""#, 129), ("trap '' HUP", 143)]
    {
        let scratch = Scratch::new();
        let child = endless_run_after(&scratch, setup, "");
        signal(&child, "HUP");
        signal(&child, "TERM");
        assert_eq!(Ended::wait_for(child).code, Some(code), "{setup}");
        saved_generation(&scratch);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn sigusr1_saves_and_the_run_goes_on() {
    let scratch = Scratch::new();
    let mut child = scratch.spawn(&format!("run {WORLD} -n 1e18 -o saved.pbm"));
    // The second thread is the one that handles signals.
    let threads = format!("/proc/{}/task", child.id());
    wait_until(&mut child, || fs::read_dir(&threads).unwrap().count() > 1);
    let mut saved = Vec::new();
    for _ in 0..2 {
        let read = || fs::read(scratch.path("saved.pbm")).unwrap_or_default();
        while read() == saved {
            signal(&child, "USR1");
            thread::sleep(Duration::from_millis(20));
            assert_eq!(child.try_wait().unwrap(), None);
        }
        saved = read();
    }
    assert_eq!(interrupt(child).code, Some(130));
    saved_generation(&scratch);
}

#[test]
fn a_signal_during_a_save_leaves_no_draft() {
    for name in ["INT", "TERM"] {
        let scratch = Scratch::new();
        let mut child = scratch.spawn("run --seed 1 --width 8000 --height 8000 -n 0 -o a.rle.gz");
        let size = |name: &String| fs::metadata(scratch.path(name)).map_or(0, |it| it.len());
        wait_until(&mut child, || scratch.names().iter().any(|name| size(name) > 0));
        signal(&child, name);
        assert_eq!(Ended::wait_for(child).code, None);
        assert_eq!(scratch.names(), [""; 0]);
    }
}

#[test]
fn a_limit_on_file_size_is_an_error_that_keeps_the_old_file() {
    let scratch = Scratch::new().with("a.pbm", "old");
    let run = "run --seed 1 --width 2000 --height 2000 -o a.pbm";
    let ended = Ended::wait_for(scratch.spawn_after("ulimit -f 8", run));
    assert_eq!(ended.code, Some(2));
    assert!(ended.stderr.contains("a.pbm: File too large"), "{ended:?}");
    assert_eq!((scratch.names(), scratch.read("a.pbm")), (vec!["a.pbm".into()], "old".into()));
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
