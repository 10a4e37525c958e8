//! Stepping a [`Window`] of bit planes, under a rule of any family.
//!
//! Each family has a way to find the cells that live: a [`circuit`] or [`sums`]. Those that do not
//! then [`decay`]. A table has neither, and its cells are looked up as [`bytes`].

mod bytes;
mod circuit;
mod decay;
mod sums;
mod window;

pub(crate) use bytes::Lookup;
use circuit::Steps;
use sums::Sums;
use torula_grid::Size;
pub(crate) use window::{Layout, Window};

use super::program::run_seeds;
use super::{Effort, Program};
use crate::pattern::age_planes;
use crate::rule::{Family, Rule};
use crate::simd::{Cpu, MAX_LANES};

/// A rule, ready to run on windows.
#[derive(Clone)]
pub(crate) struct Stencil {
    method: Method,
    states: usize,
    cpu: Cpu,
}

#[derive(Clone)]
enum Method {
    /// With no program it is that of `B2/S`, which is compiled in for Brian's Brain.
    Circuit(Option<Program>),
    Sums(Sums),
    Bytes(Lookup),
}

impl Stencil {
    pub(crate) fn new(rule: &Rule, effort: Effort, cpu: Cpu) -> Self {
        let method = match rule.family() {
            None | Some(Family::Generations { .. }) => {
                let base = rule.base();
                let is_seeds = Rule::from_counts([2], []).is_ok_and(|seeds| seeds == base);
                Method::Circuit((!is_seeds).then(|| Program::new(&base, effort)))
            }
            Some(Family::Range(rule)) => Method::Sums(Sums::new(rule)),
            Some(Family::Marked { .. } | Family::Table(_)) => Method::Bytes(Lookup::new(rule)),
        };
        Self { method, states: rule.states(), cpu }
    }

    /// The live cells' plane, and those of their ages.
    pub(crate) fn planes(&self) -> usize {
        1 + age_planes(self.states)
    }

    /// How many rows and columns a cell's influence spreads in a generation.
    pub(crate) fn reach(&self) -> Size {
        match &self.method {
            Method::Sums(sums) => sums.reach,
            _ => Size::square(1),
        }
    }

    /// The generations that are best run for one trip through memory, if a window may have so many rows.
    pub(crate) fn depth(&self, rows: usize) -> usize {
        match self.method {
            // Each generation adds two rows to the halo.
            Method::Circuit(_) if rows < 512 => 32,
            Method::Circuit(_) => 64,
            Method::Sums(_) => 1,
            Method::Bytes(_) => 8,
        }
    }

    /// About how many times as long a cell takes as under a circuit.
    pub(crate) fn cost(&self) -> usize {
        match self.method {
            Method::Circuit(_) => 1,
            Method::Sums(_) => 8,
            Method::Bytes(_) => 32,
        }
    }

    /// The most cells that are best stepped in one window of a board. Its working memory then fits
    /// the cache, unless the halo would take too great a share.
    pub(crate) fn block(&self, depth: usize) -> Size {
        match &self.method {
            Method::Circuit(_) => Size::new((16 * depth).max(64), 22 * 64),
            Method::Sums(sums) => sums.block(),
            Method::Bytes(_) => Size::new(256, 1024),
        }
    }

    /// The layout of a window that runs these `cells` for so many generations.
    pub(crate) fn layout(&self, cells: Size, depth: usize) -> Layout {
        let (reach, words) = (self.reach(), cells.cols.div_ceil(64));
        let halo_words = (reach.cols * depth).div_ceil(64);
        let least = words + 2 * halo_words;
        // The rows to spare let loops read a little past either end.
        let (spare_rows, stride) = match self.method {
            Method::Circuit(_) => (1, least.next_multiple_of(MAX_LANES)),
            // A row's last vector must not reach the cells of the next.
            Method::Sums(_) => (0, least.max(words.next_multiple_of(self.cpu.lanes()))),
            Method::Bytes(_) => (1, least),
        };
        let halo_rows = reach.rows * depth + spare_rows;
        Layout { cells, halo_rows, halo_words, stride, planes: self.planes() }
    }

    /// Runs the generations that the window was laid out for. The cells are complemented before and
    /// after, as `complements` says.
    pub(crate) fn run(&self, window: &mut Window, depth: usize, complements: [bool; 2]) {
        let complement = |window: &mut Window, is_wanted: bool| {
            if is_wanted {
                window.plane_mut(0).iter_mut().for_each(|word| *word = !*word);
            }
        };
        complement(window, complements[0]);
        match &self.method {
            Method::Circuit(program) => decay::with_state_one(window, |window| {
                let steps = Steps { window, states: self.states, depth };
                match program {
                    Some(program) => program.run(self.cpu, steps),
                    None => run_seeds(self.cpu, steps),
                }
            }),
            Method::Sums(sums) => {
                decay::with_state_one(window, |it| sums.run(self.cpu, self.states, it));
            }
            Method::Bytes(lookup) => bytes::run(lookup, self.cpu, window, depth),
        }
        complement(window, complements[1]);
    }
}
