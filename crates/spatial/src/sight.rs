//! Straight lines between cells, and what can be seen along them.
//!
//! A line of sight runs from center to center. It is checked once for each step along its longer
//! axis, at the cell that it is passing through. Where it passes exactly between two cells, it is
//! blocked only if both are opaque.

use alloc::vec;

use torula_grid::{BitGrid, Direction, Edges, GridIter, Neighborhood, Offset, Pos, Size};

/// The cells of the straight line from one position to another, with both ends. It takes the
/// [shortest way](Size::offset_between), and is empty if an end is outside the grid.
///
/// Each cell touches the next by a side or a corner, as in Bresenham's algorithm.
///
/// ```
/// # use torula_grid::*;
/// # use torula_spatial::*;
/// let mut ink = BitGrid::new(Size::new(2, 6));
/// ink.extend(line_between(ink.size(), Pos::new(0, 0), Pos::new(1, 5), Edges::CLIPPED));
/// assert_eq!(ink.to_string(), "###...\n...###");
/// ```
#[doc(alias = "bresenham")]
pub fn line_between(size: Size, from: Pos, to: Pos, edges: Edges) -> impl GridIter<Item = Pos> {
    crossings(size, from, to, edges).map(|[_, pos]| pos)
}

/// Whether no opaque cell lies between two positions. The two themselves may be opaque, but must be
/// inside the grid.
///
/// It is the same from either end, unless they are exactly halfway around a wrapped axis.
///
/// ```
/// # use torula_grid::*;
/// # use torula_spatial::*;
/// let walls: BitGrid = "..#..\n.....".parse()?;
/// let guard = Pos::new(0, 0);
/// assert!(!line_of_sight(&walls, guard, Pos::new(0, 4), Edges::CLIPPED));
/// assert!(line_of_sight(&walls, guard, Pos::new(0, 4), Edges::WRAPPED));
/// assert!(line_of_sight(&walls, guard, Pos::new(1, 3), Edges::CLIPPED));
/// # Ok::<(), ParseError>(())
/// ```
pub fn line_of_sight(opaque: &BitGrid, from: Pos, to: Pos, edges: Edges) -> bool {
    let mut between = crossings(opaque.size(), from, to, edges);
    let has_ends = between.next().is_some();
    between.next_back();
    has_ends && between.all(|[one, other]| !opaque[one] || !opaque[other])
}

/// For each step of a line, the two cells that it passes between, or twice the one that it is in.
fn crossings(size: Size, from: Pos, to: Pos, edges: Edges) -> impl GridIter<Item = [Pos; 2]> {
    let Offset { rows, cols } = size.offset_between(from, to, edges);
    let steps = rows.unsigned_abs().max(cols.unsigned_abs());
    let len = if size.contains(from) && size.contains(to) { steps + 1 } else { 0 };
    (0..len).map(move |step| {
        let whole = steps.max(1) as i128;
        // The nearest whole number, with halves rounded down and then up.
        [whole - 1, whole].map(|half| {
            let along =
                |total: isize| (2 * total as i128 * step as i128 + half).div_euclid(2 * whole);
            let offset = Offset::new(along(rows) as isize, along(cols) as isize);
            size.step(from, offset, edges).expect("a line stays between its ends")
        })
    })
}

/// The cells within `range` that can be seen from `eye`, which is one of them.
///
/// A clear cell is seen just if it has a [`line_of_sight`], so whoever is seen can see back. An
/// opaque cell is seen if any part of it is, so the walls of a room show no gaps. On a wrapped
/// grid, each cell is looked at by the shortest way.
///
/// ```
/// # use torula_grid::*;
/// # use torula_spatial::*;
/// let walls: BitGrid = ".......\n\
///                       ..#....\n\
///                       .......".parse()?;
/// let seen = field_of_view(&walls, Pos::new(1, 0), Neighborhood::disc(5), Edges::CLIPPED);
/// assert_eq!(seen.to_string(), "#####..\n###....\n#####..");
/// # Ok::<(), ParseError>(())
/// ```
#[doc(alias = "fov", alias = "shadowcasting")]
pub fn field_of_view(opaque: &BitGrid, eye: Pos, range: Neighborhood, edges: Edges) -> BitGrid {
    let mut seen = BitGrid::new(opaque.size());
    if opaque.size().contains(eye) {
        seen.set(eye, true);
        for ahead in Direction::CARDINAL {
            Quadrant { opaque, eye, range, edges, ahead }.cast(&mut seen);
        }
    }
    seen
}

/// The tangent of a ray: so many cells across for so many ahead.
#[derive(Clone, Copy)]
struct Slope {
    across: i64,
    ahead: i64,
}

impl Slope {
    /// The ray that grazes a cell, half a cell to one `side` (-1 or 1) of its center.
    fn grazing(depth: i64, across: i64, side: i64) -> Self {
        Self { across: 2 * across + side, ahead: 2 * depth }
    }

    fn is_at_most(self, other: Self) -> bool {
        self.across * other.ahead <= other.across * self.ahead
    }

    /// The last cell that the ray touches at `depth`, going across.
    fn last_touched(self, depth: i64) -> i64 {
        (2 * self.across * depth + self.ahead).div_euclid(2 * self.ahead)
    }

    fn first_touched(self, depth: i64) -> i64 {
        -Self { across: -self.across, ..self }.last_touched(depth)
    }
}

/// The quarter of the view that lies within 45 degrees of straight ahead.
struct Quadrant<'a> {
    opaque: &'a BitGrid,
    eye: Pos,
    range: Neighborhood,
    edges: Edges,
    ahead: Direction,
}

impl Quadrant<'_> {
    /// Shadow casting: a fan of rays goes out a row at a time, and opaque cells split it.
    fn cast(&self, seen: &mut BitGrid) {
        let mut fans = vec![(1, [-1, 1].map(|across| Slope { across, ahead: 1 }))];
        while let Some((depth, [left, right])) = fans.pop() {
            if depth as usize > self.range.radius() {
                continue;
            }
            let (first, last) = (left.first_touched(depth), right.last_touched(depth));
            // The left side of the rays that pass through the present run of clear cells.
            let mut opening = None;
            for across in first..=last {
                let cell = self.locate(depth, across);
                let is_clear = cell.is_some_and(|(pos, _)| !self.opaque[pos]);
                let center = Slope { across, ahead: depth };
                let is_seen = !is_clear || left.is_at_most(center) && center.is_at_most(right);
                if let Some((pos, true)) = cell.filter(|_| is_seen) {
                    seen.set(pos, true);
                }
                let edge = Slope::grazing(depth, across, -1);
                if is_clear {
                    opening.get_or_insert(if across == first { left } else { edge });
                } else if let Some(left) = opening.take() {
                    fans.push((depth + 1, [left, edge]));
                }
            }
            fans.extend(opening.map(|left| (depth + 1, [left, right])));
        }
    }

    /// The cell at this place, if that is the shortest way to it, and whether it is in range.
    fn locate(&self, depth: i64, across: i64) -> Option<(Pos, bool)> {
        let offset = self.ahead * depth as isize + self.ahead.turned_right() * across as isize;
        let pos = self.opaque.size().step(self.eye, offset, self.edges)?;
        let is_shortest = self.opaque.size().offset_between(self.eye, pos, self.edges) == offset;
        is_shortest.then(|| (pos, self.range.contains(offset)))
    }
}
