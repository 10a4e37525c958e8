//! Stepping a board or a soup on the plane, in cell updates a second.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::measurement::WallTime;
use criterion::{
    BenchmarkGroup, Criterion, SamplingMode, Throughput, criterion_group, criterion_main,
};
use rayon::ThreadPoolBuilder;
use torula::Starter;
use torula::grid::Size;
use torula::life::{
    Board, Boundary, EngineKind, EngineOptions, Point, Rule, RuleBook, Simd, Soup, Viewport, World,
    WorldBuilder,
};

/// Two full passes of the dense engine, and too few generations for any part of a soup to settle.
const GENERATIONS: u64 = 120;

fn soup(side: usize) -> WorldBuilder {
    World::random(Soup::new(1).with_density(0.5).unwrap()).width(side).height(side)
}

/// One measurement: by default, [`GENERATIONS`] in one call, on one thread.
struct Work {
    world: World,
    options: EngineOptions,
    threads: usize,
    generations_a_call: u64,
}

impl Work {
    fn on(world: WorldBuilder) -> Self {
        let (world, options) = (world.build().unwrap(), EngineOptions::new());
        Self { world, options, threads: 1, generations_a_call: GENERATIONS }
    }

    fn measure(self, group: &mut BenchmarkGroup<'_, WallTime>, name: impl ToString) {
        let size = self.world.framed_pattern().frame().size().unwrap();
        let pool = ThreadPoolBuilder::new().num_threads(self.threads).build().unwrap();
        group.throughput(Throughput::Elements((size.rows * size.cols) as u64 * GENERATIONS));
        group.sampling_mode(SamplingMode::Flat).bench_function(name.to_string(), |bencher| {
            bencher.iter_custom(|tries| pool.install(|| (0..tries).map(|_| self.time()).sum()));
        });
    }

    /// Each try starts afresh, since a board that has settled costs less.
    fn time(&self) -> Duration {
        let mut engine = self.options.start(self.world.clone()).unwrap();
        // Warm up: page in both buffers, and let the engine find the tiles that it can skip.
        for _ in 0..2 {
            engine.step_by(self.generations_a_call.min(60)).unwrap();
        }
        let start = Instant::now();
        for _ in 0..GENERATIONS / self.generations_a_call {
            engine.step_by(self.generations_a_call).unwrap();
        }
        start.elapsed()
    }
}

fn by_size(c: &mut Criterion) {
    let group = &mut c.benchmark_group("size");
    for side in [30, 64, 256, 1000, 1024, 4096, 10_007, 16_384] {
        Work::on(soup(side)).measure(group, side);
    }
}

fn by_threads(c: &mut Criterion) {
    let group = &mut c.benchmark_group("threads");
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    for side in [30, 1024, 4096, 16_384] {
        for threads in (0..=cores.ilog2()).map(|log| 1 << log) {
            Work { threads, ..Work::on(soup(side)) }.measure(group, format!("{side}/{threads}"));
        }
    }
}

fn by_simd(c: &mut Criterion) {
    let group = &mut c.benchmark_group("simd");
    for simd in Simd::available() {
        let options = EngineOptions::new().simd(simd);
        Work { options, ..Work::on(soup(4096)) }.measure(group, simd);
    }
}

fn single_steps(c: &mut Criterion) {
    let group = &mut c.benchmark_group("single steps");
    let engines = [(EngineKind::Reference, 30), (EngineKind::Dense, 30), (EngineKind::Dense, 1024)];
    for (kind, side) in engines {
        let options = EngineOptions::new().kind(kind);
        let work = Work { options, generations_a_call: 1, ..Work::on(soup(side)) };
        work.measure(group, format!("{kind}/{side}"));
    }
}

fn by_rule(c: &mut Criterion) {
    let group = &mut c.benchmark_group("rule");
    let noise = format!("MAP{}", &"q83v7xI0VniQ1234ZZkl9RdhTTqpm0+/abcdeHW".repeat(3)[..86]);
    let rules = ["B3/S23", "B357/S1358", "B2-a3i/S12-k3", "B2/S34H", &noise];
    for text in rules {
        let rule: Rule = text.parse().unwrap();
        let name = if text == noise { "arbitrary MAP" } else { text };
        Work::on(soup(4096).rule(rule)).measure(group, name);
    }
}

