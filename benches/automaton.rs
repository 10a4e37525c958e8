//! `Automaton` beside the loop over bytes that one would write by hand.

use std::mem;
use std::time::Duration;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};
use torula::grid::prelude::*;

const SIDE: usize = 512;

/// The state that is counted, in both rules.
const FIRING: u8 = 1;

fn is_firing(cell: &u8) -> bool {
    *cell == FIRING
}

fn brians_brain(cell: u8, firing: usize) -> u8 {
    match cell {
        FIRING => 2,
        0 if firing == 2 => FIRING,
        _ => 0,
    }
}

fn wireworld(cell: u8, heads: usize) -> u8 {
    match cell {
        FIRING => 2,
        2 => 3,
        3 if heads == 1 || heads == 2 => FIRING,
        other => other,
    }
}

// The plain loop needs rules with no branches, or it does not vectorize.
fn branchless_brain(cell: u8, firing: u8) -> u8 {
    2 * u8::from(cell == FIRING) + u8::from((cell == 0) & (firing == 2))
}

fn branchless_wireworld(cell: u8, heads: u8) -> u8 {
    let fires = (cell == 3) & ((heads == 1) | (heads == 2));
    cell + u8::from((cell == FIRING) | (cell == 2)) - 2 * u8::from(fires)
}

/// A step of a torus. The inner loop has no wrapping and no bounds checks, so it vectorizes.
#[inline(never)]
fn plain_step(now: &[u8], next: &mut [u8], rule: impl Fn(u8, u8) -> u8) {
    let firing = |cell: u8| u8::from(cell == FIRING);
    let mut columns = [0; SIDE + 2];
    for (row, next) in next.chunks_exact_mut(SIDE).enumerate() {
        let line = |down: usize| &now[(row + down) % SIDE * SIDE..][..SIDE];
        let (above, own, below) = (line(SIDE - 1), line(0), line(1));
        for col in 0..SIDE {
            columns[col + 1] = firing(above[col]) + firing(own[col]) + firing(below[col]);
        }
        (columns[0], columns[SIDE + 1]) = (columns[SIDE], columns[1]);
        for col in 0..SIDE {
            let count = columns[col] + columns[col + 1] + columns[col + 2] - firing(own[col]);
            next[col] = rule(own[col], count);
        }
    }
}

/// Times each way of stepping, having checked that they agree.
fn compare(
    c: &mut Criterion,
    name: &str,
    states: u32,
    rule: impl Fn(u8, usize) -> u8 + Copy + Sync,
    branchless: impl Fn(u8, u8) -> u8 + Copy,
) {
    let mut rng = Pcg64::seed_from_u64(1);
    let start = Grid::from_fn(Size::square(SIDE), |_| (rng.next_u32() % states) as u8);
    let (mut now, mut next) = (start.clone().into_vec(), start.clone().into_vec());
    plain_step(&now, &mut next, branchless);

    let mut group = c.benchmark_group(name);
    group.throughput(Throughput::Elements(start.area() as u64));
    let mut time = |name: &str, step: &dyn Fn(&mut Automaton<u8>)| {
        let mut automaton = Automaton::new(start.clone(), Neighborhood::EIGHT, Edges::WRAPPED);
        step(&mut automaton);
        assert_eq!(automaton.grid().as_slice(), next, "{name}");
        group.bench_function(name, |b| b.iter(|| step(&mut automaton)));
    };
    time("step", &|it| it.step(|site| rule(*site.cell(), site.count(is_firing))));
    time("step by neighbors", &|it| {
        it.step(|site| rule(*site.cell(), site.neighbors().filter(|it| is_firing(it)).count()));
    });
    time("step_counting", &|it| it.step_counting(is_firing, |&cell, count| rule(cell, count)));
    time("par_step_counting", &|it| {
        it.par_step_counting(is_firing, |&cell, count| rule(cell, count));
    });
    group.bench_function("plain loop", |b| {
        b.iter(|| {
            plain_step(&now, &mut next, branchless);
            mem::swap(&mut now, &mut next);
        });
    });
}

fn rules(c: &mut Criterion) {
    compare(c, "Brian's Brain", 3, brians_brain, branchless_brain);
    compare(c, "Wireworld", 4, wireworld, branchless_wireworld);
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(30)
        .nresamples(10_000)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(700));
    targets = rules
}
criterion_main!(benches);
