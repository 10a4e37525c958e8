//! Bounding boxes that move at a constant velocity, and swept collision tests between them.

use std::ops::RangeInclusive;

use num_integer::{div_ceil, div_floor};
use torula_grid::Offset;

use super::reach::REACH;
use crate::motion::Motion;
use crate::shape::Extent;

/// A box that contains a periodic body at every time, past and future.
///
/// Its coordinates are multiplied by `period`, so that a fractional velocity is an integer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MovingBox {
    period: i128,
    axes: [Span; 2],
}

/// One axis of a box. At time `t`, it runs from `low + step * t` to `high + step * t`.
#[derive(Clone, Copy, Debug)]
struct Span {
    low: i128,
    high: i128,
    step: i128,
}

fn axes(offset: Offset) -> [i128; 2] {
    [offset.rows as i128, offset.cols as i128]
}

impl MovingBox {
    /// The smallest moving box around these bounding boxes, one for each phase from time 0.
    pub(crate) fn around(motion: Motion, phases: impl Iterator<Item = Extent>) -> Self {
        let period = i128::from(motion.period);
        let mut spans =
            axes(motion.shift).map(|step| Span { low: i128::MAX, high: i128::MIN, step });
        for (phase, time) in phases.zip(0..) {
            for (axis, span) in spans.iter_mut().enumerate() {
                span.low = span.low.min(axes(phase.min)[axis] * period - span.step * time);
                span.high = span.high.max(axes(phase.max)[axis] * period - span.step * time);
            }
        }
        Self { period, axes: spans }
    }

    pub(crate) fn moved_by(mut self, offset: Offset) -> Self {
        for (span, distance) in self.axes.iter_mut().zip(axes(offset)) {
            span.low += distance * self.period;
            span.high += distance * self.period;
        }
        self
    }

    /// The cells that it touches at time 0.
    pub(crate) fn extent(&self) -> Extent {
        let [min, max] = [
            self.axes.map(|span| div_floor(span.low, self.period)),
            self.axes.map(|span| div_ceil(span.high, self.period)),
        ]
        .map(|[rows, cols]| Offset::new(rows as isize, cols as isize));
        Extent { min, max }
    }

    /// The times from `since` on at which the two are within [`REACH`], if there are any.
    pub(crate) fn contact(&self, other: &Self, since: i64) -> Option<RangeInclusive<i128>> {
        let (mut first, mut last): (i128, _) = (since.into(), i128::MAX);
        let reach = REACH as i128 * self.period * other.period;
        for (a, b) in self.axes.iter().zip(&other.axes) {
            // `b` is within reach while its displacement relative to `a` is in `least..=most`.
            let least = a.low * other.period - b.high * self.period - reach;
            let most = a.high * other.period - b.low * self.period + reach;
            let (step, least, most) = match b.step * self.period - a.step * other.period {
                0 if least <= 0 && 0 <= most => continue,
                0 => return None,
                step if step > 0 => (step, least, most),
                step => (-step, -most, -least),
            };
            // Most pairs separated before `since`. Reject those without a slow division.
            if most < step * i128::from(since) {
                return None;
            }
            first = first.max(div_ceil(least, step));
            last = last.min(div_floor(most, step));
        }
        (first <= last).then_some(first..=last)
    }
}
