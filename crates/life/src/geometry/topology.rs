//! Where cells live: the plane, or a board whose edges are joined in some way.

use torula_grid::{Edges, Pos, Size};

use super::number::Coord;
use super::plane::Point;
use crate::names::named;

/// The common kinds of edge, apart from any size. For a grid's [`Edges`], see [`Topology::board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Boundary {
    /// Opposite edges are joined, making a torus.
    Wrap,
    /// Border cells evolve, and see only dead cells beyond.
    Dead,
    /// Border cells keep their state forever, and count as neighbors.
    Frozen,
    /// There are no edges.
    Unbounded,
}

named!(FromStr for Boundary { Wrap => "wrap", Dead => "dead", Frozen => "frozen", Unbounded => "unbounded" });

/// The unbounded plane, or a board of some size and shape. A [`RuleBook`](crate::RuleBook) also
/// gives tubes, which are endless along one axis.
///
/// It parses from and prints as the part of a rule string after the colon, which is also the way
/// to the twisted surfaces: `T7+2,6`, `K8*,6`, `C8,6` and `S8`. Widths come first there.
///
/// ```
/// use torula_grid::{Edges, Size};
/// use torula_life::Topology;
///
/// let torus = Topology::board(Size::new(20, 30), Edges::WRAPPED);
/// assert_eq!(torus.to_string(), "T30,20");
/// assert_eq!("K8*,6".parse::<Topology>()?.size(), Some(Size::new(6, 8)));
/// # Ok::<(), torula_life::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Topology(pub(crate) Option<Surface>, pub(crate) Option<Tube>);

/// A surface that is endless along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tube {
    /// The edges that it has, and the cells from one to the other.
    pub pair: Pair,
    pub side: usize,
    /// Whether they are joined, or else dead.
    pub wraps: bool,
}

impl From<Tube> for Topology {
    fn from(tube: Tube) -> Self {
        Self(None, Some(tube))
    }
}

impl From<Surface> for Topology {
    fn from(surface: Surface) -> Self {
        Self(Some(surface), None)
    }
}

/// A bounded topology.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Surface {
    pub size: Size,
    pub shape: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Dead,
    Frozen,
    Torus,
    /// One pair of edges is joined, and the other dead.
    Cylinder(Pair),
    /// A torus with one pair of edges joined with a shift.
    Shifted(Pair, isize),
    /// A torus with one pair of edges joined in reverse, and perhaps shifted by one cell.
    Klein(Pair, bool),
    Cross,
    Sphere,
}

/// Two opposite edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Pair {
    TopBottom,
    LeftRight,
}

impl Topology {
    /// The unbounded plane.
    pub const PLANE: Self = Self(None, None);

    /// A board whose opposite edges are joined.
    pub const fn torus(size: Size) -> Self {
        Self(Some(Surface { size, shape: Shape::Torus }), None)
    }

    /// A board with only dead cells beyond its edges.
    pub const fn dead(size: Size) -> Self {
        Self(Some(Surface { size, shape: Shape::Dead }), None)
    }

    /// A board whose border cells never change.
    pub const fn frozen(size: Size) -> Self {
        Self(Some(Surface { size, shape: Shape::Frozen }), None)
    }

    /// A board with a grid's edge rule. Beyond a clipped edge, cells are dead.
    pub fn board(size: Size, edges: Edges) -> Self {
        let shape = match (edges.wraps_rows(), edges.wraps_cols()) {
            (true, true) => Shape::Torus,
            (true, false) => Shape::Cylinder(Pair::TopBottom),
            (false, true) => Shape::Cylinder(Pair::LeftRight),
            (false, false) => Shape::Dead,
        };
        Self(Some(Surface { size, shape }), None)
    }

    /// A board with this kind of edge, or for [`Boundary::Unbounded`] the plane.
    pub const fn with_boundary(size: Size, boundary: Boundary) -> Self {
        match boundary {
            Boundary::Wrap => Self::torus(size),
            Boundary::Dead => Self::dead(size),
            Boundary::Frozen => Self::frozen(size),
            Boundary::Unbounded => Self::PLANE,
        }
    }

