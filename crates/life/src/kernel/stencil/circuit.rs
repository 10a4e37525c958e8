//! Generations, and two-state rules where the other engines do not reach: the rule's circuit runs on
//! the cells in state 1.

use std::mem;

use super::Window;
use super::decay::{ANY_AGES, Ages};
use crate::kernel::{Kernel, Logic};
use crate::simd::Vector;

/// The rows of a column that are stepped before the next, while its neighbors stay in the first-level cache.
const BATCH_ROWS: usize = 56;

pub(super) struct Steps<'a> {
    pub window: &'a mut Window,
    pub states: usize,
    pub depth: usize,
}

impl Kernel for Steps<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, token: V::Token, logic: &mut impl Logic<V>) {
        match self.window.layout.planes - 1 {
            1 => self.with_ages::<V, 1>(token, logic),
            2 => self.with_ages::<V, 2>(token, logic),
            _ => self.with_ages::<V, ANY_AGES>(token, logic),
        }
    }
}

impl Steps<'_> {
    #[inline(always)]
    fn with_ages<V: Vector, const PLANES: usize>(self, token: V::Token, logic: &mut impl Logic<V>) {
        let Self { window, states, depth } = self;
        let (layout, [wall_rows, wall_cols]) = (window.layout, window.walls.clone());
        let stride = layout.stride;
        let (mut next, planes) = window.split();
        let (mut now, ages) = planes.split_at_mut(layout.pitch());
        let mut ages = Ages::<V, PLANES>::new(token, ages, layout.pitch(), states);
        for left in (0..depth).rev() {
            let rows = layout.rows_needed(left);
            for top in rows.clone().step_by(BATCH_ROWS) {
                let len = BATCH_ROWS.min(rows.end - top);
                for at in (0..stride).step_by(V::LANES) {
                    step_column(
                        token,
                        logic,
                        now,
                        next,
                        &mut ages,
                        (top * stride + at, stride),
                        len,
                    );
                }
            }
            wall_rows.iter().for_each(|row| next[row * stride..][..stride].fill(0));
            for col in &wall_cols {
                rows.clone().for_each(|row| next[row * stride + col / 64] &= !(1 << (col % 64)));
            }
            mem::swap(&mut now, &mut next);
        }
        if depth % 2 == 1 {
            next.copy_from_slice(now);
        }
    }
}

/// Steps `len` vectors, from the word `start` down. At the ends of a row, the halo takes in cells of
/// other rows, which do not spread far enough to matter.
#[inline(always)]
fn step_column<V: Vector, const PLANES: usize>(
    token: V::Token,
    logic: &mut impl Logic<V>,
    now: &[u64],
    next: &mut [u64],
    ages: &mut Ages<'_, V, PLANES>,
    (start, stride): (usize, usize),
    len: usize,
) {
    // Planes of one length share their bounds checks.
    let (now, next) = (&now[..ages.pitch], &mut next[..ages.pitch]);
    let (mut read, mut at) = (start - stride - 1, start);
    logic.step(
        len,
        #[inline(always)]
        |_| {
            let lanes = &now[read..read + V::LANES + 2];
            read += stride;
            let own = V::load(token, &lanes[1..]);
            [
                own << 1 | V::load(token, lanes) >> 63,
                own,
                own >> 1 | V::load(token, &lanes[2..]) << 63,
            ]
        },
        #[inline(always)]
        |_, lives| {
            let own = V::load(token, &now[at..at + V::LANES]);
            ages.advance(at, own, lives).store(&mut next[at..at + V::LANES]);
            at += stride;
        },
    );
}
