//! Any function of three bits from two-input operations, for the levels that have no others.
//!
//! The Davio expansion is `low ^ pivot & change`: the value where the pivot is 0, and the change
//! that a 1 makes. Both are functions of the other two inputs.

use std::array;
use std::sync::LazyLock;

use super::Vector;

/// Bit `4a + 2b + c` of `TABLE` is the value.
#[inline(always)]
pub(super) fn evaluate<V: Vector, const TABLE: i32>(inputs: [V; 3]) -> V {
    let pivot = const { best_pivot(TABLE as u8) };
    let [a, b, c] = [inputs[pivot], inputs[(pivot + 1) % 3], inputs[(pivot + 2) % 3]];
    binary::<V, TABLE, 0>(b, c) ^ a & binary::<V, TABLE, 1>(b, c)
}

/// How many operations [`evaluate`] takes.
pub(crate) fn operations(table: u8) -> u32 {
    static ALL: LazyLock<[u32; 256]> =
        LazyLock::new(|| array::from_fn(|table| cost(table as u8, best_pivot(table as u8))));
    ALL[usize::from(table)]
}

/// The table of the same function, once its inputs are rotated left by `turns`.
pub(crate) const fn rotated(table: u8, turns: usize) -> u8 {
    let (mut new, mut row) = (0, 0);
    while row < 8 {
        new |= (table >> ((row >> turns | row << (3 - turns)) & 7) & 1) << row;
        row += 1;
    }
    new
}

/// The first of the inputs that cost least as the pivot.
const fn best_pivot(table: u8) -> usize {
    let later = if cost(table, 2) < cost(table, 1) { 2 } else { 1 };
    if cost(table, later) < cost(table, 0) { later } else { 0 }
}

/// The truth tables of `low` and `change`.
const fn terms(table: u8, pivot: usize) -> [u8; 2] {
    let table = rotated(table, pivot);
    [table & 15, (table ^ table >> 4) & 15]
}

const fn cost(table: u8, pivot: usize) -> u32 {
    /// A constant or a lone input costs nothing, and the next operation absorbs a complement.
    const fn of_term(term: u8) -> u32 {
        !matches!(term, 0b0000 | 0b1111 | 0b1010 | 0b0101 | 0b1100 | 0b0011) as u32
    }
    let [low, change] = terms(table, pivot);
    let (and, xor) = (change != 0 && change != 15, low != 0 && change != 0);
    of_term(low) + of_term(change) + and as u32 + xor as u32
}

/// One of the two [`terms`].
#[inline(always)]
fn binary<V: Vector, const TABLE: i32, const TERM: usize>(b: V, c: V) -> V {
    match const { terms(TABLE as u8, best_pivot(TABLE as u8))[TERM] } {
        0b0000 => b & !b,
        0b0001 => !(b | c),
        0b0010 => !b & c,
        0b0011 => !b,
        0b0100 => b & !c,
        0b0101 => !c,
        0b0110 => b ^ c,
        0b0111 => !(b & c),
        0b1000 => b & c,
        0b1001 => !(b ^ c),
        0b1010 => c,
        0b1011 => !(b & !c),
        0b1100 => b,
        0b1101 => !(!b & c),
        0b1110 => b | c,
        _ => b | !b,
    }
}
