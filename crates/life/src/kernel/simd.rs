//! The instruction sets that the kernels run on.

use super::vector::Vector;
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
        Cpu::new(self).is_some()
    }
}

/// Work that is written once over any [`Vector`].
///
/// `run`, and all that it calls, must be `#[inline(always)]`: only code inlined into [`Cpu::run`] is
/// compiled for the level, and anything else is tens of times slower.
pub(crate) trait Job {
    type Output;

    fn run<V: Vector>(self, token: V::Token) -> Self::Output;
}

/// Proof that this processor has a level.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cpu {
    Scalar,
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Sse2(fearless_simd::Sse2),
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx2(fearless_simd::Avx2),
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx512(fearless_simd::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
}

impl Cpu {
    pub(crate) fn new(simd: Simd) -> Option<Self> {
        match (simd, fearless_simd::Level::new()) {
            (Simd::Scalar, _) => Some(Self::Scalar),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            (Simd::Sse2, level) => level.as_sse2().map(Self::Sse2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            (Simd::Avx2, level) => level.as_avx2().map(Self::Avx2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            (Simd::Avx512, level) => level.as_avx512().map(Self::Avx512),
            #[cfg(target_arch = "aarch64")]
            (Simd::Neon, level) => level.as_neon().map(Self::Neon),
            _ => None,
        }
    }

    /// How many 64-bit lanes its vectors have.
    pub(crate) fn lanes(self) -> usize {
        struct Lanes;
        impl Job for Lanes {
            type Output = usize;

            fn run<V: Vector>(self, _: V::Token) -> usize {
                V::LANES
            }
        }
        self.run(Lanes)
    }

    /// This level, or the widest below it whose vectors have at most `lanes` lanes.
    pub(crate) fn at_most(self, lanes: usize) -> Self {
        if self.lanes() <= lanes {
            return self;
        }
        let mut levels = Simd::ALL.iter().rev().filter_map(|&simd| Self::new(simd));
        levels.find(|cpu| cpu.lanes() <= lanes).unwrap_or(Self::Scalar)
    }

    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        match self {
            Self::Scalar => enter::<u64, J>((), job),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Sse2(token) => enter::<fearless_simd::u64x2<fearless_simd::Sse2>, J>(token, job),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2(token) => enter::<fearless_simd::u64x4<fearless_simd::Avx2>, J>(token, job),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx512(token) => {
                enter::<fearless_simd::u64x8<fearless_simd::Avx512>, J>(token, job)
            }
            #[cfg(target_arch = "aarch64")]
            Self::Neon(token) => enter::<fearless_simd::u64x2<fearless_simd::Neon>, J>(token, job),
        }
    }
}

// Not inlined, so that the caller's stack frame does not hold the buffers of every level.
#[inline(never)]
fn enter<V: Vector, J: Job>(token: V::Token, job: J) -> J::Output {
    V::enter(
        token,
        #[inline(always)]
        || job.run::<V>(token),
    )
}
