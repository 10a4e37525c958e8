//! A tree in motion, with leaves of any kind.

use std::sync::Arc;

use super::leap::{Halt, Leap, Scratch};
use super::pace::Pace;
use super::root::Root;
use super::store::{Cells, Id, Store, within_reach};
use crate::engine::{Control, EngineError, Result};
use crate::geometry::{Count, Point};
use crate::pattern::{PatternError, Quadtree};

/// So many leaps may run out of memory, and shorter ones be tried, to get as far as the cap allows.
const RETRIES: u32 = 8;

/// The base case of the recursion.
pub(crate) trait Evolve {
    type Leaf: Cells;

    /// Whether it can step squares of sixteen leaves, as well as of four.
    const TAKES_SIXTEEN: bool;

    /// Fills an empty list with the leaves of the middles of some squares of a level, after at most
    /// a quarter of their side in generations.
    fn evolve(
        &self,
        store: &Store<Self::Leaf>,
        squares: &[Id],
        level: u32,
        generations: u32,
        middles: &mut Vec<Self::Leaf>,
    );
}

#[derive(Clone)]
pub(crate) struct Leaper<E: Evolve> {
    /// It may be shared with a world, for as long as that lives.
    pub store: Arc<Store<E::Leaf>>,
    pub root: Root,
    evolver: E,
    cap: usize,
    pace: Pace,
    /// The squares that it has computed.
    pub work: u64,
    /// The length of leap that the store's partial futures are for.
    last_leap: Count,
    scratch: Box<Scratch<E::Leaf>>,
}

pub(crate) fn check_length(generations: &Count) -> Result<()> {
    if generations.bits() > 1020 { Err(EngineError::TooManyGenerations) } else { Ok(()) }
}

impl<E: Evolve> Leaper<E> {
    pub(crate) fn new(store: Store<E::Leaf>, id: Id, level: u32, evolver: E, cap: usize) -> Self {
        Self {
            store: Arc::new(store),
            root: Root { id, level },
            evolver,
            cap: within_reach(cap),
            pace: Pace::new(),
            work: 0,
            last_leap: Count::ZERO,
            scratch: Box::new(Scratch::new()),
        }
    }

    pub(super) fn meets_chaos(&self) -> bool {
        self.scratch.meets_chaos()
    }

    /// Drops all but the present.
    pub(super) fn shrink(&mut self) {
        Arc::make_mut(&mut self.store).collect(vec![&mut self.root.id], 0);
    }

    /// Leaves half of the cap free.
    pub(super) fn make_room_to_save(&mut self) {
        if self.store.bytes() > self.cap / 2 {
            Arc::make_mut(&mut self.store).collect(vec![&mut self.root.id], self.cap / 4);
        }
    }

    pub(crate) fn set_state(&mut self, point: &Point, state: u8) -> Result<()> {
        let store = Arc::make_mut(&mut self.store);
        store.make_room([&mut self.root.id], self.cap)?;
        store.reserve(self.root.level as usize)?;
        self.root = self.root.with_cell(store, point, state)?;
        Ok(())
    }

    /// The generations of the next leap, in a run that has `left` to go.
    pub(crate) fn next_leap(&self, left: &Count) -> Count {
        self.pace.next(left)
    }

    /// Runs `generations` at once, and returns whether it did. It runs none if it is stopped, or a
    /// shorter leap should be tried. Progress is reported in generations. `failures` counts the
    /// leaps of this advance that ran out of memory.
    pub(crate) fn leap(
        &mut self,
        generations: &Count,
        control: &Control<'_>,
        failures: &mut u32,
    ) -> Result<bool> {
        // The cells must stay within the middle of the root, even at the speed of light.
        let level = (self.root.level + 2).max(generations.bits() as u32 + 3);
        if level - 1 > Quadtree::MAX_LEVEL {
            return Err(PatternError::TooDeep.into());
        }
        let Self { store, evolver, root, scratch, cap, .. } = self;
        let store = Arc::make_mut(store);
        if self.last_leap != *generations {
            (self.last_leap, store.partial) = (generations.clone(), Default::default());
        }
        let padded = root.grown(store, level);
        let (cap, limit, present) = (*cap, self.pace.limit, &mut root.id);
        let mut leap =
            Leap { store, evolver, cap, control, generations, scratch, present, work: 0, limit };
        let outcome = leap.run(padded.id, level);
        let work = leap.work;
        self.work += work;
        match outcome {
            Ok(id) => {
                *root = Root { id, level: level - 1 }.shrunk(store);
                self.pace.finished(generations, work);
                return Ok(true);
            }
            Err(Halt::Stopped) => self.pace.abandoned(generations, work),
            Err(Halt::OutOfMemory(error)) => {
                // That leaves memory to save the present with.
                self.shrink();
                self.pace.abandoned(generations, work);
                *failures += 1;
                if *failures > RETRIES || *generations == 1 {
                    return Err(error.into());
                }
            }
        }
        Ok(false)
    }
}
