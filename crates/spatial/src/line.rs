//! Finding straight runs of set cells.
//!
//! A line starts at a set cell with no set cell behind it. A bit-parallel scan finds the starts
//! that have a few more set cells ahead, and only those are followed to their ends. No cell is on
//! two lines of one direction, so that work is bounded by the area, whatever the length asked for.

use torula_grid::{BitGrid, Direction, Edges, GridIter, Pos, Rect, Size};

use crate::probe::Probe;
use crate::scan::matching_cells;

/// Each line is reported once, running in one of these directions.
const DIRECTIONS: [Direction; 4] =
    [Direction::East, Direction::SouthEast, Direction::South, Direction::SouthWest];

/// The most cells of a line that the scan checks. Longer lines are rare, and cheaper to walk.
const SCANNED_CELLS: usize = 12;

/// How many cells past the scanned ones are read without branching.
const LOOKAHEAD_CELLS: usize = 5;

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

    /// The direction from the start: east, southeast, south or southwest.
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
        let length = 1 + run_after(mask, start, direction, edges).count();
        Self { start, direction, length, grid }
    }

    /// Adds the set cells that follow the end. The line must not be one that closes on itself.
    fn extended(mut self, mask: &BitGrid, edges: Edges) -> Self {
        let (grid, step) = (self.grid, self.direction.offset());
        let ahead = |steps: usize| grid.step(self.start, step * steps.cast_signed(), edges);
        while ahead(self.length).is_some_and(|pos| mask[pos]) {
            self.length += 1;
        }
        self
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
    let scanned = min_length.clamp(1, SCANNED_CELLS);
    let shapes = DIRECTIONS.map(|direction| {
        let probe = |steps| Probe { offset: direction * steps, set: steps >= 0 };
        (-1..scanned.cast_signed()).map(probe).collect()
    });
    let starts = matching_cells::<{ DIRECTIONS.len() }>(mask, shapes.into(), edges);
    let inner = Rect::from(mask.size()).inset(scanned + LOOKAHEAD_CELLS);
    let bit_steps = DIRECTIONS.map(|direction| bit_step(mask, direction));
    let open = starts.map(move |(start, shape)| {
        let line = Line { start, direction: DIRECTIONS[shape], length: scanned, grid: mask.size() };
        match inner.contains(start).then(|| look_ahead(mask, start, bit_steps[shape], scanned)) {
            Some(more @ ..LOOKAHEAD_CELLS) => Line { length: scanned + more, ..line },
            _ => line.extended(mask, edges),
        }
    });
    let closed = DIRECTIONS.into_iter().flat_map(move |it| closed_lines(mask, it, edges));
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

/// The distance in bits between consecutive cells along one of the [`DIRECTIONS`].
fn bit_step(mask: &BitGrid, direction: Direction) -> usize {
    let step = direction.offset();
    let down = mask.words_per_row().wrapping_mul(64 * step.rows.cast_unsigned());
    down.wrapping_add_signed(step.cols)
}

/// How many cells in a row are set after the first `known` from `start`, up to [`LOOKAHEAD_CELLS`].
/// None of them may lie over an edge.
///
/// Where a line ends is hard to predict, so reading on past the end is quicker than branching.
#[inline]
fn look_ahead(mask: &BitGrid, start: Pos, bit_step: usize, known: usize) -> usize {
    let first = start.row * mask.words_per_row() * 64 + start.col + known * bit_step;
    let (mut unbroken, mut count) = (1, 0);
    for steps in 0..LOOKAHEAD_CELLS {
        let bit = first + steps * bit_step;
        unbroken &= mask.words()[bit / 64] >> (bit % 64);
        count += unbroken;
    }
    count as usize
}

/// The lines that close on themselves, and so have no start for the scan to find.
fn closed_lines(mask: &BitGrid, direction: Direction, edges: Edges) -> impl Iterator<Item = Line> {
    let step = direction.offset();
    let closes = (step.rows == 0 || edges.wraps_rows()) && (step.cols == 0 || edges.wraps_cols());
    let lanes = closes.then(|| mask.size().lanes(direction, edges)).into_iter().flatten();
    lanes.filter(|lane| lane.clone().all(|pos| mask[pos])).filter_map(move |lane| {
        Some(Line { length: lane.len(), start: lane.min()?, direction, grid: mask.size() })
    })
}

/// The set cells that follow `from` without a gap.
fn run_after(
    mask: &BitGrid,
    from: Pos,
    direction: Direction,
    edges: Edges,
) -> impl Iterator<Item = Pos> {
    mask.size().ray(from, direction, edges).take_while(|&pos| mask[pos])
}
