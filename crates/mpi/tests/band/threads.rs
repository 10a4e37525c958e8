//! A cluster of threads, so that the tests need no MPI. The command's tests run the real one.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::{fs, thread};

use torula_mpi::{Cluster, Network};

/// A channel to and from every rank. If one panics, its channels close and the others follow.
#[derive(Debug, Default)]
pub(crate) struct Channels {
    rank: usize,
    to: Vec<Sender<Vec<u64>>>,
    from: Vec<Mutex<Receiver<Vec<u64>>>>,
    /// A folder that this rank cannot see: each message that it receives removes any hidden files.
    pub blind_to: Option<PathBuf>,
}

impl Network for Channels {
    fn rank(&self) -> usize {
        self.rank
    }

    fn ranks(&self) -> usize {
        self.to.len()
    }

    fn machine(&self) -> String {
        String::new()
    }

    fn transfer(&self, sends: &[(usize, &[u64])], receives: &mut [(usize, &mut [u64])]) {
        for (rank, words) in sends {
            self.to[*rank].send(words.to_vec()).unwrap();
        }
        for (rank, words) in receives {
            words.copy_from_slice(&self.from[*rank].lock().unwrap().recv().unwrap());
        }
        for file in self.blind_to.iter().flat_map(|folder| folder.read_dir().unwrap().flatten()) {
            if file.file_name().as_encoded_bytes().starts_with(b".") {
                fs::remove_file(file.path()).unwrap();
            }
        }
    }

    fn share(&self, word: u64) -> Vec<u64> {
        self.to.iter().for_each(|to| to.send(vec![word]).unwrap());
        self.from.iter().flat_map(|from| from.lock().unwrap().recv().unwrap()).collect()
    }
}

/// What `program` returns on each rank.
pub(crate) fn on_ranks<T: Send>(ranks: usize, program: impl Fn(&Cluster) -> T + Sync) -> Vec<T> {
    run(connect(ranks), program)
}

pub(crate) fn connect(ranks: usize) -> Vec<Channels> {
    let mut ends: Vec<_> =
        (0..ranks).map(|rank| Channels { rank, ..Channels::default() }).collect();
    for from in 0..ranks {
        for to in 0..ranks {
            let (sender, receiver) = channel();
            ends[from].to.push(sender);
            ends[to].from.push(Mutex::new(receiver));
        }
    }
    ends
}

pub(crate) fn run<T: Send>(ends: Vec<Channels>, program: impl Fn(&Cluster) -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let spawn = |end| scope.spawn(|| program(&Cluster::new(end)));
        let running: Vec<_> = ends.into_iter().map(spawn).collect();
        running.into_iter().map(|rank| rank.join().unwrap()).collect()
    })
}
