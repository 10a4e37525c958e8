//! A command as one rank of an MPI job.
//!
//! All ranks take the same path through a command. So whatever can fail on one rank alone goes
//! through [`Cluster::agree`], and whatever is printed is printed by one.

use std::time::Instant;

use anyhow::{Error, Result};
use torula::life::{Count, Engine};
use torula_mpi::{Band, Cluster, MpiError};

use crate::commands::Outcome;
use crate::flags::EngineFlags;
use crate::report::Report;
use crate::stepper::Stepper;
use crate::{interrupt, messages};

/// Joins the other ranks, starts this one's threads, and runs `job`.
pub(crate) fn together(
    engine: &EngineFlags,
    job: impl FnOnce(&Cluster) -> Result<Outcome>,
) -> Result<Outcome> {
    let cluster = Cluster::join()?;
    let threads = engine.set_threads_or(cluster.fair_threads()).and_then(|()| engine.check());
    match cluster.agree(threads).and_then(|()| job(&cluster)) {
        Err(error) if cluster.ranks() > 1 => {
            match error.downcast_ref() {
                Some(MpiError::Elsewhere { .. }) => {}
                _ if cluster.is_leader() => messages::error(&error),
                _ => messages::error(&error.context(format!("rank {}", cluster.rank()))),
            }
            // `mpirun` ends every rank as soon as one exits, so none may leave before that is said.
            cluster.share(0);
            Ok(Outcome::Failed)
        }
        outcome => outcome,
    }
}

/// The error as another engine would have given it, so that it finds its remedy.
pub(crate) fn plain(error: MpiError) -> Error {
    match error {
        MpiError::Engine(error) => error.into(),
        MpiError::Read(error) => error.into(),
        MpiError::Write(error) => error.into(),
        other => other.into(),
    }
}

/// Runs `job` on the leader, and has all ranks share its fate.
pub(crate) fn on_leader<T>(
    cluster: &Cluster,
    job: impl FnOnce() -> Result<T>,
) -> Result<Option<T>> {
    cluster.agree(cluster.is_leader().then(job).transpose())
}

/// Runs `generations` in legs, and returns how many an interrupt of any rank left out.
///
/// A leg ends after `stride` generations, or at the time that `deadline` gave when it began.
/// `between` is called between one leg and the next.
pub(crate) fn run_legs(
    cluster: &Cluster,
    band: &mut Band,
    generations: &Count,
    stride: Option<&Count>,
    deadline: impl Fn() -> Option<Instant>,
    mut between: impl FnMut(&Band) -> Result<()>,
) -> Result<Count> {
    cluster.agree(interrupt::defer())?;
    let mut left = generations.clone();
    loop {
        let leg = stride.map_or(&left, |stride| stride.min(&left));
        let ran = Stepper::new("running", band, leg)?.run_until(deadline())?;
        left = left.checked_sub(&ran).unwrap_or_default();
        if left.is_zero() || cluster.share(interrupt::requested().into()).contains(&1) {
            return Ok(left);
        }
        between(band)?;
    }
}

/// What [`Report::of_run`] gives, from sums over the ranks.
pub(crate) fn report(cluster: &Cluster, band: &Band, seed: Option<u64>) -> Result<Report> {
    let mut report = Report::default();
    report.add("rule", format!("{}:{}", band.rule(), band.topology()));
    report.add("generation", band.generation().to_string());
    report.add("population", band.population()?.to_string());
    report.add("engine", band.name());
    report.add("checksum", band.checksum().to_string());
    if let Some(seed) = seed {
        report.add("seed", seed.to_string());
    }
    report.add("ranks", cluster.ranks());
    Ok(report)
}
