//! The classic mistakes, and what a program that makes them would answer.

use std::{array, fmt};

use torula::grid::{BitGrid, Edges, GridLike, Offset, Pos, Size};
use torula::life::internal::counted;
use torula::life::{Boundary, Count, Rule, Topology};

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
    /// It wraps only from top to bottom or only from side to side, as this cylinder does.
    OneAxis(Topology),
    /// It sees past the top and the left, since Python's index -1 is the last, but not past the
    /// bottom and the right.
    NegativeIndex,
    /// It counts only the four neighbors that share a side, which makes this rule.
    NoDiagonals(Rule),
    /// It follows this rule.
    Rule(Rule),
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
            Self::OneAxis(cylinder) if *cylinder == wrapping_rows(*cylinder) => {
                "The top wraps to the bottom, but the left does not wrap to the right."
            }
            Self::OneAxis(_) => "The left wraps to the right, but the top does not wrap to the bottom.",
            Self::NegativeIndex => {
                "Index -1 wraps past the top and the left, but nothing wraps past the bottom and the right."
            }
            Self::NoDiagonals(_) => "The four diagonal neighbors are not counted.",
            Self::Rule(rule) => {
                let [births, survivals] = [rule.births(), rule.survivals()].map(Option::unwrap_or_default);
                let (born, survive) = (cells_that("are born", &births), cells_that("survive", &survivals));
                return write!(f, "The rule is {rule}: {born}, and {survive}.");
            }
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

fn wrapping_rows(board: Topology) -> Topology {
    Topology::board(board.size().unwrap_or_default(), Edges::WRAPPED_ROWS)
}

fn cells_that(happen: &str, counts: &[usize]) -> String {
    let words: Vec<_> = counts.iter().map(usize::to_string).collect();
    match words.split_last() {
        None => format!("no cells {happen}"),
        Some((only, [])) => format!("cells {happen} with {only}"),
        Some((last, others)) => format!("cells {happen} with {} or {last}", others.join(", ")),
    }
}

impl Mistake {
    /// The mistakes within the loop over the cells. No engine can reproduce them, so
    /// [`step`](Self::step) simulates them.
    pub(super) const LOOP_BUGS: [Self; 3] =
        [Self::ClearedBorder, Self::InPlace, Self::CountsItself];

    /// One generation, as a program with this loop bug computes it in reading order.
    pub(super) fn step(&self, past: &BitGrid, rule: &Rule, boundary: Boundary) -> BitGrid {
        let edges = edges_of(boundary);
        let mut next = past.clone();
        for pos in past.size().positions() {
            let on_border = is_on_border(pos, past.size());
            let state = match self {
                Self::ClearedBorder if on_border => false,
                _ if on_border && boundary == Boundary::Frozen => continue,
                Self::InPlace => rule.next_state(neighborhood(&next, pos, edges)),
                Self::CountsItself => counting_itself(rule, neighborhood(past, pos, edges)),
                Self::NegativeIndex => rule.next_state(seen_by_python(past, pos)),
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

pub(super) fn edges_of(boundary: Boundary) -> Edges {
    if boundary == Boundary::Wrap { Edges::WRAPPED } else { Edges::CLIPPED }
}

/// The neighborhood on a torus, but with nothing beyond the last row and the last column.
fn seen_by_python(board: &BitGrid, pos: Pos) -> [[bool; 3]; 3] {
    let (cells, size) = (neighborhood(board, pos, Edges::WRAPPED), board.size());
    let is_seen = |row, col| pos.row + row <= size.rows && pos.col + col <= size.cols;
    array::from_fn(|row| array::from_fn(|col| cells[row][col] && is_seen(row, col)))
}

/// The rule that counts as `rule` does, but over the four neighbors that share a side.
pub(super) fn without_diagonals(rule: &Rule) -> Rule {
    Rule::from_fn(|[[_, north, _], middle, [_, south, _]]| {
        rule.next_state([[false, north, false], middle, [false, south, false]])
    })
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
