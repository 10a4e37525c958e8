//! Copying a board's cells onto the plane, since objects and apgcodes are defined there.

use torula_grid::{BitGrid, Edges, Offset, Pos};
use torula_life::Board;

use crate::ash::cache::OrbitCache;

/// The board's cells on the plane, if they evolve the same there for a whole period.
pub(super) fn onto_plane(
    mut board: Board,
    period: u64,
    edges: Edges,
    cache: &mut OrbitCache<'_>,
) -> Option<Vec<Offset>> {
    let (cells, size) = (unroll(board.cells(), edges), board.cells().size());
    let control = cache.control;
    let plane = cache.plane_of(cells.iter().copied())?;
    for _ in 0..period {
        board.step();
        plane.step();
        let mut rolled = BitGrid::new(size);
        for cell in plane.cells() {
            if rolled.replace(size.step(Pos::ORIGIN, cell, edges)?, true) {
                return None;
            }
        }
        if rolled != *board.cells() || control.should_stop() {
            return None;
        }
    }
    Some(cells)
}

/// Cuts each wrapped axis at its widest empty gap. A breadth-first flood fill then places each
/// group of nearby cells, so a group that crosses a cut stays in one piece.
fn unroll(cells: &BitGrid, edges: Edges) -> Vec<Offset> {
    let size = cells.size();
    let top = after_widest_gap(cells.ones().map(|pos| pos.row), size.rows);
    let left = after_widest_gap(cells.ones().map(|pos| pos.col), size.cols);
    let unwrap = |at: usize, start: usize, length: usize, wraps: bool| {
        (if wraps && at < start { at + length } else { at }) as isize
    };
    let mut unvisited = cells.clone();
    let mut unrolled = Vec::new();
    for seed in cells.ones() {
        if !unvisited.replace(seed, false) {
            continue;
        }
        let mut next = unrolled.len();
        let row = unwrap(seed.row, top, size.rows, edges.wraps_rows());
        unrolled.push(Offset::new(row, unwrap(seed.col, left, size.cols, edges.wraps_cols())));
        while let Some(&cell) = unrolled.get(next) {
            let near =
                (-2..=2).flat_map(|rows| (-2..=2).map(move |cols| cell + Offset::new(rows, cols)));
            unrolled.extend(near.filter(|&near| {
                size.step(Pos::ORIGIN, near, edges).is_some_and(|pos| unvisited.replace(pos, false))
            }));
            next += 1;
        }
    }
    unrolled
}

/// The index in `taken` that follows the widest gap, on a cyclic axis of `length` cells.
fn after_widest_gap(taken: impl Iterator<Item = usize>, length: usize) -> usize {
    let mut taken: Vec<_> = taken.collect();
    taken.sort_unstable();
    let before = taken.last().into_iter().chain(&taken);
    let gaps = taken.iter().zip(before).map(|(&at, &before)| ((at + length - before) % length, at));
    gaps.max().map_or(0, |(_, at)| at)
}
