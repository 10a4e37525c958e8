//! Identifying a pattern on the plane.
//!
//! The pattern is followed a generation at a time, and only its populations are kept. When they
//! start to repeat, its cells are tried as [`Ash`]. A second run then finds when that began.

use rustc_hash::FxHashMap;
use torula_life::{Control, EngineError, Tiled, World};

use crate::ash::Ash;
use crate::ash::catalog::Catalog;
use crate::identity::{Fate, Identity};
use crate::search::{LOOKAHEAD, Search};
use crate::shape::sorted;
use crate::trend::{self, Growth};

pub(crate) fn identify(
    world: &World,
    search: &Search,
    control: &Control<'_>,
) -> Result<Identity, EngineError> {
    let start = Tiled::with_simd(world.clone(), search.simd)?;
    let mut catalog = Catalog::new(world.rule(), search.simd, control)?;
    let (mut populations, ash) = follow(start.clone(), search, &mut catalog, control);

    let found = match ash {
        Some(ash) => identify_ash(start, &ash, &populations, &mut catalog, control),
        None => None,
    };
    populations.truncate(search.generations.saturating_add(1).try_into().unwrap_or(usize::MAX));
    let in_time = found.filter(|identity| identity.generation <= search.generations);
    Ok(in_time.unwrap_or_else(|| judge_by_populations(&populations)))
}

/// Runs until the pattern is ash or the search is over, and gives the population of each generation.
fn follow(
    mut plane: Tiled,
    search: &Search,
    catalog: &mut Catalog<'_>,
    control: &Control<'_>,
) -> (Vec<u64>, Option<Ash>) {
    let last = search.generations.saturating_add(LOOKAHEAD);
    let max_population = search.max_population.max(2 * plane.count_alive());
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
            if let Some(ash) = max_period.and_then(|max| Ash::of(plane.cells(), max, catalog)) {
                return (populations, Some(ash));
            }
            // Waiting as long as a try may take keeps the tries from outweighing the run.
            let wait = (generation / 8).max(max_period.unwrap_or(0)).max(8);
            next_try = last.min(generation + wait);
        }
        control.report(generation as f64 / last as f64);
        plane.step();
    }
    (populations, None)
}

fn judge_by_populations(populations: &[u64]) -> Identity {
    let last = populations.len() - 1;
    let (fate, from) = match trend::growth(populations) {
        _ if populations[last] == 0 => (Fate::Dies, last),
        Some(Growth { from, period, gain }) => (Fate::Grows { period: period as u64, gain }, from),
        None => (Fate::Unknown, last),
    };
    Identity::new(fate, from as u64, populations[from])
}

/// `ash` is what `start` has become by the last of the `populations`.
fn identify_ash(
    start: Tiled,
    ash: &Ash,
    populations: &[u64],
    catalog: &mut Catalog<'_>,
    control: &Control<'_>,
) -> Option<Identity> {
    let from = onset(start, ash, populations, catalog, control)?;
    let fate = ash.motion().map_or(Fate::Settles, Fate::Repeats);
    Some(Identity {
        apgcode: ash.apgcode(catalog),
        objects: Some(ash.objects(catalog)?),
        ..Identity::new(fate, from as u64, populations[from])
    })
}

/// The generation from which the pattern equals its objects, each run backward alone.
fn onset(
    mut actual: Tiled,
    ash: &Ash,
    populations: &[u64],
    catalog: &mut Catalog<'_>,
    control: &Control<'_>,
) -> Option<usize> {
    let now = populations.len() - 1;
    let time = |generation: usize| generation as i64 - now as i64;
    // The populations tell how early it can be, and only the cells how early it is.
    let differs =
        |&generation: &usize| ash.population_at(time(generation)) != populations[generation];
    let earliest = (0..now).rev().find(differs).map_or(0, |generation| generation + 1);
    for _ in 0..earliest {
        actual.step();
        if control.should_stop() {
            return None;
        }
    }

    // Bodies that keep pace never meet, even in the past, so they can share a plane.
    let mut fleets = FxHashMap::<_, Vec<_>>::default();
    for body in ash.bodies() {
        let fleet = fleets.entry(body.orbit.motion.velocity()).or_default();
        fleet.extend(body.cells_at(time(earliest), catalog)?);
    }
    let planes = fleets.into_values().map(|cells| catalog.plane_of(cells).cloned());
    let mut planes: Vec<Tiled> = planes.collect::<Option<_>>()?;

    // A ship can graze an object and leave no trace, so one match is not enough until all are past.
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
