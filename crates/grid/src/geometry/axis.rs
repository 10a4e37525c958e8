//! The edge rule in one dimension. Clipping and wrapping are decided here, and every
//! two-dimensional query asks its two axes.

use crate::{Edges, Size};

#[derive(Clone, Copy)]
pub(crate) struct Axis {
    pub(crate) len: usize,
    pub(crate) wraps: bool,
}

impl Size {
    /// The axis of the row index, then that of the column index.
    #[inline]
    pub(crate) fn axes(self, edges: Edges) -> (Axis, Axis) {
        (
            Axis { len: self.rows, wraps: edges.wraps_rows() },
            Axis { len: self.cols, wraps: edges.wraps_cols() },
        )
    }
}

impl Axis {
    /// Where `steps` steps of `stride` lead from `index`.
    #[inline]
    pub(crate) fn advance(self, index: usize, stride: isize, steps: usize) -> Option<usize> {
        // No arguments can overflow 128 bits.
        let (target, len) = (index as i128 + stride as i128 * steps as i128, self.len as i128);
        if (0..len).contains(&target) {
            Some(target as usize)
        } else if self.wraps {
            target.checked_rem_euclid(len).map(|wrapped| wrapped as usize)
        } else {
            None
        }
    }

    /// How many distinct cells within `radius` lie before `index`, and how many after it.
    /// Round a ring, each cell belongs to the side from which it is nearer.
    #[inline]
    pub(crate) fn reach(self, index: usize, radius: usize) -> (usize, usize) {
        let before = if self.wraps { self.len / 2 } else { index };
        (radius.min(before), radius.min(self.len - 1 - before))
    }

    /// The first index and the length of what exists of `len` cells from `start`.
    pub(crate) fn span(self, start: usize, len: usize) -> (usize, usize) {
        match self.advance(start, 0, 0) {
            Some(start) if self.wraps => (start, len.min(self.len)),
            Some(start) => (start, len.min(self.len - start)),
            None => (0, 0),
        }
    }

    /// At how many places `len` distinct cells in a row can start.
    pub(crate) fn placements(self, len: usize) -> usize {
        if len == 0 || len > self.len {
            0
        } else if self.wraps {
            self.len
        } else {
            self.len - len + 1
        }
    }

    /// The shortest signed way from one index to another.
    pub(crate) fn shortest(self, from: usize, to: usize) -> isize {
        let (direct, len) = (to as i128 - from as i128, self.len as i128);
        match (direct + len / 2).checked_rem_euclid(len) {
            Some(shifted) if self.wraps => (shifted - len / 2) as isize,
            _ => direct as isize,
        }
    }

    /// How many steps of `stride` fit between `index` and a border, if there is one in the way.
    pub(crate) fn steps_to_border(self, index: usize, stride: isize) -> Option<usize> {
        let room = if stride < 0 { index } else { self.len - 1 - index };
        room.checked_div(stride.unsigned_abs()).filter(|_| !self.wraps)
    }

    /// After how many steps of `stride` a walk that meets no border is back at its start.
    pub(crate) fn period(self, stride: isize) -> usize {
        self.len / gcd(self.len, stride.unsigned_abs())
    }
}

pub(crate) fn gcd(mut a: usize, mut b: usize) -> usize {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
