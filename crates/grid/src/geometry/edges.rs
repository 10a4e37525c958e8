//! The edge rule.

/// What lies beyond the border of a grid, on each axis: nothing, or the opposite side.
///
/// ```
/// # use torula_grid::*;
/// let (world, corner) = (Size::new(90, 180), Pos::new(0, 0));
/// assert_eq!(world.step(corner, Direction::West, Edges::WRAPPED_COLS), Some(Pos::new(0, 179)));
/// assert_eq!(world.step(corner, Direction::North, Edges::WRAPPED_COLS), None);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Edges {
    wraps_rows: bool,
    wraps_cols: bool,
}

impl Edges {
    /// A plain rectangle: nothing lies beyond the border.
    pub const CLIPPED: Self = Self { wraps_rows: false, wraps_cols: false };
    /// A torus: the top joins the bottom, and the left joins the right.
    pub const WRAPPED: Self = Self { wraps_rows: true, wraps_cols: true };
    /// A cylinder on which the row index wraps: the top joins the bottom.
    pub const WRAPPED_ROWS: Self = Self { wraps_rows: true, wraps_cols: false };
    /// A cylinder on which the column index wraps: the left joins the right, as on a world map.
    pub const WRAPPED_COLS: Self = Self { wraps_rows: false, wraps_cols: true };
    /// Every edge rule.
    pub const ALL: [Self; 4] =
        [Self::CLIPPED, Self::WRAPPED, Self::WRAPPED_ROWS, Self::WRAPPED_COLS];

    /// Whether the row index wraps, so that the top joins the bottom.
    #[inline]
    pub const fn wraps_rows(self) -> bool {
        self.wraps_rows
    }

    /// Whether the column index wraps, so that the left joins the right.
    #[inline]
    pub const fn wraps_cols(self) -> bool {
        self.wraps_cols
    }
}
