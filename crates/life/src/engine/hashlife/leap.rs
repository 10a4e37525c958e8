//! A leap: the memoized recursion that runs any number of generations at once.
//!
//! A square of side 4n decides its middle, of side 2n, for the next n generations. It gets there in
//! two halves of n / 2. Nine overlapping squares of half its side go first, and their middles tile a
//! square of side 3n. Four overlapping squares of those go second, and their middles are the answer.
//!
//! A leap that is not a power of two asks for fewer than n. Then the first half is run or left out,
//! as that bit of the leap says, and the second half is asked for the lower bits. So a square has only
//! two futures to remember: the full one, and the one for the present leap.
//!
//! Nearly all the time would go to cache misses, one after another. So each call takes a *batch* of
//! squares of one level through the same steps together, and their misses overlap.

use std::array;
use std::hint::select_unpredictable;
use std::ops::Range;

use super::leaper::Evolve;
use super::store::{Branch, Cells, Id, Quarters, Store};
use crate::clock;
use crate::engine::Control;
use crate::geometry::Count;
use crate::pattern::PatternError;

/// Squares computed between two polls of the [`Control`]: about a millisecond.
pub(crate) const WORK_BETWEEN_POLLS: u64 = 2048;

const NANOSECONDS_PER_SQUARE: u64 = 1000;

/// The most squares in a batch.
const BATCH: usize = 32;

/// A batch's parts cannot be collected. So under a small cap, it has one square for this many bytes.
const CAP_PER_SQUARE: usize = 1 << 15;

/// Why a leap was given up.
pub(super) enum Halt {
    /// By the control, or at the limit on work.
    Stopped,
    OutOfMemory(PatternError),
}

impl From<PatternError> for Halt {
    fn from(error: PatternError) -> Self {
        Self::OutOfMemory(error)
    }
}

/// What is asked of some squares.
#[derive(Clone, Copy)]
struct Task {
    level: u32,
    /// Whether to go a quarter of their side. If not, to go the leap modulo that.
    is_full: bool,
    /// The generations of the leap that count as done before it, and by it.
    before: f64,
    worth: f64,
}

impl Task {
    /// The same task for a share of its worth.
    fn part(self, share: Range<f64>) -> Self {
        let before = self.before + self.worth * share.start;
        Self { before, worth: self.worth * (share.end - share.start), ..self }
    }
}

pub(super) struct Leap<'a, E: Evolve> {
    pub store: &'a mut Store<E::Leaf>,
    pub evolver: &'a E,
    pub cap: usize,
    pub control: &'a Control<'a>,
    pub generations: &'a Count,
    pub stacks: &'a mut Stacks<E::Leaf>,
    /// The squares that it has computed.
    pub work: u64,
    /// The work at which it stops.
    pub limit: u64,
}

/// The working memory of leaps.
#[derive(Clone)]
pub(super) struct Stacks<L> {
    /// Every square that a call in progress still needs. A call's arguments are the top of this,
    /// and it replaces them with its results. Collection renames squares, so none is kept elsewhere.
    pub held: Vec<Id>,
    /// The places in `held` of squares whose futures are unknown, each with its place in a batch.
    waiting: Vec<(u32, u32)>,
    /// Squares that are about to be stored.
    branches: Vec<Branch>,
    leaves: Vec<L>,
}

impl<L> Stacks<L> {
    pub(super) fn new() -> Self {
        Self { held: Vec::new(), waiting: Vec::new(), branches: Vec::new(), leaves: Vec::new() }
    }
}

