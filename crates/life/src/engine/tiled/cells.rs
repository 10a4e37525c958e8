//! A tile's cells, and how they are stepped in a square of 64 by 64.

use std::ops::Range;

use torula_grid::Offset;

use crate::kernel::{Logic, square};
use crate::pattern::bits;
use crate::pattern::interner::{HASH_KEY, fold};
use crate::simd::{MAX_LANES, Vector};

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
    pub(super) fn affected_tiles<V: Vector>(&self, token: V::Token, other: &Self) -> Sides {
        let [mut north, mut all, mut south] = [V::splat(token, 0); 3];
        for row in (0..SIDE / V::LANES).map(|vector| vector * V::LANES) {
            let changes = V::load(token, &self.0[row..]) ^ V::load(token, &other.0[row..]);
            north = north | changes & among(token, row, 0..HALO);
            all = all | changes;
            south = south | changes & among(token, row, SIDE - HALO..SIDE);
        }
        let [west, east] = [OWN & !(OWN << HALO), OWN & !(OWN >> HALO)];
        let mut sides = 0;
        for (changes, first) in [(north, 0), (all, 3), (south, 6)] {
            for (cols, side) in [(west, first), (!0, first + 1), (east, first + 2)] {
                sides |= Sides::from(!(changes & V::splat(token, cols)).is_zero()) << side;
            }
        }
        sides
    }

    /// The middle of nine tiles, at most [`HALO`] generations later.
    ///
    /// The square is a tube, so both halos can lie below the tile's own rows. Those then keep
    /// their places in the vectors, and the square never leaves the registers.
    #[inline(always)]
    pub(super) fn evolve<V: Vector>(
        token: V::Token,
        logic: &mut impl Logic<V>,
        around: &[[&Self; 3]; 3],
        generations: usize,
    ) -> Self {
        let ([north, level, south], mut rows) = (around, [0; square::SIDE]);
        for row in (0..SIDE / V::LANES).map(|vector| vector * V::LANES) {
            Self::across::<V>(token, level, row).store(&mut rows[row..]);
        }
        for row in (0..2 * HALO / V::LANES).map(|vector| vector * V::LANES) {
            let below = Self::across(token, south, row);
            let above = Self::across(token, north, SIDE - 2 * HALO + row);
            among::<V>(token, row, 0..HALO).select(below, above).store(&mut rows[SIDE + row..]);
        }
        square::evolve(token, logic, &mut rows, generations);
        let mut middle = Self::EMPTY;
        for row in (0..SIDE / V::LANES).map(|vector| vector * V::LANES) {
            (V::load(token, &rows[row..]) & V::splat(token, OWN)).store(&mut middle.0[row..]);
        }
        middle
    }

    /// The rows from `first` on of the middle of three tiles, with their halo from the other two.
    #[inline(always)]
    fn across<V: Vector>(token: V::Token, [west, own, east]: &[&Self; 3], first: usize) -> V {
        V::load(token, &west.0[first..]) >> SIDE as u32
            | V::load(token, &own.0[first..])
            | V::load(token, &east.0[first..]) << SIDE as u32
    }
}

/// For a vector of the rows from `first` on, a mask of the lanes that are among `rows`.
#[inline(always)]
fn among<V: Vector>(token: V::Token, first: usize, rows: Range<usize>) -> V {
    let mut lanes = [0; MAX_LANES];
    for (lane, mask) in lanes.iter_mut().enumerate() {
        *mask = if rows.contains(&(first + lane)) { !0 } else { 0 };
    }
    V::load(token, &lanes)
}
