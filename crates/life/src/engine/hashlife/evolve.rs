//! The base case of the recursion: four leaves, stepped by the SIMD kernel.

use super::leaper::Evolve;
use super::store::{Id, Store};
use crate::kernel::{Kernel, Logic, Program, square};
use crate::pattern::tree::Leaf;
use crate::simd::{Cpu, Vector};

const SIDE: usize = Leaf::SIDE;

#[derive(Clone)]
pub(super) struct ByKernel {
    pub program: Program,
    pub cpu: Cpu,
}

impl Evolve for ByKernel {
    type Leaf = Leaf;

    #[inline]
    fn evolve(&self, store: &Store, squares: &[Id], generations: u32, middles: &mut Vec<Leaf>) {
        self.program.run(self.cpu, Middles { store, squares, generations, middles });
    }
}

struct Middles<'a> {
    store: &'a Store,
    squares: &'a [Id],
    generations: u32,
    middles: &'a mut Vec<Leaf>,
}

impl Kernel for Middles<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, token: V::Token, logic: &mut impl Logic<V>) {
        let Self { store, squares, generations, middles } = self;
        for &id in squares {
            let [nw, ne, sw, se] = store.quarters_of(id);
            let mut rows =
                Leaf::rows_of([store.cells(nw), store.cells(ne), store.cells(sw), store.cells(se)]);
            square::evolve(token, logic, &mut rows, generations as usize);
            let mut middle = Leaf::EMPTY;
            for (own, row) in middle.0.iter_mut().zip(&rows[SIDE / 2..]) {
                *own = (row >> (SIDE / 2)) as u32;
            }
            middles.push(middle);
        }
    }
}
