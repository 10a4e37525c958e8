//! The ranks of a job, and its collective operations.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::{fs, thread};

use crate::error::MpiError;
use crate::network::Network;

/// The rank that reads and prints for the whole job.
pub(crate) const LEADER: usize = 0;

/// One rank's handle on all the ranks of a job. Clones share the connection.
#[derive(Clone, Debug)]
pub struct Cluster {
    pub(crate) network: Arc<dyn Network>,
}

impl Cluster {
    /// A cluster on a network of your own.
    pub fn new(network: impl Network + 'static) -> Self {
        Self { network: Arc::new(network) }
    }

    /// This rank's number, from 0.
    pub fn rank(&self) -> usize {
        self.network.rank()
    }

    /// How many ranks there are.
    pub fn ranks(&self) -> usize {
        self.network.ranks()
    }

    /// Whether this is rank 0, which has the standard input and should do the printing.
    pub fn is_leader(&self) -> bool {
        self.rank() == LEADER
    }

    /// Every rank's `word`, in the order of the ranks. Collective.
    pub fn share(&self, word: u64) -> Vec<u64> {
        self.network.share(word)
    }

    /// Makes a failure of any rank a failure of all. Collective.
    ///
    /// # Errors
    ///
    /// The first rank that failed keeps its error. The others get [`MpiError::Elsewhere`].
    pub fn agree<T, E: From<MpiError>>(&self, result: Result<T, E>) -> Result<T, E> {
        match self.share(result.is_err().into()).iter().position(|&failed| failed != 0) {
            Some(rank) if rank != self.rank() => Err(MpiError::Elsewhere { rank }.into()),
            _ => result,
        }
    }

    /// How many threads this rank should run: the cores that it may use, divided among the ranks
    /// that may use the same ones. Collective.
    pub fn fair_threads(&self) -> usize {
        // Where there is no such file, ranks are not bound to cores.
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let allowed = status.lines().find(|line| line.starts_with("Cpus_allowed:"));
        let place = fingerprint((self.network.machine(), allowed));
        let sharers = self.share(place).into_iter().filter(|&other| other == place).count();
        (thread::available_parallelism().map_or(1, usize::from) / sharers).max(1)
    }

    /// The leader's `text`, on every rank. Collective.
    pub(crate) fn broadcast(&self, text: &str) -> String {
        let mut symbols: Vec<u64> = text.chars().map(u64::from).collect();
        let length = self.share(symbols.len() as u64)[LEADER];
        symbols.resize(length as usize, 0);
        if self.is_leader() {
            let sends: Vec<_> = (1..self.ranks()).map(|rank| (rank, &symbols[..])).collect();
            self.network.transfer(&sends, &mut []);
        } else {
            self.network.transfer(&[], &mut [(LEADER, &mut symbols)]);
        }
        symbols.into_iter().filter_map(|symbol| char::from_u32(symbol as u32)).collect()
    }
}

/// A hash that is the same on every rank, since all run the same program.
pub(crate) fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
