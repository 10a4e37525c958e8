//! Rules as bitwise logic, so that one instruction serves a whole word of cells.
//!
//! Every circuit does the same job: it walks down a *column* of words, each given with the words of its
//! cells' western and eastern neighbors. How the cells lie within a word is the caller's business.

mod conway;
mod counts;
mod diagram;
mod exceptions;
mod program;

use self::program::{Interpreter, Program};
use crate::Rule;
use crate::simd::{Cpu, Job, Word};

/// A rule, ready for any SIMD level.
#[derive(Clone, Debug)]
pub(crate) enum Circuit {
    Conway,
    Other(Program),
}

/// The west, own and east words of some rows.
pub(crate) type Columns<'a, W> = [&'a [W]; 3];

/// A circuit that is ready to run on words of one type.
pub(crate) trait Logic<W: Word> {
    /// Calls `put` with the next state of rows `1..=len`, numbered from 0. `row` gives the west, own
    /// and east words of any of the rows `0..len + 2`.
    fn step(&mut self, len: usize, row: impl Fn(usize) -> [W; 3], put: impl FnMut(usize, W));

    /// The same, for words that already lie in columns.
    #[inline(always)]
    fn step_columns(&mut self, [west, own, east]: Columns<'_, W>, next: &mut [W]) {
        let rows = next.len() + 2;
        let (west, own, east) = (&west[..rows], &own[..rows], &east[..rows]);
        self.step(
            next.len(),
            #[inline(always)]
            |i| [west[i], own[i], east[i]],
            #[inline(always)]
            |i, word| next[i] = word,
        );
    }
}

/// Work that is written once over any word and any rule. All of it must inline, as for a [`Job`].
pub(crate) trait Kernel {
    type Output;

    fn run<W: Word>(self, token: W::Token, logic: &mut impl Logic<W>) -> Self::Output;
}

impl Circuit {
    pub(crate) fn new(rule: &Rule) -> Self {
        if *rule == Rule::LIFE { Self::Conway } else { Self::Other(Program::new(rule)) }
    }

    pub(crate) fn run<K: Kernel>(&self, cpu: Cpu, kernel: K) -> K::Output {
        match self {
            Self::Conway => cpu.run(UnderConway(kernel)),
            Self::Other(program) => cpu.run(UnderProgram(kernel, program)),
        }
    }
}

struct UnderConway<K>(K);

impl<K: Kernel> Job for UnderConway<K> {
    type Output = K::Output;

    #[inline(always)]
    fn run<W: Word>(self, token: W::Token) -> K::Output {
        self.0.run::<W>(token, &mut conway::Conway)
    }
}

struct UnderProgram<'a, K>(K, &'a Program);

impl<K: Kernel> Job for UnderProgram<'_, K> {
    type Output = K::Output;

    #[inline(always)]
    fn run<W: Word>(self, token: W::Token) -> K::Output {
        self.0.run::<W>(token, &mut Interpreter::new(token, self.1))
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

/// The circuits that are read from a list take this many rows together, to share that cost.
const BATCH: usize = 8;

/// The columns around a batch of rows, copied to where any cell is a fixed distance away.
struct Batch<W>([[W; BATCH + 2]; 3]);

impl<W: Word> Batch<W> {
    /// The batch that starts at row `first`. Past the end of the columns, their last row repeats.
    #[inline(always)]
    fn at([west, own, east]: Columns<'_, W>, first: usize) -> Self {
        let mut batch = [[own[0]; BATCH + 2]; 3];
        for i in 0..BATCH + 2 {
            let row = (first + i).min(own.len() - 1);
            (batch[0][i], batch[1][i], batch[2][i]) = (west[row], own[row], east[row]);
        }
        Self(batch)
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
