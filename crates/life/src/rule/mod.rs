//! Rules: what a cell becomes, given itself and its eight neighbors.

mod hensel;
mod map;
mod names;
mod parse;
mod spec;
mod suffix;

use std::fmt;
use std::hash::{Hash, Hasher};

pub use parse::{RuleError, RuleErrorKind};
pub use spec::RuleSpec;

// A 3x3 neighborhood is a number below 512, with these weights.
const NW: usize = 256;
const N: usize = 128;
const NE: usize = 64;
const W: usize = 32;
pub(crate) const CENTER: usize = 16;
const E: usize = 8;
const SW: usize = 4;
const S: usize = 2;
const SE: usize = 1;

/// A two-state rule over the 3x3 neighborhood.
///
/// It is read from any usual spelling, and prints in the canonical one. Two rules are equal if they
/// act alike.
///
/// ```
/// use torula_life::Rule;
///
/// assert_eq!("23/3".parse::<Rule>()?, Rule::LIFE);
/// assert_eq!("HighLife".parse::<Rule>()?.to_string(), "B36/S23");
/// assert_eq!("b2nkiec/s21".parse::<Rule>()?.to_string(), "B2-a/S12");
/// # Ok::<(), torula_life::RuleError>(())
/// ```
#[derive(Clone)]
pub struct Rule {
    /// The next state of each of the 512 neighborhoods, a bit each.
    table: [u64; 8],
    neighbors: Neighbors,
    /// A rule given as a `MAP` prints as one, as in Golly.
    is_map: bool,
}

/// The cells that a rule looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Neighbors {
    Moore,
    Hexagonal,
    VonNeumann,
}

impl Neighbors {
    const fn mask(self) -> usize {
        match self {
            Self::Moore => NW | N | NE | W | E | SW | S | SE,
            Self::Hexagonal => NW | N | W | E | S | SE,
            Self::VonNeumann => N | W | E | S,
        }
    }

    const fn count(self) -> u32 {
        self.mask().count_ones()
    }

    const fn suffix(self) -> &'static str {
        match self {
            Self::Moore => "",
            Self::Hexagonal => "H",
            Self::VonNeumann => "V",
        }
    }
}

impl Rule {
    /// Conway's Life, `B3/S23`.
    pub const LIFE: Self = {
        let mut table = [0; 8];
        let mut cells = 0;
        while cells < 512 {
            let count = (cells & !CENTER).count_ones();
            let alive = count == 3 || count == 2 && cells & CENTER != 0;
            table[cells / 64] |= (alive as u64) << (cells % 64);
            cells += 1;
        }
        Self { table, neighbors: Neighbors::Moore, is_map: false }
    };

    fn tabulate(neighbors: Neighbors, is_map: bool, next: impl Fn(usize) -> bool) -> Self {
        let mut table = [0; 8];
        for cells in 0..512 {
            let seen = cells & (neighbors.mask() | CENTER);
            table[cells / 64] |= u64::from(next(seen)) << (cells % 64);
        }
        Self { table, neighbors, is_map }
    }

    /// The next state of the middle cell of a neighborhood, given as three rows.
    ///
    /// ```
    /// # use torula_life::Rule;
    /// assert!(Rule::LIFE.next_state([[true; 3], [false; 3], [false; 3]]));
    /// ```
    #[inline]
    pub fn next_state(&self, neighborhood: [[bool; 3]; 3]) -> bool {
        let cells = neighborhood.as_flattened().iter();
        self.look_up(cells.fold(0, |number, &alive| number << 1 | usize::from(alive)))
    }

    /// Whether cells are born with no live neighbor. Such a rule cannot run on the plane.
    pub fn has_b0(&self) -> bool {
        self.look_up(0)
    }

    /// The rows down and columns right to each cell that counts as a neighbor.
    pub(crate) fn neighbor_offsets(&self) -> impl Iterator<Item = (isize, isize)> {
        let places = (0..9).filter(|place| self.neighbors.mask() & NW >> place != 0);
        places.map(|place| (place / 3 - 1, place % 3 - 1))
    }

    #[inline]
    pub(crate) fn look_up(&self, neighborhood: usize) -> bool {
        self.table[neighborhood / 64] >> (neighborhood % 64) & 1 == 1
    }

    /// Writes the digits and letters of the births (`center` 0) or the survivals.
    fn write_half(&self, f: &mut fmt::Formatter<'_>, center: usize) -> fmt::Result {
        for count in 0..=self.neighbors.count() {
            if self.neighbors == Neighbors::Moore && (1..8).contains(&count) {
                hensel::write(f, count, |cells| self.look_up(cells | center))?;
            } else {
                let fits = |cells: &usize| (cells & self.neighbors.mask()).count_ones() == count;
                if (0..512).find(fits).is_some_and(|cells| self.look_up(cells | center)) {
                    write!(f, "{count}")?;
                }
            }
        }
        Ok(())
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.table == other.table
    }
}

impl Eq for Rule {}

impl Hash for Rule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.table.hash(state);
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_map {
            return map::write(f, self);
        }
        f.write_str("B")?;
        self.write_half(f, 0)?;
        f.write_str("/S")?;
        self.write_half(f, CENTER)?;
        f.write_str(self.neighbors.suffix())
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}
