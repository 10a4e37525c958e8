//! The nearest neighbors as arrays, over which the compiler can unroll a rule's loops.

use crate::geometry::Axis;

/// The three rows of three around a cell.
#[derive(Debug)]
pub(super) struct Nine<'a, T>(pub [[&'a T; 3]; 3]);

/// Which of a cell's [`Nine`] are its neighbors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Near {
    Eight,
    Four,
    /// The neighborhood is larger, or an edge cuts it. Only the middle of the nine is right.
    Unknown,
}

impl<'a, T> Nine<'a, T> {
    #[inline]
    pub(super) fn eight(self) -> [&'a T; 8] {
        let [[nw, n, ne], [w, _, e], [sw, s, se]] = self.0;
        [nw, n, ne, w, e, sw, s, se]
    }

    #[inline]
    pub(super) fn four(self) -> [&'a T; 4] {
        let [[_, n, _], [w, _, e], [_, s, _]] = self.0;
        [n, w, e, s]
    }
}

// Deriving these would demand that the borrowed cells be `Copy` too.
impl<T> Copy for Nine<'_, T> {}

impl<T> Clone for Nine<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

/// An index between the one before it and the one after, if the axis has three different such.
#[inline]
pub(super) fn three_around(axis: Axis, index: usize) -> Option<[usize; 3]> {
    match index {
        _ if index > 0 && index + 1 < axis.len => Some([index - 1, index, index + 1]),
        _ if !axis.wraps || axis.len < 3 => None,
        0 => Some([axis.len - 1, 0, 1]),
        _ => Some([index - 1, index, 0]),
    }
}
