//! Steps that all ranks take together.

use anyhow::{Error, Result};
use torula_mpi::{Cluster, MpiError};

/// Runs `job` on the leader. If it fails, all ranks do.
pub(super) fn on_leader<T>(
    cluster: &Cluster,
    job: impl FnOnce() -> Result<T>,
) -> Result<Option<T>> {
    cluster.agree(cluster.is_leader().then(job).transpose())
}

/// Whether something holds on any rank.
pub(super) fn on_any(cluster: &Cluster, holds: bool) -> bool {
    cluster.share(holds.into()).contains(&1)
}

/// The error as another engine would have given it, so that it gets the same remedy.
pub(super) fn plain(error: MpiError) -> Error {
    match error {
        MpiError::Engine(error) => error.into(),
        MpiError::Read(error) => error.into(),
        MpiError::Write(error) => error.into(),
        other => other.into(),
    }
}
