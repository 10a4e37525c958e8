//! A rule that counts its neighbors, but for a few arrangements. Most Hensel rules in use are such.
//!
//! Once the population is known, an arrangement is told by its live neighbors alone, or by its dead
//! ones if they are fewer. So each exception costs at most four loads.

use std::collections::BTreeMap;

use super::counts::{Population, Table};
use super::{BATCH, Batch, Columns, walk};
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
    /// Those neighbors' places in a batch, for one exception after another.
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
            let places =
                (0..9).filter(|cell| telling >> (8 - cell) & 1 == 1).map(Batch::<u64>::place);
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
    pub(super) fn step<W: Word>(&self, token: W::Token, columns: Columns<'_, W>, next: &mut [W]) {
        let zero = W::splat(token, 0);
        let mut counted = [Counted { population: [zero; 3], next: zero }; BATCH];
        for (first, next) in (0..).step_by(BATCH).zip(next.chunks_mut(BATCH)) {
            let batch = Batch::at(columns, first);
            self.count(&batch, &mut counted);
            for group in &self.groups {
                group.correct(zero, &batch, &mut counted);
            }
            for (next, counted) in next.iter_mut().zip(&counted) {
                *next = counted.next;
            }
        }
    }

    #[inline(always)]
    fn count<W: Word>(&self, batch: &Batch<W>, counted: &mut [Counted<W>; BATCH]) {
        let [west, own, east] = &batch.0;
        walk(
            BATCH,
            #[inline(always)]
            |i| [west[i], own[i], east[i]],
            #[inline(always)]
            |rows| {
                let [a, b] = Population::of(rows);
                let next = self.table.apply(&[a, b]);
                [
                    Counted { population: a.low_bits(), next: next[0] },
                    Counted { population: b.low_bits(), next: next[1] },
                ]
            },
            #[inline(always)]
            |i, row| counted[i] = row,
        );
    }
}

/// The low three bits of a row's populations, and its next state so far.
#[derive(Clone, Copy)]
struct Counted<W> {
    population: [W; 3],
    next: W,
}

impl Group {
    /// Flips the next state of the cells that are exceptions of this group.
    #[inline(always)]
    fn correct<W: Word>(&self, zero: W, batch: &Batch<W>, counted: &mut [Counted<W>; BATCH]) {
        let found = match (self.width, self.by_dead) {
            (1, false) => self.find::<W, 1, false>(zero, batch),
            (2, false) => self.find::<W, 2, false>(zero, batch),
            (3, false) => self.find::<W, 3, false>(zero, batch),
            (1, true) => self.find::<W, 1, true>(zero, batch),
            (2, true) => self.find::<W, 2, true>(zero, batch),
            (3, true) => self.find::<W, 3, true>(zero, batch),
            // With no neighbor alive or none dead there is one arrangement, which a table can tell.
            _ => self.find::<W, 4, false>(zero, batch),
        };
        // Exceptions have 1 to 7 neighbors, so three bits and the cell itself tell the population.
        let masks = [zero, !zero];
        let wanted = |bit: u32| masks[(self.population >> bit & 1) as usize];
        let (wanted, alive) = ([wanted(0), wanted(1), wanted(2)], masks[usize::from(self.own)]);
        let own = batch.cells(Batch::<W>::place(4));
        for (i, Counted { population, next }) in counted.iter_mut().enumerate() {
            let mut differs = own[i] ^ alive;
            for (&bit, &wanted) in population.iter().zip(&wanted) {
                differs = differs | bit ^ wanted;
            }
            *next = *next ^ found[i] & !differs;
        }
    }

    /// Where all the telling neighbors of some exception are as it has them.
    #[inline(always)]
    fn find<W: Word, const WIDTH: usize, const BY_DEAD: bool>(
        &self,
        zero: W,
        batch: &Batch<W>,
    ) -> [W; BATCH] {
        let mut found = [zero; BATCH];
        for places in self.places.as_chunks::<WIDTH>().0 {
            for (i, found) in found.iter_mut().enumerate() {
                let mut all = !zero;
                for &place in places {
                    let neighbor = batch.cells(place)[i];
                    all = all & if BY_DEAD { !neighbor } else { neighbor };
                }
                *found = *found | all;
            }
        }
        found
    }
}
