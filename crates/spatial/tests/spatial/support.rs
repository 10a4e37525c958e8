use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use torula_grid::{BitGrid, Grid, Pos, Size};

pub(crate) fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() }
}

/// Masks from nearly empty to full: tiny tori, and long strips that end near the border of a word.
pub(crate) fn masks() -> impl Strategy<Value = BitGrid> {
    let wide = prop_oneof![62..67_usize, 126..131_usize, 190..200_usize];
    masks_of(prop_oneof![
        3 => (0..5_usize, 0..7_usize),
        3 => (5..15_usize, 5..17_usize),
        2 => (1..5_usize, wide),
        1 => (60..70_usize, 1..5_usize),
    ])
}

pub(crate) fn masks_of(
    sizes: impl Strategy<Value = (usize, usize)>,
) -> impl Strategy<Value = BitGrid> {
    let densities = select(&[0.01, 0.1, 0.4, 0.7, 0.95, 1.0][..]);
    (sizes, densities).prop_flat_map(|((rows, cols), density)| {
        vec(weighted(density), rows * cols).prop_map(move |cells| {
            BitGrid::from(&Grid::from_vec(Size::new(rows, cols), cells).unwrap())
        })
    })
}

pub(crate) fn mask(text: &str) -> BitGrid {
    text.parse().unwrap()
}

/// Small masks that have cells, for naive versions that are slow.
pub(crate) fn small_masks() -> impl Strategy<Value = BitGrid> {
    masks_of((1..11_usize, 1..13_usize))
}

pub(crate) fn pick(size: Size, index: Index) -> Pos {
    *index.get(&Vec::from_iter(size.positions()))
}
