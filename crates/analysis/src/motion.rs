//! How something repeats, and how fast that makes it.

use std::fmt;

use num_integer::gcd;
use torula_grid::Offset;

/// Every `period` generations, the same cells come back `shift` away.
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

    /// The same velocity in lowest terms, which is equal for things that keep pace.
    pub(crate) fn velocity(self) -> Self {
        let Offset { rows, cols } = self.shift;
        let common =
            [rows, cols].map(|it| it.unsigned_abs() as u64).into_iter().fold(self.period, gcd);
        let reduce = |distance: isize| (distance as i128 / i128::from(common)) as isize;
        Self { period: self.period / common, shift: Offset::new(reduce(rows), reduce(cols)) }
    }

    /// The motion of two things as one, if they keep pace and the numbers do not overflow.
    pub(crate) fn together_with(self, other: Self) -> Option<Self> {
        if self.velocity() != other.velocity() {
            return None;
        }
        let laps = other.period / gcd(self.period, other.period);
        let scale = |distance: isize| distance.checked_mul(laps.try_into().ok()?);
        let shift = Offset::new(scale(self.shift.rows)?, scale(self.shift.cols)?);
        Some(Self { period: self.period.checked_mul(laps)?, shift })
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
    fn only_what_keeps_pace_moves_as_one() {
        assert_eq!(motion(4, 0, 2).together_with(motion(6, 0, 3)), Some(motion(12, 0, 6)));
        assert_eq!(motion(4, 0, 2).together_with(motion(4, 0, -2)), None);
        assert_eq!(motion(u64::MAX, 0, 0).together_with(motion(2, 0, 0)), None);
    }
}
