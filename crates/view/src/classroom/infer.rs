//! Finding the births and survivals that lead from a start to the boards of an answer.
//!
//! A rule is 18 bits: one for each state of a cell and each count of its neighbors. Two boards in a
//! row show the bits that occur in them. Across a longer gap all rules are tried, 64 at once, with
//! each cell a word that has a bit for each rule.

use std::{array, iter};

use torula::grid::{BitGrid, Direction, Pos};
use torula::life::{Boundary, Rule};

use super::mistake::{edges_of, is_on_border};

const COUNTS: usize = 9;
const RULE_BITS: usize = 2 * COUNTS;

/// Trying every rule takes about a second at this many cell updates for each.
const MAX_SEARCHED_CELLS: usize = 10_000;

/// What a program made of a start.
pub(super) struct Run {
    pub start: BitGrid,
    pub edges: Boundary,
    /// The generation of the first of the boards.
    pub first: usize,
    pub boards: Vec<BitGrid>,
}

impl Run {
    /// The rule that could give the boards and is nearest to the `right` one, within `max_changes`.
    ///
    /// Unless it `may_search`, the first board must be the start or its next generation.
    pub(super) fn nearest_rule(
        &self,
        right: &Rule,
        max_changes: usize,
        may_search: bool,
    ) -> Option<Rule> {
        let counts =
            right.births()?.into_iter().chain(right.survivals()?.into_iter().map(|it| it + COUNTS));
        let right: u32 = counts.map(|bit| 1 << bit).sum();
        let (known, values) = self.shown_bits()?;
        let changes = |rule: &u32| (rule ^ right).count_ones() as usize;
        let rule = if self.first <= 1 {
            right & !known | values
        } else if may_search
            && self.start.size().positions().len() * self.first <= MAX_SEARCHED_CELLS
        {
            self.search().filter(|rule| rule & known == values).min_by_key(changes)?
        } else {
            return None;
        };
        let counts = |from: usize| (0..COUNTS).filter(move |count| rule >> (from + count) & 1 == 1);
        Rule::from_counts(counts(0), counts(COUNTS)).ok().filter(|_| changes(&rule) <= max_changes)
    }

    /// The cells that change, and the neighbors of each.
    fn neighborhoods(&self) -> impl Iterator<Item = (Pos, impl Iterator<Item = Pos>)> {
        let (size, edges) = (self.start.size(), edges_of(self.edges));
        let changes = move |&pos: &Pos| self.edges != Boundary::Frozen || !is_on_border(pos, size);
        size.positions().filter(changes).map(move |pos| {
            (pos, Direction::ALL.into_iter().filter_map(move |way| size.step(pos, way, edges)))
        })
    }

    /// Which bits successive boards show, and their values. It is `None` if they show one both ways.
    fn shown_bits(&self) -> Option<(u32, u32)> {
        let boards: Vec<_> =
            iter::once(&self.start).filter(|_| self.first == 1).chain(&self.boards).collect();
        let mut shown = [0, 0];
        for pair in boards.windows(2) {
            let (past, next) = (pair[0], pair[1]);
            for (pos, neighbors) in self.neighborhoods() {
                let count = neighbors.filter(|&it| past[it]).count();
                shown[usize::from(next[pos])] |= 1 << (usize::from(past[pos]) * COUNTS + count);
            }
        }
        let [zeros, ones] = shown;
        (zeros & ones == 0).then_some((zeros | ones, ones))
    }

    /// Every rule that gives the first board.
    fn search(&self) -> impl Iterator<Item = u32> {
        let cols = self.start.size().cols;
        let index = move |pos: Pos| pos.row * cols + pos.col;
        let cells: Vec<(usize, Vec<_>)> = self
            .neighborhoods()
            .map(|(pos, neighbors)| (index(pos), neighbors.map(index).collect()))
            .collect();
        let spread = |board: &BitGrid| -> Vec<u64> {
            board.size().positions().map(|pos| if board[pos] { u64::MAX } else { 0 }).collect()
        };
        let (start, goal) = (spread(&self.start), spread(&self.boards[0]));
        (0..1u32 << RULE_BITS).step_by(64).flat_map(move |base| {
            let bits = array::from_fn(|bit| {
                (0..64).map(|lane| u64::from((base + lane) >> bit & 1) << lane).sum()
            });
            let end = (0..self.first).fold(start.clone(), |past, _| step(&past, &cells, &bits));
            let fitting =
                iter::zip(&end, &goal).fold(u64::MAX, |fitting, (a, b)| fitting & !(a ^ b));
            (0..64).filter(move |lane| fitting >> lane & 1 == 1).map(move |lane| base + lane)
        })
    }
}

/// One generation under 64 rules, whose `bits` are spread over the lanes of a word as the cells are.
fn step(past: &[u64], cells: &[(usize, Vec<usize>)], bits: &[u64; RULE_BITS]) -> Vec<u64> {
    let choose = |when: u64, then: u64, otherwise: u64| otherwise ^ (when & (then ^ otherwise));
    let mut next = past.to_vec();
    for (cell, neighbors) in cells {
        let mut digits = [0; 4];
        for &neighbor in neighbors {
            let mut carry = past[neighbor];
            for digit in &mut digits {
                (*digit, carry) = (*digit ^ carry, *digit & carry);
            }
        }
        let [ones, twos, fours, eights] = digits;
        let with = |count: usize| choose(past[*cell], bits[COUNTS + count], bits[count]);
        let pair = |from: usize| choose(ones, with(from + 1), with(from));
        let four = |from: usize| choose(twos, pair(from + 2), pair(from));
        next[*cell] = choose(eights, with(8), choose(fours, four(4), four(0)));
    }
    next
}
