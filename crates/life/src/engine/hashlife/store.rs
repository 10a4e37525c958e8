//! The hash-consed squares: each distinct one is stored once, with its memoized futures.

use std::array;

use rustc_hash::FxHashMap;

use super::patch::Patch;
use crate::pattern::interner::{Interner, Item, Probe, hash_quarters};
use crate::pattern::{NodeId, PatternError};

/// The cells of a leaf.
pub(crate) trait Cells: Item + PartialEq {
    /// It is 2^`LEVEL` cells on a side.
    const LEVEL: u32;
    const EMPTY: Self;

    /// The square in the middle of four.
    fn center(four: [&Self; 4]) -> Self;

    fn set(&mut self, row: usize, col: usize, state: u8);
}

/// A cap, lowered to where places still fit in an [`Id`].
pub(super) fn within_reach(cap: usize) -> usize {
    cap.min(Interner::<Branch>::BYTES_PER_ITEM.saturating_mul((1 << 31) - (1 << 20)))
}

/// An entry of a hash map of two [`Id`]s, with its share of the vacant ones.
const PARTIAL_BYTES: usize = 11;

/// Names a square: a leaf if the top bit is set, and otherwise a branch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Id(u32);

/// North-west, north-east, south-west, south-east.
pub(crate) type Quarters = [Id; 4];

impl Id {
    /// The dead square, of any level.
    pub(crate) const EMPTY: Self = Self(0);
    /// A future that has not been computed.
    pub(super) const UNKNOWN: Self = Self(u32::MAX);
    const LEAF: u32 = 1 << 31;

    #[inline]
    pub(super) fn is_leaf(self) -> bool {
        self.0 & Self::LEAF != 0
    }

    /// Where it lies among the leaves or among the branches.
    #[inline]
    pub(super) fn place(self) -> u32 {
        self.0 & !Self::LEAF
    }

    /// The square of the same kind at another place.
    pub(super) fn at(self, place: u32) -> Self {
        Self(self.0 & Self::LEAF | place)
    }

    pub(super) fn of(node: Option<NodeId>) -> Self {
        Self(node.map_or(0, NodeId::number))
    }

    pub(super) fn node(self) -> Option<NodeId> {
        NodeId::new(self.0)
    }
}

/// Four quarters as one number, since a branch for each would be unpredictable.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Packed(u128);

impl Packed {
    #[inline(always)]
    pub(super) fn of(quarters: Quarters) -> Self {
        Self(bytemuck::cast(quarters.map(|id| id.0)))
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(super) fn branch(self) -> Branch {
        Branch::new(bytemuck::cast::<_, [u32; 4]>(self.0).map(Id))
    }
}

/// A square of four quarters, and the future of its middle.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub quarters: Quarters,
    /// The middle after side / 4 generations, if that is known.
    pub full: Id,
}

impl Branch {
    #[inline]
    pub(super) fn new(quarters: Quarters) -> Self {
        Self { quarters, full: Id::UNKNOWN }
    }
}

impl Item for Branch {
    #[inline]
    fn hash(&self) -> u64 {
        hash_quarters(self.quarters.map(|id| id.0))
    }

    #[inline]
    fn is(&self, other: &Self) -> bool {
        Packed::of(self.quarters) == Packed::of(other.quarters)
    }
}

#[derive(Clone)]
pub(crate) struct Store<L = Patch> {
    pub(super) branches: Interner<Branch>,
    pub(super) leaves: Interner<L>,
    /// The middles of branches after fewer generations, for leaps of one length.
    pub(super) partial: FxHashMap<Id, Id>,
}

impl<L: Cells> Store<L> {
    pub(crate) fn new() -> Self {
        let empty = Branch { full: Id::EMPTY, ..Branch::new([Id::EMPTY; 4]) };
        Self {
            branches: Interner::new(empty),
            leaves: Interner::new(L::EMPTY),
            partial: FxHashMap::default(),
        }
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.leaves.bytes() + self.branches.bytes() + self.partial.capacity() * PARTIAL_BYTES
    }

    /// The most memory that this many leaves and branches take.
    #[inline]
    pub(super) fn bytes_for(leaves: usize, branches: usize) -> usize {
        leaves * Interner::<L>::BYTES_PER_ITEM + branches * Interner::<Branch>::BYTES_PER_ITEM
    }

