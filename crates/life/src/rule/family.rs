//! What a rule has beyond two states and eight neighbors.

use std::array;
use std::sync::Arc;

use torula_grid::Offset;

use super::range::RangeRule;
use super::table::Table;
use super::{Rule, marked};
use crate::geometry::Point;

/// Under [`Generations`](Self::Generations) and [`Marked`](Self::Marked), the rule's own table
/// decides births and survivals.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    /// A cell that does not survive goes through the further states, and then dies.
    Generations {
        states: usize,
    },
    Range(RangeRule),
    /// History or Super, by its number of states.
    Marked {
        states: usize,
    },
    Table(Table),
}

/// The states of a cell and its eight neighbors, in reading order.
pub(crate) type Nine = [u8; 9];

impl Rule {
    pub(super) fn with_family(self, family: Family) -> Self {
        Self { family: Some(Arc::new(family)), ..self }
    }

    /// A rule that is all in its family.
    pub(super) fn of_family(family: Family) -> Self {
        Self { table: [0; 8], ..Self::LIFE }.with_family(family)
    }

    pub(crate) fn family(&self) -> Option<&Family> {
        self.family.as_deref()
    }

    /// The two-state rule that decides births and survivals.
    pub(crate) fn base(&self) -> Self {
        Self { family: None, ..self.clone() }
    }

    /// How many states a cell can have, from 2 to 256. State 0 is the empty one.
    pub fn states(&self) -> usize {
        match self.family() {
            None => 2,
            Some(Family::Generations { states } | Family::Marked { states }) => *states,
            Some(Family::Range(rule)) => rule.states,
            Some(Family::Table(table)) => table.tree.states,
        }
    }

    /// How many rows or columns away a cell's farthest neighbor can be.
    pub fn range(&self) -> usize {
        match self.family() {
            Some(Family::Range(rule)) => rule.reach().cols,
            _ => 1,
        }
    }

