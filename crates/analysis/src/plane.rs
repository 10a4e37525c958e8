//! Identifying a pattern on the plane.
//!
//! The pattern is stepped one generation at a time, keeping only its populations. When they look
//! periodic, the cells are tested for being [`Ash`]. A second run then finds when they became ash.

use rustc_hash::FxHashMap;
use torula_life::internal::process_limit;
use torula_life::{Control, Tiled, World};

use crate::ash::Ash;
use crate::ash::cache::OrbitCache;
use crate::error::{AnalysisError, Result};
use crate::identity::{Identity, Outcome};
use crate::search::{LOOKAHEAD, Search};
use crate::shape::sorted;
use crate::trend::{self, Growth};

/// The most live cells to start with. The search lists them one by one.
const MAX_START: u64 = 1 << 24;

pub(crate) fn identify(world: &World, search: &Search, control: &Control<'_>) -> Result<Identity> {
    if world.pattern().population() > MAX_START {
        return Err(AnalysisError::TooLarge("more than 2^24 live cells"));
    }
    let start = Tiled::with_simd(world.clone(), search.simd)?;
    let cache = OrbitCache::new(world.rule(), search.simd, control)?;
    let mut run = Run { populations: Vec::new(), cache };
    let ash = run.until_ash(start.clone(), search);
    let found = ash.and_then(|ash| run.identify_ash(start, &ash));

    run.populations.truncate(search.generations.saturating_add(1).try_into().unwrap_or(usize::MAX));
    let in_time = found.filter(|identity| identity.generation <= search.generations);
    Ok(in_time.unwrap_or_else(|| identify_by_populations(&run.populations)))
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

/// The state that the steps of one search share.
struct Run<'a> {
    /// The population of each generation so far.
    populations: Vec<u64>,
    cache: OrbitCache<'a>,
}

impl Run<'_> {
    /// Runs until the pattern is ash or the search is over, and records each population.
    fn until_ash(&mut self, mut plane: Tiled, search: &Search) -> Option<Ash> {
        let Self { populations, cache } = self;
        let last = search.generations.saturating_add(LOOKAHEAD);
        // A lone cell can take a tile of about a kibibyte.
        let fits_memory = process_limit() as u64 / 1024;
        let max_population = search.max_population.max(2 * plane.count_alive()).min(fits_memory);
        let mut next_try = 0;
        for generation in 0..=last {
            let population = plane.count_alive();
            populations.push(population);
            if population == 0 || population > max_population || cache.control.should_stop() {
                break;
            }
            if generation == next_try {
                // The last try is made whatever the populations say.
                let at_least = (generation == last).then_some(LOOKAHEAD);
                let max_period = trend::longest_period(populations).max(at_least);
                if let Some(ash) = max_period.and_then(|max| Ash::of(plane.cells(), max, cache)) {
                    return Some(ash);
                }
                // A try runs up to `max_period` generations, so wait as long to amortize its cost.
                let wait = (generation / 8).max(max_period.unwrap_or(0)).max(8);
                next_try = last.min(generation + wait);
            }
            cache.control.report(generation as f64 / last as f64);
            plane.step();
        }
        None
    }

    /// The identity of `start`, which has become `ash` by the last generation recorded.
    fn identify_ash(&mut self, start: Tiled, ash: &Ash) -> Option<Identity> {
        let from = self.find_onset(start, ash)?;
        let outcome = ash.motion().map_or(Outcome::Settles, Outcome::Repeats);
        Some(Identity {
            apgcode: ash.apgcode(&mut self.cache),
            objects: Some(ash.objects(&mut self.cache)?),
            ..Identity::new(outcome, from as u64, self.populations[from])
        })
    }

    /// The settling generation: from then on, the pattern is its bodies, each run backward alone.
    fn find_onset(&mut self, mut actual: Tiled, ash: &Ash) -> Option<usize> {
        let Self { populations, cache } = self;
        let now = populations.len() - 1;
        let time = |generation: usize| generation as i64 - now as i64;
        // Populations give a lower bound on the generation; comparing cells gives the exact one.
        let differs =
            |&generation: &usize| ash.population_at(time(generation)) != populations[generation];
        let earliest = (0..now).rev().find(differs).map_or(0, |generation| generation + 1);
        for _ in 0..earliest {
            actual.step();
            if cache.control.should_stop() {
                return None;
            }
        }

        // Bodies of equal velocity never meet, even in the past, so they can share one plane.
        let mut by_velocity = FxHashMap::<_, Vec<_>>::default();
        for body in &ash.bodies {
            let cells = by_velocity.entry(body.orbit.motion.velocity()).or_default();
            cells.extend(body.cells_at(time(earliest), cache)?);
        }
        let planes = by_velocity.into_values().map(|cells| cache.plane_of(cells).cloned());
        let mut planes: Vec<Tiled> = planes.collect::<Option<_>>()?;

        // A passing ship may briefly disturb a body, so a match is final only after all contacts.
        let last_contact = ash.last_contact(time(earliest));
        let mut onset = earliest;
        for generation in earliest..now {
            if cache.control.should_stop() {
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
}
