//! Running a rule that is known only at run time.
//!
//! The adders are compiled in, and the rest of its circuit runs on an [`accumulator`]. That reads
//! columns of vectors, so cells that lie in any other way are first copied in batches.

mod accumulator;

use self::accumulator::Instructions;
use super::circuit::Adders;
use super::logic::{Logic, UNROLL};
use super::scratch::Scratch;
use super::synthesis::{Effort, circuit};
use crate::rule::Rule;
use crate::simd::Vector;

/// The most rows that are copied at once, for a kernel whose cells are not in columns.
const BATCH: usize = 56;

/// A batch, with room for the rows above and below it.
type Column<V> = [V; BATCH + 2];

/// A rule's adders, and what follows them.
#[derive(Clone, Debug)]
pub(crate) struct Code {
    adders: Adders,
    instructions: Instructions,
}

impl Code {
    pub(super) fn new(rule: &Rule, effort: Effort) -> Self {
        let adders = Adders::of(rule);
        let instructions = Instructions::new(adders, &circuit(rule, effort));
        Self { adders, instructions }
    }
}

pub(super) struct Interpreter<'a, V: Vector> {
    token: V::Token,
    code: &'a Code,
    /// A [`Column`] each for the west, own, east and next cells, and then the circuit's slots.
    memory: Scratch<V>,
}

impl<'a, V: Vector> Interpreter<'a, V> {
    const SLOTS: usize = 4 * (BATCH + 2);

    pub(super) fn new(token: V::Token, code: &'a Code) -> Self {
        Self { token, code, memory: Scratch::new(token, Self::SLOTS + code.instructions.vectors()) }
    }
}

impl<V: Vector> Logic<V> for Interpreter<'_, V> {
    const ABREAST: usize = 1;

    #[inline(always)]
    fn step_abreast<const K: usize, const PAIRS: usize>(
        &mut self,
        len: usize,
        mut row: impl FnMut(usize) -> [[V; 3]; K],
        mut put: impl FnMut(usize, [V; K]),
    ) {
        assert!(K == 1, "the interpreter takes one column at a time");
        let (columns, slots) = self.memory.vectors().split_at_mut(Self::SLOTS);
        let columns: &mut [Column<V>] = columns.as_chunks_mut().0;
        let [west, own, east, next] = columns else { unreachable!() };
        for first in (0..len).step_by(BATCH) {
            let len = BATCH.min(len - first);
            for i in 0..len + 2 {
                [west[i], own[i], east[i]] = match first > 0 && i < 2 {
                    true => [west[BATCH + i], own[BATCH + i], east[BATCH + i]],
                    false => row(first + i)[0],
                };
            }
            let rows = len.next_multiple_of(UNROLL);
            step(self.token, self.code, &[west, own, east], slots, &mut next[..rows]);
            for (i, &cells) in next[..len].iter().enumerate() {
                put(first + i, [cells; K]);
            }
        }
    }

    #[inline(always)]
    fn step_columns(&mut self, cells: [&[V]; 3], next: &mut [V]) {
        step(self.token, self.code, &cells, &mut self.memory.vectors()[Self::SLOTS..], next);
    }
}

/// Steps a column. It is out of line, to be compiled once a level.
#[inline(never)]
fn step<V: Vector>(
    token: V::Token,
    code: &Code,
    cells: &[&[V]; 3],
    slots: &mut [V],
    next: &mut [V],
) {
    code.instructions.run(token, code.adders, cells, slots, next);
}
