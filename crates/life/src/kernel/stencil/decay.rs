//! Dying cells: a ripple counter over the planes of ages.

use std::hint::black_box;

use super::Window;
use crate::simd::Vector;

/// Runs `work` while the window's first plane holds only the cells in state 1.
pub(super) fn with_state_one(window: &mut Window, work: impl FnOnce(&mut Window)) {
    let combine = |window: &mut Window, with: fn(&mut [u64], &[u64])| {
        let pitch = window.layout.pitch();
        let (live, ages) = window.split().1.split_at_mut(pitch);
        ages.chunks_exact(pitch).for_each(|plane| with(live, plane));
    };
    combine(window, |live, aged| live.iter_mut().zip(aged).for_each(|(live, aged)| *live &= !aged));
    work(window);
    combine(window, |live, aged| live.iter_mut().zip(aged).for_each(|(live, aged)| *live |= aged));
}

/// The most planes of ages, which 256 states take.
pub(super) const ANY_AGES: usize = 8;

/// The planes of ages. With `PLANES` below [`ANY_AGES`], there are just so many, and the loops unroll.
pub(super) struct Ages<'a, V: Vector, const PLANES: usize> {
    token: V::Token,
    planes: [&'a mut [u64]; PLANES],
    count: usize,
    /// The length of each.
    pub pitch: usize,
    /// Ones for each bit that the oldest age lacks. An age that has all its other bits is the oldest.
    is_optional: [V; PLANES],
}

impl<'a, V: Vector, const PLANES: usize> Ages<'a, V, PLANES> {
    #[inline(always)]
    pub(super) fn new(token: V::Token, words: &'a mut [u64], pitch: usize, states: usize) -> Self {
        let mut is_optional = [V::splat(token, 0); PLANES];
        for (bit, is_optional) in is_optional.iter_mut().enumerate() {
            // If the compiler knows that a mask is all or nothing, it branches for each vector.
            let mask = black_box(if (states - 2) >> bit & 1 == 0 { !0 } else { 0 });
            *is_optional = V::splat(token, mask);
        }
        let (count, mut rest) = (words.len() / pitch, words);
        let mut planes: [&mut [u64]; PLANES] = [(); _].map(|()| Default::default());
        for plane in planes.iter_mut().take(if PLANES < ANY_AGES { PLANES } else { count }) {
            (*plane, rest) = rest.split_at_mut(pitch);
        }
        Self { token, planes, count, pitch, is_optional }
    }

    /// Ages the cells from a word on that are dying, or are `own` in state 1 and not among those
    /// that the rule says `live`. It gives those that do live, since the dying cannot be born.
    #[inline(always)]
    pub(super) fn advance(&mut self, at: usize, own: V, live: V) -> V {
        let (token, planes) =
            (self.token, if PLANES < ANY_AGES { PLANES } else { self.count.min(PLANES) });
        let (mut is_dying, mut is_oldest) = (V::splat(token, 0), V::splat(token, !0));
        for bit in 0..planes {
            let age = V::load(token, &self.planes[bit][at..at + V::LANES]);
            is_dying = is_dying | age;
            is_oldest = is_oldest & (age | self.is_optional[bit]);
        }
        let mut carry = own & !live | is_dying;
        for bit in 0..planes {
            let lanes = &mut self.planes[bit][at..at + V::LANES];
            let age = V::load(token, lanes);
            ((age ^ carry) & !is_oldest).store(lanes);
            carry = carry & age;
        }
        live & !is_dying
    }
}
