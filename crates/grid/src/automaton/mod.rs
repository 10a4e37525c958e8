//! A double-buffered cellular automaton over any cell type.

mod counting;
mod site;
mod surroundings;
mod sweep;

use core::mem;

#[cfg(feature = "rayon")]
use rayon::prelude::*;

use self::counting::{BAND_ROWS, Counter};
pub use self::site::Site;
use self::surroundings::Surroundings;
use self::sweep::Sweep;
use crate::{Edges, Grid, Neighborhood, ViewMut};

/// The widest neighborhood that may have a border, so that its cells can be counted.
const MAX_BORDER: usize = 1 << 14;

/// A grid that steps by a rule: each cell's next state comes from the present state of the cells
/// around it. It keeps two buffers, and steps from one to the other.
///
/// ```
/// # use torula_grid::*;
/// // Wireworld: a signal's head `@` and tail `~` run along a wire `-`.
/// let wireworld = |site: Site<char>| match site.cell() {
///     '@' => '~',
///     '~' => '-',
///     '-' if matches!(site.count(|&cell| cell == '@'), 1 | 2) => '@',
///     &other => other,
/// };
///
/// let mut circuit = Automaton::new("--~@".parse()?, Neighborhood::EIGHT, Edges::WRAPPED);
/// circuit.step(wireworld);
/// assert_eq!(circuit.grid().to_string(), "@--~");
/// # Ok::<(), ParseError>(())
/// ```
///
/// If the rule only counts neighbors, [`step_counting`](Self::step_counting) is faster.
/// If it also has only two states, as Life does, `Board` in `torula-life` is faster again.
///
/// The two differ on a wrapped axis of one or two cells. Here each neighbor counts once, and a cell
/// is never its own neighbor. On a `Board`, a cell counts once for each direction it is seen in.
#[derive(Clone, Debug)]
#[doc(alias = "DoubleBuffer")]
pub struct Automaton<T> {
    present: Grid<T>,
    next: Grid<T>,
    surroundings: Surroundings<T>,
    generation: u64,
}

impl<T> Automaton<T> {
    /// An automaton at generation 0, whose cells see `neighborhood` across `edges`.
    pub fn new(grid: Grid<T>, neighborhood: Neighborhood, edges: Edges) -> Self
    where
        T: Clone,
    {
        let surroundings = Surroundings::new(grid.size(), neighborhood, edges, None);
        Self { next: grid.clone(), present: grid, surroundings, generation: 0 }
    }

    /// Surrounds the grid with cells that always hold `value`, beyond each edge that is clipped.
    ///
    /// ```
    /// # use torula_grid::*;
    /// // Frost creeps in from outside.
    /// let pond = Grid::filled(Size::new(3, 4), '~');
    /// let mut pond = Automaton::new(pond, Neighborhood::FOUR, Edges::CLIPPED).with_border('#');
    /// pond.step_counting(|&cell| cell == '#', |&cell, ice| if ice > 0 { '#' } else { cell });
    /// assert_eq!(pond.grid().to_string(), "####\n#~~#\n####");
    /// ```
    ///
    /// # Panics
    ///
    /// If the neighborhood's radius is over 16,384.
    #[must_use]
    #[track_caller]
    #[doc(alias = "boundary", alias = "outside")]
    pub fn with_border(self, value: T) -> Self {
        let Surroundings { neighborhood, edges, .. } = self.surroundings;
        let radius = neighborhood.radius();
        assert!(
            radius <= MAX_BORDER,
            "a border needs a radius of at most {MAX_BORDER}, not {radius}"
        );
        let surroundings = Surroundings::new(self.present.size(), neighborhood, edges, Some(value));
        Self { surroundings, ..self }
    }

    /// The present state.
    pub fn grid(&self) -> &Grid<T> {
        &self.present
    }

