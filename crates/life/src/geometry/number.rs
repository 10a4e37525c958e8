//! Integers without bounds, because a pattern on the plane outgrows any machine word.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::ToPrimitive;

/// A number of generations or of cells, of any size.
///
/// It has the arithmetic of an unsigned integer: a negative difference panics, and so does dividing
/// by zero. It converts only from unsigned integers, so a literal needs a suffix: `count + 5_u64`.
///
/// ```
/// use torula_life::Count;
///
/// let million: Count = "1e6".parse()?;
/// assert_eq!(million, 1_000_000);
/// assert!(million > 999_999);
/// assert_eq!((&million - 1_u64) / 7_u64 % 1000_u64, 857);
/// assert_eq!(u64::try_from(million + 1_u64)?, 1_000_001);
/// assert_eq!("2^70".parse::<Count>()?.to_string(), "1180591620717411303424");
/// # Ok::<(), torula_life::NumberError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

/// A row or column on the plane, of any size and sign.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Coord(pub(crate) BigInt);

/// Why text or a conversion gave no number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NumberError {
    /// The text is not a [`Count`].
    #[error("{0:?} is not a count; write it like 1000000, 1_000_000, 1e6 or 2^40")]
    NotACount(String),
    /// The text is not a [`Coord`].
    #[error("{0:?} is not a whole number")]
    NotACoord(String),
    /// The text spells a number too long to read in good time.
    #[error("the number has more than {MAX_DIGITS} digits")]
    TooLong,
    /// The number does not fit the type asked for.
    #[error("the number is out of range")]
    OutOfRange,
}

/// Parsing takes quadratic time, and a text as short as `9^9999999999` spells a vast number.
const MAX_DIGITS: usize = 10_000;

impl Count {
    /// No generations, or no cells.
    pub const ZERO: Self = Self(BigUint::ZERO);

    /// One generation, or one cell.
    pub const ONE: Self = Self(BigUint::ONE);

    /// Whether this is zero.
    #[inline]
    pub fn is_zero(&self) -> bool {
        self.0 == BigUint::ZERO
    }

    /// How many binary digits this has: 0 for zero, 3 for 4 to 7.
    pub fn bits(&self) -> u64 {
        self.0.bits()
    }

    /// Subtracts in place, and stops at zero.
    #[inline]
    pub(crate) fn reduce(&mut self, by: &Self) {
        *self = match (self.0.to_u64(), by.0.to_u64()) {
            (Some(own), Some(by)) => own.saturating_sub(by).into(),
            _ => self.saturating_sub(by),
        };
    }

    /// This number as a float: rounded, and infinite if it is too large.
    #[inline]
    pub fn to_f64(&self) -> f64 {
        // The general conversion would be a tenth of a small board's single step.
        self.0.to_u64().map(|it| it as f64).or_else(|| self.0.to_f64()).unwrap_or(f64::INFINITY)
    }
}

impl Coord {
    /// The row or column of the origin.
    pub const ZERO: Self = Self(BigInt::ZERO);

    /// The distance from zero.
    pub fn unsigned_abs(&self) -> Count {
        Count(self.0.magnitude().clone())
    }

    /// This number as a float: rounded, and infinite if it is too large.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().expect("a number that is too large becomes infinite")
    }

    /// The nearest `u64`.
    pub(crate) fn saturated(&self) -> u64 {
        self.0.to_u64().unwrap_or(if self.0.sign() == Sign::Minus { 0 } else { u64::MAX })
    }

    /// This number modulo 2^64.
    pub(crate) fn wrapped(&self) -> u64 {
        let low = self.0.iter_u64_digits().next().unwrap_or(0);
        if self.0.sign() == Sign::Minus { low.wrapping_neg() } else { low }
    }
}

fn digits(text: &str) -> Option<BigUint> {
    let plain = text.starts_with(|c: char| c.is_ascii_digit());
    plain.then(|| text.parse().ok())?
}

fn power(base: &BigUint, exponent: &BigUint) -> Result<BigUint, NumberError> {
    let exponent = u32::try_from(exponent).map_err(|_| NumberError::TooLong)?;
    if Count(base.clone()).to_f64().log10() * f64::from(exponent) > MAX_DIGITS as f64 {
        return Err(NumberError::TooLong);
    }
    Ok(base.pow(exponent))
}

