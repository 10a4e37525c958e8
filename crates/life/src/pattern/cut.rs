//! Cutting a pattern of any form into a tree around a given center.
//!
//! The nodes go to a [`Sink`] in depth-first post-order, so no tree is built in between. A square of
//! a source tree overlaps at most four of its nodes, and is memoized on those, so shared nodes are
//! not expanded.

use std::array;
use std::ops::Range;

use torula_grid::BitGrid;

use super::interner::{Interner, Item, hash_quarters};
use super::tree::{Leaf, NodeId, Quarters, Tree};
use super::{Cells, Pattern, PatternError, Quadtree, Run, pattern_bytes};
use crate::geometry::{Bounds, Coord, Count, Point};

/// A run is one item in a list, but takes time for every leaf that it crosses.
const MAX_CELLS_IN_LONG_RUNS: u64 = 1 << 28;

/// Takes the nodes of a tree, and names them. It is given no empty node.
pub(crate) trait Sink {
    type Error: From<PatternError>;

    /// `level` is below [`Leaf::LEVEL`] only for a small root, which lies in the leaf's corner.
    fn leaf(&mut self, cells: &Leaf, level: u32) -> Cut<Self>;

    fn branch(&mut self, quarters: Quarters, level: u32) -> Cut<Self>;

    /// The memory that it holds.
    fn bytes(&self) -> usize;
}

pub(crate) type Cut<S> = Result<Option<NodeId>, <S as Sink>::Error>;

impl Pattern {
    /// The least level, from 4 up, of a tree around `center` that holds the pattern.
    pub(crate) fn level_around(&self, center: &Point) -> Result<u32, PatternError> {
        let live = self.bounds().unwrap_or_else(|| Bounds::spanning(center, center));
        let (before, after) = (center - &live.top_left, &live.end() - center);
        let reach = before.row.max(before.col).max(after.row).max(after.col);
        let level = u32::try_from((reach - 1).unsigned_abs().bits() + 1).unwrap_or(u32::MAX);
        if level > Quadtree::MAX_LEVEL { Err(PatternError::TooDeep) } else { Ok(level.max(4)) }
    }

    /// Sends the tree of `level` whose south-east quarter starts at `center`, and returns its root.
    /// The pattern, the sink and the work stay within `cap` bytes.
    pub(crate) fn cut<S: Sink>(
        &self,
        center: &Point,
        level: u32,
        cap: usize,
        to: &mut S,
    ) -> Cut<S> {
        let half = Coord::from(1) << (level - 1);
        let corner = &(center - &self.anchor) - &Point::new(&half, &half);
        let memo = Interner::new(Memo { four: [None; 4], level: 0, node: None });
        let mut cutter = Cutter { sink: to, memo, held: pattern_bytes(self), cap };
        match &self.cells {
            Cells::Bitmap(bitmap) => cutter.cut_bitmap(bitmap, level, &corner),
            Cells::Runs(runs) => {
                let long = runs.iter().map(|run| run.len / 64 * 64).fold(0, u64::saturating_add);
                if long > MAX_CELLS_IN_LONG_RUNS {
                    return Err(PatternError::TooManyCells.into());
                }
                cutter.held *= 2;
                cutter.check_memory()?;
                let mut copy = Vec::new();
                copy.try_reserve_exact(runs.len()).map_err(PatternError::refused)?;
                copy.extend_from_slice(runs);
                cutter.cut_runs(&mut copy, level, &corner)
            }
            Cells::Tree(tree) => {
                let source = Source { tree, offset: &corner - &tree.corner() };
                cutter.cut_tree(&source, source.four_around(level.max(Leaf::LEVEL)), level)
            }
        }
    }
}

struct Cutter<'a, S> {
    sink: &'a mut S,
    memo: Interner<Memo>,
    /// The bytes of the source.
    held: usize,
    cap: usize,
}

#[derive(Clone, Copy)]
struct Memo {
    four: Quarters,
    level: u32,
    node: Option<Option<NodeId>>,
}

impl Item for Memo {
    fn hash(&self) -> u64 {
        hash_quarters(self.four.map(|node| node.map_or(self.level, NodeId::number)))
    }

    fn is(&self, other: &Self) -> bool {
        (self.four, self.level) == (other.four, other.level)
    }
}

