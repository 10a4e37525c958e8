//! The few operations that the kernels need of a SIMD vector.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::davio;

/// A SIMD register of cells: one or more 64-bit lanes. Shifts act within each lane.
pub(crate) trait Vector:
    Copy
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// Proof that the processor has the instructions.
    type Token: Copy;

    const LANES: usize;

    /// Whether [`ternary`](Self::ternary) is a single instruction.
    const HAS_TERNARY: bool = false;

    /// Whether [`deal_bits`](Self::deal_bits) and its inverse exist, as two or three instructions.
    const DEALS_BITS: bool = false;

    /// Runs `work` with the instructions switched on.
    fn enter<R>(token: Self::Token, work: impl FnOnce() -> R) -> R;

    fn splat(token: Self::Token, lane: u64) -> Self;

    /// The first `LANES` of `lanes`.
    fn load(token: Self::Token, lanes: &[u64]) -> Self;

    fn store(self, lanes: &mut [u64]);

    /// A bit for each lane that is not zero.
    fn nonzero_lanes(self) -> u8;

    /// Each lane moved up by one, with the last lane of `before` coming in.
    fn lanes_up(self, before: Self) -> Self;

    /// Each lane moved down by one, with the first lane of `after` coming in.
    fn lanes_down(self, after: Self) -> Self;

    /// The even lanes and the odd lanes of two vectors.
    fn unzip(self, other: Self) -> (Self, Self);

    /// Undoes [`unzip`](Self::unzip).
    fn zip(self, other: Self) -> (Self, Self);

    /// Deinterleaves bits: counted through the whole vector, bit `i` goes to lane `i % LANES`.
    fn deal_bits(self) -> Self {
        unreachable!("the level does not deal bits")
    }

    /// Undoes [`deal_bits`](Self::deal_bits).
    fn gather_bits(self) -> Self {
        unreachable!("the level does not deal bits")
    }

    /// Hints that memory will be needed soon. Any address will do, since nothing is read.
    #[inline(always)]
    fn prefetch(_token: Self::Token, _address: *const u64) {}

    /// Any function of three bits. Bit `4a + 2b + c` of `TABLE` is its value.
    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        davio::evaluate::<Self, TABLE>([a, b, c])
    }

    /// `set` where `self` has a one, and `clear` elsewhere.
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        if Self::HAS_TERNARY {
            Self::ternary::<0xB8>(clear, self, set)
        } else {
            self & set | !self & clear
        }
    }

    /// The low and high bits of `a + b + c`.
    #[inline(always)]
    fn add3(a: Self, b: Self, c: Self) -> (Self, Self) {
        if Self::HAS_TERNARY {
            // The instruction overwrites its first input. Computing the carry from the sum, in
            // place of `a`, saves copying an input.
            let low = Self::ternary::<0x96>(a, b, c);
            (low, Self::ternary::<0xB2>(b, low, c))
        } else {
            // Reading `a` only once saves loading it into a register.
            let low = a ^ c ^ b;
            (low, (a ^ c | b ^ c) ^ low)
        }
    }

    /// Taking the vector as a row of cells: each cell's western neighbor.
    #[inline(always)]
    fn west(self, before: Self) -> Self {
        self << 1 | self.lanes_up(before) >> 63
    }

    /// Taking the vector as a row of cells: each cell's eastern neighbor.
    #[inline(always)]
    fn east(self, after: Self) -> Self {
        self >> 1 | self.lanes_down(after) << 63
    }

    /// Deinterleaves lanes: counted through all the vectors, lane `i` goes to vector `i % N`.
    ///
    /// Each round rotates a lane's address by one bit. Bits that only renumber vectors need none.
    #[inline(always)]
    fn unzip_lanes<const N: usize>(vectors: &mut [Self; N]) {
        let rounds = const { if N < Self::LANES { N } else { Self::LANES }.ilog2() };
        renumber(vectors, rounds);
        for _ in 0..rounds {
            let old = *vectors;
            for i in 0..N / 2 {
                (vectors[i], vectors[i + N / 2]) = old[2 * i].unzip(old[2 * i + 1]);
            }
        }
        renumber(vectors, rounds);
    }

    /// Undoes [`unzip_lanes`](Self::unzip_lanes).
    #[inline(always)]
    fn zip_lanes<const N: usize>(vectors: &mut [Self; N]) {
        let rounds = const { if N < Self::LANES { N } else { Self::LANES }.ilog2() };
        renumber(vectors, N.ilog2() - rounds);
        for _ in 0..rounds {
            let old = *vectors;
            for i in 0..N / 2 {
                (vectors[2 * i], vectors[2 * i + 1]) = old[i].zip(old[i + N / 2]);
            }
        }
        renumber(vectors, N.ilog2() - rounds);
    }

    /// Swaps lane `i` of vector `j` with lane `j` of vector `i`, among the first `LANES` vectors.
    #[inline(always)]
    fn transpose(vectors: &mut [Self; MAX_LANES]) {
        for _ in 0..Self::LANES.ilog2() {
            let old = *vectors;
            for i in 0..Self::LANES / 2 {
                (vectors[i], vectors[i + Self::LANES / 2]) = old[2 * i].unzip(old[2 * i + 1]);
            }
        }
    }

    /// A vector with only this bit set.
    #[inline(always)]
    fn bit(token: Self::Token, bit: usize) -> Self {
        Self::only_lane(token, bit / 64, 1 << (bit % 64))
    }

    /// A vector with `word` in one lane, and zeros in the others.
    #[inline(always)]
    fn only_lane(token: Self::Token, lane: usize, word: u64) -> Self {
        let mut lanes = [0; MAX_LANES];
        lanes[lane] = word;
        Self::load(token, &lanes)
    }

    #[inline(always)]
    fn lane(self, lane: usize) -> u64 {
        let mut lanes = [0; MAX_LANES];
        self.store(&mut lanes);
        lanes[lane % Self::LANES]
    }
}

