//! A tile's cells.

use std::mem;

use torula_grid::Offset;

use crate::kernel::square;
use crate::pattern::bits;
use crate::pattern::interner::{HASH_KEY, fold};

/// The cells of each neighboring tile that are stepped along, and so the most generations in a pass.
pub(super) const HALO: usize = 4;
/// The height and width of a tile.
pub(super) const SIDE: usize = square::SIDE - 2 * HALO;

/// The bits of a row that hold the tile's own columns.
pub(super) const OWN: u64 = ((1 << SIDE) - 1) << HALO;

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

/// Rows are stepped in groups of this many, which fill the widest vector, as do both halos.
pub(super) const GROUP: usize = 2 * HALO;

/// Some of a tile's groups of rows, a bit each.
pub(super) type Groups = u8;
pub(super) const ALL_GROUPS: Groups = (1 << (SIDE / GROUP)) - 1;

/// The cells of a tile. Each row lies in the middle of its word, with room for the halo.
#[derive(Clone, Copy)]
pub(super) struct TileCells(pub [u64; SIDE]);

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

    /// Replaces a row, and returns the bits of its word that change. Cells past the side are dropped.
    #[inline]
    pub(super) fn set_row(&mut self, row: usize, cells: u64) -> u64 {
        mem::replace(&mut self.0[row], cells << HALO & OWN) ^ self.0[row]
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
}
