//! The functions of the two course labs that this project grew from.
//!
//! Lab A steps a torus with [`next_grid`]. Lab B steps the inner cells between two buffers with
//! [`eval_board`], and leaves the border frozen. Its `createBoard` is `Grid::filled`, and its
//! `copyBoard` is `clone_from`.

use torula_grid::{Grid, Pos};

use crate::engine::reference::next_on_board;
use crate::geometry::{Shape, Surface};
use crate::rule::Rule;

/// The next generation of Conway's Life, on a grid that wraps on both axes.
///
/// On a grid one or two cells across, a cell counts once for each direction in which it is seen.
///
/// ```
/// use torula_grid::{Grid, Size};
/// use torula_life::lab::next_grid;
///
/// let across = Grid::from_fn(Size::new(5, 5), |pos| pos.row == 2 && (1..4).contains(&pos.col));
/// let down = Grid::from_fn(Size::new(5, 5), |pos| pos.col == 2 && (1..4).contains(&pos.row));
/// assert_eq!(next_grid(&across), down);
/// ```
pub fn next_grid(grid: &Grid<bool>) -> Grid<bool> {
    let torus = Surface { size: grid.size(), shape: Shape::Torus };
    Grid::from_fn(grid.size(), |pos| next_on_board(&Rule::LIFE, torus, pos, |pos| grid[pos]))
}

/// How many of the cells around `pos` are alive. Nothing lies beyond the border.
#[doc(alias = "countNeighbors")]
pub fn count_neighbors(board: &Grid<bool>, pos: Pos) -> usize {
    let around = |at: usize| at.saturating_sub(1)..=at.saturating_add(1);
    let cells = around(pos.row).flat_map(|row| around(pos.col).map(move |col| Pos::new(row, col)));
    cells.filter(|&other| other != pos && board.size().contains(other) && board[other]).count()
}

/// The next state of the cell at `pos`. A border cell keeps the state it has.
///
/// # Panics
///
/// If `pos` is outside the board, as indexing does.
#[doc(alias = "evalCell")]
pub fn eval_cell(board: &Grid<bool>, pos: Pos) -> bool {
    assert!(board.size().contains(pos), "{pos:?} is outside a board of {:?}", board.size());
    next_on_board(&Rule::LIFE, frozen(board), pos, |pos| board[pos])
}

/// Writes the next state of every inner cell of `past` into `next`, and leaves its border alone.
///
/// If `next` has another size, it first becomes a copy of `past`.
///
/// ```
/// use torula_grid::{Grid, Pos, Size};
/// use torula_life::lab::eval_board;
///
/// let past = Grid::from_fn(Size::new(3, 3), |pos| pos.row == 0);
/// let mut next = past.clone();
/// eval_board(&past, &mut next);
/// assert!(next[Pos::new(0, 0)] && next[Pos::new(1, 1)]);
/// ```
#[doc(alias = "evalBoard")]
pub fn eval_board(past: &Grid<bool>, next: &mut Grid<bool>) {
    let size = past.size();
    if next.size() != size {
        next.clone_from(past);
    }
    for row in 1..size.rows.saturating_sub(1) {
        for pos in (1..size.cols.saturating_sub(1)).map(|col| Pos::new(row, col)) {
            next[pos] = eval_cell(past, pos);
        }
    }
}

fn frozen(board: &Grid<bool>) -> Surface {
    Surface { size: board.size(), shape: Shape::Frozen }
}
