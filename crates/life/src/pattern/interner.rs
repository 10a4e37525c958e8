//! Hash-consing: a list in which equal items are stored once, and named by their place.

use std::hint::select_unpredictable;

use super::PatternError;
use crate::memory::prefetch;
use crate::splitmix::GOLDEN_GAMMA;

/// A key, perhaps with other data beside it that takes no part in `hash` and `is`.
pub(crate) trait Item: Copy {
    fn hash(&self) -> u64;
    fn is(&self, other: &Self) -> bool;
}

/// Multiplies, and folds the high half of the product onto the low.
#[inline]
pub(crate) fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

pub(crate) const HASH_KEY: u64 = GOLDEN_GAMMA;

#[inline]
pub(crate) fn hash_quarters(quarters: [u32; 4]) -> u64 {
    let [nw, ne, sw, se] = quarters.map(u64::from);
    fold((nw | ne << 32) ^ HASH_KEY, (sw | se << 32) ^ HASH_KEY.rotate_left(29))
}

/// The items that there is room for beyond those reserved, so that callers need not count exactly.
const SPARE: usize = 64;

/// Probing starts at a multiple of this many slots, which are then compared at once.
const BUCKET: usize = 4;

#[inline]
fn first_slot(hash: u64, mask: u32) -> u32 {
    hash as u32 & mask & !(BUCKET as u32 - 1)
}

/// An item's hash, and the place where it most likely is.
#[derive(Clone, Copy, Default)]
pub(crate) struct Probe {
    hash: u64,
    pub guess: u32,
}

/// A hash table with four-byte slots, since cache misses on it dominate HashLife's time. A slot's
/// low bits hold an item's place. The rest hold more of its hash, which rules out most wrong items.
#[derive(Clone, Debug)]
pub(crate) struct Interner<T> {
    /// Place 0 holds the blank item, which has no slot.
    items: Vec<T>,
    /// A power of two, with linear probing. At most three quarters are used, and 0 is vacant.
    slots: Vec<u32>,
}

impl<T: Item> Interner<T> {
    /// The most that an item costs, when the table has just doubled.
    pub(crate) const BYTES_PER_ITEM: usize = size_of::<T>() + 3 * size_of::<u32>();

    pub(crate) fn new(blank: T) -> Self {
        Self { items: vec![blank], slots: vec![0; 4 * SPARE] }
    }

    pub(crate) fn len(&self) -> usize {
        self.items.len()
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.items.len() * Self::BYTES_PER_ITEM
    }

    /// The items without the blank one.
    pub(crate) fn into_items(mut self) -> Vec<T> {
        self.items.remove(0);
        self.items
    }

    #[inline]
    pub(crate) fn get(&self, place: u32) -> &T {
        &self.items[place as usize]
    }

    /// The item, for a change that leaves its key alone.
    #[inline]
    pub(crate) fn get_mut(&mut self, place: u32) -> &mut T {
        &mut self.items[place as usize]
    }

    #[inline]
    fn mask(&self) -> u32 {
        (self.slots.len() - 1) as u32
    }

    /// The place of an item that is not blank, or else the index and the tag of the slot for it.
    #[inline]
    pub(crate) fn find(&self, item: &T) -> Result<u32, (u32, u32)> {
        self.find_hashed(item, item.hash())
    }

    #[inline(always)]
    fn find_hashed(&self, item: &T, hash: u64) -> Result<u32, (u32, u32)> {
        let mask = self.mask();
        let tag = (hash >> 32) as u32 & !mask;
        let mut at = first_slot(hash, mask);
        loop {
            match self.slots[at as usize] {
                0 => return Err((at, tag)),
                slot if slot & !mask == tag && self.get(slot & mask).is(item) => {
                    return Ok(slot & mask);
                }
                _ => at = (at + 1) & mask,
            }
        }
    }

    /// The place of an item that is not blank, which is added if it is new.
    #[inline]
    pub(crate) fn intern(&mut self, item: &T) -> u32 {
        self.intern_hashed(item, item.hash())
    }

