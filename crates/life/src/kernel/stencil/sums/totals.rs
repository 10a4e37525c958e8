//! The running counts of a column of vectors, bit-sliced: a number has a vector for each binary digit.

use super::recipe::Recipe;
use crate::simd::Vector;

/// The rows that are counted at once, which share the cost of looping over digits.
pub(super) const ROWS: usize = 4;

/// A vector from each of the rows.
pub(super) type Rows<V> = [V; ROWS];

/// Moves the `totals` on to the next rows, and gives where those would be born and would survive.
/// The rows of the `change` start at these `places`.
#[inline(always)]
pub(super) fn advance<V: Vector>(
    token: V::Token,
    recipe: &Recipe,
    totals: &mut [Rows<V>],
    change: &[[&[u64]; 2]],
    places: [usize; ROWS],
) -> [Rows<V>; 2] {
    match recipe.lag {
        0 => {
            fill(token, totals, recipe.bias);
            slide::<V, ROWS>(token, totals, change, places);
        }
        1 => slide::<V, 1>(token, totals, change, places),
        _ => slide::<V, 2>(token, totals, change, places),
    }
    [is_among(token, totals, &recipe.bounds[0]), is_among(token, totals, &recipe.bounds[1])]
}

/// Makes every cell's number the `value`.
#[inline(always)]
pub(super) fn fill<V: Vector>(token: V::Token, number: &mut [Rows<V>], value: u64) {
    for (digit, bits) in number.iter_mut().enumerate() {
        *bits = [V::splat(token, (value >> digit & 1).wrapping_neg()); ROWS];
    }
}

/// Makes each row's total that of the row `LAG` above it, plus the first number of the `change` and
/// less the second.
#[inline(always)]
fn slide<V: Vector, const LAG: usize>(
    token: V::Token,
    totals: &mut [Rows<V>],
    change: &[[&[u64]; 2]],
    places: [usize; ROWS],
) {
    let (mut carry, mut borrow) = ([V::splat(token, 0); ROWS], [V::splat(token, 0); ROWS]);
    let (low, high) = totals.split_at_mut(change.len());
    let above = |bits: &Rows<V>, row: usize| bits[(row + ROWS - LAG) % ROWS];
    for (total, [enters, leaves]) in low.iter_mut().zip(change) {
        let mut bits = *total;
        for row in 0..ROWS {
            let lanes = places[row]..places[row] + V::LANES;
            let leaves = V::load(token, &leaves[lanes.clone()]);
            let differ = V::load(token, &enters[lanes]) ^ leaves;
            // Each row waits for the one above, so that comes in last.
            let (flips, above) = (differ ^ borrow[row] ^ carry[row], above(&bits, row));
            borrow[row] = differ.select(leaves, borrow[row]);
            (bits[row], carry[row]) = (flips ^ above, flips.select(above, carry[row]));
        }
        *total = bits;
    }
    // Above the change's digits, a total only counts up for a carry or down for a borrow.
    let mut flips = carry;
    for row in 0..ROWS {
        flips[row] = carry[row] ^ borrow[row];
    }
    for total in high {
        let mut bits = *total;
        for row in 0..ROWS {
            let above = above(&bits, row);
            (bits[row], flips[row]) = (flips[row] ^ above, flips[row] & (above ^ borrow[row]));
        }
        *total = bits;
    }
}

/// Whether each number has reached an odd count of the `bounds`, which it has the digits to reach.
#[inline(always)]
fn is_among<V: Vector>(token: V::Token, number: &[Rows<V>], bounds: &[u64]) -> Rows<V> {
    let mut is_among = [V::splat(token, 0); ROWS];
    for &bound in bounds {
        let mut has_reached = [V::splat(token, !0); ROWS];
        // The digits below the bound's lowest one cannot matter.
        for (digit, bits) in number.iter().enumerate().skip(bound.trailing_zeros() as usize) {
            if bound >> digit & 1 == 1 {
                (0..ROWS).for_each(
                    #[inline(always)]
                    |row| has_reached[row] = has_reached[row] & bits[row],
                );
            } else {
                (0..ROWS).for_each(
                    #[inline(always)]
                    |row| has_reached[row] = has_reached[row] | bits[row],
                );
            }
        }
        for row in 0..ROWS {
            is_among[row] = is_among[row] ^ has_reached[row];
        }
    }
    is_among
}
