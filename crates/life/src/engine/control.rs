//! Watching and stopping a long advance.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::geometry::Count;

/// How a caller follows and stops [`Engine::advance`](crate::Engine::advance).
///
/// Engines consult it often, so both closures should be quick.
///
/// ```
/// use std::time::{Duration, Instant};
/// use torula_life::{Control, Count, Soup, World};
///
/// let mut engine = World::random(Soup::new(1)).build()?.start()?;
/// let deadline = Instant::now() + Duration::from_millis(10);
/// let late = || Instant::now() > deadline;
/// let ran = engine.advance(&Count::from(u64::MAX), &Control::new().stop_when(&late))?;
/// assert_eq!(engine.generation(), ran);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Default)]
#[must_use]
pub struct Control<'a> {
    stop: Option<&'a (dyn Fn() -> bool + Sync)>,
    progress: Option<&'a (dyn Fn(f64) + Sync)>,
}

impl<'a> Control<'a> {
    /// Never stops, and reports to no one.
    pub const fn new() -> Self {
        Self { stop: None, progress: None }
    }

    /// Ends the advance soon after `stop` returns true.
    pub const fn stop_when(self, stop: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// Tells `progress` what share of the advance is done, from 0 to 1.
    pub const fn on_progress(self, progress: &'a (dyn Fn(f64) + Sync)) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// For engines: whether to stop now.
    pub fn should_stop(&self) -> bool {
        self.stop.is_some_and(|stop| stop())
    }

    pub(super) const fn is_watched(&self) -> bool {
        self.progress.is_some()
    }

    /// For engines: reports the share done.
    pub fn report(&self, share: f64) {
        if let Some(progress) = self.progress {
            progress(share);
        }
    }
}

/// Remembers a request to stop, which a [`Control`] need not repeat.
pub(super) struct Latch<'a> {
    control: &'a Control<'a>,
    has_stopped: AtomicBool,
}

impl<'a> Latch<'a> {
    pub(super) fn new(control: &'a Control<'a>) -> Self {
        Self { control, has_stopped: AtomicBool::new(false) }
    }

    /// Whether the control says to stop, or said so before.
    pub(super) fn should_stop(&self) -> bool {
        if self.control.should_stop() {
            self.has_stopped.store(true, Relaxed);
        }
        self.has_stopped()
    }

    pub(super) fn has_stopped(&self) -> bool {
        self.has_stopped.load(Relaxed)
    }
}

/// The loop of an engine's `advance`. `run` is told how many generations are left, and returns how
/// many it ran.
#[expect(clippy::missing_errors_doc, reason = "they are those of `run`")]
pub fn advance_by<E>(
    generations: &Count,
    control: &Control<'_>,
    mut run: impl FnMut(&Count) -> Result<Count, E>,
) -> Result<Count, E> {
    let mut left = generations.clone();
    while !left.is_zero() && !control.should_stop() {
        left -= run(&left)?;
        control.progress.inspect(|report| report(1.0 - left.to_f64() / generations.to_f64()));
    }
    Ok(if left.is_zero() { generations.clone() } else { generations - left })
}

impl fmt::Debug for Control<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control").finish_non_exhaustive()
    }
}
