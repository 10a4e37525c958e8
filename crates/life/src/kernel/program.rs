//! A rule in the form that the CPU runs, and the dispatch of kernels over rules and SIMD levels.

use super::conway::Conway;
use super::interpreter::{Code, Interpreter};
use super::logic::Logic;
use super::simd::{Cpu, for_vector};
use super::synthesis::Effort;
use super::vector::Vector;
use crate::rule::Rule;

/// Work that is written once over any vector and any rule.
///
/// `run`, and all that it calls, must be `#[inline(always)]`: only code inlined into [`enter`] is
/// compiled for the SIMD level, and anything else is tens of times slower.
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
    pub(crate) fn new(rule: &Rule, effort: Effort) -> Self {
        if *rule == Rule::LIFE { Self::Conway } else { Self::Interpreted(Code::new(rule, effort)) }
    }

    pub(crate) fn run<K: Kernel>(&self, cpu: Cpu, kernel: K) -> K::Output {
        match self {
            Self::Conway => for_vector!(cpu, V, token => enter::<V, K>(token, kernel, Conway)),
            Self::Interpreted(code) => {
                for_vector!(cpu, V, token => enter::<V, K>(token, kernel, Interpreter::new(token, code)))
            }
        }
    }
}

/// Not inlined, so that the caller's stack frame does not hold the buffers of every level.
#[inline(never)]
fn enter<V: Vector, K: Kernel>(token: V::Token, kernel: K, mut logic: impl Logic<V>) -> K::Output {
    V::enter(
        token,
        #[inline(always)]
        move || kernel.run::<V>(token, &mut logic),
    )
}
