//! Identifying a pattern on the plane.
//!
//! The pattern is stepped one generation at a time, keeping only its populations. When they look
//! periodic, the cells are tested for being [`Ash`]. A second run then finds when they became ash.

use rustc_hash::FxHashMap;
use torula_life::internal::process_limit;
use torula_life::{Control, Tiled, World};

use crate::ash::Ash;
use crate::ash::cache::OrbitCache;
use crate::error::Result;
use crate::identity::{Identity, Outcome};
use crate::search::{LOOKAHEAD, Search};
use crate::shape::sorted;
use crate::trend::{self, Growth};

pub(crate) fn identify(world: &World, search: &Search, control: &Control<'_>) -> Result<Identity> {
    let start = Tiled::with_simd(world.clone(), search.simd)?;
    let mut cache = OrbitCache::new(world.rule(), search.simd, control)?;
    let (mut populations, ash) = run_until_ash(start.clone(), search, &mut cache, control);

    let found = match ash {
        Some(ash) => identify_ash(start, &ash, &populations, &mut cache, control),
        None => None,
    };
    populations.truncate(search.generations.saturating_add(1).try_into().unwrap_or(usize::MAX));
    let in_time = found.filter(|identity| identity.generation <= search.generations);
    Ok(in_time.unwrap_or_else(|| identify_by_populations(&populations)))
}

/// Runs until the pattern is ash or the search is over, and gives the population of each generation.
fn run_until_ash(
    mut plane: Tiled,
    search: &Search,
    cache: &mut OrbitCache<'_>,
    control: &Control<'_>,
) -> (Vec<u64>, Option<Ash>) {
    let last = search.generations.saturating_add(LOOKAHEAD);
    // A lone cell can take a tile of about a kibibyte.
    let fits_memory = process_limit() as u64 / 1024;
    let max_population = search.max_population.max(2 * plane.count_alive()).min(fits_memory);
    let (mut populations, mut next_try) = (Vec::new(), 0);
    for generation in 0..=last {
        populations.push(plane.count_alive());
        if plane.count_alive() == 0 || plane.count_alive() > max_population || control.should_stop()
        {
            break;
        }
        if generation == next_try {
            // The last try is made whatever the populations say.
            let at_least = (generation == last).then_some(LOOKAHEAD);
            let max_period = trend::longest_period(&populations).max(at_least);
            if let Some(ash) = max_period.and_then(|max| Ash::of(plane.cells(), max, cache)) {
                return (populations, Some(ash));
            }
            // A try runs up to `max_period` generations, so wait as long to amortize its cost.
            let wait = (generation / 8).max(max_period.unwrap_or(0)).max(8);
            next_try = last.min(generation + wait);
        }
        control.report(generation as f64 / last as f64);
        plane.step();
    }
    (populations, None)
}

fn identify_by_populations(populations: &[u64]) -> Identity {
    let last = populations.len() - 1;
    let (outcome, from) = match trend::growth(populations) {
        _ if populations[last] == 0 => (Outcome::Dies, last),
        Some(Growth { from, period, gain }) => (Outcome::Grows { period, gain }, from),
        None => (Outcome::Unknown, last),
    };
    Identity::new(outcome, from as u64, populations[from])
}

/// The identity of `start`, which has become `ash` by the last generation in `populations`.
fn identify_ash(
    start: Tiled,
    ash: &Ash,
    populations: &[u64],
    cache: &mut OrbitCache<'_>,
    control: &Control<'_>,
) -> Option<Identity> {
    let from = find_onset(start, ash, populations, cache, control)?;
    let outcome = ash.motion().map_or(Outcome::Settles, Outcome::Repeats);
    Some(Identity {
        apgcode: ash.apgcode(cache),
        objects: Some(ash.objects(cache)?),
        ..Identity::new(outcome, from as u64, populations[from])
    })
}

/// The settling generation: from then on, the pattern equals its bodies, each run backward alone.
fn find_onset(
    mut actual: Tiled,
    ash: &Ash,
    populations: &[u64],
    cache: &mut OrbitCache<'_>,
    control: &Control<'_>,
) -> Option<usize> {
    let now = populations.len() - 1;
    let time = |generation: usize| generation as i64 - now as i64;
    // Populations give a lower bound on the generation; comparing cells gives the exact one.
    let differs =
        |&generation: &usize| ash.population_at(time(generation)) != populations[generation];
    let earliest = (0..now).rev().find(differs).map_or(0, |generation| generation + 1);
    for _ in 0..earliest {
        actual.step();
        if control.should_stop() {
            return None;
        }
    }

    // Bodies of equal velocity never meet, even in the past, so they can be stepped on one plane.
    let mut by_velocity = FxHashMap::<_, Vec<_>>::default();
    for body in ash.bodies() {
        let cells = by_velocity.entry(body.orbit.motion.velocity()).or_default();
        cells.extend(body.cells_at(time(earliest), cache)?);
    }
    let planes = by_velocity.into_values().map(|cells| cache.plane_of(cells).cloned());
    let mut planes: Vec<Tiled> = planes.collect::<Option<_>>()?;

    // A passing ship may cause a brief disturbance, so a match is final only after all contacts.
    let last_contact = ash.last_contact(time(earliest));
    let mut onset = earliest;
    for generation in earliest..now {
        if control.should_stop() {
            return None;
        } else if sorted(actual.cells()) != sorted(planes.iter().flat_map(Tiled::cells)) {
            onset = generation + 1;
        } else if last_contact < Some(time(generation).into()) {
            break;
        }
        planes.iter_mut().chain([&mut actual]).for_each(Tiled::step);
    }
    Some(onset)
}
