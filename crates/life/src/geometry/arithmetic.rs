//! The operators of [`Count`] and [`Coord`]. The right side may be anything that converts.

use std::iter::{Product, Sum};
use std::ops::{
    Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Rem, RemAssign, Shl, ShlAssign, Shr,
    ShrAssign, Sub, SubAssign,
};

use super::number::{Coord, Count};

impl Count {
    /// `self - other`, unless that is negative.
    pub fn checked_sub(&self, other: &Self) -> Option<Self> {
        (self >= other).then(|| self - other)
    }

    /// `self - other`, or zero if that is negative.
    #[must_use]
    pub fn saturating_sub(&self, other: &Self) -> Self {
        self.checked_sub(other).unwrap_or_default()
    }

    /// The larger less the smaller.
    #[must_use]
    pub fn abs_diff(&self, other: &Self) -> Self {
        self.max(other) - self.min(other)
    }

    /// `self / other`, unless `other` is zero.
    pub fn checked_div(&self, other: &Self) -> Option<Self> {
        (!other.is_zero()).then(|| self / other)
    }

    /// `self % other`, unless `other` is zero.
    pub fn checked_rem(&self, other: &Self) -> Option<Self> {
        (!other.is_zero()).then(|| self % other)
    }

    /// This number to the power of `exponent`.
    #[must_use]
    pub fn pow(&self, exponent: u32) -> Self {
        Self(self.0.pow(exponent))
    }
}

impl Neg for Coord {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

macro_rules! operators {
    ($number:ident: $($operator:ident $method:ident $assign:ident $assign_method:ident),*) => {
        $(
            impl<T: Into<$number>> $operator<T> for $number {
                type Output = $number;

                fn $method(self, other: T) -> $number {
                    $number(self.0.$method(other.into().0))
                }
            }

            impl<T: Into<$number>> $operator<T> for &$number {
                type Output = $number;

                fn $method(self, other: T) -> $number {
                    $number((&self.0).$method(other.into().0))
                }
            }

            impl<T: Into<$number>> $assign<T> for $number {
                fn $assign_method(&mut self, other: T) {
                    self.0.$assign_method(other.into().0);
                }
            }
        )*

        impl<T: Into<$number>> Sum<T> for $number {
            fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
                terms.fold(Self::ZERO, Add::add)
            }
        }

        impl<T: Into<$number>> Product<T> for $number {
            fn product<I: Iterator<Item = T>>(factors: I) -> Self {
                factors.fold(Self::from(1u32), Mul::mul)
            }
        }

        impl Shl<u32> for $number {
            type Output = Self;

            fn shl(self, bits: u32) -> Self {
                Self(self.0 << bits)
            }
        }

        /// Rounds down.
        impl Shr<u32> for $number {
            type Output = Self;

            fn shr(self, bits: u32) -> Self {
                Self(self.0 >> bits)
            }
        }

        impl ShlAssign<u32> for $number {
            fn shl_assign(&mut self, bits: u32) {
                self.0 <<= bits;
            }
        }

        impl ShrAssign<u32> for $number {
            fn shr_assign(&mut self, bits: u32) {
                self.0 >>= bits;
            }
        }
    };
}

operators!(Coord: Add add AddAssign add_assign, Sub sub SubAssign sub_assign, Mul mul MulAssign mul_assign);
operators!(Count:
    Add add AddAssign add_assign, Sub sub SubAssign sub_assign, Mul mul MulAssign mul_assign,
    Div div DivAssign div_assign, Rem rem RemAssign rem_assign
);