impl<E: Evolve> Leap<'_, E> {
    /// The middle of a square after the leap, which must be less than a quarter of its side.
    pub(super) fn run(&mut self, id: Id, level: u32) -> Result<Id, Halt> {
        let task = Task { level, is_full: false, before: 0.0, worth: self.generations.to_f64() };
        let place = self.stacks.held.len();
        self.stacks.waiting.clear();
        self.stacks.held.push(id);
        self.futures(place, task).map(|()| self.stacks.held[place])
    }

    /// Replaces the squares that are held from `first` on with their futures.
    fn futures(&mut self, first: usize, task: Task) -> Result<(), Halt> {
        let (store, Stacks { held, waiting, .. }) = (&*self.store, &mut *self.stacks);
        let (start, mut unknown) = (waiting.len(), 0);
        waiting.resize(start + held.len() - first, (0, 0));
        let places = &mut waiting[start..];
        let mut take = |id: &mut Id, place, future| {
            // Branchless, since whether a future is known is unpredictable.
            places[unknown].0 = place;
            unknown += usize::from(future == Id::UNKNOWN);
            *id = select_unpredictable(future == Id::UNKNOWN, *id, future);
        };
        let squares = held[first..].iter_mut().zip(first as u32..);
        if task.is_full {
            squares.for_each(|(id, place)| take(id, place, store.future(*id, true)));
        } else {
            squares.for_each(|(id, place)| take(id, place, store.future(*id, false)));
        }
        let end = start + unknown;
        waiting.truncate(end);

        let mut next = start;
        while next < end {
            let (batch, from) = (self.stacks.held.len(), next);
            next = self.gather_batch(next..end, task);
            let share = |at: usize| (at - start) as f64 / (end - start) as f64;
            self.compute(batch, task.part(share(from)..share(next)))?;
            let Stacks { held, waiting, .. } = self.stacks;
            for &(place, source) in &waiting[from..next] {
                held[place as usize] = held[source as usize];
            }
            held.truncate(batch);
        }
        self.stacks.waiting.truncate(start);
        Ok(())
    }

    /// Holds a batch of distinct squares from among some that wait, and returns where it got to.
    #[inline(always)]
    fn gather_batch(&mut self, among: Range<usize>, task: Task) -> usize {
        let Stacks { held, waiting, .. } = self.stacks;
        let (batch, most) = (held.len(), (self.cap / CAP_PER_SQUARE).clamp(1, BATCH));
        for next in among.clone() {
            if held.len() - batch == most {
                return next;
            }
            let (place, source) = &mut waiting[next];
            let id = held[*place as usize];
            // An earlier batch may have found it.
            match self.store.future(id, task.is_full) {
                Id::UNKNOWN => {
                    let twin = held[batch..].iter().position(|&it| it == id);
                    *source = twin.map_or(held.len(), |twin| batch + twin) as u32;
                    held.extend(twin.is_none().then_some(id));
                    self.store.prefetch_quarters(id);
                }
                future => (held[*place as usize], *source) = (future, *place),
            }
        }
        among.end
    }

    /// Replaces the squares that are held from `batch` on with their futures, and remembers those.
    fn compute(&mut self, batch: usize, task: Task) -> Result<(), Halt> {
        let squares = batch..self.stacks.held.len();
        self.poll(squares.len(), task)?;
        let bits = &self.generations.0;
        if !task.is_full && bits.trailing_zeros() >= Some(u64::from(task.level) - 2) {
            for square in squares.clone() {
                let center = self.store.center(self.quarters(square));
                self.stacks.held.push(center);
            }
        } else if task.level == E::Leaf::LEVEL + 1 {
            self.by_kernel(squares.clone(), task.is_full);
        } else {
            self.by_halves(squares.clone(), task)?;
        }
        let held = &mut self.stacks.held;
        for (square, future) in squares.clone().zip(squares.end..) {
            self.store.remember(held[square], task.is_full, held[future])?;
            held[square] = held[future];
        }
        held.truncate(squares.end);
        Ok(())
    }

    #[inline(always)]
    fn quarters(&self, square: usize) -> Quarters {
        self.store.quarters_of(self.stacks.held[square])
    }

    /// Holds the futures of squares of four leaves.
    fn by_kernel(&mut self, squares: Range<usize>, is_full: bool) {
        let full = 1 << (E::Leaf::LEVEL - 1);
        let partial = || self.generations.0.iter_u32_digits().next().unwrap_or(0) % full;
        let generations = if is_full { full } else { partial() };
        let Stacks { held, leaves, .. } = self.stacks;
        self.evolver.evolve(self.store, &held[squares], generations, leaves);
        self.store.add_leaves(leaves, held);
    }

    /// Holds the futures of larger squares.
    #[inline(always)]
    fn by_halves(&mut self, squares: Range<usize>, task: Task) -> Result<(), Halt> {
        let (level, parts) = (task.level - 1, squares.end);
        let task = Task { level, ..task };
        let second = if task.is_full || self.generations.0.bit(u64::from(level) - 2) {
            self.hold_nines(squares.clone());
            self.futures(parts, Task { is_full: true, ..task.part(0.0..0.5) })?;
            self.store.reserve(4 * squares.len())?;
            task.part(0.5..1.0)
        } else {
            for square in squares.clone() {
                let nine = self.store.nine_within(self.quarters(square));
                self.stacks.held.extend(nine.map(|quarters| self.store.center(quarters)));
            }
            task
        };

        let Stacks { held, branches, .. } = self.stacks;
        for nine in held[parts..].as_chunks::<9>().0 {
            let square = |i: usize| Branch::new([nine[i], nine[i + 1], nine[i + 3], nine[i + 4]]);
            branches.extend([square(0), square(1), square(3), square(4)]);
        }
        held.truncate(parts);
        self.store.join_all(branches, held);
        self.futures(parts, second)?;

        self.store.reserve(squares.len())?;
        let Stacks { held, branches, .. } = self.stacks;
        branches.extend(held[parts..].as_chunks().0.iter().map(|&four| Branch::new(four)));
        held.truncate(parts);
        self.store.join_all(branches, held);
        Ok(())
    }

    /// Holds the nine overlapping squares within each of `squares`.
    #[inline(always)]
    fn hold_nines(&mut self, squares: Range<usize>) {
        let Stacks { held, branches, .. } = self.stacks;
        for &id in &held[squares.clone()] {
            let nine = self.store.nine_within(self.store.quarters_of(id));
            let square = |i: usize| Branch::new(nine[i]);
            branches.extend([square(1), square(3), square(4), square(5), square(7)]);
        }
        self.store.join_all(branches, held);
        // The corners are the quarters, and were not joined again. Spread the rest out among them.
        held.resize(squares.end + 9 * squares.len(), Id::EMPTY);
        let (squares, parts) = held[squares.start..].split_at_mut(squares.len());
        for (i, &id) in squares.iter().enumerate().rev() {
            let [nw, ne, sw, se] = self.store.quarters_of(id);
            let [north, west, middle, east, south] = array::from_fn(|k| parts[5 * i + k]);
            parts[9 * i..][..9]
                .copy_from_slice(&[nw, north, ne, west, middle, east, sw, south, se]);
        }
    }

    /// The only place where a leap may stop, or garbage collection may rename squares.
    #[inline]
    fn poll(&mut self, squares: usize, task: Task) -> Result<(), Halt> {
        self.work += squares as u64;
        clock::spend(NANOSECONDS_PER_SQUARE * squares as u64);
        if self.work % WORK_BETWEEN_POLLS < squares as u64 {
            self.control.report(task.before);
            if self.work > self.limit || self.control.should_stop() {
                return Err(Halt::Stopped);
            }
        }
        self.store.make_room(&mut self.stacks.held, self.cap)?;
        Ok(self.store.reserve((9 + 4) * squares)?)
    }
}
