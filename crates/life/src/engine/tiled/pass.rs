//! Stepping the tiles that are awake, on as many threads as they can keep busy.

use super::cells::{Sides, TileCells};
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
    pub population: u16,
    /// The tiles that see it differ from two passes ago.
    pub affected: Sides,
}

impl Step {
    pub(super) fn of(index: u32) -> Self {
        Self { index, population: 0, affected: 0 }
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
    pub(super) fn share_out(self, program: &Program, cpu: Cpu) {
        #[cfg(feature = "rayon")]
        if is_shared(self.steps.len()) {
            let (steps, later_steps) = self.steps.split_at_mut(self.steps.len() / 2);
            let first = later_steps[0].index as usize;
            let (next, later_next) = self.next.split_at_mut(first - self.first);
            let later = Pass { steps: later_steps, first, next: later_next, ..self };
            let earlier = Pass { steps, next, ..self };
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

impl Kernel for Pass<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, token: V::Token, logic: &mut impl Logic<V>) {
        for steps in self.steps.chunks_mut(16) {
            for step in &mut *steps {
                let index = step.index as usize;
                let mut around = [[&TileCells::EMPTY; 3]; 3];
                let neighbors = &self.tiles[index].around;
                for (cells, &neighbor) in around.as_flattened_mut().iter_mut().zip(neighbors) {
                    *cells = &self.now[neighbor as usize];
                }
                let cells = TileCells::evolve(token, logic, &around, self.depth);
                let next = &mut self.next[index - self.first];
                step.affected = cells.affected_tiles::<V>(token, next);
                *next = cells;
            }
            // Counting is quicker from the cache than from the registers.
            for step in steps {
                step.population = self.next[step.index as usize - self.first].population();
            }
        }
    }
}