/// Moves each vector to its index rotated left by `bits`. In registers, that costs nothing.
#[inline(always)]
fn renumber<V: Vector, const N: usize>(vectors: &mut [V; N], bits: u32) {
    let old = *vectors;
    for i in 0..N {
        vectors[(i << bits) % N + (i << bits) / N] = old[i];
    }
}

/// The most lanes of any vector.
pub(crate) const MAX_LANES: usize = 8;

impl Vector for u64 {
    type Token = ();
    const LANES: usize = 1;

    #[inline(always)]
    fn enter<R>((): (), work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn splat((): (), lane: u64) -> Self {
        lane
    }

    #[inline(always)]
    fn load((): (), lanes: &[u64]) -> Self {
        lanes[0]
    }

    #[inline(always)]
    fn store(self, lanes: &mut [u64]) {
        lanes[0] = self;
    }

    #[inline(always)]
    fn nonzero_lanes(self) -> u8 {
        u8::from(self != 0)
    }

    #[inline(always)]
    fn lanes_up(self, before: Self) -> Self {
        before
    }

    #[inline(always)]
    fn lanes_down(self, after: Self) -> Self {
        after
    }

    #[inline(always)]
    fn unzip(self, other: Self) -> (Self, Self) {
        (self, other)
    }

    #[inline(always)]
    fn zip(self, other: Self) -> (Self, Self) {
        (self, other)
    }
}

#[cfg(any(
    target_arch = "x86",
    target_arch = "x86_64",
    target_arch = "aarch64",
    all(target_arch = "wasm32", target_feature = "simd128")
))]
macro_rules! impl_vector {
    ($vector:ident<$level:ident>, $lanes:literal $(, { $($extra:item)* })?) => {
        impl super::Vector for fearless_simd::$vector<fearless_simd::$level> {
            type Token = fearless_simd::$level;
            const LANES: usize = $lanes;

            #[inline(always)]
            fn enter<R>(token: Self::Token, work: impl FnOnce() -> R) -> R {
                fearless_simd::Simd::vectorize(token, work)
            }

            #[inline(always)]
            fn splat(token: Self::Token, lane: u64) -> Self {
                SimdBase::splat(token, lane)
            }

            #[inline(always)]
            fn load(token: Self::Token, lanes: &[u64]) -> Self {
                Self::from_slice(token, &lanes[..$lanes])
            }

            #[inline(always)]
            fn store(self, lanes: &mut [u64]) {
                self.store_slice(&mut lanes[..$lanes]);
            }

            #[inline(always)]
            fn nonzero_lanes(self) -> u8 {
                fearless_simd::SimdMask::to_bitmask(!self.simd_eq(0)) as u8
            }

            #[inline(always)]
            fn lanes_up(self, before: Self) -> Self {
                before.slide::<{ $lanes - 1 }>(self)
            }

            #[inline(always)]
            fn lanes_down(self, after: Self) -> Self {
                self.slide::<1>(after)
            }

            #[inline(always)]
            fn unzip(self, other: Self) -> (Self, Self) {
                self.deinterleave(other)
            }

            #[inline(always)]
            fn zip(self, other: Self) -> (Self, Self) {
                self.interleave(other)
            }

            $($($extra)*)?
        }
    };
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod x86 {
    #[cfg(target_arch = "x86")]
    use std::arch::x86::*;
    #[cfg(target_arch = "x86_64")]
    use std::arch::x86_64::*;

    use fearless_simd::{SimdBase, SimdInto};

    fearless_simd::kernel!(
        #[inline(always)]
        fn vpternlog<const TABLE: i32>(
            token: Avx512,
            a: __m512i,
            b: __m512i,
            c: __m512i,
        ) -> __m512i {
            _mm512_ternarylogic_epi64::<TABLE>(a, b, c)
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        fn prefetch_avx2(token: Avx2, address: *const u64) {
            _mm_prefetch::<_MM_HINT_T1>(address.cast());
        }
    );
    fearless_simd::kernel!(
        #[inline(always)]
        fn prefetch_avx512(token: Avx512, address: *const u64) {
            _mm_prefetch::<_MM_HINT_T1>(address.cast());
        }
    );

    // Half the shuffles of the general way, and none of its slow ones.
    fearless_simd::kernel!(
        #[inline(always)]
        fn transpose_avx2(token: Avx2, rows: [__m256i; 4]) -> [__m256i; 4] {
            let [a, b, c, d] = rows;
            let even = (_mm256_unpacklo_epi64(a, b), _mm256_unpacklo_epi64(c, d));
            let odd = (_mm256_unpackhi_epi64(a, b), _mm256_unpackhi_epi64(c, d));
            [
                _mm256_permute2x128_si256::<0x20>(even.0, even.1),
                _mm256_permute2x128_si256::<0x20>(odd.0, odd.1),
                _mm256_permute2x128_si256::<0x31>(even.0, even.1),
                _mm256_permute2x128_si256::<0x31>(odd.0, odd.1),
            ]
        }
    );

    // With the data as its matrix, GFNI's affine map transposes the 8 by 8 bits of each lane. It
    // takes their rows from the last byte to the first.
    fearless_simd::kernel!(
        #[inline(always)]
        fn transpose_bits(token: Avx512, lanes: __m512i) -> __m512i {
            let identity = _mm512_set1_epi64(0x8040_2010_0804_0201_u64.cast_signed());
            let (low, high) = (0x0001_0203_0405_0607, 0x0809_0A0B_0C0D_0E0F);
            let reversed = _mm512_shuffle_epi8(lanes, _mm512_set4_epi64(high, low, high, low));
            _mm512_gf2p8affine_epi64_epi8::<0>(identity, reversed)
        }
    );

    // Swaps byte `i` of lane `j` with byte `j` of lane `i`.
    fearless_simd::kernel!(
        #[inline(always)]
        fn transpose_bytes(token: Avx512, lanes: __m512i) -> __m512i {
            let [a, b, c, d, e, f, g, h] = [0, 1, 2, 3, 4, 5, 6, 7]
                .map(|lane| 0x3830_2820_1810_0800 + lane * 0x0101_0101_0101_0101);
            _mm512_permutexvar_epi8(_mm512_setr_epi64(a, b, c, d, e, f, g, h), lanes)
        }
    );

    impl_vector!(u64x2<Sse2>, 2);
    impl_vector!(u64x4<Avx2>, 4, {
        #[inline(always)]
        fn transpose(vectors: &mut [Self; super::MAX_LANES]) {
            let [a, b, c, d, ..] = *vectors;
            let turned = transpose_avx2(a.simd, [a.into(), b.into(), c.into(), d.into()]);
            for (vector, turned) in vectors.iter_mut().zip(turned) {
                *vector = turned.simd_into(a.simd);
            }
        }

        #[inline(always)]
        fn prefetch(token: Self::Token, address: *const u64) {
            prefetch_avx2(token, address);
        }
    });
    impl_vector!(u64x8<Avx512>, 8, {
        const HAS_TERNARY: bool = true;
        const DEALS_BITS: bool = true;

        #[inline(always)]
        fn deal_bits(self) -> Self {
            transpose_bytes(self.simd, transpose_bits(self.simd, self.into())).simd_into(self.simd)
        }

        #[inline(always)]
        fn gather_bits(self) -> Self {
            transpose_bits(self.simd, transpose_bytes(self.simd, self.into())).simd_into(self.simd)
        }

        #[inline(always)]
        fn prefetch(token: Self::Token, address: *const u64) {
            prefetch_avx512(token, address);
        }

        // From plain operators, the compiler finds only some uses of this instruction.
        #[inline(always)]
        fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
            vpternlog::<TABLE>(a.simd, a.into(), b.into(), c.into()).simd_into(a.simd)
        }
    });
}

#[cfg(target_arch = "aarch64")]
mod arm {
    use fearless_simd::SimdBase;

    impl_vector!(u64x2<Neon>, 2);
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm {
    use fearless_simd::SimdBase;

    impl_vector!(u64x2<WasmSimd128>, 2);
}
