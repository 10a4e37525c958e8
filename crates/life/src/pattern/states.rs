//! The states of a pattern's live cells.
//!
//! A live cell's *age* is its state less one. Each bit of the ages is a two-state pattern of its own,
//! a *plane*, so every form and every query of a pattern serves for states too.

use std::borrow::Borrow;
use std::iter;

use torula_grid::{BitGrid, Grid, GridLike, Pos};

use super::{Pattern, PatternError, Run};
use crate::geometry::{Point, Viewport};

#[derive(Clone, Default)]
pub(super) struct Ages {
    /// From the lowest bit. They are placed as if the pattern's anchor were the origin.
    planes: Vec<Pattern>,
    /// No age is above this.
    oldest: u8,
}

/// How many planes the ages take, under a rule with so many states.
pub fn age_planes(states: usize) -> usize {
    (usize::BITS - states.saturating_sub(2).leading_zeros()) as usize
}

/// The planes of a pattern's ages, from the lowest bit, each where it lies and in the pattern's frame.
pub fn ages_of(pattern: &Pattern) -> Vec<Pattern> {
    let placed = |plane: &Pattern| Pattern {
        frame: pattern.frame.clone(),
        ..plane.clone().moved_by(&pattern.anchor)
    };
    pattern.ages.planes.iter().map(placed).collect()
}

/// The `live` cells with these planes of ages, which must lie among them and make no state above `highest`.
pub fn with_ages(live: Pattern, planes: Vec<Pattern>, highest: u8) -> Pattern {
    let back = &Point::ORIGIN - &live.anchor;
    let planes = planes.into_iter().map(|plane| plane.moved_by(&back)).collect();
    Pattern { ages: Ages { planes, oldest: highest.saturating_sub(1) }, ..live }
}

/// The runs of cells of one state, in row-major order and counted from the frame's corner.
#[expect(clippy::missing_errors_doc, reason = "they are those of `Pattern::runs`")]
pub fn visit_state_runs<E: From<PatternError>>(
    pattern: &Pattern,
    mut visit: impl FnMut(Run, u8) -> Result<(), E>,
) -> Result<(), E> {
    let planes = ages_of(pattern);
    let mut planes = planes
        .iter()
        .map(|it| Ok(it.runs()?.peekable()))
        .collect::<Result<Vec<_>, PatternError>>()?;
    for live in pattern.runs()? {
        let mut col = live.col;
        while col < live.end() {
            let (mut age, mut end) = (0, live.end());
            for (bit, runs) in planes.iter_mut().enumerate() {
                while runs.next_if(|run| (run.row, run.end()) <= (live.row, col)).is_some() {}
                if let Some(run) = runs.peek().filter(|run| run.row == live.row) {
                    age |= u8::from(run.col <= col) << bit;
                    end = end.min(if run.col <= col { run.end() } else { run.col });
                }
            }
            visit(Run { row: live.row, col, len: end - col }, age + 1)?;
            col = end;
        }
    }
    Ok(())
}

impl Pattern {
    /// The pattern of a grid of states, with its corner at the origin. State 0 is dead.
    ///
    /// ```
    /// use torula_grid::grid;
    /// use torula_life::{Pattern, Point};
    ///
    /// let wire = Pattern::from_states(&grid![[2, 1, 3, 3, 0]]);
    /// assert_eq!((wire.population(), wire.state(&Point::new(0, 2))), (4_u32.into(), 3));
    /// ```
    pub fn from_states(states: &Grid<u8>) -> Self {
        let highest = states.iter().copied().max().unwrap_or(0);
        let plane =
            |bit: usize| states.mask(|state| state.saturating_sub(1) >> bit & 1 == 1).into();
        let planes = (0..age_planes(usize::from(highest) + 1)).map(plane).collect();
        with_ages(states.mask(|&state| state > 0).into(), planes, highest)
    }

    /// A cell's state, which is 0 if it is dead. Every other method counts all other states as alive.
    pub fn state(&self, point: &Point) -> u8 {
        let from_anchor = point - &self.anchor;
        let age = self
            .ages
            .planes
            .iter()
            .rfold(0, |age, it| age << 1 | u8::from(it.contains(&from_anchor)));
        age + u8::from(self.contains(point))
    }

    /// The states that a viewport shows. Zoomed out, a pixel with any live cell is in state 1.
    ///
    /// # Errors
    ///
    /// If the picture does not fit in memory.
    pub fn view_states(&self, viewport: &Viewport) -> Result<Grid<u8>, PatternError> {
        let mut states = Grid::try_filled(viewport.size(), 0)?;
        let planes = if viewport.zoom() == 0 { ages_of(self) } else { Vec::new() };
        for (plane, worth) in
            iter::once((self, 1)).chain(planes.iter().zip((0..8).map(|bit| 1 << bit)))
        {
            plane.view(viewport)?.ones().for_each(|pos| states[pos] += worth);
        }
        Ok(states)
    }

    /// The same live cells, all in state 1.
    #[must_use]
    pub fn without_states(self) -> Self {
        Self { ages: Ages::default(), ..self }
    }

    /// The live cells and then the planes of their ages, with empty ones added up to `count` in all.
    pub(crate) fn planes(&self, count: usize) -> Vec<Self> {
        let empty = Self { frame: self.frame.clone(), ..Self::default() };
        let planes = iter::once(self.clone().without_states()).chain(ages_of(self));
        planes.chain(iter::repeat(empty)).take(count).collect()
    }

    /// Undoes [`planes`](Self::planes), under a rule with so many states.
    pub(crate) fn from_planes(mut planes: Vec<Self>, states: usize) -> Self {
        let live = planes.remove(0);
        with_ages(live, planes, (states - 1) as u8)
    }

    pub(super) fn ages_bytes(&self) -> usize {
        self.ages.planes.iter().map(super::pattern_bytes).sum()
    }

    /// The highest state that any cell can be in.
    pub(super) fn state_bound(&self) -> u8 {
        self.ages.oldest + 1
    }

    /// The highest state of a cell, if that is not among so many `states`.
    pub(crate) fn state_beyond(&self, states: usize) -> Result<Option<u8>, PatternError> {
        if usize::from(self.state_bound()) < states {
            return Ok(None);
        }
        let (mut oldest, mut age) = (self.clone().without_states(), 0);
        for plane in ages_of(self).iter().rev() {
            let older = oldest.intersection(plane)?;
            age = age << 1 | u8::from(!older.is_empty());
            oldest = if older.is_empty() { oldest } else { older };
        }
        Ok(Some(age + 1).filter(|&state| usize::from(state) >= states))
    }

    pub(super) fn has_ages_of(&self, other: &Self) -> bool {
        let count = 1 + self.ages.planes.len().max(other.ages.planes.len());
        count == 1 || self.planes(count)[1..] == other.planes(count)[1..]
    }
}

/// The state of a cell in [planes](Pattern::planes) that are bitmaps.
pub(crate) fn state_in(planes: &[impl Borrow<BitGrid>], pos: Pos) -> u8 {
    planes[1..].iter().rfold(0, |age, plane| age << 1 | u8::from(plane.borrow()[pos]))
        + u8::from(planes[0].borrow()[pos])
}

/// Whether each of the [planes](Pattern::planes) has a cell that is in this state.
pub(crate) fn bits_of(state: u8) -> impl Iterator<Item = bool> {
    iter::once(state > 0).chain((0..8).map(move |bit| state.saturating_sub(1) >> bit & 1 == 1))
}
