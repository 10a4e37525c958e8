//! Questions about any quadtree, whoever stores its nodes. None of them expands shared nodes.

use std::hash::Hash;
use std::iter;

use rustc_hash::{FxHashMap, FxHashSet};
use torula_grid::{BitGrid, Pos, SizeError};

use crate::geometry::{Bounds, Coord, Count, Point, Viewport};
use crate::pattern::bits;

/// What a node holds.
pub(crate) enum Square<Node> {
    /// 8x8 cells, a byte a row.
    Leaf(u64),
    /// North-west, north-east, south-west, south-east; `None` where all is dead.
    Quarters([Option<Node>; 4]),
}

/// A quadtree of non-empty nodes. Answers are counted from its center.
pub(crate) trait Tree: Sized {
    /// Names a square. Squares of different levels have different names.
    type Node: Copy + Eq + Hash;

    /// The root and its level, unless the tree is empty.
    fn root(&self) -> Option<(Self::Node, u32)>;

    fn open(&self, node: Self::Node, level: u32) -> Square<Self::Node>;

    /// A node's population, if the tree knows a quicker way than opening it.
    fn quick_count(&self, _node: Self::Node) -> Option<u32> {
        None
    }

    /// The first cell of the root.
    fn corner(&self) -> Point {
        let half = self.root().map_or(Coord::ZERO, |(_, level)| Coord::from(1) << (level - 1));
        Point::new(-half.clone(), -half)
    }

    fn population(&self) -> Count {
        let mut counted = FxHashMap::default();
        self.root().map_or(Count::ZERO, |(root, level)| count(self, root, level, &mut counted))
    }

    /// The least rectangle around the live cells.
    fn bounds(&self) -> Option<Bounds> {
        let root = self.root()?;
        let corner =
            |far: bool| Point::new(edge(self, root, ROWS, far), edge(self, root, COLS, far));
        Some(Bounds::spanning(&corner(false), &corner(true)).shifted(&self.corner()))
    }

    /// The live cells, in no particular order.
    fn points(&self) -> impl Iterator<Item = Point> {
        let mut stack =
            Vec::from_iter(self.root().map(|(root, level)| (root, level, self.corner())));
        let leaves = iter::from_fn(move || {
            loop {
                let (node, level, corner) = stack.pop()?;
                match self.open(node, level) {
                    Square::Leaf(cells) => return Some((corner, cells)),
                    Square::Quarters(quarters) => stack.extend(
                        placed(quarters, &corner, level - 1)
                            .map(|(node, at)| (node, level - 1, at)),
                    ),
                }
            }
        });
        leaves.flat_map(|(corner, cells)| {
            bits::ones(cells).map(move |bit| &corner + &Point::new(bit / 8, bit % 8))
        })
    }

    /// Draws a viewport, in time that follows the pixels that are set.
    fn view(&self, viewport: &Viewport) -> Result<BitGrid, SizeError> {
        let mut painter = Painter {
            tree: self,
            zoom: viewport.zoom(),
            picture: BitGrid::try_new(viewport.size())?,
        };
        if let Some((root, level)) = self.root() {
            let seen = viewport.bounds();
            let corner = &self.corner() - &seen.top_left;
            painter.descend(root, level, &corner, &Point::new(seen.rows, seen.cols), true);
        }
        Ok(painter.picture)
    }
}

/// The quarters that hold cells, each with its corner. They are 2^`level` on a side.
fn placed<Node>(
    quarters: [Option<Node>; 4],
    corner: &Point,
    level: u32,
) -> impl Iterator<Item = (Node, Point)> {
    quarters.into_iter().zip(0u32..).filter_map(move |(node, i)| {
        Some((
            node?,
            corner + &Point::new(Coord::from(i / 2) << level, Coord::from(i % 2) << level),
        ))
    })
}

fn count<T: Tree>(
    tree: &T,
    node: T::Node,
    level: u32,
    counted: &mut FxHashMap<T::Node, Count>,
) -> Count {
    if let Some(population) = tree.quick_count(node) {
        return population.into();
    }
    let quarters = match tree.open(node, level) {
        Square::Leaf(cells) => return cells.count_ones().into(),
        Square::Quarters(quarters) => quarters,
    };
    if let Some(known) = counted.get(&node) {
        return known.clone();
    }
    let parts = quarters.into_iter().flatten().map(|node| count(tree, node, level - 1, counted));
    let total = parts.fold(Count::ZERO, |sum, part| sum + part);
    counted.insert(node, total.clone());
    total
}

