//! A tile's cells, and how they are stepped in a square of 64 by 64.

use torula_grid::Offset;

use crate::kernel::{Logic, square};
use crate::pattern::bits;
use crate::pattern::interner::{HASH_KEY, fold};
use crate::simd::Vector;

/// The cells of each neighboring tile that are stepped along, and so the most generations in a pass.
pub(super) const HALO: usize = 4;
/// The height and width of a tile.
pub(super) const SIDE: usize = square::SIDE - 2 * HALO;

/// The bits of a row that hold the tile's own columns.
const OWN: u64 = ((1 << SIDE) - 1) << HALO;

/// A tile and the eight around it, in reading order, as steps on the lattice of tiles.
pub(super) const AROUND: [Offset; 9] = {
    let mut steps = [Offset::ZERO; 9];
    let mut i = 0;
    while i < 9 {
        steps[i] = Offset::new(i as isize / 3 - 1, i as isize % 3 - 1);
        i += 1;
    }
    steps
};

/// Some of the tiles [around](AROUND) one, a bit each.
pub(super) type Sides = u16;

/// The cells of a tile. Each row lies in the middle of its word, with room for the halo.
#[derive(Clone, Copy)]
pub(super) struct TileCells([u64; SIDE]);

impl TileCells {
    pub(super) const EMPTY: Self = Self([0; SIDE]);

    /// The cells of a row, from the lowest bit.
    pub(super) fn row(&self, row: usize) -> u64 {
        self.0[row] >> HALO
    }

    #[inline(always)]
    pub(super) fn rows(&self) -> [u64; SIDE] {
        let mut rows = self.0;
        for row in &mut rows {
            *row >>= HALO;
        }
        rows
    }

    /// Replaces a row. Cells past the tile's side are dropped.
    pub(super) fn set_row(&mut self, row: usize, cells: u64) {
        self.0[row] = cells << HALO & OWN;
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Offset> {
        self.0.iter().zip(0..).flat_map(|(&cells, row)| {
            bits::ones(cells >> HALO).map(move |col| Offset::new(row, col as isize))
        })
    }

    /// The corners of the least rectangle around the live cells, if there are any.
    pub(super) fn corners(&self) -> Option<[Offset; 2]> {
        let top = self.0.iter().position(|&row| row != 0)?;
        let bottom = self.0.iter().rposition(|&row| row != 0)?;
        let cols = self.0.iter().fold(0, |cols, row| cols | row) >> HALO;
        let corner = |row: usize, col: u32| Offset::new(row as isize, col as isize);
        Some([corner(top, cols.trailing_zeros()), corner(bottom, cols.ilog2())])
    }

    pub(super) fn hash(&self) -> u64 {
        self.0.iter().fold(0, |hash, row| fold(hash ^ row, HASH_KEY))
    }

    #[inline(always)]
    pub(super) fn population(&self) -> u16 {
        self.0.iter().map(|row| u64::from(row.count_ones())).sum::<u64>() as u16
    }

    /// The tiles whose square holds a cell in which these two differ.
    #[inline(always)]
    pub(super) fn affected_tiles(&self, other: &Self) -> Sides {
        const WEST: u64 = OWN & !(OWN << HALO);
        const EAST: u64 = OWN & !(OWN >> HALO);
        let mut sides = 0;
        for (rows, first) in [(0..HALO, 0), (0..SIDE, 3), (SIDE - HALO..SIDE, 6)] {
            let mut changes = 0;
            for row in rows {
                changes |= self.0[row] ^ other.0[row];
            }
            let across = Sides::from(changes & WEST != 0)
                | Sides::from(changes != 0) << 1
                | Sides::from(changes & EAST != 0) << 2;
            sides |= across << first;
        }
        sides
    }

    /// The middle of nine tiles, at most [`HALO`] generations later.
    #[inline(always)]
    pub(super) fn evolve<V: Vector>(
        token: V::Token,
        logic: &mut impl Logic<V>,
        around: [&Self; 9],
        generations: usize,
    ) -> Self {
        let mut rows = [0; square::SIDE];
        if const { V::LANES <= HALO } {
            Self::gather::<V>(token, around, &mut rows);
        } else {
            Self::gather::<u64>((), around, &mut rows);
        }
        square::evolve(token, logic, &mut rows, generations);
        let mut middle = Self::EMPTY;
        for (own, row) in middle.0.iter_mut().zip(&rows[HALO - generations..][..SIDE]) {
            *own = row & OWN;
        }
        middle
    }

    /// Copies a tile and its halo to a square, by vectors that are no taller than the halo.
    #[inline(always)]
    fn gather<V: Vector>(token: V::Token, around: [&Self; 9], rows: &mut [u64; square::SIDE]) {
        for (top, first, len, west) in
            [(0, SIDE - HALO, HALO, 0), (HALO, 0, SIDE, 3), (HALO + SIDE, 0, HALO, 6)]
        {
            for vector in 0..len / V::LANES {
                let row = first + vector * V::LANES;
                let cells = V::load(token, &around[west].0[row..]) >> SIDE as u32
                    | V::load(token, &around[west + 1].0[row..])
                    | V::load(token, &around[west + 2].0[row..]) << SIDE as u32;
                cells.store(&mut rows[top + vector * V::LANES..]);
            }
        }
    }
}
