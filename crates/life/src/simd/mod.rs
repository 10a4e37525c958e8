//! SIMD vectors behind one small trait, and the choice among instruction sets at run time.

pub(crate) mod davio;
mod level;
mod vector;

pub use level::Simd;
pub(crate) use level::{Cpu, Routine, for_vector};
pub(crate) use vector::{MAX_LANES, Vector};