    /// What the rule's family is called, such as `Generations rules`, if it is one that only a
    /// [`RuleBook`](crate::RuleBook) gives. Without one, [`next_state`](Self::next_state) is the whole rule.
    pub fn family_name(&self) -> Option<&'static str> {
        self.family().map(|family| match family {
            Family::Generations { .. } => "Generations rules",
            Family::Range(_) => "Larger than Life rules",
            Family::Marked { .. } => "History and Super rules",
            Family::Table(_) => "rule tables",
        })
    }

    /// Whether it is a table or a tree from a rule file, and so prints as a name.
    pub fn is_table(&self) -> bool {
        matches!(self.family(), Some(Family::Table(_)))
    }

    /// The next state of a cell under a rule of any family.
    ///
    /// `state_at` is asked for the cells at offsets from it. Where it is `at` matters only on a grid
    /// of triangles.
    ///
    /// ```
    /// use torula_grid::Offset;
    /// use torula_life::{Point, RuleBook};
    ///
    /// let brain = RuleBook::new().rule("/2/3")?;
    /// let alone = |offset| u8::from(offset == Offset::new(0, 0));
    /// assert_eq!(brain.next(&Point::ORIGIN, alone), 2);
    /// # Ok::<(), torula_life::RuleError>(())
    /// ```
    pub fn next(&self, at: &Point, state_at: impl Fn(Offset) -> u8) -> u8 {
        let is_odd = at.row.0.bit(0) != at.col.0.bit(0);
        self.next_by_parity(is_odd, |down, right| state_at(Offset::new(down, right)))
    }

    /// [`next`](Self::next), given whether the cell's row and column add up to an odd number.
    pub(crate) fn next_by_parity(&self, is_odd: bool, state_at: impl Fn(isize, isize) -> u8) -> u8 {
        let highest = (self.states() - 1) as u8;
        let state_at = |down, right| state_at(down, right).min(highest);
        match self.family() {
            Some(Family::Range(rule)) => {
                aged(state_at(0, 0), rule.lives(is_odd, state_at), rule.states)
            }
            _ => self.next_of_nine(array::from_fn(|at| {
                state_at(at as isize / 3 - 1, at as isize % 3 - 1)
            })),
        }
    }

    /// The next state of the middle cell, under a rule that is not of [`Family::Range`].
    #[inline]
    pub(crate) fn next_of_nine(&self, cells: Nine) -> u8 {
        match self.family() {
            Some(Family::Table(table)) => table.tree.next(cells),
            Some(Family::Marked { .. }) => marked::next(self, cells),
            _ => aged(cells[4], self.decides(cells, |state| state == 1), self.states()),
        }
    }

    /// What the two-state table says, if the states that pass `is_alive` are alive.
    #[inline]
    pub(super) fn decides(&self, cells: Nine, is_alive: impl Fn(u8) -> bool) -> bool {
        self.look_up(
            cells.into_iter().fold(0, |number, state| number << 1 | usize::from(is_alive(state))),
        )
    }

    /// Whether cells on an endless surface are stored as their complement, at an odd generation or
    /// an even one. So the background stays empty under B0, as it does in Golly.
    pub(crate) fn is_complemented(&self, is_odd: bool) -> bool {
        self.has_b0() && (is_odd || self.next_by_parity(false, |_, _| 1) == 1)
    }

    /// The usual color of a state as red, green and blue, if the rule has one for it.
    ///
    /// Only a table can have one for state 0, or for state 1 of two.
    pub fn color(&self, state: u8) -> Option<[u8; 3]> {
        const RED: [u8; 3] = [255, 0, 0];
        const YELLOW: [u8; 3] = [255, 255, 0];
        let states = self.states();
        let shaded =
            |from, to| (states > 2 && state > 0).then(|| gradient(from, to, state, states));
        match self.family().filter(|_| usize::from(state) < states)? {
            Family::Generations { .. } => shaded(RED, YELLOW),
            Family::Range(_) => shaded(YELLOW, RED),
            Family::Marked { .. } => marked::color(states, state),
            Family::Table(table) => table.looks.colors.get(&state).copied().or(shaded(RED, YELLOW)),
        }
    }

    /// What a state is called, if the rule says.
    pub fn state_name(&self, state: u8) -> Option<&str> {
        match self.family()? {
            Family::Marked { .. } => marked::NAMES.get(usize::from(state)).copied(),
            Family::Table(table) => table.looks.names.get(&state).map(String::as_str),
            _ => None,
        }
    }
}

/// The next state of a cell that `lives` or does not by the count of its neighbors.
#[inline]
fn aged(state: u8, lives: bool, states: usize) -> u8 {
    match state {
        0 | 1 if lives => 1,
        0 => 0,
        _ if usize::from(state) + 1 == states => 0,
        _ => state + 1,
    }
}

/// The color of a state, on a line that runs from state 1 to the last.
pub(super) fn gradient(from: [u8; 3], to: [u8; 3], state: u8, states: usize) -> [u8; 3] {
    let share = f64::from(state - 1) / (states - 2).max(1) as f64;
    array::from_fn(|i| {
        (f64::from(from[i]) + share * (f64::from(to[i]) - f64::from(from[i]))).round() as u8
    })
}

/// The text of the rule's table, if it came within a pattern's file and must be saved with it.
pub fn embedded_table(rule: &Rule) -> Option<&str> {
    match rule.family()? {
        Family::Table(table) if table.is_embedded => Some(&table.source),
        _ => None,
    }
}

/// Whether a pattern that is back after so many generations, and moved by so many rows and columns
/// in all, meets the same rule again. Under B0 it may be stored the other way, and a triangle may point
/// the other way.
pub fn is_in_phase(rule: &Rule, is_endless: bool, generations: u64, distance: isize) -> bool {
    let alternates = is_endless && rule.is_complemented(true) != rule.is_complemented(false);
    let has_triangles =
        matches!(rule.family(), Some(Family::Range(rule)) if rule.shape.is_triangular());
    (!alternates || generations.is_multiple_of(2)) && (!has_triangles || distance % 2 == 0)
}
