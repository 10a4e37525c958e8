//! Union-find with path halving. The root of a set is its least member.

/// A partition of the numbers from 0 up to some length.
#[derive(Clone, Debug)]
pub(super) struct UnionFind {
    parents: Vec<usize>,
    count: usize,
}

impl UnionFind {
    /// Each number in a set of its own.
    pub(super) fn new(len: usize) -> Self {
        Self { parents: (0..len).collect(), count: len }
    }

    /// How many sets there are.
    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// The least member of the set that holds `member`.
    pub(super) fn root(&mut self, mut member: usize) -> usize {
        // Most paths are this short, so the loop's branch becomes predictable.
        member = self.parents[self.parents[member]];
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    #[inline]
    pub(super) fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b)] = a.min(b);
        self.count -= usize::from(a != b);
    }

    /// Groups `items` by set, where item `i` belongs to member `i`.
    pub(super) fn group<T>(mut self, items: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
        let mut lists: Vec<Vec<T>> = Vec::with_capacity(self.count);
        // A parent comes before its child, so by now it has been replaced with its list's index.
        for (member, item) in items.into_iter().enumerate() {
            let parent = self.parents[member];
            if parent == member {
                lists.push(Vec::with_capacity(8));
            }
            self.parents[member] =
                if parent == member { lists.len() - 1 } else { self.parents[parent] };
            lists[self.parents[member]].push(item);
        }
        lists
    }
}
