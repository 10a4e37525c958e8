//! Rules as bitwise logic, so that one instruction serves a whole word of cells.
//!
//! Every circuit does the same job: it walks down a *column* of words, each given with the words of its
//! cells' western and eastern neighbors. How the cells lie within a word is the caller's business.

mod batch;
mod conway;
mod counts;
mod diagram;
mod exceptions;
mod program;
mod shapes;

use self::program::{Interpreter, Program};
use crate::kernel::simd::Job;
use crate::kernel::{Cpu, Vector};
use crate::rule::Rule;

/// A rule, ready for any SIMD level.
#[derive(Clone, Debug)]
pub(crate) enum Circuit {
    Conway,
    Other(Program),
}

/// The west, own and east words of some rows.
pub(crate) type Columns<'a, V> = [&'a [V]; 3];

/// A circuit that is ready to run on words of one type.
pub(crate) trait Logic<V: Vector> {
    /// How many columns it is best to walk down at once.
    const ABREAST: usize;

    /// For `K` columns: calls `put` with the next state of rows `1..=len`, numbered from 0. `row`
    /// gives the west, own and east words of any of the rows `0..len + 2`.
    fn step_abreast<const K: usize>(
        &mut self,
        len: usize,
        row: impl Fn(usize) -> [[V; 3]; K],
        put: impl FnMut(usize, [V; K]),
    );

    /// The same, for one column.
    #[inline(always)]
    fn step(&mut self, len: usize, row: impl Fn(usize) -> [V; 3], mut put: impl FnMut(usize, V)) {
        self.step_abreast(
            len,
            #[inline(always)]
            |i| [row(i)],
            #[inline(always)]
            |i, [word]| put(i, word),
        );
    }

    /// The same, for words that already lie in columns.
    #[inline(always)]
    fn step_columns(&mut self, [west, own, east]: Columns<'_, V>, next: &mut [V]) {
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

    fn run<V: Vector>(self, token: V::Token, logic: &mut impl Logic<V>) -> Self::Output;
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
    fn run<V: Vector>(self, token: V::Token) -> K::Output {
        self.0.run::<V>(token, &mut conway::Conway)
    }
}

struct UnderProgram<'a, K>(K, &'a Program);

impl<K: Kernel> Job for UnderProgram<'_, K> {
    type Output = K::Output;

    #[inline(always)]
    fn run<V: Vector>(self, token: V::Token) -> K::Output {
        self.0.run::<V>(token, &mut Interpreter::new(token, self.1))
    }
}

/// Three cells side by side, with their sum in two bits.
#[derive(Clone, Copy)]
struct Triple<V> {
    west: V,
    own: V,
    east: V,
    ones: V,
    twos: V,
}

impl<V: Vector> Triple<V> {
    #[inline(always)]
    fn new([west, own, east]: [V; 3]) -> Self {
        let (ones, twos) = V::add3(west, east, own);
        Self { west, own, east, ones, twos }
    }
}
