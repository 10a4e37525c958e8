//! Planning how the cells of a rule are counted.

use std::array;
use std::ops::RangeInclusive;

use torula_grid::{Grid, Offset, Pos, Size};

use super::network::{Bit, Builder, Network, Number, digits_of};
use super::runs;
use crate::rule::range::RangeRule;

/// The most rows above that a count may start from. A checkerboard repeats only every second row.
pub(super) const MAX_LAG: usize = 2;

/// The lengths to try for the shortest run. Whether a short one pays depends on how often it recurs.
const SHORTEST_RUNS: [usize; 4] = [3, 6, 16, usize::MAX];

/// A cell's count is that of the cell `lag` rows above it, with what enters the neighborhood added
/// and what leaves it taken away. With no lag, it starts from nothing.
#[derive(Clone)]
pub(super) struct Recipe {
    pub lag: usize,
    /// The digits of what enters and of what leaves, once the neighborhood's last row has been read.
    pub change: Vec<[Bit; 2]>,
    pub digits: usize,
    /// What the counts are raised by, modulo 2 to the number of digits.
    pub bias: u64,
    /// The counts at which births begin or end, and the same for survival.
    pub bounds: [Vec<u64>; 2],
}

/// The cheapest network, and its recipe for all cells; or on a grid of triangles, those for the even
/// cells and the odd. What a cell counts for has so many `planes`.
pub(super) fn plan(rule: &RangeRule, planes: usize) -> (Network, Vec<Recipe>) {
    let kinds = if rule.shape.is_triangular() { &[false, true][..] } else { &[false] };
    let kinds = Vec::from_iter(kinds.iter().map(|&is_odd| Neighborhood::new(rule, is_odd)));
    let plan = |lag: usize, shortest: usize| {
        let mut builder = Builder::new(planes);
        let recipes = kinds.iter().map(|kind| {
            let change = kind.change(&mut builder, lag, shortest);
            Recipe::new(rule, kind, planes, lag, &change)
        });
        let recipes = recipes.collect();
        (builder.finish(), recipes)
    };
    // A lag with far more cells than another is not worth building.
    let cells = |lag: usize| kinds[0].changes[lag].iter().filter(|&&weight| weight != 0).count();
    let fewest = (0..=MAX_LAG).map(cells).min().unwrap_or(0);
    let lags = (0..=MAX_LAG).filter(|&lag| cells(lag) <= 3 * fewest);
    let plans = lags.flat_map(|lag| SHORTEST_RUNS.map(|shortest| (lag, shortest)));
    let plans = plans.map(|(lag, shortest)| plan(lag, shortest));
    plans.min_by_key(|(network, _)| network.cost()).expect("one lag has the fewest cells")
}

impl Recipe {
    fn new(
        rule: &RangeRule,
        kind: &Neighborhood,
        planes: usize,
        lag: usize,
        sums: &[Number; 2],
    ) -> Self {
        let total = |part: fn(i32) -> i32| {
            let sum: u64 = kind.changes[0].iter().map(|&weight| part(weight) as u64).sum();
            sum * ((1 << planes) - 1)
        };
        let (bias, most) = (total(|weight| (-weight).max(0)), total(i32::abs));
        let digits = digits_of(most);
        let change = (0..sums[0].len().max(sums[1].len()).min(digits))
            .map(|digit| sums.each_ref().map(|sum| *sum.get(digit).unwrap_or(&Bit::ZERO)));
        let bounds = |counts: &[RangeInclusive<i64>], own_state| {
            let ends = counts.iter().flat_map(|counts| [*counts.start(), counts.end() + 1]);
            let raise = bias as i64 + i64::from(kind.surplus) * rule.value(own_state);
            ends.map(|end| (end + raise).max(0) as u64).filter(|&end| end <= most).collect()
        };
        let bounds = [bounds(&rule.births, 0), bounds(&rule.survivals, 1)];
        Self { lag, change: change.collect(), digits, bias, bounds }.with_cheapest_bias()
    }

    /// A bound's trailing zeros are digits that need no comparing, so one of the first is moved to 0.
    fn with_cheapest_bias(self) -> Self {
        let cost = |recipe: &Self| {
            let bounds = recipe.bounds.iter().flatten();
            bounds.map(|it| self.digits.saturating_sub(it.trailing_zeros() as usize)).sum::<usize>()
        };
        let firsts = self.bounds.iter().flat_map(|bounds| bounds.iter().take(2));
        let choices = firsts.chain(&[0]).map(|&bound| self.lowered(bound));
        choices.min_by_key(cost).expect("0 is a choice")
    }

    /// The same, with all counts lowered. Those that go below 0 wrap around to the top.
    fn lowered(&self, by: u64) -> Self {
        let modulus = 1 << self.digits;
        let lowered = |bounds: &Vec<u64>| {
            let end = (bounds.len() % 2 == 1).then_some(modulus);
            let bounds = bounds.iter().copied().chain(end);
            let wrapped = bounds.clone().filter(|bound| !(by..by + modulus).contains(bound));
            // A span that is cut by the wrap goes on from 0.
            let start = (wrapped.count() % 2 == 1).then_some(0);
            bounds.map(|bound| bound.wrapping_sub(by) % modulus).chain(start).collect()
        };
        let bounds = self.bounds.each_ref().map(lowered);
        Self { bias: self.bias.wrapping_sub(by), bounds, ..self.clone() }
    }
}

struct Neighborhood {
    /// For each lag, each cell's weight less the one that it had for the cell so many rows above.
    /// The first is just the weights.
    changes: [Grid<i32>; MAX_LAG + 1],
    /// The middle cell takes its neighbor's weight, so as not to break a run. That is so much more.
    surplus: i32,
}

impl Neighborhood {
    fn new(rule: &RangeRule, is_odd: bool) -> Self {
        let reach = rule.reach();
        let size = Size::new(2 * reach.rows + 1, 2 * reach.cols + 1);
        let weights = rule.offsets().map(|(down, right)| rule.weight(is_odd, down, right) as i32);
        let mut weights = Grid::from_vec(size, weights.collect()).expect("the reach is its size");
        let surplus = (rule.weight(is_odd, 0, 1) - rule.weight(is_odd, 0, 0)) as i32;
        weights[Pos::new(reach.rows, reach.cols)] += surplus;
        let change = |lag: usize| {
            let mut change = Grid::from_fn(Size::new(size.rows + lag, size.cols), |_| 0);
            for (pos, &weight) in weights.cells() {
                change[Pos::new(pos.row + lag, pos.col)] += weight;
                change[pos] -= if lag > 0 { weight } else { 0 };
            }
            change
        };
        Self { changes: array::from_fn(change), surplus }
    }

    /// Builds the sums of what enters and of what leaves.
    fn change(&self, builder: &mut Builder, lag: usize, shortest: usize) -> [Number; 2] {
        let Size { rows, cols } = self.changes[lag].size();
        let runs = runs::cut(self.changes[lag].clone(), shortest);
        let corner = Offset::new(1 - rows as isize, -(cols as isize / 2));
        [1, -1].map(|sign| builder.sum(&runs, corner, sign))
    }
}
