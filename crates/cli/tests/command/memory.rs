//! A run that passes a limit says which, and keeps its work.

use crate::scratch::Scratch;

/// Seeds grows without end, and hardly repeats.
const SEEDS: &str = "--rule B2/S --edges unbounded --width 16 --height 16 --density 0.5 --seed 1";

#[test]
fn an_engine_out_of_memory_saves_its_last_generation() {
    let scratch = Scratch::new();
    let run = format!("run {SEEDS} -n 1e6 --memory 1M -o last.mc");
    scratch.refuses(&run, &["is saved in last.mc", "cap of 1 MiB", "--memory"]);
    let generation = scratch.json("run last.mc -n 0")["generation"].as_str().unwrap().to_owned();
    assert!(generation.parse::<u32>().unwrap() > 100);
    assert_eq!(
        scratch.text("run last.mc -n 0 --to rle"),
        scratch.text(&format!("run {SEEDS} -n {generation} --to rle"))
    );
}

#[test]
fn a_result_too_large_for_its_format_is_rescued_and_overwrites_nothing() {
    let scratch = Scratch::new().with("far.cells", "old");
    let run = format!("run {SEEDS} -n 100");
    for name in ["far.rescued.mc", "far.rescued-2.mc"] {
        scratch.refuses(&format!("{run} -o far.cells --max-cells 1000"), &[name, "--max-cells"]);
        assert_eq!(scratch.text(&format!("run {name} -n 0 --to rle")), scratch.text(&run));
    }
    assert_eq!(scratch.read("far.cells"), "old");
}

#[test]
fn the_cap_holds_before_the_engine_starts() {
    let scratch = Scratch::new().with("big.pbm", "P4 100000 100000\n");
    for source in ["big.pbm", "--seed 1 --width 1e5 --height 1e5 --edges unbounded"] {
        scratch.refuses(&format!("run {source} --memory 8M"), &["cap of 8 MiB", "--memory"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_limit_on_the_process_is_an_error_and_no_abort() {
    let scratch = Scratch::new().with("big.pbm", "P4 100000 100000\n");
    for source in ["big.pbm", "--seed 1 --width 1e5 --height 1e5"] {
        let child = scratch.spawn_after("ulimit -v 1000000", &format!("run {source} --threads 1"));
        let ended = crate::scratch::Ended::wait_for(child);
        assert_eq!(ended.code, Some(2), "{ended:?}");
        assert!(ended.stderr.contains("this process may use"), "{ended:?}");
    }
}
