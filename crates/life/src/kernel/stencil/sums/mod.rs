//! Larger than Life, by running sums.
//!
//! Going down a column, a count changes only by the cells that enter the neighborhood and those that
//! leave it. A [`recipe`] cuts those into straight [`runs`], and has a [`network`] of adders sum
//! them on [`tapes`]. The sums then move the [`totals`] on.

mod network;
mod recipe;
mod runs;
mod step;
mod tapes;
mod totals;

use std::ops::Range;

use network::Network;
use recipe::{MAX_LAG, Recipe};
use step::Step;
use tapes::{BAND, Format, Tapes};
use torula_grid::Size;

use super::window::Window;
use crate::kernel::Scratch;
use crate::rule::range::RangeRule;
use crate::simd::Cpu;

#[derive(Clone)]
pub(super) struct Sums {
    pub reach: Size,
    /// For each binary digit of what a cell counts for, the states that have it.
    planes: Vec<Vec<usize>>,
    network: Network,
    recipes: Vec<Recipe>,
    /// Whether nothing is born or survives where no cell is in state 1.
    is_quiet: bool,
}

impl Sums {
    pub(super) fn new(rule: &RangeRule) -> Self {
        let having = |digit: usize| {
            Vec::from_iter((0..rule.states).filter(|&it| rule.value(it as u8) >> digit & 1 == 1))
        };
        let mut planes = Vec::from_iter((0..4).map(having));
        while planes.pop_if(|states| states.is_empty()).is_some() {}
        let (network, recipes) = recipe::plan(rule, planes.len());
        let is_quiet = planes == [[1]] && !rule.has_b0();
        Self { reach: rule.reach(), planes, network, recipes, is_quiet }
    }

    /// The most cells that are best stepped in one window.
    pub(super) fn block(&self) -> Size {
        Size::new(256.max(4 * self.reach.rows), 4096)
    }

    /// Runs one generation of a window whose first plane holds the cells in state 1.
    pub(super) fn run(&self, cpu: Cpu, states: usize, window: &mut Window) {
        let (layout, is_odd) = (window.layout, window.is_odd);
        let values = (self.planes != [[1]]).then(|| {
            Vec::from_iter(self.planes.iter().flat_map(|states| cells_in(states, window)))
        });
        let format = Format::new(layout);
        let strips = self.strips(window, format.strip);
        let mut room = Scratch::<u64>::new((), format.room_for(&self.network));
        let tapes = Tapes::new(&self.network, format, room.vectors());
        let (live, ages) = window.split().1.split_at_mut(layout.pitch());
        cpu.run(Step { sums: self, layout, is_odd, strips, values, live, ages, states, tapes });
    }

    /// Cuts a window into strips of at most so many rows, and leaves out those that change nothing.
    fn strips(&self, window: &Window, most: usize) -> Vec<Range<usize>> {
        // After so many empty rows, the tapes and the totals are as they began.
        let settling = 2 * self.reach.rows + MAX_LAG + totals::ROWS;
        let (mut strips, mut busy_until) = (Vec::<Range<usize>>::new(), 0);
        let rows = window.layout.size().rows;
        for top in (0..rows).step_by(BAND) {
            if !self.is_quiet || !window.are_empty(top..rows.min(top + BAND)) {
                busy_until = top + BAND + settling;
            }
            match strips.last_mut() {
                _ if top >= busy_until => {}
                Some(last) if last.end == top && last.len() < most => last.end += BAND,
                _ => strips.push(top..top + BAND),
            }
        }
        strips
    }
}

/// The plane of the cells that are in any of these states.
fn cells_in(states: &[usize], window: &Window) -> impl Iterator<Item = u64> {
    let planes: Vec<_> = (0..window.layout.planes).map(|plane| window.plane(plane)).collect();
    (0..planes[0].len()).map(move |at| {
        let is_in = |state: usize| {
            let ages = (0..8).map(|bit| state.saturating_sub(1) >> bit & 1 == 1);
            let bits = planes.iter().zip([state == 1].into_iter().chain(ages));
            bits.fold(!0, |all, (plane, bit)| all & if bit { plane[at] } else { !plane[at] })
        };
        states.iter().fold(0, |any, &state| any | is_in(state))
    })
}