    /// The present state, to edit between steps.
    pub fn grid_mut(&mut self) -> ViewMut<'_, T> {
        self.present.as_view_mut()
    }

    /// Consumes the automaton and returns the present state.
    pub fn into_grid(self) -> Grid<T> {
        self.present
    }

    /// How many steps have been taken.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Replaces every cell with the result of `rule`. The rule is called in row-major order,
    /// so one that draws from a seeded random generator gives the same run every time.
    ///
    /// At radius 1, the compiler can often run a short rule on many cells at once, ten or more
    /// times as fast. It does best with a closure or an `#[inline]` function, cells that are
    /// numbers or `bool`s, and [`Site::count`].
    pub fn step(&mut self, mut rule: impl FnMut(Site<'_, T>) -> T) {
        let Self { present, next, surroundings, .. } = self;
        let sweep = Sweep::new(present, surroundings);
        for (row, next) in next.as_mut_slice().chunks_mut(present.size().cols.max(1)).enumerate() {
            sweep.step_row(row, next, &mut rule);
        }
        self.finish_step();
    }

    /// Like [`step`](Self::step), with the rows shared among the threads of rayon's current pool.
    #[cfg(feature = "rayon")]
    pub fn par_step(&mut self, rule: impl Fn(Site<'_, T>) -> T + Sync)
    where
        T: Send + Sync,
    {
        let Self { present, next, surroundings, .. } = self;
        let sweep = Sweep::new(present, surroundings);
        let rows = next.as_mut_slice().par_chunks_mut(present.size().cols.max(1)).enumerate();
        rows.for_each(|(row, next)| sweep.step_row(row, next, &mut |site| rule(site)));
        self.finish_step();
    }

    /// Replaces every cell with the result of `rule`, which is given the cell and the number of its
    /// neighbors that pass `test`. The rule is called in row-major order.
    ///
    /// For byte cells and a simple rule, this takes under twice as long as a loop written by hand.
    /// With more than 255 neighbors, it is no faster than [`step`](Self::step).
    ///
    /// ```
    /// # use torula_grid::*;
    /// // Brian's Brain: a cell fires beside exactly two that are firing, and then rests.
    /// let ship = "+#..\n+#..\n....".parse()?;
    /// let mut brain = Automaton::new(ship, Neighborhood::EIGHT, Edges::CLIPPED);
    /// brain.step_counting(|&cell| cell == '#', |cell, firing| match (cell, firing) {
    ///     ('#', _) => '+',
    ///     ('.', 2) => '#',
    ///     _ => '.',
    /// });
    /// assert_eq!(brain.grid().to_string(), ".+#.\n.+#.\n....");
    /// # Ok::<(), ParseError>(())
    /// ```
    pub fn step_counting(
        &mut self,
        test: impl Fn(&T) -> bool,
        mut rule: impl FnMut(&T, usize) -> T,
    ) {
        let Self { present, next, surroundings, .. } = self;
        if !Counter::suits(surroundings) || present.size().is_empty() {
            return self.step(|site| rule(site.cell(), site.count(&test)));
        }
        let mut counter = Counter::new(present, surroundings);
        let bands = next.as_mut_slice().chunks_mut(BAND_ROWS.saturating_mul(present.size().cols));
        for (band, next) in bands.enumerate() {
            counter.step_band(band * BAND_ROWS, next, &test, &mut rule);
        }
        self.finish_step();
    }

    /// Like [`step_counting`](Self::step_counting), with the rows shared among the threads of
    /// rayon's current pool.
    #[cfg(feature = "rayon")]
    pub fn par_step_counting(
        &mut self,
        test: impl Fn(&T) -> bool + Sync,
        rule: impl Fn(&T, usize) -> T + Sync,
    ) where
        T: Send + Sync,
    {
        let Self { present, next, surroundings, .. } = self;
        if !Counter::suits(surroundings) || present.size().is_empty() {
            return self.par_step(|site| rule(site.cell(), site.count(&test)));
        }
        let bands =
            next.as_mut_slice().par_chunks_mut(BAND_ROWS.saturating_mul(present.size().cols));
        bands.enumerate().for_each_init(
            || Counter::new(present, surroundings),
            |counter, (band, next)| counter.step_band(band * BAND_ROWS, next, &test, &mut &rule),
        );
        self.finish_step();
    }

    /// Calls `step`, which should take one step, until that changes nothing. Returns how many steps
    /// did change something, or `None` if all of `limit` steps did.
    ///
    /// ```
    /// # use torula_grid::*;
    /// // Water spreads until it meets the walls.
    /// let mut pipe = Automaton::new("~...#.".parse()?, Neighborhood::FOUR, Edges::CLIPPED);
    /// let seep = |&cell: &char, wet| if cell == '.' && wet > 0 { '~' } else { cell };
    /// let steps = pipe.step_until_stable(100, |it| it.step_counting(|&cell| cell == '~', seep));
    /// assert_eq!(steps, Some(3));
    /// assert_eq!(pipe.grid().to_string(), "~~~~#.");
    /// # Ok::<(), ParseError>(())
    /// ```
    #[doc(alias = "settle", alias = "fixed_point")]
    pub fn step_until_stable(&mut self, limit: u64, mut step: impl FnMut(&mut Self)) -> Option<u64>
    where
        T: PartialEq,
    {
        (0..limit).find(|_| {
            step(self);
            // After a step, the other buffer holds the state before it.
            self.present == self.next
        })
    }

    fn finish_step(&mut self) {
        mem::swap(&mut self.present, &mut self.next);
        self.generation += 1;
    }
}
