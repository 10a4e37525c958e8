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
//! Most of the time would go to cache misses, one after another. So each call takes a *batch* of
//! squares of one level through the same steps together, and their misses overlap.

use std::ops::Range;

use super::frame::{BATCH, Frame};
use super::joins::Joins;
use super::leaper::Evolve;
use super::store::{Cells, Id, Store};
use crate::clock;
use crate::engine::Control;
use crate::geometry::Count;
use crate::pattern::PatternError;
use crate::pattern::interner::{Item, Probe};

/// Squares computed between two polls of the [`Control`]: about a millisecond.
pub(crate) const WORK_BETWEEN_POLLS: u64 = 2048;

const NANOSECONDS_PER_SQUARE: u64 = 400;

/// A batch's parts cannot be collected. So under a small cap, it has one square for this many bytes.
const CAP_PER_SQUARE: usize = 1 << 15;

/// The novelty above which squares of sixteen leaves go to the kernel whole.
const CHAOTIC: f32 = 1.25;

/// About the squares that novelty is averaged over.
const RECENT_SQUARES: f32 = 256.0;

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
    pub scratch: &'a mut Scratch<E::Leaf>,
    /// The present generation, which is kept in case the leap is given up.
    pub present: &'a mut Id,
    /// The squares that it has computed.
    pub work: u64,
    /// The work at which it stops.
    pub limit: u64,
}

/// The working memory of leaps.
#[derive(Clone)]
pub(super) struct Scratch<L> {
    /// One for each level. Collection renames squares, so none is kept elsewhere across a poll.
    frames: Vec<Frame>,
    joins: Joins,
    leaves: Vec<L>,
    probes: [Probe; 4 * BATCH],
    /// The new leaves that a square of sixteen has lately given, on average.
    novelty: f32,
}

impl<L> Scratch<L> {
    pub(super) fn new() -> Self {
        Self {
            frames: Vec::new(),
            joins: Joins::new(),
            leaves: Vec::new(),
            probes: [Probe::default(); _],
            novelty: 0.0,
        }
    }

    pub(super) fn meets_chaos(&self) -> bool {
        self.novelty > CHAOTIC
    }
}

