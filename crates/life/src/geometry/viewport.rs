//! The part of the plane that a picture shows.

use torula_grid::{Pos, Size};

use super::number::{Coord, Count};
use super::plane::{Bounds, Point};

/// Coordinates take this many bits. One pixel then covers all that a file can place in a quadrant.
const MAX_ZOOM: u32 = 1 << 16;

/// A part of the plane to look at, as a picture of `size` pixels.
///
/// A pixel stands for a square of cells, and is set if any of them is alive. The squares lie on a
/// fixed lattice through the origin, so a picture does not shimmer as the viewport moves.
///
/// ```
/// use torula_grid::{Pos, Size};
/// use torula_life::{Pattern, Point, Viewport};
///
/// let pattern: Pattern = [Pos::new(0, 0), Pos::new(100, 300)].into_iter().collect();
/// let picture = pattern.view(&Viewport::new(Point::ORIGIN, Size::new(8, 8)).zoomed_out(6))?;
/// assert!(picture.ones().eq([Pos::new(0, 0), Pos::new(1, 4)]));
/// # Ok::<(), torula_life::PatternError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Viewport {
    top_left: Point,
    size: Size,
    zoom: u32,
}

impl Viewport {
    /// A viewport of one cell a pixel, whose first pixel shows `top_left`.
    pub fn new(top_left: Point, size: Size) -> Self {
        Self { top_left, size, zoom: 0 }
    }

    /// The same number of pixels, each 2^`zoom` cells on a side. A zoom above 65,536 counts as that.
    #[must_use]
    pub fn zoomed_out(self, zoom: u32) -> Self {
        Self { zoom: zoom.min(MAX_ZOOM), ..self }
    }

    /// The picture's height and width in pixels.
    pub fn size(&self) -> Size {
        self.size
    }

    /// A pixel is 2^`zoom` cells on a side.
    pub fn zoom(&self) -> u32 {
        self.zoom
    }

    /// The cells that the picture covers.
    pub fn bounds(&self) -> Bounds {
        let first = self.first_pixel();
        Bounds {
            top_left: Point::new(first.row << self.zoom, first.col << self.zoom),
            rows: Count::from(self.size.rows) << self.zoom,
            cols: Count::from(self.size.cols) << self.zoom,
        }
    }

    /// The pixel that shows a cell, if any does.
    pub(crate) fn pixel_of(&self, cell: &Point) -> Option<Pos> {
        let along = |cell: &Coord, first: &Coord| {
            usize::try_from((cell.clone() >> self.zoom) - (first.clone() >> self.zoom)).ok()
        };
        let row = along(&cell.row, &self.top_left.row)?;
        Some(Pos::new(row, along(&cell.col, &self.top_left.col)?))
            .filter(|&pos| self.size.contains(pos))
    }

    /// Where the first pixel lies on the lattice of pixels.
    pub(crate) fn first_pixel(&self) -> Point {
        let Point { row, col } = self.top_left.clone();
        Point::new(row >> self.zoom, col >> self.zoom)
    }
}

/// Another name for [`Viewport`].
pub type Window = Viewport;
