//! Bit-slicing: a cell is one bit, and a rule is logic that steps a whole SIMD vector of them.
//!
//! [`synthesis`] compiles a rule to a [`circuit`]. The CPU runs that as a [`Program`]: [`conway`]'s
//! is compiled in, and the [`interpreter`] runs any other.

pub(crate) mod circuit;
mod conway;
mod interpreter;
mod logic;
mod program;
mod scratch;
mod simd;
pub(crate) mod square;
pub(crate) mod synthesis;
#[cfg(test)]
mod tests;
mod vector;

pub(crate) use logic::{Logic, UNROLL};
pub(crate) use program::{Kernel, Program};
pub(crate) use scratch::Scratch;
pub(crate) use simd::Cpu;
pub use simd::Simd;
pub(crate) use synthesis::Effort;
pub(crate) use vector::{MAX_LANES, Vector};
