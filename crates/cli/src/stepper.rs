//! Stepping an engine while the user watches, and may interrupt.

use std::time::Instant;

use anyhow::{Context, Result};
use torula::life::{Control, Count, Engine};
use torula_view::{Picture, PictureOptions};

use crate::interrupt;
use crate::progress::Progress;

/// A run of so many generations, taken in one leg or in many, under one progress bar.
#[derive(Debug)]
pub(crate) struct Stepper<'a> {
    engine: &'a mut dyn Engine,
    total: f64,
    left: Count,
    progress: Progress,
}

impl<'a> Stepper<'a> {
    pub(crate) fn new(
        label: &'static str,
        engine: &'a mut dyn Engine,
        generations: &Count,
    ) -> Result<Self> {
        if !generations.is_zero() {
            interrupt::defer()?;
        }
        let (total, left) = (generations.to_f64(), generations.clone());
        Ok(Self { engine, total, left, progress: Progress::new(label) })
    }

    pub(crate) fn engine(&self) -> &dyn Engine {
        self.engine
    }

    /// Whether every generation has been run, or the user wants no more.
    pub(crate) fn is_over(&self) -> bool {
        self.left.is_zero() || interrupt::requested()
    }

    /// Runs to the end, at most `stride` generations a call, and returns how many were left out.
    pub(crate) fn finish(mut self, stride: Option<&Count>) -> Result<Count> {
        while !self.is_over() {
            let leg = stride.map_or(&self.left, |stride| stride.min(&self.left)).clone();
            self.advance(&leg, None)?;
        }
        Ok(self.left)
    }

    /// Runs to the end or until `deadline`, and returns how many generations that was.
    pub(crate) fn run_until(&mut self, deadline: Option<Instant>) -> Result<Count> {
        self.advance(&self.left.clone(), deadline)
    }

    /// Runs to the end, and draws the generations on the way.
    pub(crate) fn animate(&mut self, options: &PictureOptions) -> Result<Picture> {
        let end = self.engine.generation() + &self.left;
        let show = |share| self.progress.set(share);
        let control = Control::new().on_progress(&show).stop_when(&interrupt::requested);
        let picture = options.animate(self.engine, &self.left, &control)?;
        self.left = end.checked_sub(&self.engine.generation()).unwrap_or_default();
        Ok(picture)
    }

    fn advance(&mut self, leg: &Count, deadline: Option<Instant>) -> Result<Count> {
        let (before, length) = (self.total - self.left.to_f64(), leg.to_f64());
        let show = |share: f64| self.progress.set((before + share * length) / self.total);
        let stop = || interrupt::requested() || deadline.is_some_and(|due| Instant::now() >= due);
        let ran = self
            .engine
            .advance(leg, &Control::new().on_progress(&show).stop_when(&stop))
            .with_context(|| format!("stopped at generation {}", self.engine.generation()))?;
        self.left = self.left.checked_sub(&ran).unwrap_or_default();
        Ok(ran)
    }
}
