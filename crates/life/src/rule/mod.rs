//! Rules: what a cell becomes, given itself and its neighbors.

mod book;
mod build;
pub(crate) mod family;
mod hensel;
mod map;
mod marked;
mod names;
mod parse;
pub(crate) mod range;
mod spec;
pub(crate) mod suffix;
mod table;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub use book::RuleBook;
pub(crate) use book::roomy;
pub(crate) use family::Family;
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

/// What a cell becomes, given itself and its neighbors.
///
/// A two-state rule over the 3x3 neighborhood is read from any usual spelling, and prints in the
/// canonical one. Two such rules are equal if they act alike. [`from_counts`](Self::from_counts) and
/// [`from_fn`](Self::from_fn) make one with no text. All other rules come from a [`RuleBook`].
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
    notation: Notation,
    family: Option<Arc<Family>>,
}

/// A rule prints in the notation that it was given in, as in Golly.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Notation {
    Counts,
    Map,
    Wolfram(u8),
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
        Self { table, neighbors: Neighbors::Moore, notation: Notation::Counts, family: None }
    };

    fn tabulate(
        neighbors: Neighbors,
        notation: Notation,
        mut next: impl FnMut(usize) -> bool,
    ) -> Self {
        let mut table = [0; 8];
        for cells in 0..512 {
            let seen = cells & (neighbors.mask() | CENTER);
            table[cells / 64] |= u64::from(next(seen)) << (cells % 64);
        }
        Self { table, neighbors, notation, family: None }
    }

    /// The next state of the middle cell of a neighborhood, given as three rows.
    ///
    /// For a rule that has a [family](Self::family_name), use [`next`](Self::next).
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

    /// Whether cells are born with no live neighbor. On the plane, such a rule's cells are stored
    /// as their complement whenever the background is alive.
    pub fn has_b0(&self) -> bool {
        match self.family() {
            Some(Family::Range(rule)) => rule.has_b0(),
            _ => self.next_of_nine([0; 9]) != 0,
        }
    }

    /// The rows down and columns right to each cell that counts as a neighbor.
    pub(crate) fn neighbor_offsets(&self) -> Vec<(isize, isize)> {
        let offset = |place: usize| (place as isize / 3 - 1, place as isize % 3 - 1);
        let mut offsets: Vec<_> = match self.family() {
            Some(Family::Range(rule)) => {
                rule.offsets().filter(|it| rule.weight(false, it.0, it.1) != 0).collect()
            }
            Some(Family::Table(table)) => table.tree.inputs.iter().copied().map(offset).collect(),
            _ => (0..9)
                .filter(|place| self.neighbors.mask() & NW >> place != 0)
                .map(offset)
                .collect(),
        };
        offsets.retain(|&offset| offset != (0, 0));
        offsets
    }

    #[inline]
    pub(crate) fn look_up(&self, neighborhood: usize) -> bool {
        self.table[neighborhood / 64] >> (neighborhood % 64) & 1 == 1
    }

    /// Writes the digits and letters of the births (`center` 0) or the survivals.
    fn write_half(&self, f: &mut fmt::Formatter<'_>, center: usize) -> fmt::Result {
        for count in 0..=self.neighbors.count() {
            if hensel::letters(self.neighbors, count).next().is_some() {
                hensel::write(f, self.neighbors, count, |cells| self.look_up(cells | center))?;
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
        (&self.table, &self.family) == (&other.table, &other.family)
    }
}

impl Eq for Rule {}

impl Hash for Rule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.table, &self.family).hash(state);
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.family(), self.notation) {
            (Some(Family::Range(rule)), _) => rule.fmt(f),
            (Some(Family::Table(table)), _) => f.write_str(&table.name),
            (Some(&Family::Marked { states }), _) if self.base() == Self::LIFE => {
                write!(f, "Life{}", marked::suffix(states))
            }
            (Some(&Family::Marked { states }), _) => {
                write!(f, "{}{}", self.base(), marked::suffix(states))
            }
            (Some(Family::Generations { states }), Notation::Map) => {
                write!(f, "{}/{states}", self.base())
            }
            (Some(Family::Generations { states }), _) => {
                self.write_half(f, CENTER)?;
                f.write_str("/")?;
                self.write_half(f, 0)?;
                write!(f, "/{states}{}", self.neighbors.suffix())
            }
            (None, Notation::Map) => map::write(f, self),
            (None, Notation::Wolfram(number)) => write!(f, "W{number}"),
            (None, Notation::Counts) => {
                f.write_str("B")?;
                self.write_half(f, 0)?;
                f.write_str("/S")?;
                self.write_half(f, CENTER)?;
                f.write_str(self.neighbors.suffix())
            }
        }
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}
