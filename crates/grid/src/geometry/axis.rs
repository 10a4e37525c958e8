//! The edge rule in one dimension. Clipping and wrapping are decided here, and every
//! two-dimensional query combines two axes.

use num_integer::gcd;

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
    /// `index + step * steps`, wrapped if the axis wraps, or `None` beyond a clipped edge.
    #[inline]
    pub(crate) fn advance(self, index: usize, step: isize, steps: usize) -> Option<usize> {
        // No arguments can overflow 128 bits.
        let (target, len) = (index as i128 + step as i128 * steps as i128, self.len as i128);
        if (0..len).contains(&target) {
            Some(target as usize)
        } else if self.wraps {
            target.checked_rem_euclid(len).map(|wrapped| wrapped as usize)
        } else {
            None
        }
    }

    /// How many distinct cells within `radius` lie before `index`, and how many after it.
    /// On a wrapped axis, each cell counts on the side where it is nearer.
    #[inline]
    pub(crate) fn reach(self, index: usize, radius: usize) -> (usize, usize) {
        let before = if self.wraps { self.len / 2 } else { index };
        (radius.min(before), radius.min(self.len - 1 - before))
    }

    /// The start and length of `len` cells from `start`, clipped or wrapped to the axis.
    pub(crate) fn span(self, start: usize, len: usize) -> (usize, usize) {
        match self.advance(start, 0, 0) {
            Some(start) if self.wraps => (start, len.min(self.len)),
            Some(start) => (start, len.min(self.len - start)),
            None => (0, 0),
        }
    }

    /// The number of indices at which a run of `len` distinct cells can start.
    pub(crate) fn placements(self, len: usize) -> usize {
        if len == 0 || len > self.len {
            0
        } else if self.wraps {
            self.len
        } else {
            self.len - len + 1
        }
    }

    /// The shortest signed distance from one index to another.
    pub(crate) fn shortest(self, from: usize, to: usize) -> isize {
        let (direct, len) = (to as i128 - from as i128, self.len as i128);
        match (direct + len / 2).checked_rem_euclid(len) {
            Some(shifted) if self.wraps => (shifted - len / 2) as isize,
            _ => direct as isize,
        }
    }

    /// How many times `step` fits between `index` and a border, if there is one in the way.
    pub(crate) fn steps_to_border(self, index: usize, step: isize) -> Option<usize> {
        let room = if step < 0 { index } else { self.len - 1 - index };
        room.checked_div(step.unsigned_abs()).filter(|_| !self.wraps)
    }

    /// How many times `step` must be repeated to return to the start, if no border is in the way.
    pub(crate) fn period(self, step: isize) -> usize {
        self.len / gcd(self.len, step.unsigned_abs())
    }
}
