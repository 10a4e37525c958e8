//! `Grid<T>` beside a raw slice and the `grid` and `ndarray` crates, each doing the same work.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use ndarray::Array2;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};
use torula::grid::{BitGrid, Grid, Pos, Size};

/// Small enough to stay in the cache, so that waiting for memory hides no overhead.
const SIZE: Size = Size::new(250, 400);
const AREA: usize = SIZE.rows * SIZE.cols;

/// The same random cells in each container.
struct Grids {
    slice: Vec<u32>,
    torula: Grid<u32>,
    grid: peer_grid::Grid<u32>,
    ndarray: Array2<u32>,
}

impl Grids {
    fn new() -> Self {
        let mut rng = Pcg64::seed_from_u64(1);
        let cells: Vec<u32> = (0..AREA).map(|_| rng.next_u32() % 100).collect();
        Self {
            torula: Grid::from_vec(SIZE, cells.clone()).unwrap(),
            grid: peer_grid::Grid::from_vec(cells.clone(), SIZE.cols),
            ndarray: Array2::from_shape_vec((SIZE.rows, SIZE.cols), cells.clone()).unwrap(),
            slice: cells,
        }
    }
}

type Contender<'a> = (&'a str, &'a dyn Fn(&Grids) -> u32);

/// Times each contender, having checked that they all give the same answer.
fn compare(c: &mut Criterion, job: &str, contenders: &[Contender]) {
    let grids = Grids::new();
    let mut group = c.benchmark_group(job);
    group.throughput(Throughput::Elements(AREA as u64));
    for (name, run) in contenders {
        assert_eq!(run(&grids), contenders[0].1(&grids), "{job}/{name}");
        group.bench_function(*name, |b| b.iter(|| run(black_box(&grids))));
    }
}

fn sum_in_order(rows: usize, cols: usize, cell: impl Fn(usize, usize) -> u32) -> u32 {
    let mut sum = 0;
    for row in 0..rows {
        for col in 0..cols {
            sum += cell(row, col);
        }
    }
    sum
}

fn index_in_order(c: &mut Criterion) {
    compare(
        c,
        "index in order",
        &[
            ("slice", &|Grids { slice, .. }| {
                let Size { rows, cols } = black_box(SIZE);
                sum_in_order(rows, cols, |row, col| slice[row * cols + col])
            }),
            ("torula", &|Grids { torula, .. }| {
                let Size { rows, cols } = torula.size();
                sum_in_order(rows, cols, |row, col| torula[Pos::new(row, col)])
            }),
            ("grid", &|Grids { grid, .. }| {
                sum_in_order(grid.rows(), grid.cols(), |row, col| grid[(row, col)])
            }),
            ("ndarray", &|Grids { ndarray, .. }| {
                sum_in_order(ndarray.nrows(), ndarray.ncols(), |row, col| ndarray[[row, col]])
            }),
        ],
    );
}

fn index_at_random(c: &mut Criterion) {
    let mut rng = Pcg64::seed_from_u64(2);
    let mut below = |limit| rng.next_u32() as usize % limit;
    let places: Vec<_> = (0..AREA).map(|_| Pos::new(below(SIZE.rows), below(SIZE.cols))).collect();
    let cols = black_box(SIZE.cols);
    compare(
        c,
        "index at random",
        &[
            ("slice", &|it| places.iter().map(|pos| it.slice[pos.row * cols + pos.col]).sum()),
            ("torula", &|it| places.iter().map(|&pos| it.torula[pos]).sum()),
            ("grid", &|it| places.iter().map(|pos| it.grid[(pos.row, pos.col)]).sum()),
            ("ndarray", &|it| places.iter().map(|pos| it.ndarray[[pos.row, pos.col]]).sum()),
        ],
    );
}

