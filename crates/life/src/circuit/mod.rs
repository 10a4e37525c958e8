//! Rules as bitwise logic, so that one instruction serves a whole word of cells.
//!
//! Every circuit does the same job: it walks down a *column* of words, given the same column shifted
//! by a cell each way. How the cells lie within a word is the caller's business.

mod conway;
mod counts;
mod diagram;

use crate::Rule;
use crate::simd::{Cpu, Job, Word};

/// A rule, in the fastest form that can express it.
#[derive(Clone, Debug)]
pub(crate) enum Circuit {
    Conway,
    Counts(counts::Table),
    Diagram(Box<diagram::Diagram>),
}

/// A circuit that is ready to run on words of one type.
pub(crate) trait Logic<W: Word> {
    /// Writes the next state of `own[1..]` to `next`, which is two words shorter than the inputs.
    fn step(&mut self, west_own_east: [&[W]; 3], next: &mut [W]);
}

/// Work that is written once over any word and any rule. All of it must inline, as for a [`Job`].
pub(crate) trait Kernel {
    type Output;

    fn run<W: Word>(self, token: W::Token, logic: &mut impl Logic<W>) -> Self::Output;
}

impl Circuit {
    pub(crate) fn new(rule: &Rule) -> Self {
        if *rule == Rule::LIFE {
            Self::Conway
        } else if let Some(table) = counts::Table::new(rule) {
            Self::Counts(table)
        } else {
            Self::Diagram(Box::new(diagram::Diagram::new(rule)))
        }
    }

    pub(crate) fn run<K: Kernel>(&self, cpu: Cpu, kernel: K) -> K::Output {
        match self {
            Self::Conway => cpu.run(Wired(&conway::Conway, kernel)),
            Self::Counts(table) => cpu.run(Wired(table, kernel)),
            Self::Diagram(diagram) => cpu.run(Wired(&**diagram, kernel)),
        }
    }
}

/// One form of circuit.
trait Form {
    fn logic<W: Word>(&self, token: W::Token) -> impl Logic<W>;
}

struct Wired<'a, F, K>(&'a F, K);

impl<F: Form, K: Kernel> Job for Wired<'_, F, K> {
    type Output = K::Output;

    #[inline(always)]
    fn run<W: Word>(self, token: W::Token) -> K::Output {
        self.1.run(token, &mut self.0.logic::<W>(token))
    }
}

/// Three cells side by side, with their sum in two bits.
#[derive(Clone, Copy)]
struct Triple<W> {
    west: W,
    own: W,
    east: W,
    ones: W,
    twos: W,
}

/// Walks down a column. Each row is summed once, and stays in registers for the three that need it.
#[inline(always)]
fn walk<W: Word>(
    [west, own, east]: [&[W]; 3],
    next: &mut [W],
    rule: impl Fn(&[Triple<W>; 3]) -> W,
) {
    #[inline(always)]
    fn triple<W: Word>(west: W, own: W, east: W) -> Triple<W> {
        let (ones, twos) = W::add3(west, east, own);
        Triple { west, own, east, ones, twos }
    }
    let rows = next.len() + 2;
    let (west, own, east) = (&west[..rows], &own[..rows], &east[..rows]);
    let mut above = triple(west[0], own[0], east[0]);
    let mut middle = triple(west[1], own[1], east[1]);
    // Two rows a turn spare the moves that would pass the sums along.
    let (pairs, rest) = next.as_chunks_mut::<2>();
    let (wests, owns) = (west[2..].as_chunks::<2>().0, own[2..].as_chunks::<2>().0);
    let easts = east[2..].as_chunks::<2>().0;
    for (((next, west), own), east) in pairs.iter_mut().zip(wests).zip(owns).zip(easts) {
        let below = triple(west[0], own[0], east[0]);
        next[0] = rule(&[above, middle, below]);
        let further = triple(west[1], own[1], east[1]);
        next[1] = rule(&[middle, below, further]);
        (above, middle) = (below, further);
    }
    if let [next] = rest {
        *next = rule(&[above, middle, triple(west[rows - 1], own[rows - 1], east[rows - 1])]);
    }
}