    #[inline]
    pub(crate) fn cells(&self, leaf: Id) -> &L {
        self.leaves.get(leaf.place())
    }

    #[inline]
    pub(crate) fn quarters_of(&self, branch: Id) -> Quarters {
        self.branches.get(branch.0).quarters
    }

    /// A branch's full or partial future, or else [`Id::UNKNOWN`].
    #[inline]
    pub(super) fn future(&self, branch: Id, is_full: bool) -> Id {
        if is_full || branch == Id::EMPTY {
            self.branches.get(branch.0).full
        } else {
            self.partial.get(&branch).copied().unwrap_or(Id::UNKNOWN)
        }
    }

    #[inline]
    pub(super) fn remember(
        &mut self,
        branch: Id,
        is_full: bool,
        future: Id,
    ) -> Result<(), PatternError> {
        if is_full {
            self.branches.get_mut(branch.0).full = future;
        } else {
            self.partial.try_reserve(1).map_err(PatternError::refused)?;
            self.partial.insert(branch, future);
        }
        Ok(())
    }

    /// Makes room for so many squares, so that running out of memory is an error and no abort.
    #[inline]
    pub(crate) fn reserve(&mut self, squares: usize) -> Result<(), PatternError> {
        self.leaves.reserve(squares)?;
        self.branches.reserve(squares)
    }

    #[inline]
    pub(crate) fn add_leaf(&mut self, cells: &L) -> Id {
        if *cells == L::EMPTY { Id::EMPTY } else { Id(Id::LEAF | self.leaves.intern(cells)) }
    }

    #[inline]
    pub(crate) fn join(&mut self, quarters: Quarters) -> Id {
        if Packed::of(quarters).is_empty() {
            Id::EMPTY
        } else {
            Id(self.branches.intern(&Branch::new(quarters)))
        }
    }

    /// Stores a square that was probed for, and is not empty.
    #[inline(always)]
    pub(super) fn join_probed(&mut self, square: Packed, probe: &Probe) -> Id {
        Id(self.branches.intern_probed(&square.branch(), probe))
    }

    /// Stores a leaf that was probed for.
    #[inline(always)]
    pub(super) fn add_probed(&mut self, cells: &L, probe: &Probe) -> Id {
        if *cells == L::EMPTY {
            Id::EMPTY
        } else {
            Id(Id::LEAF | self.leaves.intern_probed(cells, probe))
        }
    }

    /// The nine overlapping squares of half the side, in reading order, within four branches.
    #[inline(always)]
    pub(super) fn nine_within(&self, [nw, ne, sw, se]: Quarters) -> [Quarters; 9] {
        let ([a, b, e, f], [c, d, g, h]) = (self.quarters_of(nw), self.quarters_of(ne));
        let ([i, j, m, n], [k, l, o, p]) = (self.quarters_of(sw), self.quarters_of(se));
        #[rustfmt::skip]
        return [
            [a, b, e, f], [b, c, f, g], [c, d, g, h],
            [e, f, i, j], [f, g, j, k], [g, h, k, l],
            [i, j, m, n], [j, k, n, o], [k, l, o, p],
        ];
    }

    /// The square in the middle of four, and of their level.
    pub(super) fn center(&mut self, quarters: Quarters) -> Id {
        if quarters.iter().any(|id| id.is_leaf()) {
            let cells = L::center(quarters.map(|id| self.cells(id)));
            return self.add_leaf(&cells);
        }
        self.join(array::from_fn(|i| self.quarters_of(quarters[i])[3 - i]))
    }

    /// A branch in the middle of an otherwise dead one, a level higher.
    pub(super) fn padded(&mut self, id: Id) -> Id {
        let quarters = self.quarters_of(id);
        let corners = array::from_fn(|i| {
            let mut corner = [Id::EMPTY; 4];
            corner[3 - i] = quarters[i];
            self.join(corner)
        });
        self.join(corners)
    }

    /// Whether a branch of branches has all its cells in its middle.
    pub(super) fn is_padded(&self, id: Id) -> bool {
        self.quarters_of(id).iter().enumerate().all(|(i, &quarter)| {
            let mut parts = self.quarters_of(quarter).into_iter().enumerate();
            parts.all(|(j, part)| j == 3 - i || part == Id::EMPTY)
        })
    }
}
