//! Running in legs, so that the caller can sample, draw or save between them.

use std::time::{Duration, Instant};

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
        let time = self.interval.and_then(|it| it.checked_mul(1u32.checked_shl(self.timeouts)?));
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        let is_late = || deadline.is_some_and(|deadline| Instant::now() >= deadline);
        let stop = || control.should_stop() || is_late();
        let report = |share: f64| {
            control.report(1.0 - (self.left.to_f64() - share * leg.to_f64()) / self.total);
        };

        let quiet = Control::new().stop_when(&stop);
        let ran = engine
            .advance(leg, &if control.is_watched() { quiet.on_progress(&report) } else { quiet })?;
        if ran < self.left {
            self.left.0 -= &ran.0;
        } else {
            self.left = Count::ZERO;
        }
        self.timeouts = if ran.is_zero() { self.timeouts + u32::from(is_late()) } else { 0 };
        Ok(!ran.is_zero())
    }
}
