//! A rule that counts its neighbors, but for a few arrangements. Most Hensel rules in use are such.
//!
//! Once the population is known, an arrangement is told by its live neighbors alone, or by its dead
//! ones if they are fewer. So each exception costs at most four loads.

use std::collections::BTreeMap;

use super::batch::{Batch, ROWS, Rows};
use super::counts::{Population, Table};
use crate::Rule;
use crate::rule::CENTER;
use crate::simd::Word;

#[derive(Clone, Debug)]
pub(crate) struct Exceptions {
    table: Table,
    groups: Vec<Group>,
}

/// The exceptions that share a population and the state of the cell itself.
#[derive(Clone, Debug)]
struct Group {
    population: u32,
    own: bool,
    /// Whether they are told by their dead neighbors.
    by_dead: bool,
    /// How many neighbors tell one.
    width: usize,
    /// Those neighbors' places among the nine cells, for one exception after another.
    places: Vec<u8>,
}

impl Exceptions {
    /// Where a rule differs from its [nearest](Table::nearest) table.
    pub(super) fn new(rule: &Rule, table: Table) -> Self {
        let mut groups = BTreeMap::new();
        for cells in (0..512usize).filter(|&cells| rule.look_up(cells) != table.look_up(cells)) {
            let (population, own) = (cells.count_ones(), cells & CENTER != 0);
            let by_dead = (cells & !CENTER).count_ones() > 4;
            let telling = if by_dead { !cells & 511 } else { cells } & !CENTER;
            let width = telling.count_ones() as usize;
            let new = || Group { population, own, by_dead, width, places: Vec::new() };
            let places = (0..9).filter(|cell| telling >> (8 - cell) & 1 == 1);
            groups.entry((population, own)).or_insert_with(new).places.extend(places);
        }
        Self { table, groups: groups.into_values().collect() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    /// About how long a word takes.
    pub(super) fn cycles(&self) -> usize {
        16 + self.groups.iter().map(|group| 4 + group.places.len() / 2).sum::<usize>()
    }

    #[inline(always)]
    pub(super) fn apply<W: Word>(&self, batch: Batch<'_, W>) -> Rows<W> {
        let (counts, cells) = (Population::of(batch), batch.cells());
        let mut next = self.table.apply(&counts);
        for group in &self.groups {
            group.correct(&cells, &counts, &mut next);
        }
        next
    }
}

impl Group {
    /// Flips the next state of the cells that are exceptions of this group.
    #[inline(always)]
    fn correct<W: Word>(
        &self,
        cells: &[&[W]; 9],
        counts: &[Population<W>; ROWS],
        next: &mut Rows<W>,
    ) {
        let zero = next[0] & !next[0];
        let mut found = match (self.width, self.by_dead) {
            (1, false) => self.find::<W, 1, false>(zero, cells),
            (2, false) => self.find::<W, 2, false>(zero, cells),
            (3, false) => self.find::<W, 3, false>(zero, cells),
            (1, true) => self.find::<W, 1, true>(zero, cells),
            (2, true) => self.find::<W, 2, true>(zero, cells),
            (3, true) => self.find::<W, 3, true>(zero, cells),
            // With no neighbor alive or none dead there is one arrangement, which a table can tell.
            _ => self.find::<W, 4, false>(zero, cells),
        };
        // Exceptions have 1 to 7 neighbors, so three bits and the cell itself tell the population.
        let masks = [!zero, zero];
        for (i, count) in counts.iter().enumerate() {
            found[i] = found[i] & (count.own ^ masks[usize::from(self.own)]);
            for (weight, &bit) in count.low_bits().iter().enumerate() {
                found[i] = found[i] & (bit ^ masks[(self.population >> weight & 1) as usize]);
            }
            next[i] = next[i] ^ found[i];
        }
    }

    /// Where all the telling neighbors of some exception are as it has them.
    #[inline(always)]
    fn find<W: Word, const WIDTH: usize, const BY_DEAD: bool>(
        &self,
        zero: W,
        cells: &[&[W]; 9],
    ) -> Rows<W> {
        let mut found = [zero; ROWS];
        for places in self.places.as_chunks::<WIDTH>().0 {
            let mut all = [!zero; ROWS];
            for &place in places {
                for (all, &neighbor) in all.iter_mut().zip(&cells[usize::from(place)][..ROWS]) {
                    *all = *all & if BY_DEAD { !neighbor } else { neighbor };
                }
            }
            for i in 0..ROWS {
                found[i] = found[i] | all[i];
            }
        }
        found
    }
}
