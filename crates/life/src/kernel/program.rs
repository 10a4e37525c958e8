//! A rule in the form that the CPU runs, and the dispatch of kernels over rules and SIMD levels.

use super::conway::Conway;
use super::counts::{Counts, Outcomes};
use super::interpreter::{Code, Interpreter};
use super::logic::Logic;
use super::seeds::Seeds;
use super::synthesis::Effort;
use crate::rule::Rule;
use crate::simd::{Cpu, Vector, for_vector};

/// Work that is written once over any vector and any rule.
///
/// `run`, and all that it calls with vectors, must be `#[inline(always)]` or [enter](Vector::enter)
/// the level anew. Other code is not compiled for the level, and is tens of times slower.
pub(crate) trait Kernel {
    type Output;

    fn run<V: Vector>(self, token: V::Token, logic: &mut impl Logic<V>) -> Self::Output;
}

/// A rule, ready for any SIMD level.
#[derive(Clone, Debug)]
pub(crate) enum Program {
    /// Compiled into each kernel.
    Conway,
    Interpreted(Code, Option<Outcomes>),
}

impl Program {
    pub(crate) fn new(rule: &Rule, effort: Effort) -> Self {
        if *rule == Rule::LIFE {
            Self::Conway
        } else {
            Self::Interpreted(Code::new(rule, effort), Outcomes::of(rule))
        }
    }

    pub(crate) fn run<K: Kernel>(&self, cpu: Cpu, kernel: K) -> K::Output {
        match self {
            Self::Conway => for_vector!(cpu, V, token => enter::<V, K>(token, kernel, Conway)),
            Self::Interpreted(code, outcomes) => for_vector!(cpu, V, token => {
                if const { V::HAS_TERNARY } && let Some(outcomes) = outcomes {
                    return enter::<V, K>(token, kernel, Counts(token, outcomes));
                }
                enter::<V, K>(token, kernel, Interpreter::new(token, code))
            }),
        }
    }
}

/// Like [`Program::run`] for `B2/S`. It is no program, so that only the kernels that ask are compiled for it.
pub(super) fn run_seeds<K: Kernel>(cpu: Cpu, kernel: K) -> K::Output {
    for_vector!(cpu, V, token => enter::<V, K>(token, kernel, Seeds))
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
