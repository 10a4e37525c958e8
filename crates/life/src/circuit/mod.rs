//! Rules as bitwise logic, so that one instruction serves a whole word of cells.
//!
//! Every circuit does the same job: it walks down a *column* of words, each given with the words of its
//! cells' western and eastern neighbors. How the cells lie within a word is the caller's business.

mod conway;
mod counts;
mod diagram;
mod exceptions;

use crate::Rule;
use crate::simd::{Cpu, Job, Word};

/// A rule, in the fastest form that can express it.
#[derive(Clone, Debug)]
pub(crate) enum Circuit {
    Conway,
    Counts(counts::Table),
    Exceptions(exceptions::Exceptions),
    Diagram(Box<diagram::Diagram>),
}

/// A circuit that is ready to run on words of one type.
pub(crate) trait Logic<W: Word> {
    /// Calls `put` with the next state of rows `1..=len`, numbered from 0. `row` gives the west, own
    /// and east words of any of the rows `0..len + 2`.
    fn step(&mut self, len: usize, row: impl Fn(usize) -> [W; 3], put: impl FnMut(usize, W));
}

/// Work that is written once over any word and any rule. All of it must inline, as for a [`Job`].
pub(crate) trait Kernel {
    type Output;

    fn run<W: Word>(self, token: W::Token, logic: &mut impl Logic<W>) -> Self::Output;
}

impl Circuit {
    pub(crate) fn new(rule: &Rule) -> Self {
        if *rule == Rule::LIFE {
            return Self::Conway;
        }
        let table = counts::Table::nearest(rule);
        let exceptions = exceptions::Exceptions::new(rule, table);
        if exceptions.is_empty() {
            return Self::Counts(table);
        }
        let diagram = diagram::Diagram::new(rule);
        if exceptions.cycles() < diagram.cycles() {
            Self::Exceptions(exceptions)
        } else {
            Self::Diagram(Box::new(diagram))
        }
    }

    pub(crate) fn run<K: Kernel>(&self, cpu: Cpu, kernel: K) -> K::Output {
        match self {
            Self::Conway => cpu.run(Wired(&conway::Conway, kernel)),
            Self::Counts(table) => cpu.run(Wired(table, kernel)),
            Self::Exceptions(exceptions) => cpu.run(Wired(exceptions, kernel)),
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

impl<W: Word> Triple<W> {
    #[inline(always)]
    fn new([west, own, east]: [W; 3]) -> Self {
        let (ones, twos) = W::add3(west, east, own);
        Self { west, own, east, ones, twos }
    }
}

/// Walks down a column, two rows a turn. Each row is summed once, and stays in registers for the three
/// that need it. `rule` takes four rows, and gives the next state of the middle two.
#[inline(always)]
fn walk<W: Word, T>(
    len: usize,
    row: impl Fn(usize) -> [W; 3],
    rule: impl Fn(&[Triple<W>; 4]) -> [T; 2],
    mut put: impl FnMut(usize, T),
) {
    let (mut first, mut second) = (Triple::new(row(0)), Triple::new(row(1)));
    let mut at = 0;
    while at + 1 < len {
        let (third, fourth) = (Triple::new(row(at + 2)), Triple::new(row(at + 3)));
        let [upper, lower] = rule(&[first, second, third, fourth]);
        put(at, upper);
        put(at + 1, lower);
        (first, second) = (third, fourth);
        at += 2;
    }
    if at < len {
        let third = Triple::new(row(at + 2));
        let [upper, _] = rule(&[first, second, third, third]);
        put(at, upper);
    }
}

/// The circuits that are read from a table take this many rows together, to share that cost.
const BATCH: usize = 8;

/// The west, own and east words of the rows around a batch.
struct Batch<W>([[W; BATCH + 2]; 3]);

impl<W: Word> Batch<W> {
    /// Takes in the rows for as many of `left` as fit, and returns how many that is.
    #[inline(always)]
    fn fill(&mut self, left: usize, row: impl Fn(usize) -> [W; 3]) -> usize {
        let len = left.min(BATCH);
        for i in 0..len + 2 {
            [self.0[0][i], self.0[1][i], self.0[2][i]] = row(i);
        }
        len
    }

    /// Where one of the nine cells, counted row by row from the north-west, lies in a batch.
    fn place(cell: usize) -> u8 {
        (cell % 3 * (BATCH + 2) + cell / 3) as u8
    }

    /// That cell of each neighborhood.
    #[inline(always)]
    fn cells(&self, place: u8) -> &[W] {
        &self.0.as_flattened()[usize::from(place)..][..BATCH]
    }
}
