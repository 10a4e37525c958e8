//! Identifying a pattern on the plane.
//!
//! The pattern is stepped one generation at a time, keeping only its populations. When they look
//! periodic, the cells are tested for being [`Ash`], and a second run finds when they became ash.
//! When the populations grow steadily, a [`Forecast`] looks for the sources.

use rustc_hash::FxHashMap;
use torula_life::internal::{is_union, process_limit};
use torula_life::{Control, Engine, Tiled, World};

use crate::arena::Arena;
use crate::ash::Ash;
use crate::ash::cache::OrbitCache;
use crate::error::{AnalysisError, Result};
use crate::identity::{Identity, Outcome};
use crate::search::{LOOKAHEAD, Search};
use crate::shape::Extent;
use crate::source::Forecast;
use crate::trend::{self, Growth, PERIODS_OF_GROWTH};

/// The most live cells to start with. The search lists them one by one.
const MAX_START: u64 = 1 << 24;

pub(crate) fn identify(world: &World, search: &Search, control: &Control<'_>) -> Result<Identity> {
    if world.pattern().population() > MAX_START {
        return Err(AnalysisError::TooLarge("more than 2^24 live cells"));
    }
    let start = Tiled::with_simd(world.clone(), search.simd)?;
    let cache = OrbitCache::new(world.rule(), search.simd, control)?;
    let mut run = Run { populations: Vec::new(), forecast: None, cache };
    let found = match run.until_sure(Arena::new(start.clone()), search) {
        Some(ash) => run.identify_ash(start, &ash),
        None => run.identify_proved_growth(),
    };
    let in_time = found.filter(|identity| identity.generation <= search.generations);
    Ok(in_time.unwrap_or_else(|| run.identify_by_populations(search.generations)))
}

/// The state that the steps of one search share.
struct Run<'a> {
    /// The population of each generation so far.
    populations: Vec<u64>,
    /// The last one made.
    forecast: Option<Forecast>,
    cache: OrbitCache<'a>,
}

impl Run<'_> {
    /// Records each population until the pattern is ash, its growth is proved, or the search is over.
    fn until_sure(&mut self, mut arena: Arena, search: &Search) -> Option<Ash> {
        let Self { populations, forecast, cache } = self;
        // A generation takes a word, and a few more while the populations are searched.
        let last = search.generations.min(process_limit() as u64 / 128) + LOOKAHEAD;
        // A lone cell can take a tile of about a kibibyte.
        let cells_that_fit = process_limit() as u64 / 1024;
        let max_population = search.max_population.max(2 * arena.population()).min(cells_that_fit);
        let (mut next_try, mut next_forecast) = (0, 0);
        for generation in 0..=last {
            let population = arena.population();
            populations.push(population);
            if population == 0 || population > max_population || cache.control.should_stop() {
                break;
            }
            if generation == next_forecast {
                let lag = trend::growth_lag(populations);
                Forecast::renew(forecast, lag, &arena, cache);
                if forecast.as_ref().is_some_and(|it| it.future.is_some()) {
                    break;
                }
                // A forecast can cost as much as the run so far.
                let wait = if lag.is_some() { generation / 2 } else { generation / 8 };
                next_forecast = last.min(generation + wait.max(8));
            }
            if generation == next_try {
                let max_period = match generation == last {
                    // The last try is made whatever the populations say.
                    true => trend::longest_possible_period(populations).max(Some(LOOKAHEAD)),
                    false => trend::longest_period(populations),
                };
                if let Some(ash) =
                    max_period.and_then(|max| Ash::of(arena.cells(cache)?, max, cache))
                {
                    return Some(ash);
                }
                // A try runs up to `max_period` generations, so wait as long to amortize its cost.
                let wait = (generation / 8).max(max_period.unwrap_or(0)).max(8);
                next_try = last.min(generation + wait);
            }
            cache.control.report(generation as f64 / last as f64);
            arena.run(1, cache);
        }
        None
    }

    /// Goes on with the populations that the proof foretells, until they show their period.
    fn identify_proved_growth(&self) -> Option<Identity> {
        let future = self.forecast.as_ref()?.future.as_ref()?;
        let (_, past) = self.populations.split_last()?;
        let more = past.len().max((PERIODS_OF_GROWTH + 2) * future.cycle.max(8) as usize);
        let populations: Vec<_> =
            past.iter().copied().chain(future.populations().take(more)).collect();
        self.identify_growth(&populations, true)
    }

    fn identify_by_populations(&self, limit: u64) -> Identity {
        let last = (self.populations.len() - 1).min(limit.try_into().unwrap_or(usize::MAX));
        let at_last = |outcome| Identity::new(outcome, last as u64, self.populations[last]);
        match self.populations[last] {
            0 => at_last(Outcome::Dies),
            _ => (self.identify_growth(&self.populations[..=last], false))
                .unwrap_or_else(|| at_last(Outcome::Unknown)),
        }
    }

    fn identify_growth(&self, populations: &[u64], is_proved: bool) -> Option<Identity> {
        let Growth { from, period, gain } = trend::growth(populations)?;
        Some(Identity {
            sources: self.forecast.as_ref().map(|it| it.sources.clone()).unwrap_or_default(),
            ..Identity::new(
                Outcome::Grows { period, gain, is_proved },
                from as u64,
                populations[from],
            )
        })
    }

    /// The identity of `start`, which has become `ash` by the last generation recorded.
    fn identify_ash(&mut self, start: Tiled, ash: &Ash) -> Option<Identity> {
        let from = self.find_onset(start, ash)?;
        let Self { populations, cache, .. } = self;
        let outcome = ash.motion().map_or(Outcome::Settles, Outcome::Repeats);
        let mut identity = Identity::new(outcome, from as u64, populations[from]);
        identity.apgcode = ash.apgcode(cache);
        if let Some(motion) = ash.motion() {
            let time = from as i64 - (populations.len() - 1) as i64;
            identity.size = ash.extent_at(time, cache).map(Extent::size);
            identity.changes = ash.changes(motion.period, cache);
        }
        identity.objects = Some(ash.objects(cache).filter(|_| !cache.control.should_stop())?);
        Some(identity)
    }

    /// The settling generation: from then on, the pattern is its bodies, each run backward alone.
    fn find_onset(&mut self, mut actual: Tiled, ash: &Ash) -> Option<usize> {
        let Self { populations, cache, .. } = self;
        let now = populations.len() - 1;
        let time = |generation: usize| generation as i64 - now as i64;
        // Populations give a lower bound on the generation; comparing cells gives the exact one.
        let of_ash = Ash::populations(&ash.bodies);
        let differs = |&generation: &usize| of_ash.at(time(generation)) != populations[generation];
        let earliest = (0..now).rev().find(differs).map_or(0, |generation| generation + 1);
        let ran =
            actual.advance(&(earliest as u64).into(), &cache.control.on_progress(&drop)).ok()?;
        if ran != earliest as u64 {
            return None;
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
            } else if !is_union(&actual, &planes) {
                onset = generation + 1;
            } else if last_contact < Some(time(generation).into()) {
                break;
            }
            planes.iter_mut().chain([&mut actual]).for_each(Tiled::step);
        }
        Some(onset)
    }
}
