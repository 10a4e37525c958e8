//! Cutting weighted cells into runs: straight lines of cells with one weight.

use torula_grid::{Grid, Offset, Pos};

/// From a cell of a run to the next. None goes down, so a run starts on its lowest row. The last
/// is for checkerboards.
const STEPS: [(isize, isize); 5] = [(0, 1), (-1, 1), (-1, -1), (-1, 0), (0, 2)];

#[derive(Clone, Copy)]
pub(super) struct Run {
    pub first: Pos,
    pub step: Offset,
    pub len: usize,
    pub weight: i32,
}

/// Each cell with a weight is in one run, which has at least `shortest` cells or else only one.
pub(super) fn cut(mut weights: Grid<i32>, shortest: usize) -> Vec<Run> {
    let cells = weights.cells().filter(|(_, weight)| **weight != 0);
    let mut cells = Vec::from_iter(cells.map(|(pos, _)| pos));
    // Lowest row first, so that each run is met at its start.
    cells.sort_by_key(|pos| std::cmp::Reverse(pos.row));
    let mut runs = Vec::new();
    for step in STEPS.map(|(rows, cols)| Offset::new(rows, cols)) {
        for &first in &cells {
            let weight = weights[first];
            let line = || std::iter::successors(Some(first), |pos| pos.checked_add(step));
            let len = line().take_while(|&it| weight != 0 && weights.get(it) == Some(&weight));
            let len = len.count();
            if len >= shortest {
                line().take(len).for_each(|pos| weights[pos] = 0);
                runs.push(Run { first, step, len, weight });
            }
        }
    }
    let alone = |first| Run { first, step: Offset::new(0, 0), len: 1, weight: weights[first] };
    runs.extend(cells.into_iter().map(alone).filter(|run| run.weight != 0));
    runs
}
