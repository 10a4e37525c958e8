//! Finding the cycle of a board, with most generations run in deep passes.
//!
//! This is Brent's cycle detection, with baby steps and giant steps. At doubling intervals, a
//! *stretch* of consecutive generations is stepped singly, and a key is kept for each. The board then
//! goes on by the stretch's length at a time. Whatever the period, it lands on a repeat of one of them.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use torula_grid::{BitGrid, Edges, Offset};
use torula_life::internal::PASS_DEPTH;
use torula_life::{Board, Control, Engine, World};

use super::shift::{row_counts, shift_between};
use crate::error::Result;
use crate::motion::Motion;
use crate::search::{LOOKAHEAD, Search};

const STRETCH: u64 = PASS_DEPTH as u64;

/// A board, and its generation counted from the start of the search.
#[derive(Clone, Debug)]
pub(super) struct Moment {
    pub board: Board,
    pub generation: u64,
}

/// A [`Moment`] in half the memory.
#[derive(Clone)]
struct Saved {
    world: World,
    generation: u64,
}

/// The first moment in the cycle that some stride lands on.
struct Landing {
    moment: Moment,
    /// The moment a stride earlier, or the same one if no stride was taken.
    before: Saved,
    /// How far the cells move in a period.
    shift: Offset,
}

/// One search. Its methods give `None` once the control says to stop.
pub(super) struct CycleSearch<'a> {
    search: &'a Search,
    control: &'a Control<'a>,
    edges: Edges,
    start: Saved,
    /// The generation and the population to report if no cycle is found.
    pub reached: (u64, u64),
}

impl<'a> CycleSearch<'a> {
    pub(super) fn new(world: &World, search: &'a Search, control: &'a Control<'a>) -> Self {
        let (edges, start) =
            (super::edges(world.topology()), Saved { world: world.clone(), generation: 0 });
        Self { search, control, edges, start, reached: (0, 0) }
    }

    /// The first moment of the cycle, and its least period.
    pub(super) fn find(&mut self) -> Result<Option<(Moment, Motion)>> {
        let Some((period, hint)) = self.find_period(self.resume(&self.start)?) else {
            return Ok(None);
        };
        let mut coarse = self.seek(&hint, period, STRETCH)?;
        // A stretch can be in the cycle and yet too short for its period.
        if coarse.as_ref().is_some_and(|it| it.moment.generation == hint.generation) {
            drop(coarse);
            coarse = self.seek(&self.start, period, STRETCH)?;
        }
        let Some(before) = coarse.map(|it| it.before) else { return Ok(None) };
        let onset = self.seek(&before, period, 1)?;
        Ok(onset.map(|it| (it.moment, Motion { period, shift: it.shift })))
    }

    /// The least period, and the start of the stretch before the one that showed it.
    fn find_period(&mut self, mut now: Moment) -> Option<(u64, Saved)> {
        let limit = self.search.generations;
        // The last stretch is taken at the limit, and its period may be as long again.
        let end = limit.saturating_add(limit.max(LOOKAHEAD));
        let mut hint = self.start.clone();
        self.reached = (0, now.board.count_alive());
        loop {
            let first = now.clone();
            let is_last = first.generation == limit;
            let until = if is_last { end } else { limit.min(2 * first.generation.max(STRETCH)) };
            let mut keys = Vec::new();
            while now.generation < until {
                let mut stride = STRETCH;
                if keys.len() < STRETCH as usize {
                    keys.push(key(now.board.cells()));
                    stride = 1;
                }
                let stride = stride.min(until - now.generation);
                self.run(&mut now, stride)?;
                self.control.report(now.generation as f64 / end as f64);
                if !is_last {
                    self.reached = (now.generation, now.board.count_alive());
                }
                let is_giant_step = keys.len() == STRETCH as usize || now.generation == until;
                if is_giant_step && let Some(multiple) = self.repeat_in(&first, &keys, &now) {
                    return Some((self.least_period(&now, multiple)?, hint));
                }
            }
            if is_last {
                return None;
            }
            hint = save(&first)?;
        }
    }

    /// How long ago a generation of the stretch was as the board is `now`.
    fn repeat_in(&self, first: &Moment, keys: &[u64], now: &Moment) -> Option<u64> {
        let key = key(now.board.cells());
        let mut matches = (first.generation..).zip(keys).filter(|&(_, &it)| it == key).peekable();
        let mut early = matches.peek().map(|_| first.clone())?;
        matches.find_map(|(generation, _)| {
            let stride = generation - early.generation;
            self.run(&mut early, stride)?;
            self.shift(&early, now).map(|_| now.generation - generation)
        })
    }

    fn least_period(&self, now: &Moment, multiple: u64) -> Option<u64> {
        let mut late = now.clone();
        for period in (1..multiple).filter(|&period| multiple.is_multiple_of(period)) {
            let stride = now.generation + period - late.generation;
            self.run(&mut late, stride)?;
            if self.shift(now, &late).is_some() {
                return Some(period);
            }
        }
        Some(multiple)
    }

    /// Goes on by `stride` at a time until the board is in the cycle.
    fn seek(&self, from: &Saved, period: u64, stride: u64) -> Result<Option<Landing>> {
        let (mut early, mut before) = (self.resume(from)?, from.clone());
        let mut late = early.clone();
        let mut seek = || {
            self.run(&mut late, period)?;
            loop {
                if let Some(shift) = self.shift(&early, &late) {
                    return Some(shift);
                }
                before = save(&early)?;
                self.run(&mut early, stride)?;
                self.run(&mut late, stride)?;
            }
        };
        Ok(seek().map(|shift| Landing { moment: early, before, shift }))
    }

    fn shift(&self, early: &Moment, late: &Moment) -> Option<Offset> {
        let is_as_full = early.board.count_alive() == late.board.count_alive();
        is_as_full.then(|| shift_between(early.board.cells(), late.board.cells(), self.edges))?
    }

    fn run(&self, moment: &mut Moment, generations: u64) -> Option<()> {
        moment.generation += generations;
        let ran = moment.board.advance(&generations.into(), &self.control.on_progress(&drop));
        (ran.ok()? == generations).then_some(())
    }

    fn resume(&self, Saved { world, generation }: &Saved) -> Result<Moment> {
        let board = Board::with_simd(world.clone(), self.search.simd)?;
        Ok(Moment { board, generation: *generation })
    }
}

fn save(moment: &Moment) -> Option<Saved> {
    Some(Saved { world: moment.board.to_world().ok()?, generation: moment.generation })
}

/// A hash that no shift of the board changes.
fn key(cells: &BitGrid) -> u64 {
    let counts = row_counts(cells);
    let pairs = counts.iter().zip(counts.iter().cycle().skip(1));
    // The hash is nearly linear, so a plain sum would tell little more than the population.
    let squared = pairs.map(|pair| FxBuildHasher.hash_one(pair)).map(|it| it.wrapping_mul(it));
    squared.fold(0, u64::wrapping_add)
}
