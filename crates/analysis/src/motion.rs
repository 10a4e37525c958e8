//! Periods, displacements and speeds.

use std::fmt;

use num_integer::gcd;
use torula_grid::Offset;

/// A period and a displacement: every `period` generations, the same cells recur moved by `shift`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Motion {
    pub period: u64,
    pub shift: Offset,
}

impl Motion {
    pub(crate) const STILL: Self = Self { period: 1, shift: Offset::ZERO };

    pub(crate) fn is_stationary(self) -> bool {
        self.shift == Offset::ZERO
    }

    /// The motion in lowest terms, so that equal velocities compare equal.
    pub(crate) fn velocity(self) -> Self {
        let Offset { rows, cols } = self.shift;
        let common = gcd(self.period, gcd(rows.unsigned_abs(), cols.unsigned_abs()) as u64);
        let reduce = |distance: isize| (distance as i128 / i128::from(common)) as isize;
        Self { period: self.period / common, shift: Offset::new(reduce(rows), reduce(cols)) }
    }

    /// The motions of the same velocity whose periods divide this one, from the shortest up.
    pub(crate) fn fractions(self) -> impl Iterator<Item = Self> {
        let least = self.velocity();
        let whole = self.period / least.period;
        let multiples = (1..whole).filter(move |&multiple| whole.is_multiple_of(multiple));
        multiples
            .map(move |it| Self { period: least.period * it, shift: least.shift * it as isize })
    }

    /// The joint motion of two patterns, whose period is the least common multiple of theirs.
    /// It is `None` if their velocities differ, or on overflow.
    pub(crate) fn combined_with(self, other: Self) -> Option<Self> {
        if self.velocity() != other.velocity() {
            return None;
        }
        let multiple = other.period / gcd(self.period, other.period);
        let scale = |distance: isize| distance.checked_mul(multiple.try_into().ok()?);
        let shift = Offset::new(scale(self.shift.rows)?, scale(self.shift.cols)?);
        Some(Self { period: self.period.checked_mul(multiple)?, shift })
    }
}

/// A spaceship's speed and slope, whichever way it points.
///
/// It prints as people write it, in lowest terms: `c/4 diagonal`, `2c/5 orthogonal` or
/// `(2,1)c/6 oblique`, where `c` is a cell a generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Speed {
    along: usize,
    across: usize,
    generations: u64,
}

impl Speed {
    pub(crate) fn of(motion: Motion) -> Self {
        let Motion { period, shift } = motion.velocity();
        let (rows, cols) = (shift.rows.unsigned_abs(), shift.cols.unsigned_abs());
        Self { along: rows.max(cols), across: rows.min(cols), generations: period }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { along, across, generations } = *self;
        let cells = if along == 1 { String::new() } else { along.to_string() };
        let time = if generations == 1 { String::new() } else { format!("/{generations}") };
        match across {
            0 => write!(f, "{cells}c{time} orthogonal"),
            _ if across == along => write!(f, "{cells}c{time} diagonal"),
            _ => write!(f, "({along},{across})c{time} oblique"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn motion(period: u64, rows: isize, cols: isize) -> Motion {
        Motion { period, shift: Offset::new(rows, cols) }
    }

    #[test]
    fn speeds_are_written_in_lowest_terms() {
        let speed = |period, rows, cols| Speed::of(motion(period, rows, cols)).to_string();
        assert_eq!(speed(4, 0, -2), "c/2 orthogonal");
        assert_eq!(speed(5, 2, 0), "2c/5 orthogonal");
        assert_eq!(speed(96, -8, 8), "c/12 diagonal");
        assert_eq!(speed(6, -1, 2), "(2,1)c/6 oblique");
        assert_eq!(speed(1, 1, 0), "c orthogonal");
    }

    #[test]
    fn only_equal_velocities_combine() {
        assert_eq!(motion(4, 0, 2).combined_with(motion(6, 0, 3)), Some(motion(12, 0, 6)));
        assert_eq!(motion(4, 0, 2).combined_with(motion(4, 0, -2)), None);
        assert_eq!(motion(u64::MAX, 0, 0).combined_with(motion(2, 0, 0)), None);
    }
}
