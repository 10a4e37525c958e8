//! `--engine mpi`, under a real `mpirun` on this machine alone.

use std::fs;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

use crate::long_runs::{WORLD, saved_generation, signal, wait_until};
use crate::scratch::{Ended, GLIDER_RLE, Scratch};

/// Runs `torula` on so many ranks, however few cores there are, and as root in a container.
fn mpirun(scratch: &Scratch, ranks: usize, line: &str) -> Ended {
    Ended::wait_for(spawn(scratch, ranks, line))
}

fn spawn(scratch: &Scratch, ranks: usize, line: &str) -> Child {
    let mut command = Command::new("mpirun");
    command.args(["--quiet", "--oversubscribe", "--allow-run-as-root", "--timeout", "300"]);
    command.args(["--host", "localhost", "--mca", "pml", "ob1", "--mca", "btl", "self,vader"]);
    command.args(["-n", &ranks.to_string(), env!("CARGO_BIN_EXE_torula")]);
    command.args(line.split_whitespace()).args(["--engine", "mpi"]).current_dir(scratch.path(""));
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().expect("mpirun is installed")
}

#[track_caller]
fn text(scratch: &Scratch, ranks: usize, line: &str) -> String {
    let ended = mpirun(scratch, ranks, line);
    assert_eq!(ended.code, Some(0), "{line}: {}", ended.stderr);
    ended.stdout
}

#[test]
fn any_number_of_ranks_gives_the_report_and_the_file_of_one_process() {
    let scratch = Scratch::new();
    // Halos this wide do not fit in one of MPI's small messages.
    scratch.text("run --seed 5 --width 9001 --height 301 -n 3 -o in.pbm");
    for (ranks, edges) in [(1, "dead"), (2, "wrap"), (3, "frozen")] {
        let run = format!("run in.pbm --edges {edges} -n 130");
        let mut expected = scratch.json(&format!("{run} -o one.pbm"));
        (expected["engine"], expected["ranks"]) = ("mpi".into(), ranks.into());

        let report = text(&scratch, ranks, &format!("{run} -o many.pbm --json"));
        assert_eq!(serde_json::from_str::<Value>(&report).unwrap(), expected);
        let [one, many] = ["one.pbm", "many.pbm"].map(|name| fs::read(scratch.path(name)).unwrap());
        assert!(one == many, "{ranks} ranks");
    }
}

#[test]
fn all_ranks_make_the_soup_of_one_fresh_seed() {
    let scratch = Scratch::new();
    let world = "--width 200 --height 100 --rule B2-a/S12";
    let report = text(&scratch, 3, &format!("bench {world} --warmup 5 -n 70 --step 9 --json"));
    let report: Value = serde_json::from_str(&report).unwrap();
    let seed = report["seed"].as_str().unwrap();
    assert_eq!(
        report["checksum"],
        scratch.json(&format!("run {world} --seed {seed} -n 75"))["checksum"]
    );
}

#[test]
fn other_formats_go_through_the_first_rank() {
    let scratch = Scratch::new().with("glider.rle", GLIDER_RLE);
    let run = "run glider.rle --width 9 --height 8 -n 14";
    assert_eq!(text(&scratch, 2, run), scratch.text(run));
}

#[test]
fn a_failure_is_told_once_and_leaves_the_earlier_file() {
    let scratch = Scratch::new().with("out.pbm", "earlier").with("short.pbm", "P4 8 9\nab");
    for (source, cause) in [
        ("--seed 1 --height 2", "3 ranks"),
        ("short.pbm", "ends after 2"),
        ("--edges unbounded --width 9", "cannot run the unbounded plane"),
    ] {
        let Ended { code, stdout, stderr } =
            mpirun(&scratch, 3, &format!("run {source} -o out.pbm"));
        assert_eq!((code, &*stdout), (Some(2), ""), "{stderr}");
        assert!(stderr.matches("error:").count() == 1 && stderr.contains(cause), "{stderr}");
        assert_eq!(scratch.read("out.pbm"), "earlier");
    }
}

#[test]
fn a_binary_format_may_go_to_standard_output() {
    let (scratch, run) = (Scratch::new(), "run --seed 1 --width 90 --height 70 -n 9");
    scratch.text(&format!("{run} -o one.pbm"));
    let many = spawn(&scratch, 2, &format!("{run} --to pbm")).wait_with_output().unwrap();
    assert_eq!(many.stdout, fs::read(scratch.path("one.pbm")).unwrap());
}

#[test]
fn sigterm_to_mpirun_saves_the_generation_reached() {
    let scratch = Scratch::new();
    let run = format!("run {WORLD} -n 1e18 -o saved.pbm --checkpoint-every 2s");
    let mut child = spawn(&scratch, 2, &run);
    wait_until(&mut child, || scratch.path("saved.pbm").exists());
    fs::remove_file(scratch.path("saved.pbm")).unwrap();
    signal(&child, "TERM");
    Ended::wait_for(child);
    saved_generation(&scratch);
    assert_eq!(scratch.names(), ["saved.pbm"]);
}
