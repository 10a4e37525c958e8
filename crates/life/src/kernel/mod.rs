//! Bit-slicing: a cell is one bit, and a rule is logic that steps a whole SIMD vector of them.
//!
//! [`synthesis`] compiles a rule to a [`circuit`]. The CPU runs that as a [`Program`]: [`conway`]'s
//! is compiled in, and the [`interpreter`] runs any other. With three-input logic, a rule that only
//! [`counts`] needs no circuit. A [`stencil`] runs the rules of other families, and has [`seeds`]
//! compiled in too.

pub(crate) mod circuit;
mod conway;
mod counts;
mod gate;
mod interpreter;
mod logic;
mod program;
mod scratch;
mod seeds;
pub(crate) mod square;
pub(crate) mod stencil;
pub(crate) mod synthesis;
#[cfg(test)]
mod tests;

pub(crate) use logic::{Logic, UNROLL};
pub(crate) use program::{Kernel, Program};
pub(crate) use scratch::Scratch;
pub(crate) use synthesis::Effort;
