//! Rules that are given at run time.
//!
//! Their circuits are large. So unlike Conway's they are not inlined into each kernel, but compiled
//! once for each SIMD level and called for a column at a time.

use super::batch;
use super::counts::{Population, Table};
use super::diagram::{self, Diagram};
use super::exceptions::Exceptions;
use super::{Columns, Logic};
use crate::kernel::Vector;
use crate::rule::Rule;

/// The rows that [`Logic::step`] lays out for one call.
const CHUNK: usize = 32;

/// A shape costs about as much as five nodes, and the diagram of a rule with this many has over 100.
const FEW_SHAPES: usize = 20;

/// A rule, in the fastest form that can express it.
#[derive(Clone, Debug)]
pub(crate) enum Program {
    Counts(Table),
    Exceptions(Exceptions),
    Diagram(Box<Diagram>),
}

impl Program {
    pub(super) fn new(rule: &Rule) -> Self {
        let table = Table::nearest(rule);
        match Exceptions::new(rule, table) {
            Some(exceptions) if exceptions.is_empty() => Self::Counts(table),
            Some(exceptions) if exceptions.len() <= FEW_SHAPES => Self::Exceptions(exceptions),
            _ => Self::Diagram(Box::new(Diagram::new(rule))),
        }
    }
}

/// A program, with room to work in.
pub(super) struct Interpreter<'a, V: Vector> {
    token: V::Token,
    program: &'a Program,
    chunk: [[V; CHUNK + 2]; 4],
    /// Large, and so only cleared if a diagram needs it.
    nodes: Option<diagram::Values<V>>,
}

impl<'a, V: Vector> Interpreter<'a, V> {
    #[inline(always)]
    pub(super) fn new(token: V::Token, program: &'a Program) -> Self {
        Self { token, program, chunk: [[V::splat(token, 0); CHUNK + 2]; 4], nodes: None }
    }
}

impl<V: Vector> Logic<V> for Interpreter<'_, V> {
    const ABREAST: usize = 1;

    #[inline(always)]
    fn step_abreast<const K: usize>(
        &mut self,
        len: usize,
        row: impl Fn(usize) -> [[V; 3]; K],
        mut put: impl FnMut(usize, [V; K]),
    ) {
        assert!(K == 1, "a program takes one column at a time");
        let [west, own, east, next] = &mut self.chunk;
        for first in (0..len).step_by(CHUNK) {
            let len = CHUNK.min(len - first);
            for i in 0..len + 2 {
                [west[i], own[i], east[i]] = row(first + i)[0];
            }
            let whole = &mut next[..len.max(batch::ROWS)];
            interpret(self.token, self.program, &mut self.nodes, [west, own, east], whole);
            for (i, &word) in next[..len].iter().enumerate() {
                put(first + i, [word; K]);
            }
        }
    }

    #[inline(always)]
    fn step_columns(&mut self, [west, own, east]: Columns<'_, V>, next: &mut [V]) {
        if next.len() >= batch::ROWS {
            interpret(self.token, self.program, &mut self.nodes, [west, own, east], next);
        } else {
            self.step(next.len(), |i| [west[i], own[i], east[i]], |i, word| next[i] = word);
        }
    }
}

#[inline(never)]
fn interpret<V: Vector>(
    token: V::Token,
    program: &Program,
    nodes: &mut Option<diagram::Values<V>>,
    columns: Columns<'_, V>,
    next: &mut [V],
) {
    macro_rules! by_batches {
        (|$batch:ident| $step:expr) => {
            V::enter(
                token,
                #[inline(always)]
                || {
                    batch::for_each(
                        columns,
                        next,
                        #[inline(always)]
                        |$batch| $step,
                    )
                },
            )
        };
    }
    match program {
        &Program::Counts(table) => by_batches!(|batch| table.apply(&Population::of(batch))),
        Program::Exceptions(exceptions) => by_batches!(|batch| exceptions.apply(batch)),
        Program::Diagram(diagram) => {
            let nodes = match nodes {
                Some(nodes) => nodes,
                None => diagram::prepare(token, nodes),
            };
            by_batches!(|batch| diagram.apply(nodes, batch));
        }
    }
}
