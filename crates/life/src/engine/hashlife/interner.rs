//! A list in which equal items are stored once, and named by their place.

use std::hint::black_box;

/// Something with an identity, and perhaps other data beside it.
pub(super) trait Item: Copy {
    fn hash(&self) -> u64;
    fn is(&self, other: &Self) -> bool;
}

/// Multiplies, and folds the high half of the product onto the low.
#[inline]
pub(super) fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

const MIN_SLOTS: usize = 256;

/// HashLife spends its time waiting for this table's memory, so a slot is only four bytes. Its low
/// bits hold an item's place, and the rest hold more of its hash, to spare most trips to wrong items.
#[derive(Clone)]
pub(super) struct Interner<T> {
    /// Place 0 holds the blank item, which has no slot.
    items: Vec<T>,
    /// A power of two, with linear probing. At most half are used, and 0 is vacant.
    slots: Vec<u32>,
}

impl<T: Item> Interner<T> {
    /// The most that an item costs, when the table has just doubled.
    pub(super) const BYTES_PER_ITEM: usize = size_of::<T>() + 4 * size_of::<u32>();

    pub(super) fn new(blank: T) -> Self {
        Self { items: vec![blank], slots: vec![0; MIN_SLOTS] }
    }

    pub(super) fn len(&self) -> usize {
        self.items.len()
    }

    #[inline]
    pub(super) fn get(&self, place: u32) -> &T {
        &self.items[place as usize]
    }

    /// The item, for a change that leaves its identity alone.
    #[inline]
    pub(super) fn get_mut(&mut self, place: u32) -> &mut T {
        &mut self.items[place as usize]
    }

    #[inline]
    fn mask(&self) -> u32 {
        (self.slots.len() - 1) as u32
    }

    /// The place of an item that is not blank, which is added if it is new.
    #[inline]
    pub(super) fn intern(&mut self, item: &T) -> u32 {
        let (hash, mask) = (item.hash(), self.mask());
        let tag = (hash >> 32) as u32 & !mask;
        let mut at = hash as u32 & mask;
        loop {
            match self.slots[at as usize] {
                0 => break,
                slot if slot & !mask == tag && self.get(slot & mask).is(item) => {
                    return slot & mask;
                }
                _ => at = (at + 1) & mask,
            }
        }
        let place = self.items.len() as u32;
        self.items.push(*item);
        self.slots[at as usize] = tag | place;
        if 2 * self.items.len() > self.slots.len() {
            self.reindex();
        }
        place
    }

    /// Starts the trips to memory that interning these items will need, so that they overlap.
    #[inline]
    pub(super) fn warm<const N: usize>(&self, items: &[T; N], first_word: impl Fn(&T) -> u32) {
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
    pub(super) fn retain(&mut self, mut keep: impl FnMut(u32, &mut T) -> bool) {
        let mut places = 0..;
        self.items.retain_mut(|item| places.next().is_some_and(|place| keep(place, item)));
        self.items.shrink_to_fit();
        self.reindex();
    }

    #[cold]
    fn reindex(&mut self) {
        // The old table goes first, so that the two never count against the cap together.
        self.slots = Vec::new();
        self.slots = vec![0; (2 * self.items.len() + 1).next_power_of_two().max(MIN_SLOTS)];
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
