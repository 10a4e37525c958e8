//! Population, bounds and cells of a tree. None of them expands shared nodes.

use std::iter;
use std::ops::AddAssign;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Leaf, NodeId, Tree};
use crate::geometry::{Bounds, Coord, Count, Point};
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
        let of_leaf =
            |node| self.nodes.leaf(node).0.iter().map(|row| row.count_ones()).sum::<u32>();
        self.total(Leaf::LEVEL, |node| of_leaf(node).into())
    }

    /// The cells, dead ones too, of the squares of four leaves that hold a live one.
    pub(crate) fn area(&self) -> f64 {
        self.total(Leaf::LEVEL + 1, |_| (4 * Leaf::SIDE * Leaf::SIDE) as f64)
    }

    /// The sum of `value` over the nodes of level `lowest`.
    fn total<T: Clone + Default + AddAssign>(&self, lowest: u32, value: impl Fn(NodeId) -> T) -> T {
        self.total_under(self.root, self.level - lowest, &value, &mut FxHashMap::default())
    }

    fn total_under<T: Clone + Default + AddAssign>(
        &self,
        node: NodeId,
        depth: u32,
        value: &impl Fn(NodeId) -> T,
        memo: &mut FxHashMap<NodeId, T>,
    ) -> T {
        if depth == 0 {
            return value(node);
        } else if let Some(known) = memo.get(&node) {
            return known.clone();
        }
        let mut total = T::default();
        for quarter in self.nodes.quarters(node).into_iter().flatten() {
            total += self.total_under(quarter, depth - 1, value, memo);
        }
        memo.insert(node, total.clone());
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
    pub(super) fn placed(
        &self,
        node: NodeId,
        level: u32,
        corner: &Point,
    ) -> impl Iterator<Item = (NodeId, Point)> {
        let quarters = self.nodes.quarters(node).into_iter().enumerate();
        quarters.filter_map(move |(i, node)| Some((node?, corner.quarter_corner(level, i))))
    }
}
