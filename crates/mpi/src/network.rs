//! The operations that a band needs from MPI.

use std::fmt::Debug;

/// A reliable way to move words among a fixed set of ranks.
///
/// As in MPI, a network that breaks ends the program, so no call returns an error. Calls come from
/// any thread. While they wait they should sleep, since the cores are busy stepping.
pub trait Network: Debug + Send + Sync {
    /// This rank's number, from 0.
    fn rank(&self) -> usize;

    /// How many ranks there are.
    fn ranks(&self) -> usize;

    /// A name that is the same for the ranks of one machine, and for no others.
    fn machine(&self) -> String;

    /// Sends to and receives from the given ranks, all at once, and waits until that is done.
    ///
    /// Messages from one rank to another arrive in order, each into a buffer of its own length.
    fn transfer(&self, sends: &[(usize, &[u64])], receives: &mut [(usize, &mut [u64])]);

    /// Gives a word to every rank, and returns each rank's word. Collective.
    fn share(&self, word: u64) -> Vec<u64>;
}
