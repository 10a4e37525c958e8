//! Where a tile has changed, and which rows of which tiles that makes stale.

use std::array;
use std::ops::BitOrAssign;

use super::cells::{ALL_GROUPS, GROUP, Groups, HALO, OWN, SIDE, TileCells};
use crate::simd::Vector;

/// The lines between a tile's groups of rows, with its top and its bottom.
pub(super) const BORDERS: usize = SIDE / GROUP + 1;

/// The bits of a tile's row that tiles to the west see, all of them, and those seen from the east.
const SEEN: [u64; 3] = [OWN & !(OWN << HALO), OWN, OWN & !(OWN >> HALO)];

/// Where a tile has changed, in each of the columns that are [`SEEN`].
///
/// A bit tells of a change within a halo's reach of one of the [`BORDERS`], which makes the groups
/// on both sides of it stale.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Changes([u8; 3]);

impl Changes {
    pub(super) const NONE: Self = Self([0; 3]);

    /// These `bits` of a row have changed.
    #[inline]
    pub(super) fn in_row(row: usize, bits: u64) -> Self {
        Self(SEEN.map(|seen| u8::from(bits & seen != 0) << ((row + HALO) / GROUP)))
    }

    /// How a tile differs from an empty one.
    pub(super) fn from_empty(tile: &TileCells) -> Self {
        let mut changes = Self::NONE;
        for (rows, top) in tile.0.as_chunks::<HALO>().0.iter().zip((0..).step_by(HALO)) {
            changes |= Self::in_row(top, rows.iter().fold(0, |bits, row| bits | row));
        }
        changes
    }

    /// For each border from the `first` on, a vector whose lanes hold the bits that changed near it.
    #[inline(always)]
    pub(super) fn near<V: Vector>(token: V::Token, first: usize, mut bits: [V; BORDERS]) -> Self {
        // Each round halves the lanes that a border takes.
        for round in 1..=V::LANES.ilog2() {
            for i in 0..BORDERS >> round {
                let (even, odd) = bits[2 * i].unzip(bits[2 * i + 1]);
                bits[i] = even | odd;
            }
        }
        let mut changes = Self::NONE;
        for (borders, seen) in changes.0.iter_mut().zip(SEEN) {
            for (i, &bits) in bits[..BORDERS / V::LANES].iter().enumerate() {
                *borders |= (bits & V::splat(token, seen)).nonzero_lanes() << (i * V::LANES);
            }
            *borders <<= first;
        }
        changes
    }

    /// What goes stale in each of the tiles [around](super::cells::AROUND) this one.
    #[inline(always)]
    pub(super) fn stale(self) -> [Groups; 9] {
        array::from_fn(|side| match (side / 3, self.0[side % 3]) {
            (0, borders) => (borders & 1) << (BORDERS - 2),
            (1, borders) => (borders | borders >> 1) & ALL_GROUPS,
            (_, borders) => borders >> (BORDERS - 1),
        })
    }
}

impl BitOrAssign for Changes {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own |= other);
    }
}
