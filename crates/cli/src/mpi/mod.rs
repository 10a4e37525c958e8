//! `--engine mpi`: a command as one rank of an MPI job.
//!
//! All ranks take the same path through a command. So whatever can fail on one rank alone goes
//! through [`Cluster::agree`], and whatever is printed is printed by one.

mod collective;
mod commands;
mod source;

use anyhow::Result;
use torula_mpi::{Cluster, MpiError};

use crate::commands::{Command, Outcome};
use crate::failure;
use crate::flags::EngineFlags;
use crate::flags::values::EngineChoice;

/// Runs the command, if it is one for this engine.
pub(crate) fn execute(command: &Command) -> Option<Result<Outcome>> {
    match command {
        Command::Run(run) if run.engine.engine == EngineChoice::Mpi => {
            Some(in_cluster(&run.engine, |cluster| commands::run(run, cluster)))
        }
        Command::Bench(bench) if bench.engine.engine == EngineChoice::Mpi => {
            Some(in_cluster(&bench.engine, |cluster| commands::bench(bench, cluster)))
        }
        _ => None,
    }
}

/// Joins the other ranks, starts this one's threads, and runs `job`.
fn in_cluster(
    engine: &EngineFlags,
    job: impl FnOnce(&Cluster) -> Result<Outcome>,
) -> Result<Outcome> {
    let cluster = Cluster::join()?;
    let mut cpu = engine.cpu;
    cpu.threads = cpu.threads.or(Some(cluster.fair_threads()));
    let ready = cluster.agree(cpu.set_threads().and_then(|()| engine.check()));
    ready.and_then(|()| job(&cluster)).or_else(|error| {
        let outcome = match error.downcast_ref() {
            Some(MpiError::Elsewhere { .. }) => Outcome::Failed,
            _ if cluster.is_leader() => failure::report(&error),
            _ => failure::report(&error.context(format!("rank {}", cluster.rank()))),
        };
        // `mpirun` ends every rank as soon as one exits, so all wait until the error is printed.
        cluster.share(0);
        Ok(outcome)
    })
}
