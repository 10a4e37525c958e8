//! `run --trace`.

use crate::scratch::{GLIDER_RLE, Scratch};

#[test]
fn a_trace_has_the_first_generation_each_kth_and_the_last() {
    let scratch = Scratch::new().with("r.rle", "#CXRLE Gen=7\nx = 3, y = 3\nb2o$2o$bo!");
    let line_of = |generations: u64| {
        let end = scratch.json(&format!("run r.rle -n {generations}"));
        format!("{},{}\n", end["generation"], end["population"]).replace('"', "")
    };
    let curve = format!("generation,population\n{}", [0, 40, 80, 100].map(line_of).concat());
    for flags in
        ["--json", "-o a.gif", "-o a.rle --checkpoint-every 0.000001s", "--json --engine hashlife"]
    {
        scratch.text(&format!("run r.rle -n 100 --every 40 --trace curve.csv {flags}"));
        assert_eq!(scratch.read("curve.csv"), curve, "{flags}");
    }
    assert_eq!(scratch.text("run r.rle -n 0 --trace - -o a.rle"), "generation,population\n7,5\n");
}

#[test]
fn a_chart_has_axes_and_a_point_for_each_line() {
    let scratch = Scratch::new();
    scratch.text("run --starter diehard -n 130 --json --trace a.csv --trace a.svg");
    let chart = scratch.read("a.svg");
    for label in ["generation", "population", "120", "40"] {
        assert!(chart.contains(&format!(">{label}</text>")), "{label}");
    }
    let points = chart.split_once("points=\"").unwrap().1.split_once('"').unwrap().0;
    assert_eq!(points.split_whitespace().count(), scratch.read("a.csv").lines().count() - 1);
}

#[test]
fn a_trace_overwrites_nothing_that_the_run_needs() {
    let scratch = Scratch::new().with("g.rle", GLIDER_RLE);
    let scratch = scratch.with("g.csv", GLIDER_RLE).with("a.csv", "old");
    for flags in ["./g.csv", "b.csv -o b.csv --to rle", "a.csv --trace a.csv"] {
        scratch.refuses(&format!("run g.csv --trace {flags}"), &["a file of its own"]);
    }
    for flags in ["-", "- -o a.rle --json"] {
        scratch.refuses(&format!("run g.rle --trace {flags}"), &["-o FILE"]);
    }
    scratch.refuses("run --trace g.rle", &["FILE.csv"]);
    scratch.refuses("run g.rle --trace a.csv --trace a.png", &[".svg"]);
    scratch
        .refuses("run g.rle --trace a.csv --trace nowhere/a.csv", &["cannot write nowhere/a.csv"]);
    assert_eq!([scratch.read("g.rle"), scratch.read("a.csv")], [GLIDER_RLE, "old"]);
}
