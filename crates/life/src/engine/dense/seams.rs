//! The cells beside a twisted or shifted seam, which a [pass](super::pass) gets wrong.
//!
//! Cutting the middle rows or columns out of a board leaves a *patch*: a smaller board of the same
//! shape, with the same seams. It is stepped by sweeps. Wrong cells spread from the cut by one a
//! generation, so a patch keeps twice the depth on each side of a seam, and half of that is right.

use std::ops::Range;

use torula_grid::{BitGrid, Edges, Pos, Rect, Size};

use super::sweep::Sweeper;
use crate::geometry::{Pair, Shape, Surface};
use crate::kernel::Program;
use crate::simd::Cpu;

/// The rows or the columns that a patch keeps, in order.
#[derive(Clone)]
struct Kept {
    ranges: Vec<Range<usize>>,
    /// Of the whole board.
    length: usize,
}

impl Kept {
    fn all(length: usize) -> Self {
        Self::around(0..length, 0, length)
    }

    /// What decides `middle`, and the first and last `depth`, for `depth` generations.
    fn around(middle: Range<usize>, depth: usize, length: usize) -> Self {
        let mut ranges: Vec<Range<usize>> = Vec::new();
        for wanted in [0..depth, middle, length.saturating_sub(depth)..length] {
            let (start, end) = (wanted.start.saturating_sub(depth), length.min(wanted.end + depth));
            match ranges.last_mut() {
                Some(last) if start <= last.end => last.end = last.end.max(end),
                _ => ranges.push(start..end),
            }
        }
        Self { ranges, length }
    }

    fn len(&self) -> usize {
        self.ranges.iter().map(Range::len).sum()
    }

    fn is_inside(&self, range: Range<usize>) -> bool {
        range.start > 0 && range.end < self.length
    }

    /// Each range less `margin` at the cuts, and where that starts in the patch.
    fn parts(&self, margin: usize) -> impl Iterator<Item = (Range<usize>, usize)> {
        self.ranges.iter().scan(0, move |end_in_patch, range| {
            *end_in_patch += range.len();
            let start = if range.start == 0 { 0 } else { range.start + margin };
            let end = if range.end == self.length { range.end } else { range.end - margin };
            Some((start..end, *end_in_patch - (range.end - start)))
        })
    }
}

/// Some rows and columns of a board, as a board of their own.
pub(super) struct Patch {
    rows: Kept,
    cols: Kept,
    shape: Shape,
    depth: usize,
}

impl Patch {
    pub(super) fn whole(Surface { size, shape }: Surface, depth: usize) -> Self {
        Self { rows: Kept::all(size.rows), cols: Kept::all(size.cols), shape, depth }
    }

    /// Patches that hold every cell within `depth` of a twisted or shifted seam.
    pub(super) fn on_seams(Surface { size, shape }: Surface, depth: usize) -> Vec<Self> {
        let patch = |rows, cols| Self { rows, cols, shape, depth };
        let ends = |length| Kept::around(0..0, depth, length);
        let along = |pair| match pair {
            Pair::TopBottom => patch(ends(size.rows), Kept::all(size.cols)),
            Pair::LeftRight => patch(Kept::all(size.rows), ends(size.cols)),
        };
        match shape {
            Shape::Dead | Shape::Frozen | Shape::Torus | Shape::Cylinder(_) => Vec::new(),
            Shape::Shifted(pair, _) | Shape::Klein(pair, _) => vec![along(pair)],
            Shape::Cross => vec![along(Pair::TopBottom), along(Pair::LeftRight)],
            // Rows are joined to columns, so a patch keeps the same ones of both. This length of
            // seam for each patch makes their total area least.
            Shape::Sphere => (0..size.rows)
                .step_by(6 * depth)
                .map(|start| Kept::around(start..start + 6 * depth, depth, size.rows))
                .map(|kept| patch(kept.clone(), kept))
                .collect(),
        }
    }

    pub(super) fn size(&self) -> Size {
        Size::new(self.rows.len(), self.cols.len())
    }

    /// Its rectangles on the board, less `margin` at the cuts, each with its corner in the patch.
    fn rects(&self, margin: usize) -> impl Iterator<Item = (Rect, Pos)> {
        self.rows.parts(margin).flat_map(move |(rows, row)| {
            self.cols.parts(margin).map(move |(cols, col)| {
                let size = Size::new(rows.len(), cols.len());
                (Rect::new(Pos::new(rows.start, cols.start), size), Pos::new(row, col))
            })
        })
    }

    /// Those of its rectangles that touch an edge of the board.
    fn outer_rects(&self, margin: usize) -> impl Iterator<Item = (Rect, Pos)> {
        let is_inside =
            |rect: &Rect| self.rows.is_inside(rect.rows()) && self.cols.is_inside(rect.cols());
        self.rects(margin).filter(move |(rect, _)| !is_inside(rect))
    }

    /// Whether all its cells that can reach a seam are dead.
    pub(super) fn is_empty(&self, board: &BitGrid) -> bool {
        self.outer_rects(0).all(|(rect, _)| board.count_ones_in(rect) == 0)
    }

    /// The parts of the board that [`run`](Self::run) writes.
    pub(super) fn written(&self) -> impl Iterator<Item = Rect> {
        self.outer_rects(self.depth).map(|(rect, _)| rect)
    }

    /// Puts in `next` the cells that it decides, `depth` generations after `now`.
    pub(super) fn run(&self, program: &Program, cpu: Cpu, now: &BitGrid, next: &mut BitGrid) {
        let copy = |from: &BitGrid, rect: Rect, to: &mut BitGrid, corner: Pos| {
            to.paste(corner, &from.cropped(rect).expect("it lies on both"), Edges::CLIPPED);
        };
        let surface = Surface { size: self.size(), shape: self.shape };
        let (mut cells, mut spare) = (BitGrid::new(surface.size), BitGrid::new(surface.size));
        self.rects(0).for_each(|(rect, corner)| copy(now, rect, &mut cells, corner));
        let mut sweeper = Sweeper::new(surface, cpu).expect("a patch is small");
        for _ in 0..self.depth {
            sweeper.run(program, &cells, &mut spare);
            std::mem::swap(&mut cells, &mut spare);
        }
        for (rect, corner) in self.outer_rects(self.depth) {
            copy(&cells, Rect::new(corner, rect.size), next, rect.origin);
        }
    }
}