impl<E: Evolve> Leap<'_, E> {
    /// The middle of a square after the leap, which must be less than a quarter of its side.
    pub(super) fn run(&mut self, id: Id, level: u32) -> Result<Id, Halt> {
        let task = Task { level, is_full: false, before: 0.0, worth: self.generations.to_f64() };
        let known = self.store.future(id, false);
        if known != Id::UNKNOWN {
            return Ok(known);
        }
        self.scratch.frames.resize_with(level as usize + 1, Frame::new);
        let squares = &mut self.frame(task).squares;
        squares.clear();
        squares.push(id);
        self.compute(task)?;
        Ok(*self.frame(task).parts.at(0))
    }

    #[inline(always)]
    fn frame(&mut self, task: Task) -> &mut Frame {
        &mut self.scratch.frames[task.level as usize]
    }

    /// Finds and remembers the futures of the batch in a task's frame.
    fn compute(&mut self, task: Task) -> Result<(), Halt> {
        self.poll(task)?;
        let bits = &self.generations.0;
        if !task.is_full && bits.trailing_zeros() >= Some(u64::from(task.level) - 2) {
            self.scratch.frames[task.level as usize].take_middles(self.store);
        } else if task.level == E::Leaf::LEVEL + 1 {
            self.by_kernel(task, 1);
        } else if E::TAKES_SIXTEEN && task.level == E::Leaf::LEVEL + 2 {
            self.by_kernel_or_halves(task)?;
        } else {
            self.by_halves(task)?;
        }
        let Frame { squares, parts, .. } = &mut self.scratch.frames[task.level as usize];
        for (i, &square) in squares.iter().enumerate() {
            self.store.remember(square, task.is_full, parts.of(i).0[0])?;
        }
        Ok(())
    }

    /// For squares of sixteen leaves. Remembering their parts pays only if those come again.
    #[inline(always)]
    fn by_kernel_or_halves(&mut self, task: Task) -> Result<(), Halt> {
        let before = self.store.leaves.len();
        if self.scratch.meets_chaos() {
            self.by_kernel(task, 4);
            self.join_wholes(task)?;
        } else {
            self.by_halves(task)?;
        }
        let (added, squares) =
            (self.store.leaves.len().saturating_sub(before), self.frame(task).squares.len());
        let novelty = &mut self.scratch.novelty;
        *novelty += (added as f32 - *novelty * squares as f32) / RECENT_SQUARES;
        Ok(())
    }

    /// Puts the leaves of each square's future, of which there are `each`, in its first places.
    #[inline(always)]
    fn by_kernel(&mut self, task: Task, each: usize) {
        let full = 1 << (task.level - 2);
        let partial = || self.generations.0.iter_u32_digits().next().unwrap_or(0) % full;
        let generations = if task.is_full { full } else { partial() };
        let Scratch { frames, leaves, probes, .. } = self.scratch;
        let Frame { squares, parts, .. } = &mut frames[task.level as usize];
        leaves.clear();
        self.evolver.evolve(self.store, squares, task.level, generations, leaves);
        self.store.leaves.probe(leaves.iter().map(Item::hash), probes);
        for (i, (cells, probe)) in leaves.iter().zip(probes).enumerate() {
            parts.of(i / each).0[i % each] = self.store.add_probed(cells, probe);
        }
    }

    /// For any square of more than four leaves.
    fn by_halves(&mut self, task: Task) -> Result<(), Halt> {
        let level = task.level as usize;
        let second = if task.is_full || self.generations.0.bit(u64::from(task.level) - 3) {
            self.scratch.frames[level].ask_for_nines(self.store, &mut self.scratch.joins);
            self.find_futures(Task { is_full: true, ..task.part(0.0..0.5) })?;
            self.store.branches.reserve(4 * BATCH)?;
            task.part(0.5..1.0)
        } else {
            self.scratch.frames[level].take_middles_of_nines(self.store);
            task
        };
        self.scratch.frames[level].ask_for_fours(&mut self.scratch.joins);
        self.find_futures(second)?;
        self.join_wholes(task)
    }

    /// Makes each square's future from the four quarters in its first places.
    #[inline(always)]
    fn join_wholes(&mut self, task: Task) -> Result<(), Halt> {
        self.store.branches.reserve(BATCH)?;
        let Scratch { frames, joins, .. } = self.scratch;
        let frame = &mut frames[task.level as usize];
        frame.ask_for_wholes(joins);
        joins.put_squares(self.store, &mut frame.parts);
        Ok(())
    }

    /// Puts the futures of the parts that were asked for in their places.
    #[inline(always)]
    fn find_futures(&mut self, task: Task) -> Result<(), Halt> {
        let parts = &mut self.scratch.frames[task.level as usize].parts;
        self.scratch.joins.put_futures(self.store, parts, task.is_full);

        let (mut next, end) = (0, parts.waiting.len());
        let (below, share) = (Task { level: task.level - 1, ..task }, |at| at as f64 / end as f64);
        while next < end {
            let from = next;
            next = self.gather_batch(from, below);
            self.compute(below.part(share(from)..share(next)))?;
            let (frame, above) = with_above(&mut self.scratch.frames, below);
            for &place in frame.wanted_at.iter() {
                let part = above.parts.at(place);
                *part = self.store.future(*part, task.is_full);
            }
        }
        self.frame(task).parts.waiting.clear();
        Ok(())
    }

    /// Fills a task's frame with parts that wait in the one above, and returns where it got to.
    #[inline(always)]
    fn gather_batch(&mut self, mut next: usize, task: Task) -> usize {
        let (Frame { squares, wanted_at, .. }, Frame { parts, .. }) =
            with_above(&mut self.scratch.frames, task);
        let most = (self.cap / CAP_PER_SQUARE).clamp(1, BATCH);
        squares.clear();
        wanted_at.clear();
        while let Some(&place) = parts.waiting.get(next)
            && squares.len() < most
        {
            let part = parts.at(place);
            // An earlier batch may have found it.
            match self.store.future(*part, task.is_full) {
                Id::UNKNOWN => {
                    // Unlike `contains`, this has no unpredictable exit.
                    let is_new = squares.iter().fold(true, |is_new, it| is_new & (it != part));
                    squares.push_if(is_new, *part);
                    wanted_at.push(place);
                }
                future => *part = future,
            }
            next += 1;
        }
        next
    }

    /// The only place where a leap may stop, or garbage collection may rename squares.
    #[inline(always)]
    fn poll(&mut self, task: Task) -> Result<(), Halt> {
        let (frame, above) =
            self.scratch.frames[task.level as usize..].split_first_mut().expect("it has a frame");
        // A leap that was given up may have left some.
        frame.parts.waiting.clear();
        let squares = frame.squares.len();
        self.work += squares as u64;
        clock::spend(NANOSECONDS_PER_SQUARE * squares as u64);
        if self.work % WORK_BETWEEN_POLLS < squares as u64 {
            self.control.report(task.before);
            if self.work > self.limit || self.control.should_stop() {
                return Err(Halt::Stopped);
            }
        }
        if self.store.bytes() > self.cap {
            let held = frame.squares.iter_mut().chain(above.iter_mut().flat_map(Frame::held));
            self.store.make_room(held.chain([&mut *self.present]), self.cap)?;
        }
        Ok(self.store.reserve((9 + 4) * squares)?)
    }
}

/// A task's frame, and the one above it.
#[inline(always)]
fn with_above(frames: &mut [Frame], task: Task) -> (&mut Frame, &mut Frame) {
    let [frame, above] = frames[task.level as usize..].first_chunk_mut().expect("it is no root");
    (frame, above)
}
