//! The base case of the recursion: four leaves, stepped by the SIMD kernel.

use crate::kernel::{Kernel, Logic, Vector, square};
use crate::pattern::tree::Leaf;

const SIDE: usize = Leaf::SIDE;

/// Finds the middle of four leaves after at most 16 generations.
pub(super) struct Evolve<'a> {
    pub quarters: [&'a Leaf; 4],
    pub generations: u32,
}

impl Kernel for Evolve<'_> {
    type Output = Leaf;

    #[inline(always)]
    fn run<V: Vector>(self, token: V::Token, logic: &mut impl Logic<V>) -> Leaf {
        let [nw, ne, sw, se] = self.quarters;
        let mut rows = [0; square::SIDE];
        for row in 0..SIDE {
            rows[row] = u64::from(nw.0[row]) | u64::from(ne.0[row]) << SIDE;
            rows[SIDE + row] = u64::from(sw.0[row]) | u64::from(se.0[row]) << SIDE;
        }
        let generations = self.generations as usize;
        let later = square::evolve(
            token,
            logic,
            #[inline(always)]
            |top| V::load(token, &rows[top..]),
            generations,
        );
        let mut center = Leaf::EMPTY;
        for (own, row) in center.0.iter_mut().zip(&later[SIDE / 2 - generations..][..SIDE]) {
            *own = (row >> (SIDE / 2)) as u32;
        }
        center
    }
}
