//! The base case of the recursion: four leaves or sixteen, stepped by the SIMD kernel.

use super::leaper::Evolve;
use super::patch::{Patch, SIDE};
use super::store::{Cells, Id, Store};
use crate::kernel::{Kernel, Logic, Program, square};
use crate::pattern::tree::Leaf;
use crate::simd::{Cpu, Vector};

#[derive(Clone)]
pub(super) struct ByKernel {
    pub program: Program,
    pub cpu: Cpu,
}

impl Evolve for ByKernel {
    type Leaf = Patch;

    const TAKES_SIXTEEN: bool = true;

    #[inline]
    fn evolve(
        &self,
        store: &Store,
        squares: &[Id],
        level: u32,
        generations: u32,
        middles: &mut Vec<Patch>,
    ) {
        self.program.run(
            self.cpu,
            Middles { store, squares, level, generations: generations as usize, middles },
        );
    }
}

struct Middles<'a> {
    store: &'a Store,
    squares: &'a [Id],
    level: u32,
    generations: usize,
    middles: &'a mut Vec<Patch>,
}

impl Kernel for Middles<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, token: V::Token, logic: &mut impl Logic<V>) {
        if self.level == Patch::LEVEL + 1 {
            self.of_fours(token, logic);
        } else {
            self.of_sixteens(token, logic);
        }
    }
}

impl Middles<'_> {
    /// Two squares lie side by side in a word. What crosses the seam never reaches a middle.
    #[inline(always)]
    fn of_fours<V: Vector>(self, token: V::Token, logic: &mut impl Logic<V>) {
        let Self { store, squares, generations, middles, .. } = self;
        for pair in squares.chunks(2) {
            let (west, east) = (store.leaf_of(pair[0]), store.leaf_of(pair[pair.len() - 1]));
            let mut rows = [0; 2 * SIDE];
            for (row, (west, east)) in rows.iter_mut().zip(west.0.into_iter().zip(east.0)) {
                *row = u64::from(west) | u64::from(east) << (2 * SIDE);
            }
            square::evolve(token, logic, &mut rows, generations);
            middles.push(Patch::within(&rows, SIDE / 2, SIDE / 2));
            middles.push(Patch::within(&rows, SIDE / 2, 2 * SIDE + SIDE / 2));
        }
        middles.truncate(squares.len());
    }

    #[inline(always)]
    fn of_sixteens<V: Vector>(self, token: V::Token, logic: &mut impl Logic<V>) {
        let Self { store, squares, generations, middles, .. } = self;
        for &id in squares {
            let [nw, ne, sw, se] = store.quarters_of(id);
            let four = [store.leaf_of(nw), store.leaf_of(ne), store.leaf_of(sw), store.leaf_of(se)];
            let mut rows = Leaf::rows_of(four.each_ref());
            square::evolve(token, logic, &mut rows, generations);
            for (top, left) in [(1, 1), (1, 2), (2, 1), (2, 2)] {
                middles.push(Patch::within(&rows, top * SIDE, left * SIDE));
            }
        }
    }
}
