//! One gate on a few rows, by a truth table that is known only at run time.
//!
//! An instruction's table must be a constant, so a gate is a jump into a table of code. The rows
//! share the cost of the jump.

use std::hint::black_box;

use crate::simd::Vector;

/// The gate's output in each row. To halve the code, an odd table gives the complement.
#[inline(always)]
pub(super) fn apply<V: Vector, const ROWS: usize>(
    token: V::Token,
    table: EvenTable,
    inputs: [&[V; ROWS]; 3],
) -> [V; ROWS] {
    macro_rules! by_half {
        ($($half:literal)*) => {
            match table.0 % 128 {
                $($half => constant::<V, ROWS, { 2 * $half }>(token, inputs),)*
                _ => unreachable!(),
            }
        };
    }
    by_half!(
        0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33
        34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64
        65 66 67 68 69 70 71 72 73 74 75 76 77 78 79 80 81 82 83 84 85 86 87 88 89 90 91 92 93 94 95
        96 97 98 99 100 101 102 103 104 105 106 107 108 109 110 111 112 113 114 115 116 117 118 119
        120 121 122 123 124 125 126 127
    )
}

/// A truth table that gives 0 for three zeros. Any other is the complement of one of these.
#[derive(Clone, Copy, Debug)]
pub(super) struct EvenTable(u8);

impl EvenTable {
    /// `table`, or its complement if it is odd.
    pub(super) fn new(table: u8) -> Self {
        Self(if table % 2 == 1 { !table } else { table } / 2)
    }
}

/// It enters the level anew, so that it is optimized once and then inlined. With `#[inline(always)]`,
/// each kernel would unroll hundreds of these loops, and the crate would build a quarter slower.
///
/// The closure takes the rows by value, which makes it cheap enough to inline even on a cold path.
#[inline]
fn constant<V: Vector, const ROWS: usize, const TABLE: i32>(
    token: V::Token,
    [&a, &b, &c]: [&[V; ROWS]; 3],
) -> [V; ROWS] {
    // The compiler would set the registers for a gate that has no operations before every jump.
    if const { matches!(TABLE, 0x00 | 0xAA | 0xCC | 0xF0) } {
        black_box(TABLE);
    }
    V::enter(
        token,
        #[inline(always)]
        move || {
            let mut output = a;
            for i in 0..ROWS {
                output[i] = V::ternary::<TABLE>(a[i], b[i], c[i]);
            }
            output
        },
    )
}
