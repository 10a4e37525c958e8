//! The instruction sets that the kernels run on.

use fearless_simd::Level;

use crate::names::named;

/// A set of vector instructions. The level changes the speed, and never the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Simd {
    /// Plain 64-bit integers, on any processor.
    Scalar,
    /// 128 bits, on any x86-64.
    Sse2,
    /// 256 bits, on x86-64 since Haswell and Zen.
    Avx2,
    /// 512 bits and three-input logic, on x86-64 servers since Ice Lake, and since Zen 4.
    Avx512,
    /// 128 bits, on 64-bit Arm.
    Neon,
}

named!(Simd { Scalar => "scalar", Sse2 => "sse2", Avx2 => "avx2", Avx512 => "avx512", Neon => "neon" });

impl Simd {
    /// The fastest level of this processor.
    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self::Scalar)
    }

    /// The levels of this processor, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|simd| simd.is_available())
    }

    /// Whether this processor has the level.
    pub fn is_available(self) -> bool {
        let level = Level::new();
        match self {
            Self::Scalar => true,
            Self::Sse2 => level.as_sse2().is_some(),
            Self::Avx2 => level.as_avx2().is_some(),
            Self::Avx512 => level.as_avx512().is_some(),
            Self::Neon => false,
        }
    }
}
