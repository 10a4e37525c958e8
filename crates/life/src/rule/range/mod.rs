//! Larger than Life and HROT: births and survivals by a weighted count of the cells far around.

mod shape;
mod text;

use std::ops::RangeInclusive;

pub(crate) use shape::Shape;
pub(super) use text::{looks_like, parse};
use torula_grid::Size;

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct RangeRule {
    pub range: isize,
    pub states: usize,
    pub shape: Shape,
    /// Sorted, and none touching another.
    pub births: Vec<RangeInclusive<i64>>,
    pub survivals: Vec<RangeInclusive<i64>>,
    /// The `M` field of the classic notation. HROT has none.
    counts_middle: Option<bool>,
}

impl RangeRule {
    /// How many rows and columns away the farthest neighbors can be.
    pub(crate) fn reach(&self) -> Size {
        let range = self.range as usize;
        Size::new(range, if self.shape == Shape::Named('L') { 2 * range } else { range })
    }

    pub(crate) fn offsets(&self) -> impl Iterator<Item = (isize, isize)> + use<> {
        let (rows, cols) = (self.reach().rows as isize, self.reach().cols as isize);
        (-rows..=rows).flat_map(move |down| (-cols..=cols).map(move |right| (down, right)))
    }

    /// What a cell at an offset within the reach counts for. An odd triangle is upside down.
    pub(crate) fn weight(&self, is_odd: bool, down: isize, right: isize) -> i64 {
        let down = if is_odd && self.shape.is_triangular() { -down } else { down };
        let is_counted_middle = (down, right, self.counts_middle) == (0, 0, Some(true));
        self.shape.weight(self.range, down, right)
            + i64::from(is_counted_middle && !self.shape.is_weighted())
    }

    /// What a cell in this state counts for.
    pub(crate) fn value(&self, state: u8) -> i64 {
        match &self.shape {
            Shape::Listed { state_weights: Some(weights), .. } => {
                weights[usize::from(state)].into()
            }
            _ => (state == 1).into(),
        }
    }

    fn sum(&self, is_odd: bool, state_at: impl Fn(isize, isize) -> u8) -> i64 {
        let term = |(down, right)| match self.weight(is_odd, down, right) {
            0 => 0,
            weight => weight * self.value(state_at(down, right)),
        };
        self.offsets().map(term).sum()
    }

    /// Whether the cell is born or survives, if it is in state 0 or 1.
    pub(super) fn lives(&self, is_odd: bool, state_at: impl Fn(isize, isize) -> u8) -> bool {
        let counts = if state_at(0, 0) == 0 { &self.births } else { &self.survivals };
        let sum = self.sum(is_odd, state_at);
        counts.iter().any(|counts| counts.contains(&sum))
    }

    pub(crate) fn has_b0(&self) -> bool {
        match self.value(0) {
            0 => self.births.first().is_some_and(|counts| counts.contains(&0)),
            _ => self.lives(false, |_, _| 0),
        }
    }
}
