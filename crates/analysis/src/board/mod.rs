//! Identifying a pattern on a bounded board, where every pattern is eventually periodic.
//!
//! This is Brent's cycle detection: each generation is compared with one snapshot, which is retaken
//! at powers of two. Stepping two boards a period apart then finds where the cycle begins.

mod snapshot;
mod unroll;

pub(crate) use snapshot::Snapshot;
use torula_grid::{Edges, Offset};
use torula_life::internal::{board_bytes, process_limit};
use torula_life::{Board, Control, Engine, EngineError, Topology, World};

use crate::ash::Ash;
use crate::ash::cache::OrbitCache;
use crate::error::Result;
use crate::identity::{Identity, Outcome};
use crate::motion::Motion;
use crate::search::{LOOKAHEAD, Search};

pub(crate) fn identify(world: &World, search: &Search, control: &Control<'_>) -> Result<Identity> {
    // Two boards, the world, a snapshot and their copies are held at once.
    if world.topology().size().is_some_and(|size| board_bytes(size) > process_limit() / 4) {
        return Err(EngineError::OutOfMemory { cap: process_limit() }.into());
    }
    let start = || Board::with_simd(world.clone(), search.simd);
    let (unknown, period) = find_period(start()?, search.generations, control);
    let Some(period) = period else { return Ok(unknown) };
    let mut board = start()?;
    let onset = find_onset(&mut board, period, control);
    let Some((from, shift)) = onset.filter(|&(from, _)| from <= search.generations) else {
        return Ok(unknown);
    };

    let (motion, population) = (Motion { period, shift }, board.count_alive());
    if (population, period) == (0, 1) {
        return Ok(Identity::new(Outcome::Dies, from, 0));
    }
    let mut identity = Identity::new(Outcome::Repeats(motion), from, population);
    if !world.rule().has_b0() && population <= search.max_population {
        let mut cache = OrbitCache::new(world.rule(), search.simd, control)?;
        let max_period = period.max(LOOKAHEAD);
        let ash = unroll::onto_plane(board, period, edges(world.topology()), &mut cache)
            .and_then(|cells| Ash::of(cells, max_period, &mut cache));
        if let Some(ash) = ash {
            let repeats_alike = ash.motion().is_some_and(|it| it.period == period);
            identity.apgcode = repeats_alike.then(|| ash.apgcode(&mut cache)).flatten();
            identity.objects = ash.objects(&mut cache);
        }
    }
    Ok(identity)
}

/// The axes that wrap with no twist or shift. Only along those is a translated repeat detected.
pub(crate) fn edges(topology: Topology) -> Edges {
    let is_topology =
        |&edges: &Edges| topology.size().map(|size| Topology::board(size, edges)) == Some(topology);
    let wrapping = [Edges::WRAPPED, Edges::WRAPPED_ROWS, Edges::WRAPPED_COLS];
    wrapping.into_iter().find(is_topology).unwrap_or(Edges::CLIPPED)
}

/// The `Unknown` result to fall back on, and the least period if a cycle was found.
fn find_period(mut board: Board, limit: u64, control: &Control<'_>) -> (Identity, Option<u64>) {
    let edges = edges(board.topology());
    // The last snapshot is taken at the limit, and its period may be as long again.
    let end = limit.saturating_add(limit.max(LOOKAHEAD));
    let (mut snapshot, mut taken_at) = (Snapshot::of(board.cells()), 0);
    let mut unknown = Identity::new(Outcome::Unknown, 0, snapshot.population());
    for generation in 1..=end {
        if control.should_stop() {
            break;
        }
        control.report(generation as f64 / end as f64);
        board.step();
        let population = board.count_alive();
        if generation <= limit {
            unknown = Identity::new(Outcome::Unknown, generation, population);
        }
        if population == snapshot.population() && snapshot.shift_to(board.cells(), edges).is_some()
        {
            return (unknown, Some(generation - taken_at));
        }
        if generation == limit || generation < limit && generation.is_power_of_two() {
            (snapshot, taken_at) = (Snapshot::of(board.cells()), generation);
        }
    }
    (unknown, None)
}

/// Steps `early` to the start of the cycle. Gives that generation, and the shift over one period.
fn find_onset(early: &mut Board, period: u64, control: &Control<'_>) -> Option<(u64, Offset)> {
    let edges = edges(early.topology());
    let mut late = early.clone();
    late.run(period);
    let mut generation = 0;
    while !control.should_stop() {
        if early.count_alive() == late.count_alive()
            && let Some(shift) = Snapshot::of(early.cells()).shift_to(late.cells(), edges)
        {
            return Some((generation, shift));
        }
        early.step();
        late.step();
        generation += 1;
    }
    None
}
