//! HashLife with a byte for each cell.

use std::array;

use rustc_hash::FxHashMap;

use crate::engine::hashlife::{Cells, Evolve, Id, Leaper, Store, check_length};
use crate::engine::{Control, Result};
use crate::geometry::{Count, Point};
use crate::kernel::stencil::Lookup;
use crate::pattern::interner::{HASH_KEY, Item, fold};
use crate::pattern::{
    NodeId, Pattern, PatternError, QuadtreeBuilder, StateNode, age_planes, bits_of,
    visit_state_nodes,
};
use crate::rule::Rule;
use crate::simd::{Cpu, Routine, Vector};

const SIDE: usize = 8;

/// The states of a square of cells, in reading order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Bytes([[u8; SIDE]; SIDE]);

/// Four leaves side by side, and a cell more for a flat loop to read.
type Square = [u8; 4 * SIDE * SIDE + 1];

impl Bytes {
    #[inline(always)]
    fn square_of(four: [&Self; 4]) -> Square {
        let mut square = [0; _];
        for (at, cells) in square.as_chunks_mut().0.iter_mut().enumerate() {
            *cells = four[at / (2 * SIDE) * 2 + at % 2].0[at / 2 % SIDE];
        }
        square
    }

    #[inline(always)]
    fn middle_of(square: &Square) -> Self {
        let mut middle = Self::EMPTY;
        for (row, cells) in middle.0.iter_mut().enumerate() {
            cells.copy_from_slice(&square[(row + SIDE / 2) * 2 * SIDE + SIDE / 2..][..SIDE]);
        }
        middle
    }
}

impl Item for Bytes {
    #[inline]
    fn hash(&self) -> u64 {
        let (mut sum, mut key) = (0u64, HASH_KEY);
        for &[a, b] in self.0.as_chunks().0 {
            key = key.wrapping_mul(HASH_KEY);
            sum = sum.wrapping_add(fold(
                u64::from_le_bytes(a) ^ key,
                u64::from_le_bytes(b) ^ key.rotate_left(29),
            ));
        }
        fold(sum, HASH_KEY)
    }

    #[inline]
    fn is(&self, other: &Self) -> bool {
        self == other
    }
}

impl Cells for Bytes {
    const LEVEL: u32 = SIDE.ilog2();
    const EMPTY: Self = Self([[0; SIDE]; SIDE]);

    fn center(four: [&Self; 4]) -> Self {
        Self::middle_of(&Self::square_of(four))
    }

    fn set(&mut self, row: usize, col: usize, state: u8) {
        self.0[row][col] = state;
    }
}

#[derive(Clone)]
struct ByLookup {
    lookup: Lookup,
    cpu: Cpu,
}

impl Evolve for ByLookup {
    type Leaf = Bytes;

    const TAKES_SIXTEEN: bool = false;

    fn evolve(
        &self,
        store: &Store<Bytes>,
        squares: &[Id],
        _level: u32,
        generations: u32,
        middles: &mut Vec<Bytes>,
    ) {
        self.cpu.run(Middles {
            lookup: &self.lookup,
            store,
            squares,
            generations: generations as usize,
            middles,
        });
    }
}

struct Middles<'a> {
    lookup: &'a Lookup,
    store: &'a Store<Bytes>,
    squares: &'a [Id],
    generations: usize,
    middles: &'a mut Vec<Bytes>,
}

impl Routine for Middles<'_> {
    #[inline(always)]
    fn run<V: Vector>(self, _: V::Token) {
        let Self { lookup, store, squares, generations, middles } = self;
        for &id in squares {
            let mut buffers =
                [Bytes::square_of(store.quarters_of(id).map(|leaf| store.cells(leaf))), [0; _]];
            let [mut now, mut next] = buffers.each_mut();
            for left in (0..generations).rev() {
                let margin = (SIDE / 2 - left) * (2 * SIDE + 1);
                lookup.step(now, next, 2 * SIDE, margin..4 * SIDE * SIDE - margin);
                (now, next) = (next, now);
            }
            middles.push(Bytes::middle_of(now));
        }
    }
}

pub(super) struct StateTree(Leaper<ByLookup>);

impl StateTree {
    pub(super) fn new(pattern: &Pattern, rule: &Rule, cpu: Cpu, cap: usize) -> Result<Self> {
        let mut store = Store::new();
        let (root, level) = visit_state_nodes(pattern, &Point::ORIGIN, |node| {
            store.reserve(1)?;
            if store.bytes() > cap {
                return Err(PatternError::OutOfMemory { cap });
            }
            Ok(match node {
                StateNode::Leaf(states) => {
                    store.add_leaf(&Bytes(array::from_fn(|row| states.as_chunks().0[row])))
                }
                StateNode::Branch(_, quarters) => {
                    store.join(quarters.map(|it| it.unwrap_or(Id::EMPTY)))
                }
            })
        })?;
        let evolver = ByLookup { lookup: Lookup::new(rule), cpu };
        Ok(Self(Leaper::new(store, root.unwrap_or(Id::EMPTY), level, evolver, cap)))
    }

    /// Runs some of the generations `left`, and returns how many.
    pub(super) fn run(
        &mut self,
        left: &Count,
        control: &Control<'_>,
        failures: &mut u32,
    ) -> Result<Count> {
        check_length(left)?;
        let leap = self.0.next_leap(left);
        Ok(if self.0.leap(&leap, control, failures)? { leap } else { Count::ZERO })
    }

    pub(super) fn set(&mut self, point: &Point, state: u8) -> Result<()> {
        self.0.set_state(point, state)
    }

    pub(super) fn state(&self, point: &Point) -> u8 {
        let [row, col] = [&point.row, &point.col].map(|it| it.wrapped() as usize % SIDE);
        self.0.root.leaf_at(&self.0.store, point).0[row][col]
    }

    /// The planes of a pattern with so many states.
    pub(super) fn planes(&self, states: usize) -> Result<Vec<Pattern>> {
        let plane = |index| {
            let mut plane = Plane {
                store: &self.0.store,
                index,
                builder: QuadtreeBuilder::new(),
                known: FxHashMap::default(),
            };
            let root = plane.node(self.0.root.id, self.0.root.level)?;
            Ok(Pattern::from_quadtree(plane.builder.finish(root), &Point::ORIGIN))
        };
        (0..=age_planes(states)).map(plane).collect()
    }
}

/// One bit plane of the tree, as it is built.
struct Plane<'a> {
    store: &'a Store<Bytes>,
    index: usize,
    builder: QuadtreeBuilder,
    known: FxHashMap<Id, Option<NodeId>>,
}

impl Plane<'_> {
    fn node(&mut self, id: Id, level: u32) -> Result<Option<NodeId>, PatternError> {
        if id == Id::EMPTY {
            return Ok(None);
        } else if let Some(&node) = self.known.get(&id) {
            return Ok(node);
        }
        let node = if level == Bytes::LEVEL {
            let has = |state: &u8| bits_of(*state).nth(self.index) == Some(true);
            let cells = self
                .store
                .cells(id)
                .0
                .as_flattened()
                .iter()
                .rfold(0, |cells, it| cells << 1 | u64::from(has(it)));
            self.builder.leaf(cells)
        } else {
            let [nw, ne, sw, se] =
                self.store.quarters_of(id).map(|quarter| self.node(quarter, level - 1));
            self.builder.branch(level, [nw?, ne?, sw?, se?])?
        };
        self.known.insert(id, node);
        Ok(node)
    }
}
