//! Identifying famous patterns, and taking a census on one thread and on two.

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use rayon::ThreadPoolBuilder;
use torula::analysis::{self, Census};
use torula::io;
use torula::life::{Control, Simd};

const PATTERNS: [(&str, &str); 8] = [
    ("glider", "bo$2bo$3o!"),
    ("r_pentomino", "b2o$2o$bo!"),
    ("acorn", "bo$3bo$2o2b3o!"),
    ("lidka", "bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!"),
    ("switch_engine", "6bo$4bob2o$4bobo$4bo$2bo$obo!"),
    (
        "gun",
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
    ),
    ("noahs_ark", "10bobo$9bo$10bo2bo$12b3o6$bo$obo2$o2bo$2b2o$3bo!"),
    ("acorn_on_a_torus", "x = 7, y = 3, rule = B3/S23:T256,256\nbo$3bo$2o2b3o!"),
];

/// Enough soups to meet the rare long-lived ones, which take much of the time.
const SOUPS: u64 = 20_000;

fn identify(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("identify");
    group.sampling_mode(SamplingMode::Flat);
    for (name, rle) in PATTERNS {
        let world = io::read(rle.as_bytes()).unwrap().world;
        group.bench_function(name, |bencher| bencher.iter(|| analysis::identify(&world).unwrap()));
    }
    group.finish();
}

fn census(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("census");
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(SOUPS));
    let on_one_thread = Simd::available().map(|simd| (simd, 1));
    for (simd, threads) in on_one_thread.chain([(Simd::best(), 2)]) {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let census = Census::new(1).simd(simd);
        group.bench_function(format!("{simd}/threads={threads}"), |bencher| {
            bencher.iter(|| pool.install(|| census.run(SOUPS, &Control::new()).unwrap()));
        });
    }
    group.finish();
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2));
    targets = identify, census
}
criterion_main!(benches);
