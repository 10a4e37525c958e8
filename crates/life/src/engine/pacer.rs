//! Running in legs, so that the caller can sample, draw or save between them.

use std::time::Duration;

use crate::clock::Instant;
use crate::engine::{Control, Engine, Result};
use crate::geometry::Count;

/// Divides a run into legs of at most so many generations, or about so much time.
///
/// ```
/// use torula_life::{Control, Pacer, Soup, World};
///
/// let mut engine = World::random(Soup::new(1)).build()?.start()?;
/// let (mut pacer, mut seen) = (Pacer::new(25u32).every(10u32), Vec::new());
/// while pacer.advance(&mut *engine, &Control::new())? {
///     seen.push(engine.generation());
/// }
/// assert_eq!(seen, [10, 20, 25]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Pacer {
    left: Count,
    /// The length of the whole run, for reports of progress.
    total: f64,
    every: Option<Count>,
    interval: Option<Duration>,
    /// How many legs in a row ran out of time before their first generation.
    timeouts: u32,
}

impl Pacer {
    /// A run of so many generations, in one leg.
    pub fn new(generations: impl Into<Count>) -> Self {
        let left = generations.into();
        Self { total: left.to_f64(), left, every: None, interval: None, timeouts: 0 }
    }

    /// Ends each leg after this many generations, at least 1.
    pub fn every(self, generations: impl Into<Count>) -> Self {
        Self { every: Some(generations.into().max(1u32.into())), ..self }
    }

    /// Ends each leg soon after this time. The time doubles after a leg that ran no generation, so
    /// a long HashLife leap eventually completes.
    ///
    /// Bare WebAssembly has no clock, so there the time is estimated from the work done.
    pub fn interval(self, time: Duration) -> Self {
        Self { interval: Some(time), ..self }
    }

    /// The generations that are still to run.
    pub fn left(&self) -> &Count {
        &self.left
    }

    /// Runs one leg, and returns whether it ran any generation. `control` can end the leg early,
    /// and is told the progress of the whole run.
    ///
    /// # Errors
    ///
    /// As for [`Engine::advance`].
    pub fn advance(&mut self, engine: &mut dyn Engine, control: &Control<'_>) -> Result<bool> {
        if self.left.is_zero() {
            return Ok(false);
        }
        let leg = self.every.as_ref().map_or(&self.left, |every| every.min(&self.left));
        // With neither a deadline nor a watcher, a leg has no set-up, which single steps would feel.
        let (ran, is_late) = if self.interval.is_none() && !control.is_watched() {
            (engine.advance(leg, control)?, false)
        } else {
            self.watch(engine, leg, control)?
        };
        self.left.reduce(&ran);
        self.timeouts = if ran.is_zero() { self.timeouts + u32::from(is_late) } else { 0 };
        Ok(!ran.is_zero())
    }

    /// Runs a leg to its deadline. Returns the generations run, and whether the deadline has passed.
    fn watch(
        &self,
        engine: &mut dyn Engine,
        leg: &Count,
        control: &Control<'_>,
    ) -> Result<(Count, bool)> {
        let time = self.interval.and_then(|it| it.checked_mul(1u32.checked_shl(self.timeouts)?));
        let deadline = time.map(|time| (Instant::now(), time));
        let is_late = || deadline.is_some_and(|(start, time)| start.elapsed() >= time);
        let stop = || control.should_stop() || is_late();
        let report = |share: f64| {
            control.report(1.0 - (self.left.to_f64() - share * leg.to_f64()) / self.total);
        };
        let ran = engine.advance(leg, &Control::new().stop_when(&stop).on_progress(&report))?;
        Ok((ran, is_late()))
    }
}
