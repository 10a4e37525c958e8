//! A tile's cells, and how they are stepped in a square of 64 by 64.

use torula_grid::Offset;

use crate::kernel::{Logic, Vector, square};
use crate::pattern::bits;

/// The cells of each neighboring tile that are stepped along, and so the most generations in a pass.
pub(super) const HALO: usize = 8;
/// The height and width of a tile.
pub(super) const SIDE: usize = square::SIDE - 2 * HALO;

/// The bits of a row that hold the tile's own columns.
const OWN: u64 = ((1 << SIDE) - 1) << HALO;

/// A sliding mask: [`HALO`] consecutive entries select the first or last k rows.
const EDGE_ROWS: &[u64] = [[0; HALO], [!0; HALO], [0; HALO]].as_flattened();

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

/// The cells of a tile. Each row lies in the middle of its word, with room for the halo.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct TileCells([u64; SIDE]);

impl TileCells {
    pub(super) const EMPTY: Self = Self([0; SIDE]);

    /// Makes a cell alive or dead, and returns the gain in population.
    pub(super) fn set(&mut self, row: usize, col: usize, alive: bool) -> i32 {
        let bit = 1 << (HALO + col);
        let was_alive = self.0[row] & bit != 0;
        self.0[row] = if alive { self.0[row] | bit } else { self.0[row] & !bit };
        i32::from(alive) - i32::from(was_alive)
    }

    /// The cells of a row, from the lowest bit.
    pub(super) fn row(&self, row: usize) -> u64 {
        self.0[row] >> HALO
    }

    pub(super) fn rows(&self) -> [u64; SIDE] {
        self.0.map(|row| row >> HALO)
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Offset> {
        self.0.iter().zip(0..).flat_map(|(&cells, row)| {
            bits::ones(cells >> HALO).map(move |col| Offset::new(row, col as isize))
        })
    }

    #[inline(always)]
    pub(super) fn population(&self) -> u32 {
        self.0.iter().map(|row| u64::from(row.count_ones())).sum::<u64>() as u32
    }

    /// The tiles that have a cell within `reach` of a difference between two squares, as a bit for
    /// each of [`AROUND`].
    #[inline(always)]
    pub(super) fn affected_tiles<V: Vector>(
        &self,
        token: V::Token,
        other: &Self,
        reach: usize,
    ) -> u32 {
        let top = self.changes::<V>(token, other, 0, &EDGE_ROWS[2 * HALO - reach..][..HALO]);
        let any = self.changes::<V>(token, other, 0, &[!0; SIDE]);
        let bottom = self.changes::<V>(token, other, SIDE - HALO, &EDGE_ROWS[reach..][..HALO]);
        let (west, east) = (OWN & !(OWN << reach), OWN & !(OWN >> reach));
        let across = |changes: u64| {
            u32::from(changes & west != 0)
                | u32::from(changes != 0) << 1
                | u32::from(changes & east != 0) << 2
        };
        across(top) | across(any) << 3 | across(bottom) << 6
    }

    /// The columns that differ in any row from `first` on that has ones in `wanted`.
    #[inline(always)]
    fn changes<V: Vector>(
        &self,
        token: V::Token,
        other: &Self,
        first: usize,
        wanted: &[u64],
    ) -> u64 {
        let mut changes = V::splat(token, 0);
        for vector in 0..wanted.len() / V::LANES {
            let (at, row) = (vector * V::LANES, first + vector * V::LANES);
            let differs = V::load(token, &self.0[row..]) ^ V::load(token, &other.0[row..]);
            changes = changes | differs & V::load(token, &wanted[at..]);
        }
        for _ in 0..V::LANES.ilog2() {
            let (even, odd) = changes.unzip(changes);
            changes = even | odd;
        }
        changes.lane(0)
    }

    /// The middle of nine squares, at most [`HALO`] generations later.
    #[inline(always)]
    pub(super) fn evolve<V: Vector>(
        token: V::Token,
        logic: &mut impl Logic<V>,
        around: [&Self; 9],
        generations: usize,
    ) -> Self {
        let rows = square::evolve(
            token,
            logic,
            #[inline(always)]
            |top| {
                let from_north = top + SIDE - HALO;
                let (west, row) = (3 * (from_north / SIDE), from_north % SIDE);
                let own = V::load(token, &around[west + 1].0[row..]);
                let east = V::load(token, &around[west + 2].0[row..]);
                let west = V::load(token, &around[west].0[row..]);
                west >> SIDE as u32 | own | east << SIDE as u32
            },
            generations,
        );
        let mut middle = Self::EMPTY;
        for (own, row) in middle.0.iter_mut().zip(&rows[HALO - generations..][..SIDE]) {
            *own = row & OWN;
        }
        middle
    }
}