/// One axis: the quarters at its low and high ends, and a leaf's bit's place along it.
type Axis = ([[usize; 2]; 2], fn(u32) -> u32);
const ROWS: Axis = ([[0, 1], [2, 3]], |bit| bit / 8);
const COLS: Axis = ([[0, 2], [1, 3]], |bit| bit % 8);

/// The first live row or column, or the last if `far`, counted from the root's corner.
fn edge<T: Tree>(tree: &T, (root, top): (T::Node, u32), (ends, place): Axis, far: bool) -> Coord {
    let mut along_edge = FxHashSet::from_iter([root]);
    let mut found = Coord::ZERO;
    for level in (0..=top).rev() {
        let mut halves: [FxHashSet<T::Node>; 2] = Default::default();
        let mut leaves = 0;
        for node in along_edge {
            match tree.open(node, level) {
                Square::Leaf(cells) => leaves |= cells,
                Square::Quarters(quarters) => {
                    for (half, end) in halves.iter_mut().zip(ends) {
                        half.extend(end.into_iter().filter_map(|quarter| quarters[quarter]));
                    }
                }
            }
        }
        let places = bits::ones(leaves).map(place);
        if let Some(within_leaf) = if far { places.max() } else { places.min() } {
            return found + within_leaf;
        }
        let high = if far { !halves[1].is_empty() } else { halves[0].is_empty() };
        found += Coord::from(u32::from(high)) << (level - 1);
        along_edge = std::mem::take(&mut halves[usize::from(high)]);
    }
    found
}

struct Painter<'a, T> {
    tree: &'a T,
    zoom: u32,
    picture: BitGrid,
}

impl<T: Tree> Painter<'_, T> {
    /// Finds the nodes in sight that are small enough for machine integers, and paints them.
    /// `corner` is in cells from the viewport's corner, and `end` is the viewport's size in cells.
    fn descend(&mut self, node: T::Node, level: u32, corner: &Point, end: &Point, is_root: bool) {
        let side = Coord::from(1) << level;
        let overlaps = |start: &Coord, end: &Coord| start < end && start + &side > Coord::ZERO;
        if !overlaps(&corner.row, &end.row) || !overlaps(&corner.col, &end.col) {
            return;
        }
        // The root straddles the center, so only the nodes under it lie on the lattice of pixels.
        if !is_root && level <= self.zoom.saturating_add(60) {
            let pixel = |coord: &Coord| (coord.clone() >> self.zoom).wrapped() as i64;
            return self.paint(node, level, pixel(&corner.row), pixel(&corner.col));
        }
        if let Square::Quarters(quarters) = self.tree.open(node, level) {
            for (node, corner) in placed(quarters, corner, level - 1) {
                self.descend(node, level - 1, &corner, end, false);
            }
        }
    }

    /// Paints a node whose corner lies in the pixel at (`row`, `col`).
    fn paint(&mut self, node: T::Node, level: u32, row: i64, col: i64) {
        let size = self.picture.size();
        let side = 1 << level.saturating_sub(self.zoom);
        if row >= size.rows as i64 || col >= size.cols as i64 || row + side <= 0 || col + side <= 0
        {
            return;
        }
        if side == 1 {
            return self.plot(row, col);
        }
        match self.tree.open(node, level) {
            Square::Leaf(cells) => {
                for bit in bits::ones(cells).map(i64::from) {
                    self.plot(row + ((bit / 8) >> self.zoom), col + ((bit % 8) >> self.zoom));
                }
            }
            Square::Quarters(quarters) => {
                for (node, i) in
                    quarters.into_iter().zip(0..).filter_map(|(node, i)| Some((node?, i)))
                {
                    self.paint(node, level - 1, row + i / 2 * side / 2, col + i % 2 * side / 2);
                }
            }
        }
    }

    fn plot(&mut self, row: i64, col: i64) {
        // A negative place becomes a huge one, which the picture does not contain.
        let pos = Pos::new(row as usize, col as usize);
        if self.picture.size().contains(pos) {
            self.picture.set(pos, true);
        }
    }
}
