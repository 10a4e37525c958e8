//! Moore, von Neumann and circular neighborhoods of any radius.

use either::Either;

use super::Patch;
use super::offset::square;
use crate::iter::Counted;
use crate::{Edges, GridIter, Metric, Offset, Pos, Rect, Size};

/// The cells within some distance of a center, not counting the center.
///
/// ```text
///   FOUR    EIGHT   diamond(2)  square(2)   disc(3)
///                                           ...#...
///                     ..#..       #####     .#####.
///    .#.     ###      .###.       #####     .#####.
///    #o#     #o#      ##o##       ##o##     ###o###
///    .#.     ###      .###.       #####     .#####.
///                     ..#..       #####     .#####.
///                                           ...#...
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Neighborhood {
    metric: Metric,
    radius: usize,
}

impl Neighborhood {
    /// The cells that share a side with the center.
    #[doc(alias = "von_neumann")]
    pub const FOUR: Self = Self::diamond(1);
    /// The cells that share a side or a corner with the center.
    #[doc(alias = "moore")]
    pub const EIGHT: Self = Self::square(1);

    /// The cells no farther than `radius` by `metric`.
    #[inline]
    pub const fn new(metric: Metric, radius: usize) -> Self {
        Self { metric, radius }
    }

    /// The cells within `radius` steps along rows and columns.
    #[inline]
    pub const fn diamond(radius: usize) -> Self {
        Self::new(Metric::Manhattan, radius)
    }

    /// The cells within `radius` king's moves.
    #[inline]
    pub const fn square(radius: usize) -> Self {
        Self::new(Metric::Chebyshev, radius)
    }

    /// The cells whose centers are within `radius` in a straight line.
    #[inline]
    #[doc(alias = "circle")]
    pub const fn disc(radius: usize) -> Self {
        Self::new(Metric::Euclidean, radius)
    }

    /// How it measures distance.
    #[inline]
    pub const fn metric(self) -> Metric {
        self.metric
    }

    /// How far it reaches along a row or a column.
    #[inline]
    pub const fn radius(self) -> usize {
        self.radius
    }

    /// Whether the cell at `offset` from the center is a neighbor.
    #[inline]
    pub fn contains(self, offset: Offset) -> bool {
        offset != Offset::ZERO
            && match self.metric {
                // That needs no square root.
                Metric::Euclidean => {
                    square(offset.rows.unsigned_abs()) + square(offset.cols.unsigned_abs())
                        <= square(self.radius)
                }
                metric => offset.length(metric) <= self.radius,
            }
    }

    /// How many neighbors `center` has in a `patch` that reaches no farther than the radius.
    pub(crate) fn count_in(self, patch: Size, center: Pos) -> usize {
        let in_row = |row: usize| {
            let (radius, down) = (self.radius, row.abs_diff(center.row));
            let reach = match self.metric {
                Metric::Euclidean => (square(radius) - square(down)).isqrt() as usize,
                _ => radius - down,
            };
            center.col.min(reach) + 1 + (patch.cols - 1 - center.col).min(reach)
        };
        let with_center = match self.metric {
            Metric::Chebyshev => patch.rows.saturating_mul(patch.cols),
            _ => (0..patch.rows).map(in_row).fold(0, usize::saturating_add),
        };
        with_center.saturating_sub(1)
    }
}

impl Size {
    /// The positions near `center`, from its top left to its bottom right, with no allocation.
    ///
    /// Each comes once and `center` never does, however small the torus. A center outside the grid
    /// has no neighbors.
    ///
    /// ```
    /// # use torula_grid::*;
    /// let around = |size: Size, edges| size.neighbors(Pos::ORIGIN, Neighborhood::EIGHT, edges);
    /// assert_eq!(around(Size::square(9), Edges::CLIPPED).len(), 3);
    /// assert_eq!(around(Size::square(9), Edges::WRAPPED).len(), 8);
    /// assert_eq!(around(Size::new(1, 9), Edges::WRAPPED).len(), 2);
    /// ```
    #[inline]
    pub fn neighbors(
        self,
        center: Pos,
        neighborhood: Neighborhood,
        edges: Edges,
    ) -> impl GridIter<Item = Pos> {
        // Fast path: radius 1 around an interior cell needs no edge rule.
        if neighborhood.radius != 1 || !Rect::from(self).inset(1).contains(center) {
            return Either::Right(self.any_neighbors(center, neighborhood, edges));
        }
        let in_three_by_three: &[(usize, usize)] = match neighborhood.metric {
            Metric::Manhattan | Metric::Euclidean => &[(0, 1), (1, 0), (1, 2), (2, 1)],
            Metric::Chebyshev => &[(0, 0), (0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2)],
        };
        let (top, left) = (center.row - 1, center.col - 1);
        Either::Left(
            in_three_by_three.iter().map(move |(row, col)| Pos::new(top + row, left + col)),
        )
    }

    fn any_neighbors(
        self,
        center: Pos,
        neighborhood: Neighborhood,
        edges: Edges,
    ) -> impl GridIter<Item = Pos> {
        let (patch, center) = Patch::around(self, center, neighborhood.radius, edges);
        let locals = patch.rect.size.positions();
        let near = locals.filter(move |&local| neighborhood.contains(local - center));
        let count = neighborhood.count_in(patch.rect.size, center);
        Counted::new(count, near.map(move |local| patch.locate(local)))
    }
}
