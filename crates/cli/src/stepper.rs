//! Long jobs: they show their progress, and stop at a signal.

use anyhow::{Error, Result};
use torula::life::{Control, Engine, Pacer};

use crate::progress::Progress;
use crate::signals::{self, Policy};

/// Runs a job that takes a [`Control`], under a progress bar.
pub(crate) fn watched<T>(label: &'static str, job: impl FnOnce(&Control<'_>) -> T) -> T {
    signals::set_policy(Policy::Defer);
    let progress = Progress::new(label);
    let (control, report) =
        (Control::new().stop_when(&signals::should_stop), |share| progress.set(share));
    job(&if progress.is_watched() { control.on_progress(&report) } else { control })
}

/// Runs to the end or to a signal. After each leg but the last, and at SIGUSR1, it calls `between`.
///
/// `on_any_rank` tells whether something holds in any process of the job.
pub(crate) fn run_legs<E: Engine>(
    label: &'static str,
    engine: &mut E,
    pacer: &mut Pacer,
    on_any_rank: impl Fn(bool) -> bool,
    mut between: impl FnMut(&mut E) -> Result<()>,
) -> Result<()> {
    if pacer.left().is_zero() {
        return Ok(());
    }
    watched(label, |control| {
        let stop = || signals::should_stop() || signals::wants_checkpoint();
        let control = control.stop_when(&stop);
        loop {
            let has_run = pacer.advance(engine, &control).map_err(|error| {
                Error::new(error).context(format!("stopped at generation {}", engine.generation()))
            })?;
            if pacer.left().is_zero() || on_any_rank(signals::should_stop()) {
                return Ok(());
            } else if signals::take_checkpoint_request() || has_run {
                between(engine)?;
            }
        }
    })
}
