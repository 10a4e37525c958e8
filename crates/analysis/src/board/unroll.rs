//! Laying a board's cells out on the plane, where objects have their names.

use torula_grid::{BitGrid, Edges, Offset, Pos};
use torula_life::{Board, Control};

use crate::ash::catalog::Catalog;

/// The board's cells on the plane, if for a whole period they do there just what they do on it.
pub(super) fn onto_plane(
    mut board: Board,
    period: u64,
    edges: Edges,
    catalog: &mut Catalog<'_>,
    control: &Control<'_>,
) -> Option<Vec<Offset>> {
    let (cells, size) = (unroll(board.cells(), edges), board.cells().size());
    let plane = catalog.plane_of(cells.iter().copied())?;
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

/// Cuts the board open where it is emptiest, and keeps whole whatever lies across the cut.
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

/// On a ring of `length` places, the first of those `taken` that follows the longest free stretch.
fn after_widest_gap(taken: impl Iterator<Item = usize>, length: usize) -> usize {
    let mut taken: Vec<_> = taken.collect();
    taken.sort_unstable();
    let before = taken.last().into_iter().chain(&taken);
    let gaps = taken.iter().zip(before).map(|(&at, &before)| ((at + length - before) % length, at));
    gaps.max().map_or(0, |(_, at)| at)
}
