//! Interleaving a row of cells over a ring of `N` vectors: a bit-matrix transpose.
//!
//! Cell `x` goes to bit `x / N` of vector `x % N`. Its neighbors are then the same bit of the vectors on
//! either side, and stepping needs no shifts but where the last vector meets the first.
//!
//! Whole lanes move first, so that the same lane of all the vectors holds `64 * N` cells in a row.
//! Then each of the six bits of a cell's place in its lane is swapped with a bit of its vector's
//! number, which rotates its whole address by log2(`N`) places.
//!
//! A level that [deals bits](Vector::deal_bits) does the six swaps at once, for a ring of as many
//! vectors as they have lanes.

use crate::simd::Vector;

/// For each of the six bits of a place in a lane: the places that have it clear.
const CLEAR: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0F0F_0F0F_0F0F_0F0F,
    0x00FF_00FF_00FF_00FF,
    0x0000_FFFF_0000_FFFF,
    0x0000_0000_FFFF_FFFF,
];

/// A ring of `LOW * HIGH` vectors, `spacing` apart in memory.
///
/// A long ring does not fit in registers, so the low and the high bits of the vectors' numbers take
/// turns. If `HIGH` is not 1, `LOW` must be the number of lanes.
pub(super) struct Ring<const LOW: usize, const HIGH: usize> {
    pub spacing: usize,
}

impl<const LOW: usize, const HIGH: usize> Ring<LOW, HIGH> {
    const N: usize = LOW * HIGH;
    const BITS: u32 = Self::N.ilog2();

    /// Unless [`BITS`](Self::BITS) divides six, the swaps leave the numbers rotated by so much.
    const TWIST: u32 = if Self::N == 1 { 0 } else { 6 % Self::BITS };

    #[inline(always)]
    pub(super) fn interleave<V: Vector>(&self, token: V::Token, cells: &[u64], ring: &mut [V]) {
        let (cells, ring) = (&cells[..Self::N * V::LANES], &mut ring[..Self::N * self.spacing]);
        for high in 0..HIGH {
            let mut group = [ring[0]; LOW];
            for low in 0..LOW {
                group[low] = V::load(token, &cells[(low * HIGH + high) * V::LANES..]);
            }
            if const { V::DEALS_BITS && Self::N == V::LANES } {
                for vector in &mut group {
                    *vector = vector.deal_bits();
                }
                V::unzip_lanes(&mut group);
            } else {
                V::unzip_lanes(&mut group);
                Self::swap_all::<V, LOW, 1, false>(token, &mut group);
            }
            for low in 0..LOW {
                ring[self.place(high, low)] = group[low];
            }
        }
        self.swap_high_bits::<V, false>(token, ring);
    }

    /// Undoes [`interleave`](Self::interleave), and spoils `ring`.
    #[inline(always)]
    pub(super) fn deinterleave<V: Vector>(
        &self,
        token: V::Token,
        ring: &mut [V],
        cells: &mut [u64],
    ) {
        let (cells, ring) = (&mut cells[..Self::N * V::LANES], &mut ring[..Self::N * self.spacing]);
        self.swap_high_bits::<V, true>(token, ring);
        for high in 0..HIGH {
            let mut group = [ring[0]; LOW];
            for low in 0..LOW {
                group[low] = ring[self.place(high, low)];
            }
            if const { V::DEALS_BITS && Self::N == V::LANES } {
                V::zip_lanes(&mut group);
                for vector in &mut group {
                    *vector = vector.gather_bits();
                }
            } else {
                Self::swap_all::<V, LOW, 1, true>(token, &mut group);
                V::zip_lanes(&mut group);
            }
            for low in 0..LOW {
                group[low].store(&mut cells[(low * HIGH + high) * V::LANES..]);
            }
        }
    }

    /// The bit of a vector's number, as a mask, that is swapped with this bit of a place.
    const fn partner(bit: u32) -> usize {
        if Self::N == 1 { 0 } else { 1 << ((bit + Self::BITS - Self::TWIST) % Self::BITS) }
    }

    /// Where in memory a vector is kept.
    #[inline(always)]
    fn place(&self, high: usize, low: usize) -> usize {
        let rotated = (high * LOW + low) << Self::TWIST;
        (rotated | rotated >> Self::BITS) % Self::N * self.spacing
    }

    #[inline(always)]
    fn swap_high_bits<V: Vector, const UNDO: bool>(&self, token: V::Token, ring: &mut [V]) {
        if const { HIGH == 1 } {
            return;
        }
        for low in 0..LOW {
            let mut group = [ring[0]; HIGH];
            for high in 0..HIGH {
                group[high] = ring[self.place(high, low)];
            }
            Self::swap_all::<V, HIGH, LOW, UNDO>(token, &mut group);
            for high in 0..HIGH {
                ring[self.place(high, low)] = group[high];
            }
        }
    }

    /// The swaps within a group, whose vectors' numbers are `STEP` apart.
    #[inline(always)]
    fn swap_all<V: Vector, const M: usize, const STEP: usize, const UNDO: bool>(
        token: V::Token,
        group: &mut [V; M],
    ) {
        macro_rules! in_order {
            ($($bit:literal)*) => {{ $(Self::swap::<V, M, STEP, $bit>(token, group);)* }};
        }
        if UNDO { in_order!(0 1 2 3 4 5) } else { in_order!(5 4 3 2 1 0) }
    }

    /// Swaps bit `BIT` of each cell's place with its bit of the vector's number, if the group has that.
    #[inline(always)]
    fn swap<V: Vector, const M: usize, const STEP: usize, const BIT: u32>(
        token: V::Token,
        group: &mut [V; M],
    ) {
        if const { Self::partner(BIT) < STEP || Self::partner(BIT) >= M * STEP } {
            return;
        }
        let apart = const { Self::partner(BIT) / STEP };
        let (clear, distance) = (V::splat(token, CLEAR[BIT as usize]), 1 << BIT);
        for pair in 0..M / 2 {
            let first = pair / apart * 2 * apart + pair % apart;
            let (a, b) = (group[first], group[first + apart]);
            // Selecting is one instruction with three-input logic, or between halves of a lane.
            (group[first], group[first + apart]) = if V::HAS_TERNARY || BIT == 5 {
                (clear.select(a, b << distance), clear.select(a >> distance, b))
            } else {
                let change = (a >> distance ^ b) & clear;
                (a ^ change << distance, b ^ change)
            };
        }
    }
}
