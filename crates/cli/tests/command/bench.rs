//! `torula bench`

use crate::scratch::Scratch;

#[test]
fn it_does_the_same_work_as_run() {
    let scratch = Scratch::new();
    let run = scratch.json("run --seed 5 -n 30");
    for flags in ["-n 30", "-n 30 --step 7", "-n 20 --warmup 10"] {
        let bench = scratch.json(&format!("bench --seed 5 {flags}"));
        for (key, value) in run.as_object().unwrap() {
            assert_eq!(&bench[key], value, "{key} with {flags}");
        }
    }
}

#[test]
fn the_rate_counts_only_the_timed_generations() {
    let report =
        Scratch::new().json("bench --width 40 -n 10 --warmup 90 --threads 3 --simd scalar");
    let number = |key: &str| report[key].as_f64().unwrap();
    let updates = number("cell_updates_per_second") * number("seconds");
    assert_eq!(updates.round(), 40.0 * 30.0 * 10.0);
    assert_eq!((&report["threads"], &report["simd"]), (&3.into(), &"scalar".into()));
}

#[test]
fn the_plane_has_no_count_of_cell_updates() {
    let scratch = Scratch::new();
    assert!(scratch.json("bench --edges unbounded")["cell_updates_per_second"].is_null());
    assert!(!scratch.text("bench --edges unbounded").contains("cell updates"));
    assert!(scratch.text("bench").contains("cell updates per second"));
}
