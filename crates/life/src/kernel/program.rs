//! A rule in the form that the CPU runs, and the dispatch of kernels over rules and SIMD levels.

use super::conway::Conway;
use super::interpreter::{Code, Interpreter};
use super::logic::Logic;
use super::simd::{Cpu, Job};
use super::synthesis::circuit;
use super::vector::Vector;
use crate::rule::Rule;

/// Work that is written once over any vector and any rule. All of it must inline, as for a [`Job`].
pub(crate) trait Kernel {
    type Output;

    fn run<V: Vector>(self, token: V::Token, logic: &mut impl Logic<V>) -> Self::Output;
}

/// A rule, ready for any SIMD level.
#[derive(Clone, Debug)]
pub(crate) enum Program {
    /// Compiled into each kernel.
    Conway,
    Interpreted(Code),
}

impl Program {
    pub(crate) fn new(rule: &Rule) -> Self {
        if *rule == Rule::LIFE {
            Self::Conway
        } else {
            Self::Interpreted(Code::new(&circuit(rule)))
        }
    }

    pub(crate) fn run<K: Kernel>(&self, cpu: Cpu, kernel: K) -> K::Output {
        match self {
            Self::Conway => cpu.run(ConwayJob(kernel)),
            Self::Interpreted(code) => cpu.run(InterpretedJob(kernel, code)),
        }
    }
}

struct ConwayJob<K>(K);

impl<K: Kernel> Job for ConwayJob<K> {
    type Output = K::Output;

    #[inline(always)]
    fn run<V: Vector>(self, token: V::Token) -> K::Output {
        self.0.run::<V>(token, &mut Conway)
    }
}

struct InterpretedJob<'a, K>(K, &'a Code);

impl<K: Kernel> Job for InterpretedJob<'_, K> {
    type Output = K::Output;

    #[inline(always)]
    fn run<V: Vector>(self, token: V::Token) -> K::Output {
        self.0.run::<V>(token, &mut Interpreter::new(token, self.1))
    }
}
