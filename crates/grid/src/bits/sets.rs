//! A [`BitGrid`] as a set of positions.

use core::iter;
use core::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign,
};

use crate::BitGrid;

impl BitGrid {
    /// Whether every position set here is also set in `other`.
    pub fn is_subset(&self, other: &Self) -> bool {
        self.word_pairs(other).all(|(ours, theirs)| ours & !theirs == 0)
    }

    /// Whether no position is set in both.
    ///
    /// ```
    /// # use torula_grid::*;
    /// let (piece, pile): (BitGrid, BitGrid) = ("##..".parse()?, "..##".parse()?);
    /// assert!(piece.is_disjoint(&pile));
    /// assert!(!piece.shifted(Direction::East, Edges::CLIPPED).is_disjoint(&pile));
    /// # Ok::<(), ParseError>(())
    /// ```
    pub fn is_disjoint(&self, other: &Self) -> bool {
        self.word_pairs(other).all(|(ours, theirs)| ours & theirs == 0)
    }

    /// Each of our words with the one at the same place in `other`, or with zero if it has none.
    fn word_pairs(&self, other: &Self) -> impl Iterator<Item = (u64, u64)> {
        let rows = self.word_rows().zip(other.padded_rows());
        rows.flat_map(|(ours, theirs)| {
            ours.iter().copied().zip(theirs.iter().copied().chain(iter::repeat(0)))
        })
    }

    fn combine(&mut self, other: &Self, operation: impl Fn(u64, u64) -> u64) {
        for (ours, theirs) in self.word_rows_mut().zip(other.padded_rows()) {
            let (shared, beyond) = ours.split_at_mut(ours.len().min(theirs.len()));
            shared.iter_mut().zip(theirs).for_each(|(word, &with)| *word = operation(*word, with));
            beyond.iter_mut().for_each(|word| *word = operation(*word, 0));
        }
        self.clear_padding();
    }

    /// Our rows, and then empty ones to pair with the rest of a taller grid.
    fn padded_rows(&self) -> impl Iterator<Item = &[u64]> {
        self.word_rows().chain(iter::repeat(&[][..]))
    }
}

/// Implements an operator, for grids owned or borrowed, from what it does to two words.
macro_rules! set_operator {
    ($Op:ident::$op:ident, $OpAssign:ident::$op_assign:ident, $on_words:expr) => {
        impl $OpAssign<&BitGrid> for BitGrid {
            fn $op_assign(&mut self, other: &BitGrid) {
                self.combine(other, $on_words);
            }
        }

        impl $OpAssign for BitGrid {
            fn $op_assign(&mut self, other: BitGrid) {
                self.$op_assign(&other);
            }
        }

        impl $Op for BitGrid {
            type Output = BitGrid;

            fn $op(self, other: BitGrid) -> BitGrid {
                self.$op(&other)
            }
        }

        impl $Op<&BitGrid> for BitGrid {
            type Output = BitGrid;

            fn $op(mut self, other: &BitGrid) -> BitGrid {
                self.$op_assign(other);
                self
            }
        }

        impl $Op<&BitGrid> for &BitGrid {
            type Output = BitGrid;

            fn $op(self, other: &BitGrid) -> BitGrid {
                self.clone().$op(other)
            }
        }
    };
}

set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
set_operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
set_operator!(BitXor::bitxor, BitXorAssign::bitxor_assign, |a, b| a ^ b);
set_operator!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

impl Not for BitGrid {
    type Output = BitGrid;

    fn not(mut self) -> BitGrid {
        self.edit_words(|words| words.iter_mut().for_each(|word| *word = !*word));
        self
    }
}

impl Not for &BitGrid {
    type Output = BitGrid;

    fn not(self) -> BitGrid {
        !self.clone()
    }
}
