use std::collections::VecDeque;
use std::fmt::Debug;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use torula_grid::{Edges, Grid, GridIter, Metric, Offset, Pos, Rect, Size};

pub(crate) fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

/// Small enough that empty grids and tiny tori come up often.
pub(crate) fn sizes() -> impl Strategy<Value = Size> {
    (0..7_usize, 0..9_usize).prop_map(|(rows, cols)| Size::new(rows, cols))
}

pub(crate) fn rects() -> impl Strategy<Value = Rect> {
    (sizes(), sizes()).prop_map(|(at, size)| Rect::new(Pos::new(at.rows, at.cols), size))
}

pub(crate) fn offsets(reach: isize) -> impl Strategy<Value = Offset> {
    (-reach..=reach, -reach..=reach).prop_map(|(rows, cols)| Offset::new(rows, cols))
}

pub(crate) fn edge_rules() -> impl Strategy<Value = Edges> {
    select(&Edges::ALL[..])
}

pub(crate) fn metrics() -> impl Strategy<Value = Metric> {
    select(&[Metric::Manhattan, Metric::Chebyshev, Metric::Euclidean][..])
}

/// A grid in which each cell says where it began.
pub(crate) fn labeled(size: Size) -> Grid<Pos> {
    Grid::from_fn(size, |pos| pos)
}

pub(crate) fn naive_step(size: Size, from: Pos, by: Offset, edges: Edges) -> Option<Pos> {
    let along = |index: usize, by: isize, len: usize, wraps: bool| {
        let (mut index, len) = (index as isize + by, len as isize);
        while wraps && len > 0 && !(0..len).contains(&index) {
            index -= index.signum() * len;
        }
        (0..len).contains(&index).then_some(index as usize)
    };
    Some(Pos {
        row: along(from.row, by.rows, size.rows, edges.wraps_rows())?,
        col: along(from.col, by.cols, size.cols, edges.wraps_cols())?,
    })
}

/// Checks the items of `iter` by every way of taking them, and its length at every step.
#[track_caller]
pub(crate) fn assert_yields<T: PartialEq + Debug>(iter: impl GridIter<Item = T>, expected: &[T]) {
    assert_eq!(iter.clone().collect::<Vec<_>>(), expected);
    let mut expected: VecDeque<_> = expected.iter().collect();
    let mut iter = iter;
    for from_front in [true, false, false].into_iter().cycle().take(expected.len() + 3) {
        assert_eq!(iter.len(), expected.len());
        let mut folded = Vec::new();
        iter.clone().for_each(|item| folded.push(item));
        assert!(folded.iter().eq(expected.iter().copied()), "{folded:?} is not {expected:?}");
        if from_front {
            assert_eq!(iter.next().as_ref(), expected.pop_front());
        } else {
            assert_eq!(iter.next_back().as_ref(), expected.pop_back());
        }
    }
}