    /// The same surface at another size, or `None` for a sphere that would not be square. The
    /// plane becomes a torus.
    pub fn resized(self, size: Size) -> Option<Self> {
        let shape = match self {
            Self(Some(surface), _) => surface.shape,
            Self(_, Some(Tube { wraps: false, .. })) => Shape::Dead,
            _ => Shape::Torus,
        };
        Surface::new(size, shape).map(Self::from)
    }

    /// The size of the board, or `None` on the plane or a tube.
    pub fn size(self) -> Option<Size> {
        self.0.map(|surface| surface.size)
    }

    /// How many rows there are, and how many columns. Each is `None` where they have no end, and
    /// otherwise they count from 0.
    pub fn sides(self) -> [Option<usize>; 2] {
        match self {
            Self(_, Some(Tube { pair: Pair::TopBottom, side, .. })) => [Some(side), None],
            Self(_, Some(Tube { side, .. })) => [None, Some(side)],
            _ => [self.size().map(|size| size.rows), self.size().map(|size| size.cols)],
        }
    }

    /// Whether there is a cell at this point.
    pub fn contains(self, point: &Point) -> bool {
        let is_within = |at: &Coord, side: Option<usize>| {
            side.is_none_or(|side| usize::try_from(at).is_ok_and(|at| at < side))
        };
        let [rows, cols] = self.sides();
        is_within(&point.row, rows) && is_within(&point.col, cols)
    }

    /// Whether the top joins the bottom, and whether the left joins the right. It is `None` if a
    /// seam is twisted or shifted.
    pub(crate) fn wraps(self) -> Option<[bool; 2]> {
        match self {
            Self(Some(surface), _) => {
                surface.plain_edges().map(|it| [it.wraps_rows(), it.wraps_cols()])
            }
            Self(_, tube) => {
                Some(self.sides().map(|side| side.is_some() && tube.is_some_and(|it| it.wraps)))
            }
        }
    }

    /// The cell that is seen at a row and column, or `None` if that is always dead. Across a twisted
    /// or shifted seam, the place must be at most one step outside.
    pub(crate) fn locate(self, place: [i64; 2]) -> Option<[i64; 2]> {
        let Some(wraps) = self.wraps() else {
            let pos = self.0?.locate(place[0] as isize, place[1] as isize)?;
            return Some([pos.row as i64, pos.col as i64]);
        };
        let along = |axis: usize| match self.sides()[axis].map(|side| side as i64) {
            Some(side) if wraps[axis] => Some(place[axis].rem_euclid(side)),
            side => side.is_none_or(|side| (0..side).contains(&place[axis])).then_some(place[axis]),
        };
        Some([along(0)?, along(1)?])
    }

    /// The kind of edge, or `None` for a cylinder, a tube or a twisted surface.
    pub fn boundary(self) -> Option<Boundary> {
        match self.0.map(|surface| surface.shape) {
            None => self.1.is_none().then_some(Boundary::Unbounded),
            Some(Shape::Torus) => Some(Boundary::Wrap),
            Some(Shape::Dead) => Some(Boundary::Dead),
            Some(Shape::Frozen) => Some(Boundary::Frozen),
            Some(_) => None,
        }
    }
}

impl From<(Size, Edges)> for Topology {
    fn from((size, edges): (Size, Edges)) -> Self {
        Self::board(size, edges)
    }
}

impl Surface {
    /// The surface with its shift reduced to suit the size, or `None` for a sphere that is not
    /// square.
    pub(crate) fn new(size: Size, shape: Shape) -> Option<Self> {
        let length = |pair: Pair| match pair {
            Pair::TopBottom => size.cols,
            Pair::LeftRight => size.rows,
        };
        let shape = match shape {
            Shape::Sphere if size.rows != size.cols => return None,
            Shape::Shifted(pair, shift) => match shift as i128 % length(pair).max(1) as i128 {
                0 => Shape::Torus,
                shift => Shape::Shifted(pair, shift as isize),
            },
            Shape::Klein(pair, shifted) => Shape::Klein(pair, shifted && length(pair) % 2 == 0),
            shape => shape,
        };
        Some(Self { size, shape })
    }

    /// The cell at this point, if it is on the board.
    pub(crate) fn pos_of(self, point: &Point) -> Option<Pos> {
        point.to_pos().filter(|&pos| self.size.contains(pos))
    }

