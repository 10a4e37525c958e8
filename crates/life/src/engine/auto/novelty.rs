//! Telling chaos from order, by how much of what happens has happened before.

/// The hashes that are remembered. A new one takes the place of an old one.
const SLOTS: usize = 1 << 15;

/// About the most tiles that one look takes in, so that many looks fit in the memory.
const SAMPLE: usize = 256;

#[derive(Default)]
pub(super) struct Novelty {
    seen: Vec<u32>,
}

impl Novelty {
    /// The share of new ones among the hashes of up to `count` tiles.
    ///
    /// The sample is chosen by hash, so a tile that was in one sample is in the next.
    pub(super) fn look(&mut self, count: usize, hashes: impl Iterator<Item = u64>) -> f64 {
        self.seen.resize(SLOTS, 0);
        let zeros = (count / SAMPLE + 1).ilog2();
        let (mut new, mut all) = (0, 0);
        for hash in hashes.filter(|hash| hash.leading_zeros() >= zeros) {
            let (slot, tag) = (hash as usize % SLOTS, (hash / SLOTS as u64) as u32);
            new += u32::from(std::mem::replace(&mut self.seen[slot], tag) != tag);
            all += 1;
        }
        f64::from(new) / f64::from(all.max(1))
    }
}
