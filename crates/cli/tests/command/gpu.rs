//! `--engine gpu`

use crate::scratch::Scratch;

#[test]
#[cfg(not(feature = "gpu"))]
fn a_build_without_the_engine_says_how_to_get_it() {
    Scratch::new().refuses("run --engine gpu", &["--features gpu"]);
}

#[test]
#[cfg(feature = "gpu")]
#[ignore = "needs a GPU adapter"]
fn a_seed_gives_the_checksum_of_the_dense_engine() {
    let scratch = Scratch::new();
    let world = "--seed 5 --width 300 --height 70 --edges frozen -n 21";
    let report = scratch.json(&format!("bench {world} --engine gpu"));
    assert_eq!(report["checksum"], scratch.json(&format!("run {world}"))["checksum"]);
    assert_eq!(report["engine"], "gpu");

    let adapter = report["adapter"].as_str().unwrap();
    scratch.refuses("run --seed 1 --engine gpu --adapter abacus", &["abacus", adapter]);
}

#[test]
fn only_the_gpu_engine_takes_an_adapter() {
    Scratch::new().refuses("run --seed 1 --adapter radeon", &["--engine gpu"]);
}
