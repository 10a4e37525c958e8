//! The spatial queries beside the loops that one would write by hand, and at growing radii, lengths
//! and areas.

use std::hint::black_box;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, criterion_group, criterion_main};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};
use torula::grid::{BitGrid, Edges, Metric, Neighborhood, Offset, Pos, Rect, Size, Symmetry};
use torula::spatial::{Template, clearance, distances, find, lines, regions};

const SIDE: usize = 4096;
const SIDE_OF_TEN_TIMES_THE_AREA: usize = 12_953;

/// A square in which a quarter of the cells are set, at random.
fn crowded(side: usize) -> BitGrid {
    let mut rng = Pcg64::seed_from_u64(1);
    let mut grid = BitGrid::new(Size::square(side));
    grid.edit_words(|words| words.fill_with(|| rng.next_u64() & rng.next_u64()));
    grid
}

/// Looks around each occupant, and stops at the first thing in its way.
fn count_alone_naively(grid: &BitGrid, radius: usize) -> usize {
    let alone = |&pos: &Pos| {
        (pos.row - radius..pos.row + radius + 1).all(|row| {
            let mut cols = pos.col - radius..pos.col + radius + 1;
            cols.all(|col| Pos::new(row, col) == pos || !grid[Pos::new(row, col)])
        })
    };
    Rect::from(grid.size()).inset(radius).positions().filter(|&pos| grid[pos]).filter(alone).count()
}

fn count_alone(grid: &BitGrid, radius: usize) -> usize {
    (clearance(grid, radius, Edges::CLIPPED) & grid).count_ones()
}

/// Looks four ways from each set cell, and stops at the first gap.
fn count_lines_naively(grid: &BitGrid, length: usize) -> usize {
    let mut count = 0;
    for pos in grid.size().positions().filter(|&pos| grid[pos]) {
        for step in [Offset::new(0, 1), Offset::new(1, 1), Offset::new(1, 0), Offset::new(1, -1)] {
            let set =
                |steps| pos.checked_add(step * steps).and_then(|at| grid.get(at)) == Some(true);
            count += usize::from((1..length as isize).all(set) && !set(-1));
        }
    }
    count
}

fn count_lines(grid: &BitGrid, length: usize) -> usize {
    lines(grid, length, Edges::CLIPPED).count()
}

fn group<'a>(c: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = c.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    group
}

type Query = fn(&BitGrid, usize) -> usize;

/// Times a query at each of `reaches`, and at the first also naively and on ten times the area.
fn compare(c: &mut Criterion, name: &str, query: Query, naive: Query, reaches: &[usize]) {
    let (grid, larger) = (crowded(SIDE), crowded(SIDE_OF_TEN_TIMES_THE_AREA));
    let usual = reaches[0];
    assert_eq!(query(&grid, usual), naive(&grid, usual));

    let mut group = group(c, name);
    let mut time = |label: String, query: Query, grid: &BitGrid, reach: usize| {
        group.bench_function(label, |b| b.iter(|| query(black_box(grid), black_box(reach))));
    };
    time(format!("{usual} naive"), naive, &grid, usual);
    time(format!("{usual} on ten times the area"), query, &larger, usual);
    for &reach in reaches {
        time(reach.to_string(), query, &grid, reach);
    }
}

fn against_naive_loops(c: &mut Criterion) {
    compare(c, "clearance", count_alone, count_alone_naively, &[3, 30, 1000]);
    compare(c, "lines", count_lines, count_lines_naively, &[4, 5, 30, 1000]);
}

fn other_queries(c: &mut Criterion) {
    let grid = crowded(1024);
    let glider = ".#.\n..#\n###".parse::<Template>().unwrap().under(Symmetry::ALL);
    let mut group = group(c, "1024-square torus");
    group.bench_function("regions", |b| {
        b.iter(|| regions(&grid, Neighborhood::EIGHT, Edges::WRAPPED).count());
    });
    group.bench_function("distances", |b| {
        b.iter(|| distances(&grid, Metric::Manhattan, Edges::WRAPPED));
    });
    group.bench_function("find", |b| b.iter(|| find(&grid, &glider, Edges::WRAPPED).count()));
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .nresamples(10_000)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1));
    targets = against_naive_loops, other_queries
}
criterion_main!(benches);
