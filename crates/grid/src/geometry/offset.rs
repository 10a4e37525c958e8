//! Signed steps, and how to measure them.

use core::fmt;
use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use crate::Pos;

/// A signed step from one cell to another. Its arithmetic is that of `isize`.
///
/// A method that takes `impl Into<Offset>` also takes a [`Direction`](crate::Direction).
///
/// ```
/// # use torula_grid::*;
/// let knight = Direction::North * 2 + Direction::East;
/// assert_eq!(knight, Offset::new(-2, 1));
/// assert_eq!(-knight * 3, Offset::new(6, -3));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Offset {
    /// How far down; negative is up.
    pub rows: isize,
    /// How far right; negative is left.
    pub cols: isize,
}

/// A way to measure an [`Offset`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Metric {
    /// Steps along rows and columns only.
    Manhattan,
    /// A king's moves: a diagonal step counts as one.
    Chebyshev,
    /// The straight line, rounded up to a whole number. So a length is at most `r` just if the
    /// exact one is. [`Offset::squared_length`] is exact.
    Euclidean,
}

impl Offset {
    /// The zero offset.
    pub const ZERO: Self = Self::new(0, 0);

    /// The step `rows` down and `cols` to the right.
    #[inline]
    pub const fn new(rows: isize, cols: isize) -> Self {
        Self { rows, cols }
    }

    /// How long this step is.
    ///
    /// ```
    /// # use torula_grid::*;
    /// assert_eq!(Offset::new(-2, 1).length(Metric::Manhattan), 3);
    /// assert_eq!(Offset::new(-2, 1).length(Metric::Chebyshev), 2);
    /// assert_eq!(Offset::new(-3, 4).length(Metric::Euclidean), 5);
    /// assert_eq!(Offset::new(-2, 1).length(Metric::Euclidean), 3);
    /// ```
    #[inline]
    pub fn length(self, metric: Metric) -> usize {
        let (rows, cols) = (self.rows.unsigned_abs(), self.cols.unsigned_abs());
        match metric {
            Metric::Manhattan => rows.saturating_add(cols),
            Metric::Chebyshev => rows.max(cols),
            Metric::Euclidean => (square(rows) + square(cols))
                .checked_sub(1)
                .map_or(0, |below| below.isqrt() as usize + 1),
        }
    }

    /// The square of the Euclidean length, or `u64::MAX` if it is more than that.
    ///
    /// ```
    /// # use torula_grid::*;
    /// assert_eq!(Offset::new(-2, 1).squared_length(), 5);
    /// ```
    #[inline]
    pub fn squared_length(self) -> u64 {
        let exact = square(self.rows.unsigned_abs()) + square(self.cols.unsigned_abs());
        exact.try_into().unwrap_or(u64::MAX)
    }
}

/// The sum of two of these cannot overflow, if both are sides of an offset.
#[inline]
pub(super) fn square(steps: usize) -> u128 {
    (steps as u128).pow(2)
}

/// The step from the top left cell to `pos`.
impl From<Pos> for Offset {
    #[inline]
    fn from(pos: Pos) -> Self {
        pos - Pos::ORIGIN
    }
}

impl<O: Into<Offset>> Add<O> for Offset {
    type Output = Self;

    #[inline]
    fn add(self, other: O) -> Self {
        let other = other.into();
        Self::new(self.rows + other.rows, self.cols + other.cols)
    }
}

impl<O: Into<Offset>> Sub<O> for Offset {
    type Output = Self;

    #[inline]
    fn sub(self, other: O) -> Self {
        let other = other.into();
        Self::new(self.rows - other.rows, self.cols - other.cols)
    }
}

impl<O: Into<Offset>> AddAssign<O> for Offset {
    #[inline]
    fn add_assign(&mut self, other: O) {
        *self = *self + other;
    }
}

impl<O: Into<Offset>> SubAssign<O> for Offset {
    #[inline]
    fn sub_assign(&mut self, other: O) {
        *self = *self - other;
    }
}

impl Neg for Offset {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.rows, -self.cols)
    }
}

impl Mul<isize> for Offset {
    type Output = Self;

    #[inline]
    fn mul(self, times: isize) -> Self {
        Self::new(self.rows * times, self.cols * times)
    }
}

/// Rows, then columns, each with its sign: `(-2, +1)`.
impl fmt::Display for Offset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({:+}, {:+})", self.rows, self.cols)
    }
}
