//! Population, bounds, cells and pictures of a tree. None of them expands shared nodes.

use std::iter;

use rustc_hash::{FxHashMap, FxHashSet};
use torula_grid::{BitGrid, Size, SizeError};

use super::{Leaf, NodeId, Tree};
use crate::geometry::{Bounds, Coord, Count, Point, Viewport};
use crate::pattern::bits;

/// One axis: the quarters at its low and high ends, and a leaf's live places along it.
type Axis = ([[usize; 2]; 2], fn(&Leaf) -> u32);
const ROWS: Axis = ([[0, 1], [2, 3]], Leaf::live_rows);
const COLS: Axis = ([[0, 2], [1, 3]], Leaf::live_cols);

impl Tree {
    /// The first cell of the root.
    pub(crate) fn corner(&self) -> Point {
        let half = Coord::from(-1) << (self.level - 1);
        Point::new(&half, &half)
    }

    pub(crate) fn contains(&self, point: &Point) -> bool {
        let point = point - &self.corner();
        let is_inside = |it: &Coord| *it >= Coord::ZERO && it.0.bits() <= self.level.into();
        let mut node = Some(self.root).filter(|_| is_inside(&point.row) && is_inside(&point.col));
        for level in (Leaf::LEVEL + 1..=self.level).rev() {
            node = node.and_then(|node| self.nodes.quarters(node)[point.quarter(level)]);
        }
        let [row, col] = [point.row, point.col].map(|it| it.wrapped() as usize % Leaf::SIDE);
        node.is_some_and(|leaf| self.nodes.leaf(leaf).0[row] >> col & 1 == 1)
    }

    pub(crate) fn population(&self) -> Count {
        self.count(self.root, self.level, &mut FxHashMap::default())
    }

    fn count(&self, node: NodeId, level: u32, memo: &mut FxHashMap<NodeId, Count>) -> Count {
        if level == Leaf::LEVEL {
            return self.nodes.leaf(node).0.iter().map(|row| row.count_ones()).sum::<u32>().into();
        } else if let Some(known) = memo.get(&node) {
            return known.clone();
        }
        let quarters = self.nodes.quarters(node).into_iter().flatten();
        let total = quarters.fold(Count::ZERO, |sum, it| sum + self.count(it, level - 1, memo));
        memo.insert(node, total.clone());
        total
    }

    /// The cells, dead ones too, of the squares of four leaves that hold a live one.
    pub(crate) fn area(&self) -> f64 {
        self.area_of(self.root, self.level, &mut FxHashMap::default())
    }

    fn area_of(&self, node: NodeId, level: u32, memo: &mut FxHashMap<NodeId, f64>) -> f64 {
        if level == Leaf::LEVEL + 1 {
            return (4 * Leaf::SIDE * Leaf::SIDE) as f64;
        } else if let Some(&known) = memo.get(&node) {
            return known;
        }
        let quarters = self.nodes.quarters(node).into_iter().flatten();
        let total = quarters.map(|it| self.area_of(it, level - 1, memo)).sum();
        memo.insert(node, total);
        total
    }

    /// The least rectangle around the live cells.
    pub(crate) fn bounds(&self) -> Bounds {
        let corner = |far: bool| Point::new(self.edge(ROWS, far), self.edge(COLS, far));
        Bounds::spanning(&corner(false), &corner(true)).shifted(&self.corner())
    }

    /// The first live row or column, or the last if `far`, counted from the root's corner.
    fn edge(&self, (ends, live_places): Axis, far: bool) -> Coord {
        let (mut along_edge, mut found) = (FxHashSet::from_iter([self.root]), Coord::ZERO);
        for level in (Leaf::LEVEL..self.level).rev() {
            let [low, high] = ends.map(|end| -> FxHashSet<NodeId> {
                let half = |&node| end.map(|quarter| self.nodes.quarters(node)[quarter]);
                along_edge.iter().flat_map(half).flatten().collect()
            });
            let is_high = if far { !high.is_empty() } else { low.is_empty() };
            found += Coord::from(u32::from(is_high)) << level;
            along_edge = if is_high { high } else { low };
        }
        let places = along_edge.iter().fold(0, |all, &it| all | live_places(&self.nodes.leaf(it)));
        found + if far { places.ilog2() } else { places.trailing_zeros() }
    }

    /// The leaves, each with its corner.
    pub(crate) fn leaves(&self) -> impl Iterator<Item = (Point, Leaf)> {
        let mut stack = vec![(self.root, self.level, self.corner())];
        iter::from_fn(move || {
            loop {
                let (node, level, corner) = stack.pop()?;
                if level == Leaf::LEVEL {
                    return Some((corner, self.nodes.leaf(node)));
                }
                stack.extend(self.placed(node, level, &corner).map(|(it, at)| (it, level - 1, at)));
            }
        })
    }

