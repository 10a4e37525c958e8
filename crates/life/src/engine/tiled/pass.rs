//! Stepping the tiles that are awake, on as many threads as they can keep busy.

use super::cells::{Groups, TileCells};
use super::changes::Changes;
use super::tile_map::Tile;
use crate::kernel::{Kernel, Logic, Program};
use crate::simd::{Cpu, Vector};

/// Tiles that take long enough to be worth handing to a thread: some 15 µs.
#[cfg(feature = "rayon")]
const TILES_PER_JOB: usize = 64;

/// A tile to compute, and then what became of it.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub index: u32,
    pub stale: Groups,
    pub population: u16,
    /// From two passes ago.
    pub changes: Changes,
}

impl Step {
    pub(super) fn of(index: u32, stale: Groups) -> Self {
        Self { index, stale, population: 0, changes: Changes::NONE }
    }
}

/// A pass, or a part of one.
pub(super) struct Pass<'a> {
    pub tiles: &'a [Tile],
    pub now: &'a [TileCells],
    pub depth: usize,
    /// In the order of their indices.
    pub steps: &'a mut [Step],
    /// The index of the first of `next`.
    pub first: usize,
    pub next: &'a mut [TileCells],
}

impl Pass<'_> {
    pub(super) fn share_out(&mut self, program: &Program, cpu: Cpu) {
        #[cfg(feature = "rayon")]
        if is_shared(self.steps.len()) {
            let (steps, later_steps) = self.steps.split_at_mut(self.steps.len() / 2);
            let first = later_steps[0].index as usize;
            let (next, later_next) = self.next.split_at_mut(first - self.first);
            let mut later = Pass { steps: later_steps, first, next: later_next, ..*self };
            let mut earlier = Pass { steps, next, ..*self };
            rayon::join(|| earlier.share_out(program, cpu), || later.share_out(program, cpu));
            return;
        }
        program.run(cpu, self);
    }
}

#[cfg(feature = "rayon")]
fn is_shared(tiles: usize) -> bool {
    // Asking for the number of threads would start them, so that comes last.
    tiles >= 2 * TILES_PER_JOB && rayon::current_num_threads() > 1
}

/// Runs passes of about so many tiles. If they are shared, it does so from within the thread pool,
/// since entering that can take as long as a pass.
#[cfg_attr(not(feature = "rayon"), expect(unused_variables))]
pub(super) fn among_threads<T: Send>(tiles: usize, passes: impl FnOnce() -> T + Send) -> T {
    #[cfg(feature = "rayon")]
    if is_shared(tiles) {
        return rayon::scope(|_| passes());
    }
    passes()
}

impl Kernel for &mut Pass<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, token: V::Token, logic: &mut impl Logic<V>) {
        let Pass { tiles, now, depth, first, ref mut steps, ref mut next } = *self;
        for steps in steps.chunks_mut(16) {
            for step in &mut *steps {
                let index = step.index as usize;
                let neighbors = tiles[index].around.as_chunks::<3>().0;
                step.changes = next[index - first].renew(
                    token,
                    logic,
                    #[inline(always)]
                    |row| {
                        let cells = |col: usize| &now[neighbors[row][col] as usize];
                        [cells(0), cells(1), cells(2)]
                    },
                    step.stale,
                    depth,
                );
            }
            // Counting is quicker from the cache than from the registers.
            for step in steps {
                step.population = next[step.index as usize - first].population();
            }
        }
    }
}
