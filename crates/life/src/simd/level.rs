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
    /// 128 bits, on WebAssembly that was built with `-C target-feature=+simd128`.
    Simd128,
}

named!(FromStr for Simd { Scalar => "scalar", Sse2 => "sse2", Avx2 => "avx2", Avx512 => "avx512", Neon => "neon", Simd128 => "simd128" });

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
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128(fearless_simd::WasmSimd128),
}

/// Evaluates `$work` with `$V` as the vector type of a level.
macro_rules! for_vector {
    ($cpu:expr, $V:ident, $token:tt => $work:expr) => {
        match $cpu {
            Cpu::Scalar => for_vector!(@ $V = u64, $token = (), $work),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Cpu::Sse2(it) => for_vector!(@ $V = fearless_simd::u64x2<fearless_simd::Sse2>, $token = it, $work),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Cpu::Avx2(it) => for_vector!(@ $V = fearless_simd::u64x4<fearless_simd::Avx2>, $token = it, $work),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Cpu::Avx512(it) => for_vector!(@ $V = fearless_simd::u64x8<fearless_simd::Avx512>, $token = it, $work),
            #[cfg(target_arch = "aarch64")]
            Cpu::Neon(it) => for_vector!(@ $V = fearless_simd::u64x2<fearless_simd::Neon>, $token = it, $work),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Cpu::Simd128(it) => for_vector!(@ $V = fearless_simd::u64x2<fearless_simd::WasmSimd128>, $token = it, $work),
        }
    };
    (@ $V:ident = $vector:ty, $token:tt = $value:expr, $work:expr) => {{
        type $V = $vector;
        let $token = $value;
        $work
    }};
}

pub(crate) use for_vector;

/// Work that is written once over any vector, and needs no rule.
///
/// `run`, and all that it calls, must be `#[inline(always)]`, to be compiled for the level.
pub(crate) trait Routine {
    fn run<V: Vector>(self, token: V::Token);
}

impl Cpu {
    pub(crate) fn best() -> Self {
        Self::new(Simd::best()).unwrap_or(Self::Scalar)
    }

    pub(crate) fn run(self, routine: impl Routine) {
        for_vector!(self, V, token => V::enter(token, #[inline(always)] || routine.run::<V>(token)));
    }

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
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            (Simd::Simd128, level) => level.as_wasm_simd128().map(Self::Simd128),
            _ => None,
        }
    }

    /// How many 64-bit lanes its vectors have.
    pub(crate) fn lanes(self) -> usize {
        for_vector!(self, V, _ => V::LANES)
    }

    /// How many bits are set, by this level's instructions.
    pub(crate) fn count_ones(self, words: &[u64]) -> u64 {
        for_vector!(self, V, token => V::enter(
            token,
            #[inline(always)]
            || words.iter().map(|word| u64::from(word.count_ones())).sum()
        ))
    }

    /// This level, or the widest below it whose vectors have at most `lanes` lanes.
    pub(crate) fn at_most(self, lanes: usize) -> Self {
        if self.lanes() <= lanes {
            return self;
        }
        let mut levels = Simd::ALL.iter().rev().filter_map(|&simd| Self::new(simd));
        levels.find(|cpu| cpu.lanes() <= lanes).unwrap_or(Self::Scalar)
    }
}