    /// The edges as a grid's, unless a seam is twisted or shifted.
    pub(crate) fn plain_edges(self) -> Option<Edges> {
        match self.shape {
            Shape::Dead | Shape::Frozen => Some(Edges::CLIPPED),
            Shape::Torus => Some(Edges::WRAPPED),
            Shape::Cylinder(Pair::TopBottom) => Some(Edges::WRAPPED_ROWS),
            Shape::Cylinder(Pair::LeftRight) => Some(Edges::WRAPPED_COLS),
            _ => None,
        }
    }

    /// On a twisted or shifted surface, the cell at any place in the copies of the board that lie
    /// around it. A cross-surface or a sphere has copies only along its four edges.
    pub(crate) fn fold(self, row: i128, col: i128) -> Option<Pos> {
        let (rows, cols) = (self.size.rows as i128, self.size.cols as i128);
        let (down, right) = (row.div_euclid(rows), col.div_euclid(cols));
        let (row, col) = match self.shape {
            Shape::Shifted(Pair::TopBottom, shift) => (row, col + down * shift as i128),
            Shape::Shifted(Pair::LeftRight, shift) => (row + right * shift as i128, col),
            Shape::Klein(Pair::TopBottom, shifted) if down % 2 != 0 => {
                (row, -1 - shifted as i128 - col)
            }
            Shape::Klein(Pair::LeftRight, shifted) if right % 2 != 0 => {
                (-1 - shifted as i128 - row, col)
            }
            Shape::Cross | Shape::Sphere if down.abs() + right.abs() > 1 => return None,
            Shape::Cross if down != 0 => (row, -1 - col),
            Shape::Cross if right != 0 => (-1 - row, col),
            Shape::Sphere if down != 0 => (col, -1 - row),
            Shape::Sphere if right != 0 => (-1 - col, row),
            _ => (row, col),
        };
        Some(Pos::new(row.rem_euclid(rows) as usize, col.rem_euclid(cols) as usize))
    }

    /// Whether the cell keeps its state whatever its neighbors do.
    pub(crate) fn is_frozen(self, pos: Pos) -> bool {
        let Size { rows, cols } = self.size;
        self.shape == Shape::Frozen
            && (pos.row == 0 || pos.col == 0 || pos.row == rows - 1 || pos.col == cols - 1)
    }

    /// The cell seen at a place on the board or one step outside it; `None` if that is always dead.
    #[inline(always)]
    pub(crate) fn locate(self, row: isize, col: isize) -> Option<Pos> {
        let (rows, cols) = (self.size.rows as isize, self.size.cols as isize);
        // Which edge is crossed on each axis: -1, 0 or 1.
        let crossed = |at: isize, length: isize| isize::from(at >= length) - isize::from(at < 0);
        let (down, right) = (crossed(row, rows), crossed(col, cols));
        if (down, right) == (0, 0) {
            return Some(Pos::new(row as usize, col as usize));
        }
        let (row, col) = match self.shape {
            Shape::Dead | Shape::Frozen => return None,
            Shape::Cylinder(Pair::TopBottom) if right != 0 => return None,
            Shape::Cylinder(Pair::LeftRight) if down != 0 => return None,
            Shape::Shifted(Pair::TopBottom, shift) => (row, col + down * shift),
            Shape::Shifted(Pair::LeftRight, shift) => (row + right * shift, col),
            Shape::Klein(Pair::TopBottom, shifted) if down != 0 => {
                (row, cols - 1 - shifted as isize - col)
            }
            Shape::Klein(Pair::LeftRight, shifted) if right != 0 => {
                (rows - 1 - shifted as isize - row, col)
            }
            Shape::Torus | Shape::Cylinder(_) | Shape::Klein(..) => (row, col),
            Shape::Cross | Shape::Sphere if down != 0 && right != 0 => (row - down, col - right),
            Shape::Cross if down != 0 => (row, cols - 1 - col),
            Shape::Cross => (rows - 1 - row, col),
            Shape::Sphere => (col - right, row - down),
        };
        let wrap = |at: isize, length: isize| match at {
            -1 => length - 1,
            inside if (0..length).contains(&inside) => inside,
            far => far.rem_euclid(length),
        };
        Some(Pos::new(wrap(row, rows) as usize, wrap(col, cols) as usize))
    }
}
