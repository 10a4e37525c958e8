//! One trip through all the cells: each part is gathered with its halo, stepped, and put back.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

#[cfg(feature = "rayon")]
use rayon::prelude::*;
use torula_grid::{Pos, Size};

use crate::clock;
use crate::engine::dense;
use crate::geometry::{Boundary, Count, Topology};
use crate::kernel::stencil::{Stencil, Window};
use crate::rule::Rule;

/// With fewer cell updates than this, waking threads costs more than it saves.
const WORK_FOR_THREADS: usize = 1 << 21;

/// The rows and the columns of a rectangle.
pub(super) type Area = [Range<i64>; 2];

thread_local! {
    static WINDOW: RefCell<Window> = RefCell::default();
}

pub(super) struct Pass {
    stencil: Arc<Stencil>,
    pub topology: Topology,
    /// The generations that it runs.
    pub depth: usize,
    /// Whether the cells are stored as their complement, before and after.
    complements: [bool; 2],
    /// Whether empty space stays so.
    is_quiet: bool,
}

impl Pass {
    /// The pass that starts at this generation, in a run that has `left` to go.
    pub(super) fn new(
        stencil: Arc<Stencil>,
        rule: &Rule,
        topology: Topology,
        generation: &Count,
        left: &Count,
    ) -> Self {
        let (is_endless, has_b0) = (topology.size().is_none(), rule.has_b0());
        // Beyond these edges, the halo would not evolve as the cells that it stands for do.
        let is_awkward = match topology.wraps() {
            Some(wraps) => {
                topology.boundary() == Some(Boundary::Frozen)
                    || has_b0 && topology.1.is_some() && wraps == [false; 2]
            }
            None => true,
        };
        let depth = if is_awkward {
            1
        } else {
            // The tiles of an endless surface are short.
            let rows = topology.size().map_or(0, |size| size.rows);
            usize::try_from(left).unwrap_or(usize::MAX).min(stencil.depth(rows))
        };
        let is_odd = generation.0.bit(0);
        let complements = [is_odd, is_odd != (depth % 2 == 1)]
            .map(|is_odd| is_endless && has_b0 && rule.is_complemented(is_odd));
        Self { stencil, topology, depth, complements, is_quiet: is_endless || !has_b0 }
    }

    /// The cells of the surface that lie within an area that may reach past its edges. Each piece
    /// comes with its place in the area. Twisted seams are left out.
    pub(super) fn pieces(&self, area: &Area) -> Vec<(Area, Pos)> {
        let (sides, wraps) = (self.topology.sides(), self.topology.wraps().unwrap_or_default());
        let [rows, cols] = [0, 1].map(|axis| {
            let Range { start, end } = area[axis];
            let Some(side) = sides[axis].map(|side| side as i64) else {
                return vec![(start..end, 0)];
            };
            let copies = if wraps[axis] {
                start.div_euclid(side)..=(end - 1).div_euclid(side)
            } else {
                0..=0
            };
            let piece = |copy: i64| {
                let cells = (start - copy * side).max(0)..(end - copy * side).min(side);
                (!cells.is_empty())
                    .then(|| (cells.clone(), (cells.start + copy * side - start) as usize))
            };
            copies.filter_map(piece).collect()
        });
        let with_cols = |(rows, row): &(Range<i64>, usize)| {
            Vec::from_iter(
                cols.iter().map(|(cols, col)| ([rows.clone(), cols.clone()], Pos::new(*row, *col))),
            )
        };
        rows.iter().flat_map(with_cols).collect()
    }

    /// How many rows and columns a change can spread in this pass.
    pub(super) fn reach(&self) -> [i64; 2] {
        let Size { rows, cols } = self.stencil.reach();
        [rows, cols].map(|reach| (reach * self.depth) as i64)
    }

    /// Steps an area, whose first column starts a word. `copy` copies a piece of the surface into a
    /// window, and `put` is given the window afterward, unless all is dead.
    pub(super) fn step<T>(
        &self,
        area: &Area,
        copy: impl Fn(&mut Window, &Area, Pos),
        put: impl FnOnce(&Window) -> T,
    ) -> Option<T> {
        let layout = self.stencil.layout(size_of_area(area), self.depth);
        let halo = [layout.halo_rows, 64 * layout.halo_words].map(|halo| halo as i64);
        let around: Area =
            [0, 1].map(|axis| area[axis].start - halo[axis]..area[axis].end + halo[axis]);
        WINDOW.with_borrow_mut(|window| {
            window.clear(layout);
            self.pieces(&around).iter().for_each(|(piece, to)| copy(window, piece, *to));
            for (cell, [row, col]) in self.twisted_rim(area) {
                let to = Pos::new(
                    (cell[0] - around[0].start) as usize,
                    (cell[1] - around[1].start) as usize,
                );
                copy(window, &[row..row + 1, col..col + 1], to);
            }
            if self.is_quiet && window.is_empty() {
                return None;
            }
            window.walls = [0, 1].map(|axis| self.walls(axis, &around[axis]));
            window.is_odd = (around[0].start + around[1].start) % 2 != 0;
            self.stencil.run(window, self.depth, self.complements);
            // About a nanosecond for each word, plane and generation.
            clock::spend((layout.size().rows * layout.stride * layout.planes * self.depth) as u64);
            Some(put(window))
        })
    }

    /// The lines among these that lie just beyond a dead edge, counted from the first.
    fn walls(&self, axis: usize, lines: &Range<i64>) -> Vec<usize> {
        let side = self.topology.sides()[axis]
            .filter(|_| self.topology.wraps().is_some_and(|it| !it[axis]));
        let walls =
            side.into_iter().flat_map(|side| [-1, side as i64]).filter(|it| lines.contains(it));
        walls.map(|wall| (wall - lines.start) as usize).collect()
    }

    /// The places beside an area that lie across a twisted or shifted seam, and the cells seen there.
    fn twisted_rim(&self, [rows, cols]: &Area) -> Vec<([i64; 2], [i64; 2])> {
        let Some(size) = self.topology.size().filter(|_| self.topology.wraps().is_none()) else {
            return Vec::new();
        };
        let across =
            (cols.start - 1..=cols.end).flat_map(|col| [[rows.start - 1, col], [rows.end, col]]);
        let down = rows.clone().flat_map(|row| [[row, cols.start - 1], [row, cols.end]]);
        let is_outside =
            |&[row, col]: &[i64; 2]| !size.contains(Pos::new(row as usize, col as usize));
        across
            .chain(down)
            .filter(is_outside)
            .filter_map(|place| Some((place, self.topology.locate(place)?)))
            .collect()
    }

    /// How many threads it pays to share so many cells among.
    pub(super) fn threads(&self, cells: usize) -> usize {
        let work = cells.saturating_mul(self.depth * self.stencil.cost());
        if work >= WORK_FOR_THREADS { dense::threads() } else { 1 }
    }

    /// Does jobs of so many cells in all, on all threads if that pays.
    pub(super) fn share<J: Send, T: Send>(
        &self,
        jobs: Vec<J>,
        cells: usize,
        work: impl Fn(J) -> T + Sync + Send,
    ) -> Vec<T> {
        if jobs.len() > 1 && self.threads(cells) > 1 {
            #[cfg(feature = "rayon")]
            return jobs.into_par_iter().with_max_len(1).map(work).collect();
        }
        jobs.into_iter().map(work).collect()
    }
}

pub(super) fn size_of_area([rows, cols]: &Area) -> Size {
    Size::new((rows.end - rows.start) as usize, (cols.end - cols.start) as usize)
}