impl FromStr for Count {
    type Err = NumberError;

    /// Reads `1000000`, `1_000_000`, `1e6`, `2.5e6` or `2^40`.
    fn from_str(text: &str) -> Result<Self, NumberError> {
        if text.len() > MAX_DIGITS {
            return Err(NumberError::TooLong);
        }
        let bad = || NumberError::NotACount(text.to_owned());
        let number = |part: &str| digits(part).ok_or_else(bad);
        if let Some((base, exponent)) = text.split_once('^') {
            return power(&number(base)?, &number(exponent)?).map(Self);
        }
        let Some((mantissa, exponent)) = text.split_once(['e', 'E']) else {
            return number(text).map(Self);
        };
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let fraction = fraction.trim_end_matches('0');
        let places = Self::from(fraction.matches(char::is_numeric).count());
        let zeros = Self(number(exponent)?).checked_sub(&places).ok_or_else(bad)?;
        Ok(Self(number(&format!("{whole}{fraction}"))? * power(&10u8.into(), &zeros.0)?))
    }
}

impl FromStr for Coord {
    type Err = NumberError;

    /// Reads decimal digits, with or without a sign.
    fn from_str(text: &str) -> Result<Self, NumberError> {
        if text.len() > MAX_DIGITS {
            return Err(NumberError::TooLong);
        }
        let bad = || NumberError::NotACoord(text.to_owned());
        // In a file, `1_2` is more likely a typo than a twelve.
        if text.contains('_') {
            return Err(bad());
        }
        text.parse().map(Self).map_err(|_| bad())
    }
}

impl From<Count> for Coord {
    fn from(count: Count) -> Self {
        Self(count.0.into())
    }
}

impl TryFrom<Coord> for Count {
    type Error = NumberError;

    fn try_from(coord: Coord) -> Result<Self, NumberError> {
        coord.0.try_into().map(Self).map_err(|_| NumberError::OutOfRange)
    }
}

macro_rules! integer {
    ($number:ident: $compared:ty, $($machine:ty),*) => {
        impl From<&$number> for $number {
            fn from(number: &$number) -> Self {
                number.clone()
            }
        }

        impl PartialEq<$compared> for $number {
            fn eq(&self, other: &$compared) -> bool {
                <$compared>::try_from(&self.0).is_ok_and(|small| small == *other)
            }
        }

        impl PartialOrd<$compared> for $number {
            fn partial_cmp(&self, other: &$compared) -> Option<Ordering> {
                Some(self.cmp(&Self::from(*other)))
            }
        }

        impl fmt::Display for $number {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl fmt::Debug for $number {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        $(
            impl From<$machine> for $number {
                fn from(number: $machine) -> Self {
                    Self(number.into())
                }
            }

            impl TryFrom<$number> for $machine {
                type Error = NumberError;

                fn try_from(number: $number) -> Result<Self, NumberError> {
                    Self::try_from(&number)
                }
            }

            impl TryFrom<&$number> for $machine {
                type Error = NumberError;

                fn try_from(number: &$number) -> Result<Self, NumberError> {
                    (&number.0).try_into().map_err(|_| NumberError::OutOfRange)
                }
            }
        )*
    };
}

integer!(Count: u64, u32, u64, u128, usize);
integer!(Coord: i64, i32, i64, i128, isize, u32, u64, usize);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_in_every_spelling() {
        for text in ["1000000", "1_000_000", "1e6", "10^6", "0.1E7", "1.000000000e6"] {
            assert_eq!(text.parse::<Count>().unwrap(), 1_000_000, "{text}");
        }
    }

    #[test]
    fn what_is_no_count_is_refused() {
        for text in ["", "ten", "-1", "+1", "1.5", "1.25e1", "e6", "2^", "1e-3", "_1"] {
            assert_eq!(text.parse::<Count>(), Err(NumberError::NotACount(text.into())));
        }
        assert_eq!("9^999999999".parse::<Count>(), Err(NumberError::TooLong));
    }

    #[test]
    fn negative_coordinates_round_down_and_wrap() {
        assert_eq!(Coord::from(-3) >> 1, -2);
        assert_eq!((-(Coord::from(1) << 70) - 1).wrapped(), u64::MAX);
    }
}
