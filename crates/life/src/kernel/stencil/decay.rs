//! Dying cells: a ripple counter over the planes of ages.

use std::hint::black_box;
use std::ops::Range;

use super::Window;
use crate::simd::Vector;

/// The vectors that share the cost of looping over digits.
const SHARING: usize = 4;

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

/// One binary digit of a window's ages.
pub(super) struct Digit<'a> {
    plane: &'a mut [u64],
    /// All ones if the oldest age lacks it. An age that has all the other digits is the oldest.
    is_optional: u64,
}

/// The digits in the planes of `ages`, from the lowest.
#[inline(always)]
pub(super) fn digits(
    ages: &mut [u64],
    pitch: usize,
    states: usize,
) -> impl Iterator<Item = Digit<'_>> {
    ages.chunks_exact_mut(pitch).enumerate().map(move |(digit, plane)| {
        // If the compiler knows that a mask is all or nothing, it branches for each vector.
        let is_optional = black_box(if (states - 2) >> digit & 1 == 0 { !0 } else { 0 });
        Digit { plane, is_optional }
    })
}

/// For `N` vectors from a word on: ages the cells that are dying, or are `own` in state 1 and not
/// among those that the rule says `live`. It gives those that do live, since the dying cannot be born.
#[inline(always)]
pub(super) fn advance<V: Vector, const N: usize>(
    token: V::Token,
    digits: &mut [Digit<'_>],
    at: usize,
    own: [V; N],
    mut live: [V; N],
) -> [V; N] {
    let Some((highest, lower)) = digits.split_last() else { return live };
    let words = at..at + N * V::LANES;
    let mut is_dying = load::<V, N>(token, &highest.plane[words.clone()]);
    let mut is_oldest = is_dying;
    for digit in lower {
        let bits = load::<V, N>(token, &digit.plane[words.clone()]);
        for i in 0..N {
            is_dying[i] = is_dying[i] | bits[i];
            is_oldest[i] = is_oldest[i] & (bits[i] | V::splat(token, digit.is_optional));
        }
    }
    let mut carry = is_dying;
    for i in 0..N {
        (carry[i], live[i]) = (own[i] & !live[i] | is_dying[i], live[i] & !is_dying[i]);
    }
    for digit in digits {
        let plane = &mut digit.plane[words.clone()];
        let mut bits = load::<V, N>(token, plane);
        for i in 0..N {
            (bits[i], carry[i]) = ((bits[i] ^ carry[i]) & !is_oldest[i], carry[i] & bits[i]);
        }
        store(bits, plane);
    }
    live
}

/// [`advance`], for whole rows. It is out of line, to be compiled once a level.
#[inline(never)]
pub(super) fn advance_rows<V: Vector>(
    token: V::Token,
    digits: &mut [Digit<'_>],
    words: Range<usize>,
    own: &[u64],
    live: &mut [u64],
) {
    #[inline(always)]
    fn in_place<V: Vector, const N: usize>(
        token: V::Token,
        digits: &mut [Digit<'_>],
        at: usize,
        own: &[u64],
        live: &mut [u64],
    ) {
        let (own, live) = (&own[at..at + N * V::LANES], &mut live[at..at + N * V::LANES]);
        store(advance::<V, N>(token, digits, at, load(token, own), load(token, live)), live);
    }
    V::enter(
        token,
        #[inline(always)]
        || {
            let whole = words.end - words.len() % (SHARING * V::LANES);
            for at in (words.start..whole).step_by(SHARING * V::LANES) {
                in_place::<V, SHARING>(token, digits, at, own, live);
            }
            for at in (whole..words.end).step_by(V::LANES) {
                in_place::<V, 1>(token, digits, at, own, live);
            }
        },
    );
}

#[inline(always)]
fn load<V: Vector, const N: usize>(token: V::Token, words: &[u64]) -> [V; N] {
    let mut vectors = [V::splat(token, 0); N];
    for (i, vector) in vectors.iter_mut().enumerate() {
        *vector = V::load(token, &words[i * V::LANES..]);
    }
    vectors
}

#[inline(always)]
fn store<V: Vector, const N: usize>(vectors: [V; N], words: &mut [u64]) {
    for (i, vector) in vectors.iter().enumerate() {
        vector.store(&mut words[i * V::LANES..]);
    }
}
