use proptest::prelude::*;
use proptest::sample::select;
use torula_grid::Size;
use torula_life::*;
use torula_mpi::{Band, BandOptions, Cluster, MpiError};

use crate::common::{GLIDER, assert_same, drawn, rules, seeded};
use crate::threads::on_ranks;

pub(crate) fn edges() -> impl Strategy<Value = Boundary> {
    select(vec![Boundary::Wrap, Boundary::Dead, Boundary::Frozen])
}

pub(crate) fn scatter(cluster: &Cluster, world: &World) -> Band {
    Band::scatter(cluster, cluster.is_leader().then_some(world), &BandOptions::new()).unwrap()
}

/// The engine's state after each of the steps, with an edit before each.
fn history(engine: &mut dyn Engine, steps: &[u64]) -> Vec<(World, Count, Option<Bounds>)> {
    let size = engine.topology().size().unwrap();
    let state = |(&generations, turn): (&u64, usize)| {
        let edit = Point::new(turn * 7919 % size.rows, turn * 104_729 % size.cols);
        engine.set_cell(&edit, true).unwrap();
        engine.step_by(generations).unwrap();
        (engine.to_world().unwrap(), engine.population().unwrap(), engine.bounds().unwrap())
    };
    steps.iter().zip(1..).map(state).collect()
}

proptest! {
    #![proptest_config(seeded(96))]

    /// Bands of one row, of less than the seams' depth, and of less and more than twice that.
    #[test]
    fn any_rule_on_any_bands(
        seed: u64,
        rule in rules(),
        edges in edges(),
        ranks in 1..5usize,
        rows_each in prop_oneof![1..4usize, 4..150usize],
        spare_rows in 0..4usize,
        cols in 1..140usize,
        deep in 4..140u64,
    ) {
        let soup = Soup::new(seed).with_density(0.4).unwrap();
        let world = World::random(soup).rule(rule).boundary(edges).generation(7u32);
        let world = world.width(cols).height(ranks * rows_each + spare_rows).build().unwrap();
        let expected = history(&mut Reference::new(world.clone()).unwrap(), &[1, deep]);
        let sum = checksum(&expected[1].0.to_bits().unwrap());
        on_ranks(ranks, |cluster| {
            let mut band = Band::from_soup(cluster, &world, soup, &BandOptions::new()).unwrap();
            assert_eq!(history(&mut band, &[1, deep]), expected);
            assert_eq!(band.checksum(), sum);
        });
    }
}

#[test]
fn a_glider_wakes_each_quiet_band_that_it_enters() {
    let world = World::builder(drawn(GLIDER)).width(1100).height(1600).build().unwrap();
    let steps = [600, 2400, 61, 4000];
    let expected = history(&mut Board::new(world.clone()).unwrap(), &steps);
    on_ranks(3, |cluster| assert_eq!(history(&mut scatter(cluster, &world), &steps), expected));
}

#[test]
fn a_window_shows_every_band() {
    let world = World::random(Soup::new(2)).width(90).height(50).build().unwrap();
    on_ranks(3, |cluster| {
        let band = scatter(cluster, &world);
        for zoom in [0, 1, 5] {
            let viewport = Viewport::new(Point::new(-3, 9), Size::new(40, 70)).zoomed_out(zoom);
            assert_eq!(band.view(&viewport).unwrap(), world.pattern().view(&viewport).unwrap());
        }
    });
}

#[test]
fn when_one_rank_stops_all_stop_at_the_same_generation() {
    let world = World::random(Soup::new(3)).build().unwrap();
    on_ranks(3, |cluster| {
        let (mut band, stop) = (scatter(cluster, &world), || cluster.rank() == 2);
        let ran = band.advance(&(Count::from(1u32) << 100), &Control::new().stop_when(&stop));
        let mut reference = Reference::new(world.clone()).unwrap();
        reference.advance(&ran.unwrap(), &Control::new()).unwrap();
        assert_same(&band, &reference);
    });
}

/// The one rank that is given a cause, and the cause.
pub(crate) fn only_cause(errors: Vec<MpiError>) -> (usize, String) {
    let is_cause = |(_, error): &(usize, MpiError)| !matches!(error, MpiError::Elsewhere { .. });
    let causes: Vec<_> = errors.into_iter().enumerate().filter(is_cause).collect();
    assert_eq!(causes.len(), 1, "{causes:?}");
    (causes[0].0, causes[0].1.to_string())
}

#[test]
fn a_refusal_reaches_every_rank_and_one_has_the_cause() {
    let refusal = |grids: [&str; 3], caps: [usize; 3]| {
        only_cause(on_ranks(3, |cluster| {
            let rule: RuleSpec = format!("B3/S23{}", grids[cluster.rank()]).parse().unwrap();
            let blank = World::builder(Pattern::default()).rule(rule).build().unwrap();
            let options = BandOptions::new().memory(caps[cluster.rank()]);
            Band::from_soup(cluster, &blank, Soup::new(1), &options).unwrap_err()
        }))
    };
    let roomy = [usize::MAX; 3];
    for ((rank, cause), expected) in [
        (refusal([""; 3], roomy), (0, "the mpi engine cannot run the unbounded plane")),
        (refusal([":K8*,6"; 3], roomy), (0, "cannot run the grid :K8*,6")),
        (refusal([":T9,2"; 3], roomy), (0, "3 ranks, but the board is only 2 high")),
        (refusal([":T9,9", ":T9,9", ":P9,9"], roomy), (2, "not all given the same world")),
        (refusal([":T9,9"; 3], [48, 47, 47]), (1, "more memory than the cap")),
    ] {
        assert!(rank == expected.0 && cause.contains(expected.1), "rank {rank}: {cause}");
    }
}

#[test]
fn ranks_on_the_same_cores_divide_them() {
    let cores = std::thread::available_parallelism().unwrap().get();
    assert_eq!(on_ranks(1, Cluster::fair_threads), [cores]);
    assert_eq!(on_ranks(2, Cluster::fair_threads), [(cores / 2).max(1); 2]);
}
