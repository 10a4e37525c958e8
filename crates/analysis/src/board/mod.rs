//! Identifying a pattern on a bounded board, where every pattern is eventually periodic.

mod cycle;
mod shift;
mod unroll;

use cycle::{CycleSearch, Moment};
pub(crate) use shift::shift_between;
use torula_grid::Edges;
use torula_life::internal::{board_bytes, process_limit};
use torula_life::{Board, Control, Engine, EngineError, Topology, World};

use crate::ash::Ash;
use crate::ash::cache::OrbitCache;
use crate::error::Result;
use crate::identity::{Identity, Outcome};
use crate::search::{LOOKAHEAD, Search};
use crate::shape::Extent;

pub(crate) fn identify(world: &World, search: &Search, control: &Control<'_>) -> Result<Identity> {
    // Three boards and two saved generations are held at once.
    if world.topology().size().is_some_and(|size| board_bytes(size) > process_limit() / 4) {
        return Err(EngineError::OutOfMemory { cap: process_limit() }.into());
    }
    let mut cycle = CycleSearch::new(world, search, control);
    let found = cycle.find()?.filter(|(onset, _)| onset.generation <= search.generations);
    let Some((Moment { board, generation: from }, motion)) = found else {
        let (generation, population) = cycle.reached;
        return Ok(Identity::new(Outcome::Unknown, generation, population));
    };

    let (period, population) = (motion.period, board.count_alive());
    if (population, period) == (0, 1) {
        return Ok(Identity::new(Outcome::Dies, from, 0));
    }
    let mut identity = Identity::new(Outcome::Repeats(motion), from, population);
    identity.size = board.bounds()?.and_then(|bounds| bounds.size());
    identity.changes = changes(board.clone(), period, control);
    if !world.rule().has_b0() && population <= search.max_population {
        let mut cache = OrbitCache::new(world.rule(), search.simd, control)?;
        let max_period = period.max(LOOKAHEAD);
        let ash = unroll::onto_plane(board, period, edges(world.topology()), &mut cache)
            .and_then(|cells| Ash::of(cells, max_period, &mut cache));
        if let Some(ash) = ash {
            if ash.motion().is_some_and(|it| it.period == period) {
                identity.apgcode = ash.apgcode(&mut cache);
                identity.size = ash.extent_at(0, &mut cache).map(Extent::size);
            }
            identity.objects = ash.objects(&mut cache);
        }
    }
    Ok(identity)
}

/// How many births and deaths there are in so many generations.
fn changes(mut board: Board, generations: u64, control: &Control<'_>) -> Option<u128> {
    let step = |_| {
        let before = (!control.should_stop()).then(|| board.cells().clone())?;
        board.step();
        let words = before.words().iter().zip(board.cells().words());
        Some(u128::from(words.map(|(old, new)| u64::from((old ^ new).count_ones())).sum::<u64>()))
    };
    (0..generations).map(step).sum()
}

/// The axes that wrap with no twist or shift. Only along those is a translated repeat detected.
pub(crate) fn edges(topology: Topology) -> Edges {
    let is_topology =
        |&edges: &Edges| topology.size().map(|size| Topology::board(size, edges)) == Some(topology);
    let wrapping = [Edges::WRAPPED, Edges::WRAPPED_ROWS, Edges::WRAPPED_COLS];
    wrapping.into_iter().find(is_topology).unwrap_or(Edges::CLIPPED)
}
