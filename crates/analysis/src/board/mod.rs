//! Identifying a pattern on a bounded board, where every pattern is eventually periodic.
//!
//! This is Brent's cycle detection: each generation is compared with one snapshot, which is retaken
//! at powers of two. Stepping two boards a period apart then finds where the cycle begins.

mod snapshot;
mod unroll;

use snapshot::Snapshot;
use torula_grid::{Edges, Offset};
use torula_life::internal::{board_bytes, process_limit};
use torula_life::{Board, Control, EngineError, Topology, World};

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
    let edges = edges(world.topology());
    let (unknown, period) = find_period(start()?, edges, search.generations, control);
    let Some(period) = period else { return Ok(unknown) };
    let Some((from, board, shift)) = find_onset(start()?, period, edges, control) else {
        return Ok(unknown);
    };
    if from > search.generations {
        return Ok(unknown);
    }

    let (motion, population) = (Motion { period, shift }, board.cells().count_ones() as u64);
    if (population, period) == (0, 1) {
        return Ok(Identity::new(Outcome::Dies, from, 0));
    }
    let mut identity = Identity::new(Outcome::Repeats(motion), from, population);
    if !world.rule().has_b0() && population <= search.max_population {
        let mut cache = OrbitCache::new(world.rule(), search.simd, control)?;
        let max_period = period.max(LOOKAHEAD);
        let ash = unroll::onto_plane(board, period, edges, &mut cache, control)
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
fn edges(topology: Topology) -> Edges {
    let is_topology =
        |&edges: &Edges| topology.size().map(|size| Topology::board(size, edges)) == Some(topology);
    let wrapping = [Edges::WRAPPED, Edges::WRAPPED_ROWS, Edges::WRAPPED_COLS];
    wrapping.into_iter().find(is_topology).unwrap_or(Edges::CLIPPED)
}

/// The `Unknown` result to fall back on, and the least period if a cycle was found.
fn find_period(
    mut board: Board,
    edges: Edges,
    generations: u64,
    control: &Control<'_>,
) -> (Identity, Option<u64>) {
    // The last snapshot is taken at the limit, and its period may be as long again.
    let end = generations.saturating_add(generations.max(LOOKAHEAD));
    let (mut snapshot, mut taken_at) = (Snapshot::of(board.cells()), 0);
    let mut unknown = Identity::new(Outcome::Unknown, 0, snapshot.population());
    for generation in 1..=end {
        if control.should_stop() {
            break;
        }
        control.report(generation as f64 / end as f64);
        board.step();
        let population = board.cells().count_ones() as u64;
        if generation <= generations {
            unknown = Identity::new(Outcome::Unknown, generation, population);
        }
        if population == snapshot.population() && snapshot.shift_to(board.cells(), edges).is_some()
        {
            return (unknown, Some(generation - taken_at));
        }
        if generation == generations || generation < generations && generation.is_power_of_two() {
            (snapshot, taken_at) = (Snapshot::of(board.cells()), generation);
        }
    }
    (unknown, None)
}

/// The first generation of the cycle, its board, and its displacement over one period.
fn find_onset(
    mut early: Board,
    period: u64,
    edges: Edges,
    control: &Control<'_>,
) -> Option<(u64, Board, Offset)> {
    let mut late = early.clone();
    late.run(period);
    let mut generation = 0;
    while !control.should_stop() {
        if early.cells().count_ones() == late.cells().count_ones()
            && let Some(shift) = Snapshot::of(early.cells()).shift_to(late.cells(), edges)
        {
            return Some((generation, early, shift));
        }
        early.step();
        late.step();
        generation += 1;
    }
    None
}