fn by_family(c: &mut Criterion) {
    let group = &mut c.benchmark_group("family");
    let mut book = RuleBook::new();
    book.add_table(include_str!("../examples/rules/Cyclic.rule")).unwrap();
    for name in ["Life", "BriansBrain", "StarWars", "Bosco", "Cyclic"] {
        Work::on(soup(2048).rule(book.rule(name).unwrap())).measure(group, name);
    }
    // Majority votes, under which a soup lasts.
    for (name, text) in [
        ("box/50", "R50,C2,S5100-10200,B5101-10200"),
        ("circle/20", "R20,C2,S656-1312,B657-1312,NC"),
    ] {
        Work::on(soup(2048).rule(book.rule(text).unwrap())).measure(group, name);
    }
}

fn by_edges(c: &mut Criterion) {
    let group = &mut c.benchmark_group("edges");
    for boundary in [Boundary::Wrap, Boundary::Dead, Boundary::Frozen] {
        Work::on(soup(4096).boundary(boundary)).measure(group, boundary);
    }
    Work::on(soup(4096).topology("K4096*,4096".parse().unwrap())).measure(group, "Klein bottle");
}

fn on_the_plane(c: &mut Criterion) {
    let group = &mut c.benchmark_group("plane");
    let soup = |side| Work::on(soup(side).boundary(Boundary::Unbounded));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    for threads in (0..=cores.ilog2()).map(|log| 1 << log) {
        Work { threads, ..soup(4096) }.measure(group, format!("4096/{threads}"));
    }
    Work { generations_a_call: 1, ..soup(256) }.measure(group, "single steps/256");
}

fn quiet_boards(c: &mut Criterion) {
    let group = &mut c.benchmark_group("quiet");
    let mut aged = soup(4096).build().unwrap().start().unwrap();
    aged.step_by(30_000).unwrap();
    Work::on(aged.to_world().unwrap().into_builder()).measure(group, "ash/4096");

    let glider = Starter::named("glider").unwrap().pattern();
    Work::on(World::builder(glider.clone()).size(Size::square(16_384)))
        .measure(group, "glider/16384");
    let bottle = World::builder(glider).topology("K4096*,4096".parse().unwrap());
    Work::on(bottle).measure(group, "glider/Klein bottle");
}

/// What a user would write for a torus 64 square.
fn plain_step(rows: &[u64; 64]) -> [u64; 64] {
    let add = |a: u64, b: u64, c: u64| (a ^ b ^ c, a & b | c & (a ^ b));
    let sums = rows.map(|row| add(row.rotate_left(1), row, row.rotate_right(1)));
    std::array::from_fn(|i| {
        let [above, own, below] = [sums[(i + 63) % 64], sums[i], sums[(i + 1) % 64]];
        let ((ones, carry), (twos, fours)) =
            (add(above.0, own.0, below.0), add(above.1, own.1, below.1));
        let (twos, fours) = (twos ^ carry, fours ^ twos & carry);
        ones & twos & !fours | rows[i] & !ones & !twos & fours
    })
}

/// One step and the population, as a game or an experiment asks for them.
fn step_and_count(c: &mut Criterion) {
    let group = &mut c.benchmark_group("step and count");
    let mut board = Board::new(soup(64).build().unwrap()).unwrap();
    let mut rows = plain_step(board.cells().words().try_into().unwrap());
    board.step();
    assert_eq!(board.cells().words(), rows);

    group.bench_function("plain loop", |bencher| {
        bencher.iter(|| {
            rows = plain_step(black_box(&rows));
            rows.iter().map(|row| row.count_ones()).sum::<u32>()
        });
    });
    group.bench_function("Board", |bencher| {
        bencher.iter(|| {
            board.step();
            board.count_alive()
        });
    });
}

/// A screenful of a soup at one cell a pixel, and one cell of it.
fn pictures(c: &mut Criterion) {
    let group = &mut c.benchmark_group("picture");
    let [board, plane] = [Boundary::Wrap, Boundary::Unbounded]
        .map(|edges| soup(2048).boundary(edges).build().unwrap());
    let (corner, screen) = (Point::new(5, 5), Size::new(1080, 1920));
    let viewport = Viewport::new(corner.clone(), screen);
    let picture = board.pattern().view(&viewport).unwrap();
    group.bench_function("a copy", |bencher| bencher.iter(|| picture.clone()));

    let on_plane = |kind| EngineOptions::new().kind(kind).start(plane.clone()).unwrap();
    for engine in
        [board.start().unwrap(), on_plane(EngineKind::HashLife), on_plane(EngineKind::Tiled)]
    {
        let name = engine.name();
        group.bench_function(format!("view/{name}"), |it| it.iter(|| engine.view(&viewport)));
        group.bench_function(format!("cell/{name}"), |it| it.iter(|| engine.cell(&corner)));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1));
    targets = by_size, by_threads, by_simd, single_steps, by_rule, by_family, by_edges, on_the_plane, quiet_boards, step_and_count, pictures
}
criterion_main!(benches);
