//! Where cells live: the plane, or a board whose edges are joined in some way.

use torula_grid::{Edges, Pos, Size};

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

/// The unbounded plane, or a board of some size and shape.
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
pub struct Topology(pub(crate) Option<Surface>);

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
    pub const PLANE: Self = Self(None);

    /// A board whose opposite edges are joined.
    pub const fn torus(size: Size) -> Self {
        Self(Some(Surface { size, shape: Shape::Torus }))
    }

    /// A board with only dead cells beyond its edges.
    pub const fn dead(size: Size) -> Self {
        Self(Some(Surface { size, shape: Shape::Dead }))
    }

    /// A board whose border cells never change.
    pub const fn frozen(size: Size) -> Self {
        Self(Some(Surface { size, shape: Shape::Frozen }))
    }

    /// A board with a grid's edge rule. Beyond a clipped edge, cells are dead.
    pub fn board(size: Size, edges: Edges) -> Self {
        let shape = match (edges.wraps_rows(), edges.wraps_cols()) {
            (true, true) => Shape::Torus,
            (true, false) => Shape::Cylinder(Pair::TopBottom),
            (false, true) => Shape::Cylinder(Pair::LeftRight),
            (false, false) => Shape::Dead,
        };
        Self(Some(Surface { size, shape }))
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
        Some(Self(Some(Surface::new(size, self.0.map_or(Shape::Torus, |it| it.shape))?)))
    }

    /// The size of the board, or `None` on the plane.
    pub fn size(self) -> Option<Size> {
        self.0.map(|surface| surface.size)
    }

    /// The kind of edge, or `None` for a cylinder or a twisted surface.
    pub fn boundary(self) -> Option<Boundary> {
        match self.0.map(|surface| surface.shape) {
            None => Some(Boundary::Unbounded),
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
