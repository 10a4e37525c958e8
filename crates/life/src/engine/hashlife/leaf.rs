//! Leaves, and the brute force that steps four of them at once.

use std::array;

use super::interner::{Item, fold};
use crate::kernel::{Kernel, Logic, Vector, square};
use crate::world::GOLDEN_GAMMA;

/// A leaf is 2^5 cells on a side. Stepping 64x64 cells outright costs about as much as two trips to
/// memory, where going one level deeper would take ten.
pub(super) const LEVEL: u32 = 5;
pub(super) const SIDE: usize = 1 << LEVEL;

/// Rows of cells, with column 0 in the lowest bit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Leaf(pub [u32; SIDE]);

impl Leaf {
    pub(super) const EMPTY: Self = Self([0; SIDE]);

    pub(super) fn population(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    /// The middle of four leaves.
    pub(super) fn center([nw, ne, sw, se]: [&Self; 4]) -> Self {
        const HALF: usize = SIDE / 2;
        Self(array::from_fn(|row| {
            let (west, east, row) =
                if row < HALF { (nw, ne, row + HALF) } else { (sw, se, row - HALF) };
            west.0[row] >> HALF | east.0[row] << HALF
        }))
    }
}

impl Item for Leaf {
    #[inline]
    fn hash(&self) -> u64 {
        let pair = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
        let (mut sum, mut key) = (0u64, GOLDEN_GAMMA);
        for &[a, b, c, d] in self.0.as_chunks().0 {
            key = key.wrapping_mul(GOLDEN_GAMMA);
            sum = sum.wrapping_add(fold(pair(a, b) ^ key, pair(c, d) ^ key.rotate_left(29)));
        }
        fold(sum, GOLDEN_GAMMA)
    }

    #[inline]
    fn is(&self, other: &Self) -> bool {
        self == other
    }
}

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
