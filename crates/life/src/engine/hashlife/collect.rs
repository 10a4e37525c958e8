//! Mark-compact garbage collection: mark what the roots reach, and slide it to the front.

use super::store::{Cells, Id, Store};
use crate::pattern::PatternError;

/// One bit for each item of an interner.
struct Marks {
    bits: Vec<u64>,
    /// For each word of bits, how many are set before it.
    before: Vec<u32>,
}

impl Marks {
    /// Only the blank item is marked.
    fn new(items: usize) -> Self {
        let mut bits = vec![0; items.div_ceil(64)];
        bits[0] = 1;
        Self { bits, before: Vec::new() }
    }

    fn has(&self, place: u32) -> bool {
        self.bits[place as usize / 64] >> (place % 64) & 1 == 1
    }

    /// Marks an item, and returns whether it was unmarked.
    fn insert(&mut self, place: u32) -> bool {
        let is_new = !self.has(place);
        self.bits[place as usize / 64] |= 1 << (place % 64);
        is_new
    }

    /// Counts the marks, after which [`rank`](Self::rank) works.
    fn tally(&mut self) -> usize {
        let mut total = 0;
        self.before.clear();
        for word in &self.bits {
            self.before.push(total);
            total += word.count_ones();
        }
        total as usize
    }

    /// Where a marked item will lie once the others are gone.
    fn rank(&self, place: u32) -> u32 {
        let word = place as usize / 64;
        self.before[word] + (self.bits[word] & !(!0 << (place % 64))).count_ones()
    }
}

/// The squares that stay.
struct Survivors {
    leaves: Marks,
    branches: Marks,
    bytes: usize,
}

impl Survivors {
    fn find<L: Cells>(store: &Store<L>, roots: &[&mut Id], with_futures: bool) -> Self {
        let (mut leaves, mut branches) =
            (Marks::new(store.leaves.len()), Marks::new(store.branches.len()));
        let mut waiting = roots.iter().map(|root| **root).collect::<Vec<_>>();
        while let Some(id) = waiting.pop() {
            if id.is_leaf() {
                leaves.insert(id.place());
            } else if branches.insert(id.place()) {
                let branch = store.branches.get(id.place());
                waiting.extend(branch.quarters);
                waiting.extend((with_futures && branch.full != Id::UNKNOWN).then_some(branch.full));
            }
        }
        let bytes = Store::<L>::bytes_for(leaves.tally(), branches.tally());
        Self { leaves, branches, bytes }
    }

    /// A square's new name, or `UNKNOWN` if it goes.
    fn rename(&self, id: Id) -> Id {
        let marks = if id.is_leaf() { &self.leaves } else { &self.branches };
        let survives = id != Id::UNKNOWN && marks.has(id.place());
        if survives { id.at(marks.rank(id.place())) } else { Id::UNKNOWN }
    }
}

impl<L: Cells> Store<L> {
    /// Drops what `roots` do not need, and renames them. Known futures stay if all fits in `budget`.
    #[cold]
    pub(super) fn collect(&mut self, roots: Vec<&mut Id>, budget: usize) {
        self.partial = Default::default();
        let mut survivors = Survivors::find(self, &roots, true);
        if survivors.bytes > budget {
            survivors = Survivors::find(self, &roots, false);
        }
        self.leaves.retain(|place, _| survivors.leaves.has(place));
        self.branches.retain(|place, branch| {
            let stays = survivors.branches.has(place);
            if stays {
                let ids = branch.quarters.iter_mut().chain([&mut branch.full]);
                ids.for_each(|id| *id = survivors.rename(*id));
            }
            stays
        });
        for root in roots {
            *root = survivors.rename(*root);
        }
    }

    /// Collects if the store has passed `cap`.
    #[inline]
    pub(super) fn make_room<'a>(
        &mut self,
        roots: impl IntoIterator<Item = &'a mut Id>,
        cap: usize,
    ) -> Result<(), PatternError> {
        if self.bytes() > cap {
            self.collect(roots.into_iter().collect(), cap / 2);
            // With less to spare, nearly all the time would go to collecting.
            if self.bytes() > cap - cap / 8 {
                return Err(PatternError::OutOfMemory { cap });
            }
        }
        Ok(())
    }
}