    /// The live cells, in no particular order.
    pub(crate) fn points(&self) -> impl Iterator<Item = Point> {
        self.leaves().flat_map(|(corner, leaf)| {
            let row = |(cells, row): (u32, u32)| bits::ones(cells.into()).zip(iter::repeat(row));
            let cells = leaf.0.into_iter().zip(0..).flat_map(row);
            cells.map(move |(col, row)| &corner + &Point::new(row, col))
        })
    }

    /// A node's quarters that have live cells, each with its corner.
    fn placed(
        &self,
        node: NodeId,
        level: u32,
        corner: &Point,
    ) -> impl Iterator<Item = (NodeId, Point)> {
        let quarters = self.nodes.quarters(node).into_iter().enumerate();
        quarters.filter_map(move |(i, node)| Some((node?, corner.quarter_corner(level, i))))
    }

    /// Draws a viewport, in time that follows the pixels that are set.
    pub(crate) fn view(&self, viewport: &Viewport) -> Result<BitGrid, SizeError> {
        let (seen, mut picture) = (viewport.bounds(), BitGrid::try_new(viewport.size())?);
        let (corner, end) = (&self.corner() - &seen.top_left, Point::new(seen.rows, seen.cols));
        let (zoom, size) = (viewport.zoom(), viewport.size());
        picture.edit_words(|words| {
            let mut painter = Painter { tree: self, zoom, end, size, words };
            // The root straddles the center, so only the nodes under it are aligned with the pixels.
            for (node, corner) in self.placed(self.root, self.level, &corner) {
                painter.descend(node, self.level - 1, &corner);
            }
        });
        Ok(picture)
    }
}

struct Painter<'a> {
    tree: &'a Tree,
    zoom: u32,
    /// The viewport's size in cells.
    end: Point,
    size: Size,
    words: &'a mut [u64],
}

impl Painter<'_> {
    /// Finds the visible nodes that are small enough for machine integers, and paints them.
    /// `corner` is in cells from the viewport's corner.
    fn descend(&mut self, node: NodeId, level: u32, corner: &Point) {
        let side = Coord::from(1) << level;
        let overlaps = |start: &Coord, end: &Coord| start < end && start + &side > Coord::ZERO;
        if !overlaps(&corner.row, &self.end.row) || !overlaps(&corner.col, &self.end.col) {
            return;
        } else if level <= self.zoom + 60 {
            let pixel = |coord: &Coord| (coord.clone() >> self.zoom).wrapped() as i64;
            return self.paint(node, level, pixel(&corner.row), pixel(&corner.col));
        }
        for (node, corner) in self.tree.placed(node, level, corner) {
            self.descend(node, level - 1, &corner);
        }
    }

    /// Paints a node whose corner lies in the pixel at (`row`, `col`).
    fn paint(&mut self, node: NodeId, level: u32, row: i64, col: i64) {
        let (size, zoom) = (self.size, self.zoom);
        let side = 1 << level.saturating_sub(zoom);
        if row >= size.rows as i64 || col >= size.cols as i64 || row.min(col) + side <= 0 {
            return;
        }
        if side == 1 {
            self.draw(row, col, &[1]);
        } else if level == Leaf::LEVEL + 1 && zoom == 0 {
            let leaf =
                |node: Option<NodeId>| node.map_or(Leaf::EMPTY, |it| self.tree.nodes.leaf(it));
            let [nw, ne, sw, se] = self.tree.nodes.quarters(node);
            self.draw(row, col, &Leaf::rows_of([&leaf(nw), &leaf(ne), &leaf(sw), &leaf(se)]));
        } else if level == Leaf::LEVEL {
            let (leaf, mut block) = (self.tree.nodes.leaf(node).0, [0; Leaf::SIDE]);
            for (pixels, rows) in block.iter_mut().zip(leaf.chunks(1 << zoom)) {
                let merged = rows.iter().fold(0, |merged, &row| merged | u64::from(row));
                *pixels = bits::ones(merged).fold(0, |pixels, bit| pixels | 1 << (bit >> zoom));
            }
            self.draw(row, col, &block[..side as usize]);
        } else {
            for (quarter, i) in self.tree.nodes.quarters(node).into_iter().zip(0..) {
                let Some(quarter) = quarter else { continue };
                self.paint(quarter, level - 1, row + i / 2 * side / 2, col + i % 2 * side / 2);
            }
        }
    }

    fn draw(&mut self, row: i64, col: i64, block: &[u64]) {
        bits::draw(self.words, self.size.cols.div_ceil(64), (row as isize, col as isize), block);
    }
}