fn iterate(c: &mut Criterion) {
    compare(
        c,
        "iterate cells",
        &[
            ("slice", &|it| it.slice.iter().sum()),
            ("torula", &|it| it.torula.iter().sum()),
            ("grid", &|it| it.grid.iter().sum()),
            ("ndarray", &|it| it.ndarray.iter().sum()),
        ],
    );

    fn xor_of_sums<'a>(rows: impl Iterator<Item: IntoIterator<Item = &'a u32>>) -> u32 {
        rows.fold(0, |all, row| all ^ row.into_iter().sum::<u32>())
    }
    compare(
        c,
        "iterate rows",
        &[
            ("slice", &|it| xor_of_sums(it.slice.chunks_exact(black_box(SIZE.cols)))),
            ("torula", &|it| xor_of_sums(it.torula.rows())),
            ("grid", &|it| xor_of_sums(it.grid.iter_rows())),
            ("ndarray", &|it| xor_of_sums(it.ndarray.rows().into_iter())),
        ],
    );

    let mix = |row: usize, col: usize, cell: &u32| (row + col) as u32 ^ cell;
    compare(
        c,
        "iterate with positions",
        &[
            ("slice", &|it| {
                let rows = it.slice.chunks_exact(black_box(SIZE.cols)).enumerate();
                rows.map(|(row, cells)| {
                    cells.iter().enumerate().map(|(col, cell)| mix(row, col, cell)).sum::<u32>()
                })
                .sum()
            }),
            ("torula", &|it| it.torula.cells().map(|(at, cell)| mix(at.row, at.col, cell)).sum()),
            ("grid", &|it| it.grid.indexed_iter().map(|(at, cell)| mix(at.0, at.1, cell)).sum()),
            ("ndarray", &|it| it.ndarray.indexed_iter().map(|(at, c)| mix(at.0, at.1, c)).sum()),
        ],
    );

    // A `for` loop takes one item at a time, so it cannot become two nested loops as `sum` can.
    fn one_by_one(items: impl Iterator<Item = u32>) -> u32 {
        let mut sum = 0;
        for item in items {
            sum += item;
        }
        sum
    }
    compare(
        c,
        "for loop with positions",
        &[
            ("slice", &|it| {
                let (cols, mut row, mut col) = (black_box(SIZE.cols), 0, 0);
                one_by_one(it.slice.iter().map(|cell| {
                    let mixed = mix(row, col, cell);
                    (row, col) = if col + 1 == cols { (row + 1, 0) } else { (row, col + 1) };
                    mixed
                }))
            }),
            ("torula", &|it| one_by_one(it.torula.cells().map(|(at, c)| mix(at.row, at.col, c)))),
            ("grid", &|it| one_by_one(it.grid.indexed_iter().map(|(at, c)| mix(at.0, at.1, c)))),
            ("ndarray", &|it| {
                one_by_one(it.ndarray.indexed_iter().map(|(at, c)| mix(at.0, at.1, c)))
            }),
        ],
    );
}

/// A screenful of pixels, beside filling it with one color.
fn paint(c: &mut Criterion) {
    let (screen, mut rng) = (Size::new(1080, 1920), Pcg64::seed_from_u64(1));
    let mut pixels = vec![0u32; screen.rows * screen.cols];
    let mut group = c.benchmark_group("paint");
    group.bench_function("fill", |b| b.iter(|| black_box(&mut pixels).fill(black_box(0x33ff66))));
    for scale in [1, 2, 3, 8] {
        let size = Size::new(screen.rows / scale, screen.cols / scale);
        let bits = BitGrid::from_fn(size, |_| rng.next_u32() % 2 == 0);
        group.bench_function(format!("scale {scale}"), |b| {
            b.iter(|| {
                bits.paint(black_box(&mut pixels), screen.cols, black_box(scale), [0, 0x33ff66]);
            });
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(30)
        .nresamples(10_000)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(700));
    targets = index_in_order, index_at_random, iterate, paint
}
criterion_main!(benches);
