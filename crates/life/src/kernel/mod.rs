//! Bit-sliced stepping: SIMD vectors of cells, and rules as circuits over them.

mod circuit;
mod simd;
pub(crate) mod square;
mod vector;

pub(crate) use circuit::{Circuit, Kernel, Logic};
pub(crate) use simd::Cpu;
pub use simd::Simd;
pub(crate) use vector::{MAX_LANES, Vector};