    #[inline(always)]
    fn intern_hashed(&mut self, item: &T, hash: u64) -> u32 {
        self.find_hashed(item, hash).unwrap_or_else(|(at, tag)| {
            let place = self.items.len() as u32;
            self.items.push(*item);
            self.slots[at as usize] = tag | place;
            if self.items.len() > self.slots.len() / 4 * 3 {
                self.reindex(0);
            }
            place
        })
    }

    /// Makes room for so many items, so that running out of memory is an error and no abort.
    #[inline]
    pub(crate) fn reserve(&mut self, more: usize) -> Result<(), PatternError> {
        let room = self.items.capacity().min(self.slots.len() / 4 * 3);
        if self.items.len() + more + SPARE > room { self.grow(more) } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self, more: usize) -> Result<(), PatternError> {
        // Doubling could take twice the address space that the cap allows for.
        self.items
            .try_reserve_exact(more + self.items.len() / 4 + 2 * SPARE)
            .map_err(PatternError::refused)?;
        if self.slots_needed(more) > self.slots.len() {
            let extra = self.slots_needed(more) - self.slots.len();
            self.slots.try_reserve_exact(extra).map_err(PatternError::refused)?;
            self.reindex(more);
        }
        Ok(())
    }

    fn slots_needed(&self, more: usize) -> usize {
        (4 * (self.items.len() + more + SPARE)).div_ceil(3).next_power_of_two()
    }

    /// Fills in a probe for each of some items' hashes.
    ///
    /// It prefetches all their slots, and then all their likely items, so that the misses overlap.
    #[inline(always)]
    pub(crate) fn probe(&self, hashes: impl ExactSizeIterator<Item = u64>, probes: &mut [Probe]) {
        let (mask, probes) = (self.mask(), &mut probes[..hashes.len()]);
        let (buckets, known) = (self.slots.as_chunks::<BUCKET>().0, &self.items[..]);
        let bucket = |hash: u64| &buckets[first_slot(hash, mask) as usize / BUCKET];
        for (hash, probe) in hashes.zip(&mut *probes) {
            probe.hash = hash;
            prefetch(&bucket(hash)[0]);
        }
        for Probe { hash, guess } in probes {
            // A slot with another tag gives a number past the mask.
            let tag = (*hash >> 32) as u32 & !mask;
            let place = bucket(*hash).iter().fold(u32::MAX, |least, slot| least.min(slot ^ tag));
            *guess = select_unpredictable((place as usize) < known.len(), place, 0);
            prefetch(&known[*guess as usize]);
        }
    }

    /// The place of an item that is not blank and was probed for, which is added if it is new.
    #[inline(always)]
    pub(crate) fn intern_probed(&mut self, item: &T, probe: &Probe) -> u32 {
        if self.get(probe.guess).is(item) {
            probe.guess
        } else {
            self.intern_hashed(item, probe.hash)
        }
    }

    /// Keeps the items that `keep` chooses, in order. It may change them as it does.
    pub(crate) fn retain(&mut self, mut keep: impl FnMut(u32, &mut T) -> bool) {
        let mut places = 0..;
        self.items.retain_mut(|item| places.next().is_some_and(|place| keep(place, item)));
        self.items.shrink_to_fit();
        self.slots = Vec::new();
        self.reindex(0);
    }

    /// Makes the table anew, with room for `more` items.
    #[cold]
    fn reindex(&mut self, more: usize) {
        // Growing it in place keeps its pages, which is quicker than taking fresh ones.
        self.slots.clear();
        self.slots.resize(self.slots_needed(more), 0);
        let mask = self.mask();
        for (item, place) in self.items.iter().zip(0..).skip(1) {
            if let Some(later) = self.items.get(place as usize + 16) {
                prefetch(&self.slots[first_slot(later.hash(), mask) as usize]);
            }
            let hash = item.hash();
            let mut at = first_slot(hash, mask);
            while self.slots[at as usize] != 0 {
                at = (at + 1) & mask;
            }
            self.slots[at as usize] = (hash >> 32) as u32 & !mask | place;
        }
    }
}
