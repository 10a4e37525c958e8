//! The network of a job that `mpirun` or a scheduler has started.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fmt, thread};

use mpi::environment::Universe;
use mpi::request::{Request, Scope, scope};
use mpi::traits::{Communicator, CommunicatorCollectives, Destination, Source};
use mpi::{Rank, Threading};

use crate::cluster::Cluster;
use crate::error::{MpiError, Result};
use crate::network::Network;

/// MPI counts the words of a message in 32 bits.
const MAX_WORDS: usize = 1 << 27;

/// Most MPI libraries move a large message only while they are being called, and spin in a blocking
/// wait. Polling this often keeps the message moving, and leaves the cores free for stepping.
const PAUSE: Duration = Duration::from_micros(100);

impl Cluster {
    /// Starts MPI, and joins the other ranks of the job. Collective.
    ///
    /// A program that was not started by `mpirun` or a scheduler is a cluster of one rank. MPI ends
    /// when the last clone of the cluster and the last band are dropped, which should be on the
    /// thread that joined. If that happens in a panic, the whole job is aborted.
    ///
    /// # Errors
    ///
    /// If MPI was started before, or has no support for threads.
    pub fn join() -> Result<Self> {
        let (universe, threading) = mpi::initialize_with_threading(Threading::Serialized)
            .ok_or(MpiError::AlreadyStarted)?;
        if threading < Threading::Serialized {
            return Err(MpiError::NoThreads);
        }
        let (rank, ranks) = (universe.world().rank() as usize, universe.world().size() as usize);
        Ok(Self::new(Mpi { universe: Mutex::new(universe), rank, ranks }))
    }
}

struct Mpi {
    /// Only one thread at a time may be inside the library.
    universe: Mutex<Universe>,
    rank: usize,
    ranks: usize,
}

impl Mpi {
    fn enter(&self) -> MutexGuard<'_, Universe> {
        self.universe.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Network for Mpi {
    fn rank(&self) -> usize {
        self.rank
    }

    fn ranks(&self) -> usize {
        self.ranks
    }

    fn machine(&self) -> String {
        let _universe = self.enter();
        mpi::environment::processor_name().unwrap_or_default()
    }

    fn transfer(&self, sends: &[(usize, &[u64])], receives: &mut [(usize, &mut [u64])]) {
        let universe = self.enter();
        let world = universe.world();
        scope(|scope| {
            let mut requests = Vec::new();
            for (rank, words) in receives {
                let from = world.process_at_rank(*rank as Rank);
                let pieces = words.chunks_mut(MAX_WORDS);
                requests.extend(pieces.map(|piece| from.immediate_receive_into(scope, piece)));
            }
            for (rank, words) in sends {
                let to = world.process_at_rank(*rank as Rank);
                requests
                    .extend(words.chunks(MAX_WORDS).map(|piece| to.immediate_send(scope, piece)));
            }
            requests.into_iter().for_each(wait_sleeping);
        });
    }

    fn share(&self, word: u64) -> Vec<u64> {
        let universe = self.enter();
        let (world, mut words) = (universe.world(), vec![0; self.ranks]);
        scope(|scope| wait_sleeping(world.immediate_all_gather_into(scope, &word, &mut words[..])));
        words
    }
}

fn wait_sleeping<'a>(mut request: Request<'a, [u64], impl Scope<'a>>) {
    while let Err(pending) = request.test() {
        request = pending;
        thread::sleep(PAUSE);
    }
}

impl Drop for Mpi {
    fn drop(&mut self) {
        // Finalizing would deadlock: it waits for the other ranks, which are waiting for this one.
        if thread::panicking() {
            self.enter().world().abort(1);
        }
    }
}

impl fmt::Debug for Mpi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Mpi(rank {} of {})", self.rank, self.ranks)
    }
}
