//! The points of the compass.

use core::fmt;
use core::ops::Mul;

use crate::Offset;

/// One of the eight steps to a touching cell. North is up, toward row 0.
///
/// ```
/// # use torula_grid::*;
/// let heading = Direction::North.turned_right();
/// assert_eq!(heading, Direction::East);
/// assert_eq!(heading.opposite() * 3, Offset::new(0, -3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Direction {
    /// Up.
    North,
    /// Up and right.
    NorthEast,
    /// Right.
    East,
    /// Down and right.
    SouthEast,
    /// Down.
    South,
    /// Down and left.
    SouthWest,
    /// Left.
    West,
    /// Up and left.
    NorthWest,
}

impl Direction {
    /// All eight, clockwise from north.
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];
    /// The four along rows and columns, clockwise from north.
    pub const CARDINAL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];
    /// The four diagonals, clockwise from northeast.
    pub const DIAGONAL: [Self; 4] =
        [Self::NorthEast, Self::SouthEast, Self::SouthWest, Self::NorthWest];

    /// The direction of one of `^>v<`, of `NESW` in either case, or of an [`arrow`](Self::arrow).
    ///
    /// ```
    /// # use torula_grid::*;
    /// let moves: Option<Vec<_>> = "^>S".chars().map(Direction::from_char).collect();
    /// assert_eq!(moves, Some(vec![Direction::North, Direction::East, Direction::South]));
    /// assert_eq!(Direction::from_char('#'), None);
    /// ```
    #[doc(alias = "parse")]
    pub fn from_char(symbol: char) -> Option<Self> {
        let letter = "NESW".find(symbol.to_ascii_uppercase()).map(|at| Self::CARDINAL[at]);
        letter.or_else(|| Self::ALL.into_iter().find(|direction| direction.arrow() == symbol))
    }

    /// One of `^>v<`, or for a diagonal one of `↗↘↙↖`.
    pub const fn arrow(self) -> char {
        ['^', '↗', '>', '↘', 'v', '↙', '<', '↖'][self as usize]
    }

    /// One step this way.
    #[inline]
    pub const fn offset(self) -> Offset {
        match self {
            Self::North => Offset::new(-1, 0),
            Self::NorthEast => Offset::new(-1, 1),
            Self::East => Offset::new(0, 1),
            Self::SouthEast => Offset::new(1, 1),
            Self::South => Offset::new(1, 0),
            Self::SouthWest => Offset::new(1, -1),
            Self::West => Offset::new(0, -1),
            Self::NorthWest => Offset::new(-1, -1),
        }
    }

    /// The opposite direction.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        self.turned(4)
    }

    /// A quarter turn clockwise.
    #[inline]
    #[must_use]
    pub const fn turned_right(self) -> Self {
        self.turned(2)
    }

    /// A quarter turn counterclockwise.
    #[inline]
    #[must_use]
    pub const fn turned_left(self) -> Self {
        self.turned(-2)
    }

    /// Turned clockwise by `eighths` of a full turn, or counterclockwise if negative.
    #[inline]
    #[must_use]
    pub const fn turned(self, eighths: isize) -> Self {
        Self::ALL[(self as usize + eighths.rem_euclid(8) as usize) % 8]
    }
}

impl From<Direction> for Offset {
    #[inline]
    fn from(direction: Direction) -> Self {
        direction.offset()
    }
}

impl Mul<isize> for Direction {
    type Output = Offset;

    #[inline]
    fn mul(self, steps: isize) -> Offset {
        self.offset() * steps
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::North => "north",
            Self::NorthEast => "northeast",
            Self::East => "east",
            Self::SouthEast => "southeast",
            Self::South => "south",
            Self::SouthWest => "southwest",
            Self::West => "west",
            Self::NorthWest => "northwest",
        })
    }
}
