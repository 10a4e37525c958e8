//! The base case of the recursion: four leaves, stepped by the SIMD kernel.

use super::leaper::Evolve;
use super::patch::{Patch, SIDE};
use super::store::{Id, Store};
use crate::kernel::{Kernel, Logic, Program, square};
use crate::simd::{Cpu, Vector};

#[derive(Clone)]
pub(super) struct ByKernel {
    pub program: Program,
    pub cpu: Cpu,
}

impl Evolve for ByKernel {
    type Leaf = Patch;

    #[inline]
    fn evolve(&self, store: &Store, squares: &[Id], generations: u32, middles: &mut Vec<Patch>) {
        self.program.run(self.cpu, Middles { store, squares, generations, middles });
    }
}

struct Middles<'a> {
    store: &'a Store,
    squares: &'a [Id],
    generations: u32,
    middles: &'a mut Vec<Patch>,
}

impl Kernel for Middles<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, token: V::Token, logic: &mut impl Logic<V>) {
        let Self { store, squares, generations, middles } = self;
        // Two squares lie side by side in a word. What crosses the seam never reaches a middle.
        for pair in squares.chunks(2) {
            let (west, east) = (store.leaf_of(pair[0]), store.leaf_of(pair[pair.len() - 1]));
            let mut rows = [0; 2 * SIDE];
            for (row, (west, east)) in rows.iter_mut().zip(west.0.into_iter().zip(east.0)) {
                *row = u64::from(west) | u64::from(east) << (2 * SIDE);
            }
            square::evolve(token, logic, &mut rows, generations as usize);
            middles.push(Patch::within(&rows, SIDE / 2, SIDE / 2));
            middles.push(Patch::within(&rows, SIDE / 2, 2 * SIDE + SIDE / 2));
        }
        middles.truncate(squares.len());
    }
}
