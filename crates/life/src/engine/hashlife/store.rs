//! The hash-consed squares: each distinct one is stored once, with its memoized futures.

use std::array;

use crate::pattern::cut::{Cut, Sink};
use crate::pattern::interner::{Interner, Item, hash_quarters};
use crate::pattern::tree::{Leaf, Nodes};
use crate::pattern::{NodeId, PatternError};

/// Names a square: a leaf if the top bit is set, and otherwise a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Id(u32);

/// North-west, north-east, south-west, south-east.
pub(super) type Quarters = [Id; 4];

impl Id {
    /// The dead square, of any level.
    pub(super) const EMPTY: Self = Self(0);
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

/// A square of four quarters, and what is known of the future of its middle.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub quarters: Quarters,
    /// The middle after side / 4 generations.
    pub full: Id,
    /// The middle after fewer generations. It is valid only in the leap with the number `leap`.
    pub partial: Id,
    pub leap: u64,
}

impl Branch {
    #[inline]
    fn new(quarters: Quarters) -> Self {
        Self { quarters, full: Id::UNKNOWN, partial: Id::UNKNOWN, leap: 0 }
    }
}

impl Item for Branch {
    #[inline]
    fn hash(&self) -> u64 {
        hash_quarters(self.quarters.map(|id| id.0))
    }

    #[inline]
    fn is(&self, other: &Self) -> bool {
        self.quarters == other.quarters
    }
}

#[derive(Clone)]
pub(super) struct Store {
    pub branches: Interner<Branch>,
    pub leaves: Interner<Leaf>,
}

impl Store {
    /// Beyond this, places would not fit in an [`Id`].
    pub(super) const MAX_BYTES: u64 =
        Interner::<Branch>::BYTES_PER_ITEM as u64 * ((1 << 31) - (1 << 20));

    pub(super) fn new() -> Self {
        let empty = Branch { full: Id::EMPTY, ..Branch::new([Id::EMPTY; 4]) };
        Self { branches: Interner::new(empty), leaves: Interner::new(Leaf::EMPTY) }
    }

    /// The most memory that this many leaves and branches take.
    #[inline]
    pub(super) fn bytes_for(leaves: usize, branches: usize) -> usize {
        leaves * Interner::<Leaf>::BYTES_PER_ITEM + branches * Interner::<Branch>::BYTES_PER_ITEM
    }

    #[inline]
    pub(super) fn cells(&self, leaf: Id) -> &Leaf {
        self.leaves.get(leaf.place())
    }

    #[inline]
    pub(super) fn branch_at(&self, id: Id) -> &Branch {
        self.branches.get(id.0)
    }

    #[inline]
    pub(super) fn branch_at_mut(&mut self, id: Id) -> &mut Branch {
        self.branches.get_mut(id.0)
    }

    #[inline]
    pub(super) fn add_leaf(&mut self, cells: &Leaf) -> Id {
        if *cells == Leaf::EMPTY { Id::EMPTY } else { Id(Id::LEAF | self.leaves.intern(cells)) }
    }

    #[inline]
    pub(super) fn join(&mut self, quarters: Quarters) -> Id {
        if quarters == [Id::EMPTY; 4] {
            Id::EMPTY
        } else {
            Id(self.branches.intern(&Branch::new(quarters)))
        }
    }

    /// Joins several squares, with their cache misses overlapped.
    #[inline]
    pub(super) fn join_all<const N: usize>(&mut self, squares: [Quarters; N]) -> [Id; N] {
        self.branches.prefetch(&squares.map(Branch::new), |branch| branch.full.0);
        squares.map(|quarters| self.join(quarters))
    }

    /// The square in the middle of four, and of their level.
    pub(super) fn center(&mut self, quarters: Quarters) -> Id {
        if quarters.iter().any(|id| id.is_leaf()) {
            let cells =
                Leaf::within(quarters.map(|id| self.cells(id)), Leaf::SIDE / 2, Leaf::SIDE / 2);
            return self.add_leaf(&cells);
        }
        self.join(array::from_fn(|i| self.branch_at(quarters[i]).quarters[3 - i]))
    }

    /// A branch in the middle of an otherwise dead one, a level higher.
    pub(super) fn padded(&mut self, id: Id) -> Id {
        let quarters = self.branch_at(id).quarters;
        let corners = array::from_fn(|i| {
            let mut corner = [Id::EMPTY; 4];
            corner[3 - i] = quarters[i];
            self.join(corner)
        });
        self.join(corners)
    }

    /// Whether a branch of branches has all its cells in its middle.
    pub(super) fn is_padded(&self, id: Id) -> bool {
        self.branch_at(id).quarters.iter().enumerate().all(|(i, &quarter)| {
            let mut parts = self.branch_at(quarter).quarters.into_iter().enumerate();
            parts.all(|(j, part)| j == 3 - i || part == Id::EMPTY)
        })
    }
}

impl Nodes for Store {
    fn quarters(&self, node: NodeId) -> [Option<NodeId>; 4] {
        self.branch_at(Id::of(Some(node))).quarters.map(Id::node)
    }

    fn leaf(&self, node: NodeId) -> Leaf {
        *self.cells(Id::of(Some(node)))
    }

    #[inline]
    fn bytes(&self) -> usize {
        self.leaves.bytes() + self.branches.bytes()
    }
}

impl Sink for Store {
    type Error = PatternError;

    fn leaf(&mut self, cells: &Leaf, _level: u32) -> Cut<Self> {
        self.leaves.reserve().map(|()| self.add_leaf(cells).node())
    }

    fn branch(&mut self, quarters: [Option<NodeId>; 4], _level: u32) -> Cut<Self> {
        self.branches.reserve().map(|()| self.join(quarters.map(Id::of)).node())
    }

    fn bytes(&self) -> usize {
        Nodes::bytes(self)
    }
}
