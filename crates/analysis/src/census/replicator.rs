//! Noticing a replicator, whose population is too irregular to show a period.

use rustc_hash::FxHashSet;
use torula_grid::Offset;

use crate::arena::Arena;
use crate::ash::cache::OrbitCache;
use crate::shape::{Shape, sorted};

/// The generations between two looks.
pub(super) const INTERVAL: u64 = 256;

/// The levels that a front must gain between two looks to be worth a test.
const MIN_ADVANCE: isize = 32;

/// The empty levels that must follow the leading cells. With a blinker close behind, HighLife's
/// replicator is a spaceship.
const GAP: isize = 32;

/// How many levels behind a front are searched for that gap.
const DEPTH: isize = 96;

const MAX_PERIOD: u64 = 512;

/// Whether a front has advanced from where it was `before`, and a replicator leads it.
pub(super) fn leads(arena: &Arena, before: [isize; 4], cache: &mut OrbitCache<'_>) -> bool {
    let advanced = (0..4).filter(|&side| arena.fronts()[side] >= before[side] + MIN_ADVANCE);
    let mut leaders = advanced.filter_map(|side| arena.leaders(side, DEPTH, GAP));
    leaders.any(|(cells, _)| replicates(&Shape::of(cells).0, cache))
}

/// Whether a shape alone becomes several copies of itself, and does so again in twice the time.
fn replicates(shape: &Shape, cache: &mut OrbitCache<'_>) -> bool {
    let Some(plane) = cache.plane_of(shape.cells()) else { return false };
    let mut periods = Vec::new();
    for generation in 1..=MAX_PERIOD {
        plane.step();
        let population = plane.count_alive();
        let is_multiple =
            population > shape.population() && population.is_multiple_of(shape.population());
        if is_multiple && are_copies(&sorted(plane.cells()), shape) {
            if periods.contains(&generation) {
                return true;
            }
            periods.push(2 * generation);
        }
    }
    false
}

/// Whether cells in row-major order are copies of a shape that do not overlap.
fn are_copies(cells: &[Offset], shape: &Shape) -> bool {
    let mut left: FxHashSet<_> = cells.iter().copied().collect();
    let first = shape.cells().next().unwrap_or_default();
    // The first cell that is left can only be the first of a copy.
    cells.iter().all(|&cell| {
        !left.contains(&cell) || shape.cells_at(cell - first).all(|cell| left.remove(&cell))
    })
}
