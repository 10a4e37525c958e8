//! Leaves, and the brute force that steps four of them at once.

use std::array;

use super::interner::{Item, fold};
use crate::circuit::{Kernel, Logic};
use crate::hash::GOLDEN_GAMMA;
use crate::simd::Word;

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

const ROWS: usize = 2 * SIDE;

impl Kernel for Evolve<'_> {
    type Output = Leaf;

    #[inline(always)]
    fn run<W: Word>(self, token: W::Token, logic: &mut impl Logic<W>) -> Leaf {
        let [nw, ne, sw, se] = self.quarters;
        let mut rows = [0; ROWS];
        for row in 0..SIDE {
            rows[row] = u64::from(nw.0[row]) | u64::from(ne.0[row]) << SIDE;
            rows[SIDE + row] = u64::from(sw.0[row]) | u64::from(se.0[row]) << SIDE;
        }
        // Arrays of the exact size can live in registers.
        match W::LANES {
            8 => evolve::<W, 8>(token, logic, &mut rows, self.generations),
            4 => evolve::<W, 16>(token, logic, &mut rows, self.generations),
            2 => evolve::<W, 32>(token, logic, &mut rows, self.generations),
            _ => evolve::<W, 64>(token, logic, &mut rows, self.generations),
        }
        let mut center = Leaf::EMPTY;
        for row in 0..SIDE {
            center.0[row] = (rows[SIDE / 2 + row] >> (SIDE / 2)) as u32;
        }
        center
    }
}

/// Steps 64 rows that fill `N` words. Wrong cells creep in from the sides, by one a generation.
#[inline(always)]
fn evolve<W: Word, const N: usize>(
    token: W::Token,
    logic: &mut impl Logic<W>,
    rows: &mut [u64; ROWS],
    generations: u32,
) {
    let zero = W::splat(token, 0);
    let mut words = [zero; N];
    for (i, word) in words.iter_mut().enumerate() {
        *word = W::load(token, &rows[i * W::LANES..]);
    }
    // With row `r` in word `r % N`, the words form a column, and a lane is a band of rows.
    W::deal_lanes(&mut words);
    for _ in 0..generations {
        let old = words;
        let (above, below) = (old[N - 1].lanes_up(zero), old[0].lanes_down(zero));
        logic.step(
            N,
            #[inline(always)]
            |i| {
                let own = if i == 0 {
                    above
                } else if i <= N {
                    old[i - 1]
                } else {
                    below
                };
                [own << 1, own, own >> 1]
            },
            #[inline(always)]
            |i, next| words[i] = next,
        );
    }
    W::collect_lanes(&mut words);
    for (i, word) in words.iter().enumerate() {
        word.store(&mut rows[i * W::LANES..]);
    }
}
