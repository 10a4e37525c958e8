//! Hash-consing: a list in which equal items are stored once, and named by their place.

use std::hint::black_box;

use super::PatternError;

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

/// 2^64 over the golden ratio.
pub(crate) const HASH_KEY: u64 = 0x9E37_79B9_7F4A_7C15;

#[inline]
pub(crate) fn hash_quarters(quarters: [u32; 4]) -> u64 {
    let [nw, ne, sw, se] = quarters.map(u64::from);
    fold(fold((nw | ne << 32) ^ HASH_KEY, (sw | se << 32) ^ HASH_KEY.rotate_left(29)), HASH_KEY)
}

/// The items that [`Interner::reserve`] makes room for.
const SPARE: usize = 64;

/// A hash table with four-byte slots, since cache misses on it dominate HashLife's time. A slot's
/// low bits hold an item's place. The rest hold more of its hash, which rules out most wrong items.
#[derive(Clone, Debug)]
pub(crate) struct Interner<T> {
    /// Place 0 holds the blank item, which has no slot.
    items: Vec<T>,
    /// A power of two, with linear probing. At most half are used, and 0 is vacant.
    slots: Vec<u32>,
}

impl<T: Item> Interner<T> {
    /// The most that an item costs, when the table has just doubled.
    pub(crate) const BYTES_PER_ITEM: usize = size_of::<T>() + 4 * size_of::<u32>();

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
        let (hash, mask) = (item.hash(), self.mask());
        let tag = (hash >> 32) as u32 & !mask;
        let mut at = hash as u32 & mask;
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
        self.find(item).unwrap_or_else(|(at, tag)| {
            let place = self.items.len() as u32;
            self.items.push(*item);
            self.slots[at as usize] = tag | place;
            if 2 * self.items.len() > self.slots.len() {
                self.reindex(vec![0; self.slots_needed()]);
            }
            place
        })
    }

    /// Makes room for the next few items, so that running out of memory is an error and no abort.
    #[inline]
    pub(crate) fn reserve(&mut self) -> Result<(), PatternError> {
        let room = self.items.capacity().min(self.slots.len() / 2);
        if self.items.len() + SPARE > room { self.grow() } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self) -> Result<(), PatternError> {
        // Doubling could take twice the address space that the cap allows for.
        let more = self.items.len() / 4 + 2 * SPARE;
        self.items.try_reserve_exact(more).map_err(PatternError::refused)?;
        if self.slots_needed() > self.slots.len() {
            let zeros = bytemuck::try_zeroed_vec(self.slots_needed());
            self.reindex(zeros.map_err(PatternError::refused)?);
        }
        Ok(())
    }

    fn slots_needed(&self) -> usize {
        (2 * (self.items.len() + SPARE)).next_power_of_two()
    }

    /// Prefetches what interning these items will read, so that the cache misses overlap.
    #[inline]
    pub(crate) fn prefetch<const N: usize>(&self, items: &[T; N], first_word: impl Fn(&T) -> u32) {
        let mask = self.mask();
        let mut sum = 0;
        for item in items {
            let hash = item.hash();
            let slot = self.slots[(hash as u32 & mask) as usize];
            let matches = (slot ^ (hash >> 32) as u32) & !mask == 0;
            sum ^= first_word(self.get(if matches { slot & mask } else { 0 }));
        }
        black_box(sum);
    }

    /// Keeps the items that `keep` chooses, in order. It may change them as it does.
    pub(crate) fn retain(&mut self, mut keep: impl FnMut(u32, &mut T) -> bool) {
        let mut places = 0..;
        self.items.retain_mut(|item| places.next().is_some_and(|place| keep(place, item)));
        self.items.shrink_to_fit();
        self.slots = Vec::new();
        self.reindex(vec![0; self.slots_needed()]);
    }

    #[cold]
    fn reindex(&mut self, zeros: Vec<u32>) {
        // The old table is freed before the new one is touched, so the two are never both resident.
        self.slots = zeros;
        let mask = self.mask();
        for (item, place) in self.items.iter().zip(0..).skip(1) {
            let hash = item.hash();
            let mut at = hash as u32 & mask;
            while self.slots[at as usize] != 0 {
                at = (at + 1) & mask;
            }
            self.slots[at as usize] = (hash >> 32) as u32 & !mask | place;
        }
    }
}
