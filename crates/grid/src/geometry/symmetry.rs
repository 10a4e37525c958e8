//! The eight symmetries of the square (the dihedral group D4).

use crate::{Offset, Pos, Size};

/// A rotation or a reflection.
///
/// ```
/// # use torula_grid::*;
/// let table = grid![[1, 2, 3], [4, 5, 6]];
/// assert_eq!(table.transformed(Symmetry::RotateRight), grid![[4, 1], [5, 2], [6, 3]]);
/// assert_eq!(Symmetry::Transpose.then(Symmetry::FlipLeftRight), Symmetry::RotateRight);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Symmetry {
    /// No change.
    #[default]
    Identity,
    /// A quarter turn clockwise.
    RotateRight,
    /// A half turn.
    RotateHalf,
    /// A quarter turn counterclockwise.
    RotateLeft,
    /// The left and the right change places.
    FlipLeftRight,
    /// The top and the bottom change places.
    FlipTopBottom,
    /// A mirror along the diagonal from the top left: rows become columns.
    Transpose,
    /// A mirror along the diagonal from the top right.
    AntiTranspose,
}

/// A symmetry as three optional steps, applied in this order.
#[derive(Clone, Copy)]
pub(crate) struct Steps {
    pub(crate) transpose: bool,
    pub(crate) flip_top_bottom: bool,
    pub(crate) flip_left_right: bool,
}

impl Symmetry {
    /// All eight, starting with the rotations.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::RotateRight,
        Self::RotateHalf,
        Self::RotateLeft,
        Self::FlipLeftRight,
        Self::FlipTopBottom,
        Self::Transpose,
        Self::AntiTranspose,
    ];
    /// The four that need no mirror.
    pub const ROTATIONS: [Self; 4] =
        [Self::Identity, Self::RotateRight, Self::RotateHalf, Self::RotateLeft];

    /// The symmetry that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        match self {
            Self::RotateRight => Self::RotateLeft,
            Self::RotateLeft => Self::RotateRight,
            its_own_inverse => its_own_inverse,
        }
    }

    /// The one symmetry that does this and then `next`.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        // No two symmetries send a knight's move to the same place.
        let knight = Offset::new(1, 2);
        let target = next.map_offset(self.map_offset(knight));
        let both = Self::ALL.into_iter().find(|both| both.map_offset(knight) == target);
        both.expect("the symmetries form a group")
    }

    /// The size that a grid has afterward.
    #[inline]
    pub const fn map_size(self, size: Size) -> Size {
        if self.steps().transpose { Size::new(size.cols, size.rows) } else { size }
    }

    /// Where the cell at `pos` in a grid of `size` goes, or `None` if there is no such cell.
    #[inline]
    pub fn map_pos(self, pos: Pos, size: Size) -> Option<Pos> {
        let (steps, Size { rows, cols }) = (self.steps(), self.map_size(size));
        let Pos { row, col } = if steps.transpose { Pos::new(pos.col, pos.row) } else { pos };
        size.contains(pos).then(|| Pos {
            row: if steps.flip_top_bottom { rows - 1 - row } else { row },
            col: if steps.flip_left_right { cols - 1 - col } else { col },
        })
    }

    /// Where `offset` points afterward.
    #[inline]
    pub const fn map_offset(self, offset: Offset) -> Offset {
        let (steps, Offset { rows, cols }) = (self.steps(), offset);
        let (rows, cols) = if steps.transpose { (cols, rows) } else { (rows, cols) };
        Offset {
            rows: if steps.flip_top_bottom { -rows } else { rows },
            cols: if steps.flip_left_right { -cols } else { cols },
        }
    }

    #[inline]
    pub(crate) const fn steps(self) -> Steps {
        let (transpose, flip_top_bottom, flip_left_right) = match self {
            Self::Identity => (false, false, false),
            Self::RotateRight => (true, false, true),
            Self::RotateHalf => (false, true, true),
            Self::RotateLeft => (true, true, false),
            Self::FlipLeftRight => (false, false, true),
            Self::FlipTopBottom => (false, true, false),
            Self::Transpose => (true, false, false),
            Self::AntiTranspose => (true, true, true),
        };
        Steps { transpose, flip_top_bottom, flip_left_right }
    }
}
