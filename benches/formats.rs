//! Reading and writing each format, in bytes of the file a second.

use std::fs::{self, File};
use std::hint::black_box;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};
use torula::io::{self, Document, Format};
use torula::life::{PatternBuilder, Run, Soup, World};

/// A square soup at half density, whose runs are as short and as hard to predict as runs can be.
fn soup(side: usize) -> World {
    let soup = Soup::new(1).with_density(0.5).unwrap();
    World::random(soup).width(side).height(side).build().unwrap()
}

/// Short runs scattered over a box of 17 by 19 million cells.
fn scattered(runs: usize) -> World {
    let (rows, cols) = (19_000_000, 17_000_000);
    let mut rng = Pcg64::seed_from_u64(1);
    let mut cells = PatternBuilder::new(rows, cols);
    for _ in 0..runs {
        let (row, col) = (rng.next_u64() % rows, rng.next_u64() % (cols - 3));
        cells.push(Run { row, col, len: 3 }).unwrap();
    }
    World::new(cells.finish())
}

/// Reads and writes in memory, so that only the format is timed.
fn read_and_write(c: &mut Criterion, format: Format, name: &str, world: World) {
    let document = Document::new(world);
    let mut file = Vec::new();
    io::write(&mut file, &document, format).unwrap();

    let mut group = c.benchmark_group(format!("{format}/{name}"));
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::BytesDecimal(file.len() as u64));
    group.bench_function("read", |b| b.iter(|| io::read(black_box(&file[..])).unwrap()));
    group.bench_function("write", |b| {
        b.iter(|| {
            file.clear();
            io::write(&mut file, black_box(&document), format).unwrap()
        });
    });
}

/// Sizes that are ten times apart or more show whether time is linear.
fn rle(c: &mut Criterion) {
    for side in [2048, 8192] {
        read_and_write(c, Format::Rle, &format!("soup {side}"), soup(side));
    }
    for runs in [100_000, 1_000_000] {
        read_and_write(c, Format::Rle, &format!("scattered {runs}"), scattered(runs));
    }
}

/// Loads and saves a PBM file, against plain I/O of the same bytes. Both writers sync to disk.
fn pbm(c: &mut Criterion) {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("formats.pbm");
    let document = Document::new(soup(32_768));
    io::save(&path, &document, Format::Pbm).unwrap();
    let bytes = fs::read(&path).unwrap();

    let mut group = c.benchmark_group("pbm/soup 32768");
    group
        .sampling_mode(SamplingMode::Flat)
        .throughput(Throughput::BytesDecimal(bytes.len() as u64));
    group.bench_function("load", |b| b.iter(|| io::load(&path).unwrap()));
    group.bench_function("plain read", |b| b.iter(|| fs::read(&path).unwrap()));
    group.bench_function("save", |b| b.iter(|| io::save(&path, &document, Format::Pbm).unwrap()));
    group.bench_function("plain write", |b| {
        b.iter(|| {
            let mut file = File::create(&path).unwrap();
            file.write_all(&bytes).and_then(|()| file.sync_all()).unwrap();
        });
    });
    fs::remove_file(&path).unwrap();
}

fn others(c: &mut Criterion) {
    for format in [
        Format::Spaced,
        Format::Numeric,
        Format::Printed,
        Format::Cells,
        Format::Life105,
        Format::Life106,
        Format::Macrocell,
    ] {
        read_and_write(c, format, "soup 1024", soup(1024));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1));
    targets = rle, pbm, others
}
criterion_main!(benches);
