//! The classic mistakes, and what a program that makes them would answer.

use std::{array, fmt};

use torula::grid::{BitGrid, Edges, GridLike, Offset, Pos, Size};
use torula::life::internal::counted;
use torula::life::{Boundary, Count, Rule};

/// A mistake that programs for Life often make. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mistake {
    /// It has these edges in place of the right ones.
    Edges(Boundary),
    /// It computes only the inner cells, and leaves the border dead.
    ClearedBorder,
    /// It writes into the board that it is still reading.
    InPlace,
    /// It mixes up rows and columns.
    Transposed,
    /// It counts a cell among its own neighbors.
    CountsItself,
    /// It runs this many generations, which is one too many or one too few.
    Generations(Count),
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Edges(Boundary::Wrap) => "The edges wrap around.",
            Self::Edges(Boundary::Frozen) => "Border cells are skipped, so they keep their state.",
            Self::Edges(_) => "The edges do not wrap: border cells see nothing beyond them.",
            Self::ClearedBorder => "The border is cleared: only inner cells reach the new board.",
            Self::InPlace => {
                "The board is updated in place, so cells see their neighbors' new states."
            }
            Self::Transposed => "Rows and columns are swapped.",
            Self::CountsItself => "Each cell counts itself as a neighbor.",
            Self::Generations(ran) if ran.is_zero() => {
                "One generation too few: nothing has changed."
            }
            Self::Generations(ran) => {
                let span = counted(ran, "generation");
                return write!(f, "The count is off by one: this is {span} on.");
            }
        })
    }
}

impl Mistake {
    /// The mistakes within the loop over the cells. No engine can reproduce them, so
    /// [`step`](Self::step) simulates them.
    pub(super) const LOOP_BUGS: [Self; 3] =
        [Self::ClearedBorder, Self::InPlace, Self::CountsItself];

    /// One generation, as a program with this loop bug computes it in reading order.
    pub(super) fn step(&self, past: &BitGrid, rule: &Rule, boundary: Boundary) -> BitGrid {
        let edges = if boundary == Boundary::Wrap { Edges::WRAPPED } else { Edges::CLIPPED };
        let mut next = past.clone();
        for pos in past.size().positions() {
            let on_border = is_on_border(pos, past.size());
            let state = match self {
                Self::ClearedBorder if on_border => false,
                _ if on_border && boundary == Boundary::Frozen => continue,
                Self::InPlace => rule.next_state(neighborhood(&next, pos, edges)),
                Self::CountsItself => counting_itself(rule, neighborhood(past, pos, edges)),
                _ => rule.next_state(neighborhood(past, pos, edges)),
            };
            next.set(pos, state);
        }
        next
    }
}

pub(super) fn is_on_border(pos: Pos, size: Size) -> bool {
    [0, size.rows - 1].contains(&pos.row) || [0, size.cols - 1].contains(&pos.col)
}

fn neighborhood(board: &BitGrid, pos: Pos, edges: Edges) -> [[bool; 3]; 3] {
    let alive = |down, right| board.get_offset(pos, Offset::new(down, right), edges) == Some(&true);
    array::from_fn(|row| array::from_fn(|col| alive(row as isize - 1, col as isize - 1)))
}

/// The next state if a live cell counts as its own neighbor. With a count of nine, it dies.
fn counting_itself(rule: &Rule, mut cells: [[bool; 3]; 3]) -> bool {
    if cells[1][1] {
        let Some(dead) = cells.as_flattened_mut().iter_mut().find(|alive| !**alive) else {
            return false;
        };
        *dead = true;
    }
    rule.next_state(cells)
}
