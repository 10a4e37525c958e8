//! The base case of the recursion: four leaves, stepped by the SIMD kernel.

use super::store::{Id, Store};
use crate::kernel::{Kernel, Logic, Vector, square};
use crate::pattern::tree::Leaf;

const SIDE: usize = Leaf::SIDE;

/// Finds the middles of some squares of four leaves, after at most 16 generations.
pub(super) struct Evolve<'a> {
    pub store: &'a Store,
    pub squares: &'a [Id],
    pub generations: u32,
    pub middles: &'a mut Vec<Leaf>,
}

impl Kernel for Evolve<'_> {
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
            for (own, row) in
                middle.0.iter_mut().zip(&rows[SIDE / 2 - generations as usize..][..SIDE])
            {
                *own = (row >> (SIDE / 2)) as u32;
            }
            middles.push(middle);
        }
    }
}
