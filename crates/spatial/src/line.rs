//! Set cells that stand in a row.
//!
//! A line starts at a set cell with no set cell behind it. A sieve finds the starts that have a
//! few more set cells ahead, 64 at a time, and only those are followed to their ends. No cell is
//! on two lines of one direction, so the following is bounded by the area, not by the length asked.

use alloc::vec::Vec;
use core::iter;

use torula_grid::{BitGrid, Direction, Edges, GridIter, Pos, Size};

use crate::sieve::{Probe, Sieve};

/// Each line is reported once, running in one of these directions.
const DIRECTIONS: [Direction; 4] =
    [Direction::East, Direction::SouthEast, Direction::South, Direction::SouthWest];

/// The most cells of a line that are sifted. So few starts get further that walking is cheaper.
const SIFTED_CELLS: usize = 12;

/// An unbroken straight run of set cells that cannot be made longer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    start: Pos,
    direction: Direction,
    length: usize,
    grid: Size,
}

impl Line {
    /// The first cell. For a line that closes on itself, that is the first in row-major order.
    pub fn start(&self) -> Pos {
        self.start
    }

    /// The last cell.
    pub fn end(&self) -> Pos {
        self.position(self.length - 1)
    }

    /// The way from the start: east, southeast, south or southwest.
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// The number of cells, none of which is counted twice.
    pub fn length(&self) -> usize {
        self.length
    }

    /// The cells, from the start to the end.
    pub fn positions(self) -> impl GridIter<Item = Pos> {
        (0..self.length).map(move |steps| self.position(steps))
    }

    fn position(&self, steps: usize) -> Pos {
        // A line crosses only the edges that wrap, so it need not remember which those are.
        let pos = self.grid.step(self.start, self.direction * steps.cast_signed(), Edges::WRAPPED);
        pos.expect("a grid with a line has cells")
    }

    /// The line through `pos`, which is set.
    fn through(mask: &BitGrid, pos: Pos, direction: Direction, edges: Edges) -> Self {
        let grid = mask.size();
        let behind = || run_after(mask, pos, direction.opposite(), edges);
        let mut start = behind().last().unwrap_or(pos);
        let closed = grid.step(start, direction.opposite(), edges) == Some(pos);
        if closed {
            start = behind().fold(pos, Pos::min);
        }
        Self::from_start(mask, start, direction, edges)
    }

    fn from_start(mask: &BitGrid, start: Pos, direction: Direction, edges: Edges) -> Self {
        let length = 1 + run_after(mask, start, direction, edges).count();
        Self { start, direction, length, grid: mask.size() }
    }
}

/// Every line of at least `min_length` set cells: across, down or on either diagonal.
///
/// A line is reported once and whole, so five in a row are one line, not two lines of four. Lines
/// come in the row-major order of their starts, except that those which close on themselves, all
/// the way round a wrapped grid, come last. The search is lazy, so `.next()` is the quick way to
/// ask whether there is one.
///
/// The time is at most proportional to the area, whatever the length.
///
/// ```
/// # use torula_grid::*;
/// # use torula_spatial::*;
/// let stones: BitGrid = "#..#\n\
///                        ..#.\n\
///                        .#.#".parse()?;
/// let line = lines(&stones, 3, Edges::CLIPPED).next().unwrap();
/// assert_eq!(line.direction(), Direction::SouthWest);
/// assert_eq!((line.start(), line.end()), (Pos::new(0, 3), Pos::new(2, 1)));
/// # Ok::<(), ParseError>(())
/// ```
#[doc(alias = "k_in_a_row", alias = "runs")]
pub fn lines(mask: &BitGrid, min_length: usize, edges: Edges) -> impl Iterator<Item = Line> {
    let mut sieve = Sieve::new(mask, edges);
    let sifted = min_length.clamp(1, SIFTED_CELLS).cast_signed();
    let open = sieve.rows().flat_map(move |row| {
        let mut found = Vec::new();
        for direction in DIRECTIONS {
            let probes =
                (-1..sifted).map(|steps| Probe { offset: direction * steps, set: steps >= 0 });
            let starts = sieve.sift(row, probes);
            starts.for_each(|start| found.push(Line::from_start(mask, start, direction, edges)));
        }
        found.sort_by_key(|line| line.start.col);
        found
    });
    let closed = DIRECTIONS.into_iter().flat_map(move |direction| rings(mask, direction, edges));
    open.chain(closed).filter(move |line| line.length >= min_length)
}

/// Those [`lines`] that pass through `pos`: what a game asks after each move. There are none if
/// that cell is clear or outside the grid.
///
/// Only the cells on those lines are read.
///
/// ```
/// # use torula_grid::*;
/// # use torula_spatial::*;
/// let mut noughts: BitGrid = "#.#\n.#.\n.#.".parse()?;
/// let last_move = Pos::new(0, 1);
/// noughts.set(last_move, true);
///
/// let wins = lines_through(&noughts, last_move, 3, Edges::CLIPPED);
/// assert!(wins.map(|line| line.direction()).eq([Direction::East, Direction::South]));
/// # Ok::<(), ParseError>(())
/// ```
pub fn lines_through(
    mask: &BitGrid,
    pos: Pos,
    min_length: usize,
    edges: Edges,
) -> impl Iterator<Item = Line> {
    let directions = DIRECTIONS.into_iter().filter(move |_| mask.get(pos) == Some(true));
    let lines = directions.map(move |direction| Line::through(mask, pos, direction, edges));
    lines.filter(move |line| line.length >= min_length)
}

/// The lines that close on themselves, and so have no start for the sieve to find.
fn rings(mask: &BitGrid, direction: Direction, edges: Edges) -> impl Iterator<Item = Line> {
    let step = direction.offset();
    let closes = (step.rows == 0 || edges.wraps_rows()) && (step.cols == 0 || edges.wraps_cols());
    let lanes = closes.then(|| mask.size().lanes(direction, edges)).into_iter().flatten();
    lanes.filter(|lane| lane.clone().all(|pos| mask[pos])).filter_map(move |lane| {
        Some(Line { length: lane.len(), start: lane.min()?, direction, grid: mask.size() })
    })
}

/// The set cells that follow `from` without a gap, stopping short of `from` itself.
fn run_after(
    mask: &BitGrid,
    from: Pos,
    direction: Direction,
    edges: Edges,
) -> impl Iterator<Item = Pos> {
    let (size, step, mut pos) = (mask.size(), direction.offset(), from);
    iter::from_fn(move || {
        pos = size.step(pos, step, edges).filter(|&next| next != from && mask[next])?;
        Some(pos)
    })
}
