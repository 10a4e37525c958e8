//! Stepping the stale rows of a tile, with their halo.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::cells::{GROUP, Groups, HALO, OWN, SIDE, TileCells};
use super::changes::{BORDERS, Changes};
use crate::kernel::{Logic, square};
use crate::simd::{MAX_LANES, Vector};

impl TileCells {
    /// Replaces at least the `stale` rows with those of the middle of nine tiles, at most [`HALO`]
    /// generations later. `around` gives the northern three, the level three or the southern three.
    #[inline(always)]
    pub(super) fn renew<'a, V: Vector>(
        &mut self,
        token: V::Token,
        logic: &mut impl Logic<V>,
        around: impl Fn(usize) -> [&'a Self; 3],
        stale: Groups,
        generations: usize,
    ) -> Changes {
        let first = stale.trailing_zeros() as usize;
        match u32::from(stale) >> first {
            ..=0b1 => self.renew_from::<V, 16>(token, logic, around, first, generations),
            0b10..=0b111 => self.renew_from::<V, 32>(token, logic, around, first, generations),
            _ => self.renew_from::<V, 64>(token, logic, around, first, generations),
        }
    }

    /// Renews the groups that make `HEIGHT` rows with their halo, from `first` on if they fit there.
    ///
    /// They are stepped as a tube, so both halos can lie below them. They then keep their places
    /// in the vectors, and never leave the registers.
    #[inline(always)]
    fn renew_from<'a, V: Vector, const HEIGHT: usize>(
        &mut self,
        token: V::Token,
        logic: &mut impl Logic<V>,
        around: impl Fn(usize) -> [&'a Self; 3],
        first: usize,
        generations: usize,
    ) -> Changes {
        let (len, mut rows) = (HEIGHT - GROUP, [0; HEIGHT]);
        let top = GROUP * first.min((SIDE - len) / GROUP);
        let vectors = |rows: usize| (0..rows / V::LANES).map(|vector| vector * V::LANES);
        let level = around(1);
        for row in vectors(len) {
            Self::across::<V>(token, &level, top + row).store(&mut rows[row..]);
        }
        // The group above and the group below, each of this tile or of the next.
        let (is_top, is_bottom) = (top == 0, top + len == SIDE);
        let above = (around(usize::from(!is_top)), select_unpredictable(is_top, SIDE, top) - GROUP);
        let below =
            (around(1 + usize::from(is_bottom)), select_unpredictable(is_bottom, 0, top + len));
        for row in vectors(GROUP) {
            let above = Self::across(token, &above.0, above.1 + row);
            let below = Self::across(token, &below.0, below.1 + row);
            among::<V>(token, row, 0..HALO).select(below, above).store(&mut rows[len + row..]);
        }
        square::evolve(token, logic, &mut rows, generations);
        let mut changes = [V::splat(token, 0); BORDERS];
        for row in vectors(len) {
            let next = V::load(token, &rows[row..]) & V::splat(token, OWN);
            let changed = next ^ V::load(token, &self.0[top + row..]);
            let (group, is_upper) = (row / GROUP, among::<V>(token, row % GROUP, 0..HALO));
            changes[group] = changes[group] | changed & is_upper;
            changes[group + 1] = changes[group + 1] | changed & !is_upper;
            next.store(&mut self.0[top + row..]);
        }
        Changes::near(token, top / GROUP, changes)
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
