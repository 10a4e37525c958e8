//! The spatial queries beside the loops that one would write by hand, and at growing radii, lengths
//! and areas.

use std::hint::black_box;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, criterion_group, criterion_main};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};
use torula::grid::prelude::*;
use torula::spatial::*;

const SIDE: usize = 4096;
const SIDE_OF_TEN_TIMES_THE_AREA: usize = 12_953;

/// A square of random cells, each set with probability 2^-`tosses`.
fn random(side: usize, tosses: usize) -> BitGrid {
    let mut rng = Pcg64::seed_from_u64(1);
    let mut grid = BitGrid::new(Size::square(side));
    let word = || (0..tosses).fold(u64::MAX, |word, _| word & rng.next_u64());
    grid.edit_words(|words| words.fill_with(word));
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
fn measure_lines_naively(grid: &BitGrid, min_length: usize) -> usize {
    let mut total = 0;
    for pos in grid.size().positions().filter(|&pos| grid[pos]) {
        for step in [Offset::new(0, 1), Offset::new(1, 1), Offset::new(1, 0), Offset::new(1, -1)] {
            let set =
                |steps| pos.checked_add(step * steps).and_then(|at| grid.get(at)) == Some(true);
            if (1..min_length as isize).all(set) && !set(-1) {
                total += min_length + (min_length as isize..).take_while(|&at| set(at)).count();
            }
        }
    }
    total
}

/// The total length of the lines, so that each must be followed to its end.
fn measure_lines(grid: &BitGrid, min_length: usize) -> usize {
    lines(grid, min_length, Edges::CLIPPED).map(|line| line.length()).sum()
}

fn group<'a>(c: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = c.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    group
}

type Query = fn(&BitGrid, usize) -> usize;

/// Times a query beside its naive version, having checked that they agree.
fn time(c: &mut Criterion, name: &str, grid: &BitGrid, reach: usize, [query, naive]: [Query; 2]) {
    assert_eq!(query(grid, reach), naive(grid, reach), "{name}");
    let mut group = group(c, name);
    for (label, query) in [("torula", query), ("naive", naive)] {
        group.bench_function(label, |b| b.iter(|| query(black_box(grid), black_box(reach))));
    }
}

fn against_naive_loops(c: &mut Criterion) {
    let (quarter, half) = (random(SIDE, 2), random(SIDE, 1));
    let alone: [Query; 2] = [count_alone, count_alone_naively];
    let in_line: [Query; 2] = [measure_lines, measure_lines_naively];
    time(c, "clearance of 3, quarter full", &quarter, 3, alone);
    time(c, "clearance of 3, half full", &half, 3, alone);
    time(c, "lines of 5, quarter full", &quarter, 5, in_line);
    time(c, "lines of 4, quarter full", &quarter, 4, in_line);
    time(c, "lines of 5, half full", &half, 5, in_line);
    time(c, "lines of 4, half full", &half, 4, in_line);
}

fn growth(c: &mut Criterion) {
    let (grid, larger) = (random(SIDE, 2), random(SIDE_OF_TEN_TIMES_THE_AREA, 2));
    for (name, query, usual) in
        [("clearance", count_alone as Query, 3), ("lines", measure_lines, 5)]
    {
        let mut group = group(c, &format!("growth of {name}"));
        for reach in [usual, 30, 1000] {
            group.bench_function(reach.to_string(), |b| b.iter(|| query(&grid, black_box(reach))));
        }
        group.bench_function("ten times the area", |b| b.iter(|| query(&larger, black_box(usual))));
    }
}

/// The queries that visit cells one by one, on a torus and on one of ten times the area.
fn other_queries(c: &mut Criterion) {
    let (four, edges) = (Neighborhood::FOUR, Edges::WRAPPED);
    let glider = ".#.\n..#\n###".parse::<Template>().unwrap().under(Symmetry::ALL);
    let hook = ValueTemplate::with_wildcard(&grid![[1, 1, 0], [2, 1, 2]], 2).under(Symmetry::ALL);
    for side in [1024, 3238] {
        let (mut walls, middle) = (random(side, 2), Pos::new(side / 2, side / 2));
        for corner in [Pos::ORIGIN, middle] {
            walls.fill_rect(Rect::new(corner, Size::square(9)), false);
        }
        let (open, values) = (!&walls, walls.map(|&set| u8::from(set)));
        // So few that nearly all of the torus is seen.
        let (pillars, far) = (random(side, 13), Neighborhood::disc(side));
        let mut group = group(c, &format!("{side}-square torus"));
        let mut time = |name: &str, query: &dyn Fn() -> usize| {
            group.bench_function(name, |b| b.iter(query));
        };
        time("regions", &|| regions(&walls, Neighborhood::EIGHT, edges).count());
        time("equal_regions", &|| equal_regions(&values, four, edges).count());
        time("distances", &|| distances(&walls, Metric::Manhattan, edges).unwrap()[middle]);
        time("squared_distances", &|| squared_distances(&walls, edges).unwrap()[middle] as usize);
        time("walking_distances", &|| {
            walking_distances(&open, [Pos::ORIGIN], four, edges)[middle].unwrap()
        });
        time("shortest_path", &|| {
            shortest_path(&open, Pos::ORIGIN, middle, four, edges).unwrap().len()
        });
        time("field_of_view", &|| field_of_view(&pillars, middle, far, edges).count_ones());
        time("find", &|| find(&walls, &glider, edges).count());
        time("find_values", &|| find_values(&values, &hook, edges).count());
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .nresamples(10_000)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1));
    targets = against_naive_loops, growth, other_queries
}
criterion_main!(benches);
