//! A census against identifying its soups one by one.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use torula_analysis::{Census, Tally};
use torula_grid::Size;
use torula_life::{Control, Rule, Simd, SoupSymmetry, Topology};

use crate::support::identify;

fn run(census: &Census, soups: u64) -> Tally {
    census.run(soups, &Control::new()).unwrap()
}

/// B36/S125 has oscillators whose periods do not divide 24, so that its samples are never quiet.
#[test]
fn it_counts_what_identify_finds() {
    check_against_identify(Rule::LIFE);
    let tally = check_against_identify("B36/S125".parse().unwrap());
    assert!(tally.objects().any(|(apgcode, _)| apgcode.as_str().starts_with("xp26_")));
}

fn check_against_identify(rule: Rule) -> Tally {
    // The soups of census 0 have the seeds 0, 1, 2 and so on.
    let census = Census::new(0).rule(rule);
    let mut expected = BTreeMap::new();
    for seed in 0..300 {
        for (apgcode, count) in
            identify(&census.soup(seed).unwrap()).objects().into_iter().flatten()
        {
            expected.entry(apgcode.clone()).or_insert((0, seed)).0 += count;
        }
    }
    let tally = run(&census, 300);
    let found =
        tally.objects().map(|(apgcode, seen)| (apgcode.clone(), (seen.count, seen.first_seed)));
    assert_eq!(found.collect::<BTreeMap<_, _>>(), expected);
    assert_eq!((tally.soups(), tally.unsettled()), (300, None));
    assert!(tally.objects().map(|(_, seen)| seen.count).is_sorted_by(|a, b| a >= b));
    tally
}

#[test]
fn on_a_torus_ships_do_not_escape() {
    let tally = run(&Census::new(0).topology(Topology::torus(Size::square(24))), 60);
    let count = |code| {
        tally.objects().find(|(it, _)| it.as_str() == code).map_or(0, |(_, seen)| seen.count)
    };
    assert!(count("xs4_33") > 10 * count("xq4_153"), "{tally:?}");
    assert_eq!((tally.soups(), tally.unsettled()), (60, None));
}

#[test]
fn nearby_seeds_share_no_soups() {
    let first_seed = |seed| run(&Census::new(seed), 20).objects().next().unwrap().1.first_seed;
    assert!(first_seed(1).abs_diff(first_seed(2)) > 1 << 60);
}

#[test]
fn the_simd_level_changes_nothing() {
    assert_eq!(run(&Census::new(5).simd(Simd::Scalar), 50), run(&Census::new(5), 50));
}

#[cfg(feature = "rayon")]
#[test]
fn the_number_of_threads_changes_nothing() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| run(&Census::new(7), 500))
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn soups_that_never_settle_are_counted_apart() {
    let explosive = run(&Census::new(0).rule("B2/S".parse::<Rule>().unwrap()), 2);
    assert_eq!((explosive.soups(), explosive.objects().len()), (2, 0));
    assert_eq!(explosive.unsettled().map(|it| (it.count, it.first_seed)), Some((2, 0)));

    let hurried = run(&Census::new(0).generations(300), 100).unsettled().unwrap();
    assert!((10..90).contains(&hurried.count), "{hurried:?}");
}

#[test]
fn soups_that_grow_are_named() {
    let causes = |census: Census, soups| {
        let tally = run(&census, soups);
        let causes =
            tally.unsettled_causes().map(|(cause, seen)| format!("{} {cause}", seen.count));
        causes.collect::<Vec<_>>().join("; ")
    };
    let under = |rule: &str| Census::new(1).rule(rule.parse().unwrap());
    // Nothing else would end these.
    assert_eq!(causes(under("B36/S23").generations(u64::MAX), 300), "2 replicator (observed)");
    let puffer = "1 puffer, period 170, 13c/170 orthogonal";
    assert_eq!(causes(under("B368/S245").generations(u64::MAX), 1), puffer);
    assert_eq!(causes(under("B2/S"), 1), "1 grows too large (observed)");
    assert_eq!(causes(under("B3/S23").generations(10), 1), "1 outlasts the search (observed)");
}

#[test]
fn symmetric_soups_leave_their_ships_in_sets() {
    let tally = run(&Census::new(1).symmetry(SoupSymmetry::C4Cell), 100);
    let gliders = tally.objects().find(|(it, _)| it.name() == Some("glider")).unwrap().1;
    assert_eq!(gliders.count % 4, 0);
}

#[test]
fn a_stop_keeps_the_soups_that_were_finished() {
    let asked = AtomicU32::new(0);
    let stop = || asked.fetch_add(1, Relaxed) > 20_000;
    let tally = Census::new(1).run(u64::MAX, &Control::new().stop_when(&stop)).unwrap();
    assert!(tally.soups() > 0 && tally.objects().len() > 0);
    assert_eq!(tally.unsettled(), None);
}

#[test]
fn soups_that_cannot_be_made_are_refused() {
    let refusal = |census: Census| census.run(0, &Control::new()).unwrap_err().to_string();
    assert!(refusal(Census::new(1).density(1.5)).contains("density"));
    assert!(refusal(Census::new(1).size(Size::new(0, 4))).contains("at least 1"));
    assert!(refusal(Census::new(1).rule("B0/S".parse().unwrap())).contains("B0"));
}