impl<S: Sink> Cutter<'_, S> {
    fn check_memory(&mut self) -> Result<(), PatternError> {
        if self.held + self.memo.bytes() + self.sink.bytes() > self.cap {
            return Err(PatternError::OutOfMemory { cap: self.cap });
        }
        self.memo.reserve(1)
    }

    fn leaf(&mut self, cells: &Leaf, level: u32) -> Cut<S> {
        if *cells == Leaf::EMPTY { Ok(None) } else { self.sink.leaf(cells, level) }
    }

    fn branch(&mut self, level: u32, mut cut: impl FnMut(&mut Self, usize) -> Cut<S>) -> Cut<S> {
        let quarters = [cut(self, 0)?, cut(self, 1)?, cut(self, 2)?, cut(self, 3)?];
        self.check_memory()?;
        if quarters == [None; 4] { Ok(None) } else { self.sink.branch(quarters, level) }
    }

    fn cut_bitmap(&mut self, bitmap: &BitGrid, level: u32, corner: &Point) -> Cut<S> {
        let rows = clipped(&corner.row, level, bitmap.size().rows as u64);
        let cols = clipped(&corner.col, level, bitmap.size().cols as u64);
        if rows.is_empty() || cols.is_empty() {
            return Ok(None);
        } else if level > Leaf::LEVEL {
            let corner = |i| corner.quarter_corner(level, i);
            return self.branch(level, |it, i| it.cut_bitmap(bitmap, level - 1, &corner(i)));
        }
        let (mut leaf, top, left) = (Leaf::EMPTY, corner.row.wrapped(), corner.col.wrapped());
        for row in rows {
            let words = &bitmap.row_words(row as usize)[(cols.start / 64) as usize..];
            let pair = u128::from(words[0]) | u128::from(*words.get(1).unwrap_or(&0)) << 64;
            let cells = (pair >> (cols.start % 64)) as u32;
            leaf.0[row.wrapping_sub(top) as usize] = cells << cols.start.wrapping_sub(left);
        }
        self.leaf(&leaf, level)
    }

    /// Reorders `runs`, so that each square works on a slice of only its own.
    fn cut_runs(&mut self, runs: &mut [Run], level: u32, corner: &Point) -> Cut<S> {
        let [rows, cols] = [&corner.row, &corner.col].map(|start| clipped(start, level, u64::MAX));
        let overlap = |run: &Run| run.col.max(cols.start)..run.end().min(cols.end);
        let mut inside = 0;
        for i in 0..runs.len() {
            if rows.contains(&runs[i].row) && !overlap(&runs[i]).is_empty() {
                runs.swap(inside, i);
                inside += 1;
            }
        }
        let runs = &mut runs[..inside];
        if level > Leaf::LEVEL && !runs.is_empty() {
            let corner = |i| corner.quarter_corner(level, i);
            return self.branch(level, |it, i| it.cut_runs(runs, level - 1, &corner(i)));
        }
        let (mut leaf, top, left) = (Leaf::EMPTY, corner.row.wrapped(), corner.col.wrapped());
        for run in runs {
            let Range { start, end } = overlap(run);
            let cells = u32::MAX >> (Leaf::SIDE as u64 - (end - start));
            leaf.0[run.row.wrapping_sub(top) as usize] |= cells << start.wrapping_sub(left);
        }
        self.leaf(&leaf, level)
    }

    fn cut_tree(&mut self, source: &Source<'_>, four: Quarters, level: u32) -> Cut<S> {
        if four == [None; 4] {
            return Ok(None);
        } else if level <= Leaf::LEVEL {
            let leaves = four.map(|it| it.map_or(Leaf::EMPTY, |it| source.tree.nodes.leaf(it)));
            let Point { row, col } = &source.offset;
            let [top, left] = [row, col].map(|offset| offset.wrapped() as usize % Leaf::SIDE);
            return self.leaf(&Leaf::within(leaves.each_ref(), top, left), level);
        }
        let place = self.memo.intern(&Memo { four, level, node: None });
        if let Some(node) = self.memo.get(place).node {
            return Ok(node);
        }
        let smaller = source.split(four, level);
        let node = self.branch(level, |it, i| it.cut_tree(source, smaller[i], level - 1))?;
        self.memo.get_mut(place).node = Some(node);
        Ok(node)
    }
}

/// The part of `0..length` that a square of `level` covers.
fn clipped(start: &Coord, level: u32, length: u64) -> Range<u64> {
    start.saturated().min(length)..(start + (Count::from(1u32) << level)).saturated().min(length)
}

/// A tree that is being cut.
struct Source<'a> {
    tree: &'a Tree,
    /// From its corner to the new tree's.
    offset: Point,
}

impl Source<'_> {
    /// The two by two nodes of `level` that the new root overlaps.
    fn four_around(&self, level: u32) -> Quarters {
        let (top, mut four) = (level.max(self.tree.level), [None; 4]);
        four[self.offset.quarter(top + 1)] = Some(self.tree.root);
        (level + 1..=top).rev().fold(four, |four, level| self.split(four, level)[0])
    }

    /// From the four nodes that a square overlaps, the four that each of its quarters overlaps.
    fn split(&self, four: Quarters, level: u32) -> [Quarters; 4] {
        let parts = four.map(|node| match node {
            Some(node) if level <= self.tree.level => self.tree.nodes.quarters(node),
            // Above its own level, the root stands for a larger square with it in the corner.
            _ => [node, None, None, None],
        });
        let first = self.offset.quarter(level);
        // On an axis where the squares are aligned, the second node is left out of the memo's key.
        let straddles = |it: &Coord| it.0.trailing_zeros().is_some_and(|n| n + 1 < level.into());
        let overlaps = [true, straddles(&self.offset.row), true, straddles(&self.offset.col)];
        array::from_fn(|quarter| {
            array::from_fn(|i| {
                let (row, col) = (first / 2 + quarter / 2 + i / 2, first % 2 + quarter % 2 + i % 2);
                let part = parts[row / 2 * 2 + col / 2][row % 2 * 2 + col % 2];
                part.filter(|_| overlaps[i / 2] && overlaps[2 + i % 2])
            })
        })
    }
}
