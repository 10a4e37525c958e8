//! Telling chaos from order, by how much of what happens in the tiles has happened before.

use std::mem;

use crate::engine::Tiled;

/// The hashes that are remembered. A new one takes the place of an old one.
const SLOTS: usize = 1 << 15;

/// About the most tiles that one look takes in, so that many looks are remembered.
const SAMPLE: usize = 256;

#[derive(Default)]
pub(super) struct Novelty {
    seen: Vec<u32>,
    /// The share of the last look's tiles that had been seen before.
    repeats: f64,
    generations_since: u64,
}

impl Novelty {
    /// The share of the changing tiles that are new, once they have run so many generations more.
    pub(super) fn after(&mut self, generations: u64, tiled: &Tiled) -> f64 {
        self.generations_since += generations;
        if self.generations_since >= Tiled::LEG {
            self.look(tiled);
        }
        1.0 - self.repeats
    }

    fn look(&mut self, tiled: &Tiled) {
        self.seen.resize(SLOTS, 0);
        let (count, hashes) = tiled.changes();
        // The sample is chosen by hash, so a tile that was in one sample is in the next.
        let zeros = (count / SAMPLE + 1).ilog2();
        let (mut new, mut all) = (0, 0);
        for hash in hashes.filter(|hash| hash.leading_zeros() >= zeros) {
            let (slot, tag) = (hash as usize % SLOTS, (hash / SLOTS as u64) as u32);
            new += u32::from(mem::replace(&mut self.seen[slot], tag) != tag);
            all += 1;
        }
        (self.repeats, self.generations_since) = (1.0 - f64::from(new) / f64::from(all.max(1)), 0);
    }
}
