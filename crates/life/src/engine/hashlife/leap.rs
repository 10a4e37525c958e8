//! A leap: the memoized recursion that runs any number of generations at once.
//!
//! A square of side 4n decides its middle, of side 2n, for the next n generations. It gets there in
//! two halves of n / 2. Nine overlapping squares of half its side go first, and their middles tile a
//! square of side 3n. Four overlapping squares of those go second, and their middles are the answer.
//!
//! A leap that is not a power of two asks for fewer than n. Then the first half is run or left out,
//! as that bit of the leap says, and the second half is asked for the lower bits. So a square has only
//! two futures to remember: the full one, and the one for the present leap.

use std::array;

use super::evolve::Evolve;
use super::store::{Id, Quarters, Store};
use crate::engine::Control;
use crate::geometry::Count;
use crate::kernel::{Cpu, Program};
use crate::pattern::PatternError;
use crate::pattern::tree::Leaf;

/// Squares computed between two polls of the [`Control`]: about a millisecond.
const WORK_BETWEEN_POLLS: u32 = 2048;

/// Why a leap was given up.
pub(super) enum Halt {
    Stopped,
    OutOfMemory(PatternError),
}

/// How far to go.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    /// A quarter of the square's side.
    Full,
    /// The leap, modulo that.
    Partial,
}

/// A part of the whole advance, for reports of progress.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub before: f64,
    pub size: f64,
}

impl Share {
    /// The share of one of the thirteen smaller squares.
    fn part(self, index: usize) -> Self {
        let size = self.size * (1.0 / 13.0);
        Self { before: self.before + size * index as f64, size }
    }
}

pub(super) struct Leap<'a> {
    pub store: &'a mut Store,
    pub program: &'a Program,
    pub cpu: Cpu,
    pub cap: usize,
    pub control: &'a Control<'a>,
    pub generations: &'a Count,
    /// Tells this leap's partial futures from those of leaps of other sizes.
    pub number: u64,
    /// Every square that a call in progress still needs. Collection renames squares, so a call reads
    /// them back from here after each call that it makes.
    pub held: Vec<Id>,
    pub work: u32,
}

impl Leap<'_> {
    /// The middle of a square after the leap, which must be less than a quarter of its side.
    pub(super) fn run(&mut self, id: Id, level: u32, share: Share) -> Result<Id, Halt> {
        self.future(id, level, Reach::Partial, share)
    }

    #[inline(always)]
    fn future(&mut self, id: Id, level: u32, reach: Reach, share: Share) -> Result<Id, Halt> {
        let branch = self.store.branch_at(id);
        let known = match reach {
            Reach::Partial if branch.leap == self.number => branch.partial,
            Reach::Partial if id != Id::EMPTY => Id::UNKNOWN,
            _ => branch.full,
        };
        if known == Id::UNKNOWN { self.compute(id, level, reach, share) } else { Ok(known) }
    }

    fn compute(&mut self, id: Id, level: u32, reach: Reach, share: Share) -> Result<Id, Halt> {
        let frame = self.held.len();
        self.held.push(id);
        self.poll(share)?;
        let quarters = self.store.branch_at(self.held[frame]).quarters;
        let is_zero_here = |bits: &Count| bits.0.trailing_zeros() >= Some(u64::from(level) - 2);
        let future = if reach == Reach::Partial && is_zero_here(self.generations) {
            self.store.center(quarters)
        } else if level == Leaf::LEVEL + 1 {
            self.by_kernel(quarters, reach)
        } else {
            self.by_halves(quarters, level - 1, reach, share)?
        };
        let branch = self.store.branch_at_mut(self.held[frame]);
        match reach {
            Reach::Full => branch.full = future,
            Reach::Partial => (branch.partial, branch.leap) = (future, self.number),
        }
        self.held.truncate(frame);
        Ok(future)
    }

    fn by_kernel(&mut self, quarters: Quarters, reach: Reach) -> Id {
        let full = Leaf::SIDE as u32 / 2;
        let generations = match reach {
            Reach::Full => full,
            Reach::Partial => self.generations.0.iter_u32_digits().next().unwrap_or(0) % full,
        };
        let quarters = quarters.map(|id| self.store.cells(id));
        let cells = self.program.run(self.cpu, Evolve { quarters, generations });
        self.store.add_leaf(&cells)
    }

    /// The future of the square with these quarters, which are of `level`.
    #[inline(always)]
    fn by_halves(
        &mut self,
        quarters: Quarters,
        level: u32,
        reach: Reach,
        share: Share,
    ) -> Result<Id, Halt> {
        let parts = quarters.map(|id| self.store.branch_at(id).quarters);
        let part = |row: usize, col: usize| parts[row / 2 * 2 + col / 2][row % 2 * 2 + col % 2];
        let square = |row: usize, col: usize| array::from_fn(|i| part(row + i / 2, col + i % 2));

        let nine = if reach == Reach::Full || self.generations.0.bit(u64::from(level) - 2) {
            let [nw, ne, sw, se] = quarters;
            let between = [square(0, 1), square(1, 0), square(1, 1), square(1, 2), square(2, 1)];
            let [north, west, middle, east, south] = self.store.join_all(between);
            self.futures(
                [nw, north, ne, west, middle, east, sw, south, se],
                level,
                Reach::Full,
                share,
                0,
            )?
        } else {
            array::from_fn(|i| self.store.center(square(i / 3, i % 3)))
        };
        let squares = [0, 1, 3, 4].map(|i| [nine[i], nine[i + 1], nine[i + 3], nine[i + 4]]);
        let four = self.store.join_all(squares);
        let four = self.futures(four, level, reach, share, 9)?;
        Ok(self.store.join(four))
    }

    #[inline(always)]
    fn futures<const N: usize>(
        &mut self,
        squares: [Id; N],
        level: u32,
        reach: Reach,
        share: Share,
        parts_before: usize,
    ) -> Result<[Id; N], Halt> {
        let frame = self.held.len();
        self.held.extend_from_slice(&squares);
        for i in 0..N {
            self.held[frame + i] =
                self.future(self.held[frame + i], level, reach, share.part(parts_before + i))?;
        }
        let futures = array::from_fn(|i| self.held[frame + i]);
        self.held.truncate(frame);
        Ok(futures)
    }

    /// The only place where a leap may stop, or garbage collection may rename squares.
    #[inline]
    fn poll(&mut self, share: Share) -> Result<(), Halt> {
        self.work += 1;
        if self.work == WORK_BETWEEN_POLLS {
            self.work = 0;
            self.control.report(share.before);
            if self.control.should_stop() {
                return Err(Halt::Stopped);
            }
        }
        self.store.make_room(&mut self.held, self.cap).map_err(Halt::OutOfMemory)
    }
}
