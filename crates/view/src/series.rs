//! The arithmetic that tables and animations share, as both show many boards of one run.

use torula::life::internal::{board_bytes, process_limit, spare_bytes};
use torula::life::{Count, EngineError, Topology};

/// A board counts as at least this much, since even the smallest takes time and memory.
const LEAST_AREA: f64 = 4096.0;

/// How many boards a run shows: the first, one `every` so many generations, and the last.
pub(crate) fn length(generations: &Count, every: &Count) -> f64 {
    (generations.to_f64() / every.to_f64().min(f64::MAX)).ceil() + 1.0
}

/// The total that is compared with a limit, for `boards` boards of `area` cells or pixels each.
pub(crate) fn total(area: f64, boards: f64) -> f64 {
    area + (boards - 1.0) * area.max(LEAST_AREA)
}

/// The most boards of `area` whose [`total`] is within `limit`.
pub(crate) fn most(area: f64, limit: f64) -> usize {
    ((limit - area) / area.max(LEAST_AREA) + 1.0) as usize
}

/// Refuses boards of so many `bytes` in all, unless they fit beside an engine under `cap`.
pub(crate) fn check_memory(cap: usize, topology: Topology, bytes: f64) -> Result<(), EngineError> {
    let cap = cap.min(process_limit());
    let spare = spare_bytes(cap, topology.size().map_or(cap / 2, board_bytes));
    if bytes > spare as f64 { Err(EngineError::OutOfMemory { cap }) } else { Ok(()) }
}
