//! A rule that counts its neighbors, but for a few arrangements. Most Hensel rules in use are such.
//!
//! Once the population is known, an arrangement is told by its live neighbors alone, or by its dead
//! ones if they are fewer. So each exception costs at most four loads.

use std::collections::BTreeMap;

use super::counts::{Population, Table};
use super::{BATCH, Batch, Form, Logic, walk};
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
}

impl Form for Exceptions {
    #[inline(always)]
    fn logic<W: Word>(&self, token: W::Token) -> impl Logic<W> {
        let zero = W::splat(token, 0);
        Corrector {
            exceptions: self,
            zero,
            batch: Batch([[zero; BATCH + 2]; 3]),
            counted: [[zero; 4]; BATCH],
        }
    }
}

struct Corrector<'a, W> {
    exceptions: &'a Exceptions,
    zero: W,
    batch: Batch<W>,
    /// For each row: the population's low three bits, and the next state so far.
    counted: [[W; 4]; BATCH],
}

impl<W: Word> Logic<W> for Corrector<'_, W> {
    #[inline(always)]
    fn step(&mut self, len: usize, row: impl Fn(usize) -> [W; 3], mut put: impl FnMut(usize, W)) {
        for first in (0..len).step_by(BATCH) {
            let len = self.batch.fill(
                len - first,
                #[inline(always)]
                |i| row(first + i),
            );
            self.count();
            for group in &self.exceptions.groups {
                self.correct(group);
            }
            for (i, counted) in self.counted[..len].iter().enumerate() {
                put(first + i, counted[3]);
            }
        }
    }
}

impl<W: Word> Corrector<'_, W> {
    #[inline(always)]
    fn count(&mut self) {
        let [west, own, east] = &self.batch.0;
        walk(
            BATCH,
            #[inline(always)]
            |i| [west[i], own[i], east[i]],
            #[inline(always)]
            |rows| {
                let [a, b] = Population::of(rows);
                let next = self.exceptions.table.apply(&[a, b]);
                [
                    [a.odd, a.pairs_are_odd(), a.fours(), next[0]],
                    [b.odd, b.pairs_are_odd(), b.fours(), next[1]],
                ]
            },
            #[inline(always)]
            |i, counted| self.counted[i] = counted,
        );
    }

    /// Flips the next state of the cells that are exceptions of this group.
    #[inline(always)]
    fn correct(&mut self, group: &Group) {
        let found = match (group.width, group.by_dead) {
            (1, false) => self.find::<1, false>(group),
            (2, false) => self.find::<2, false>(group),
            (3, false) => self.find::<3, false>(group),
            (1, true) => self.find::<1, true>(group),
            (2, true) => self.find::<2, true>(group),
            (3, true) => self.find::<3, true>(group),
            _ => self.find::<4, false>(group),
        };
        // Three bits cannot tell populations 8 apart, but the neighbors that were found can.
        let wanted = [
            group.population & 1 != 0,
            group.population & 2 != 0,
            group.population & 4 != 0,
            group.own,
        ];
        let [ones, twos, fours, alive] = wanted.map(|set| if set { !self.zero } else { self.zero });
        let own = self.batch.cells(Batch::<W>::place(4));
        for (i, counted) in self.counted.iter_mut().enumerate() {
            let differs =
                counted[0] ^ ones | counted[1] ^ twos | counted[2] ^ fours | own[i] ^ alive;
            counted[3] = counted[3] ^ found[i] & !differs;
        }
    }

    /// Where all the telling neighbors of some exception are as it has them.
    #[inline(always)]
    fn find<const WIDTH: usize, const BY_DEAD: bool>(&self, group: &Group) -> [W; BATCH] {
        let mut found = [self.zero; BATCH];
        for places in group.places.as_chunks::<WIDTH>().0 {
            let neighbors = places.map(|place| self.batch.cells(place));
            for (i, found) in found.iter_mut().enumerate() {
                let mut all = !self.zero;
                for neighbor in neighbors {
                    all = all & if BY_DEAD { !neighbor[i] } else { neighbor[i] };
                }
                *found = *found | all;
            }
        }
        found
    }
}
