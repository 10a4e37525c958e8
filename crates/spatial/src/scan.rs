//! Bit-parallel shape matching, a row at a time. It finds both lines and templates.

use alloc::vec;
use alloc::vec::Vec;
use core::{array, iter};

use torula_grid::{BitGrid, Edges, Pos};

use crate::probe::Probe;

/// Each cell that passes all the probes of a shape, with the index of that shape, in row-major
/// order. Rows are scanned lazily.
///
/// There are at most `SHAPES` shapes: a constant, so that the loops over them unroll.
pub(crate) fn matching_cells<const SHAPES: usize>(
    mask: &BitGrid,
    shapes: Vec<Vec<Probe>>,
    edges: Edges,
) -> impl Iterator<Item = (Pos, usize)> {
    debug_assert!(shapes.len() <= SHAPES);
    let stride = mask.words_per_row();
    let rows = if stride == 0 { 0 } else { mask.size().rows };
    let mut passing = array::from_fn(|_| vec![0; rows.min(1) * stride]);
    (0..rows).flat_map(move |row| {
        for (probes, passing) in shapes.iter().zip(&mut passing) {
            match_row(mask, row, probes, edges, passing);
        }
        let found = merge::<SHAPES>(&passing).into_iter();
        found.map(move |(col, shape)| (Pos::new(row, col), shape))
    })
}

/// Writes to `passing` the cells of `row` that pass all of `probes`.
fn match_row(mask: &BitGrid, row: usize, probes: &[Probe], edges: Edges, passing: &mut [u64]) {
    // Start with every cell set and the padding bits clear.
    passing.fill(u64::MAX);
    passing[passing.len() - 1] >>= passing.len() * 64 - mask.size().cols;
    for probe in probes {
        if !probe.apply(mask, row, edges, passing) {
            break;
        }
    }
}

/// The columns that are set in any of `rows`, from the left, each with the index of its row.
fn merge<const N: usize>(rows: &[Vec<u64>; N]) -> Vec<(usize, usize)> {
    let stride = rows[0].len();
    let rows = rows.each_ref().map(|row| &row[..stride]);
    let mut merged = Vec::with_capacity(stride);
    for index in 0..stride {
        let words = rows.map(|row| row[index]);
        for bit in set_bits(words.iter().fold(0, |any, word| any | word)) {
            let holders = words.iter().rfold(0, |holders, word| holders << 1 | word >> bit & 1);
            for holder in set_bits(holders) {
                merged.push((index * 64 + bit, holder));
            }
        }
    }
    merged
}

#[inline]
fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}
