//! How large cells are drawn, and what is visible.

use std::fmt;

use torula::grid::Size;
use torula::life::{Bounds, Coord, Count, Engine, EngineError, Point, Topology, Viewport};

/// Everything is drawn in square *spots*. A spot is `scale` pixels and 2^`shift` cells on a side,
/// and is lit if any of its cells is alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Zoom {
    pub scale: u32,
    pub shift: u32,
}

/// How to choose the scale, in pixels per cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sizing {
    Exactly(u32),
    /// This many, or fewer to fit.
    AtMost(u32),
}

impl Sizing {
    /// The labs' cell size.
    pub(crate) const USUAL: Self = Self::AtMost(10);

    /// As large as fits, up to 128 pixels a cell.
    pub(crate) const FILL: Self = Self::AtMost(128);

    pub(crate) fn zoom(self, area: &Bounds, room: Size) -> Zoom {
        match self {
            Self::Exactly(scale) => Zoom::at_scale(scale),
            Self::AtMost(scale) => Zoom::fitting(area, room, scale),
        }
    }
}

impl Zoom {
    /// One spot a cell.
    pub(crate) fn at_scale(scale: u32) -> Self {
        Self { scale: scale.max(1), shift: 0 }
    }

    /// The closest zoom, up to `max_scale`, at which all of `area` shows in `room` pixels.
    pub(crate) fn fitting(area: &Bounds, room: Size, max_scale: u32) -> Self {
        // An area that straddles the origin takes two spots at any zoom.
        let room = Size::new(room.rows.max(2), room.cols.max(2));
        let mut zoom = Self::at_scale(1);
        loop {
            match zoom.viewport_over(area).map(|viewport| viewport.size()) {
                Some(size) if size.rows <= room.rows && size.cols <= room.cols => {
                    let scale = (room.rows / size.rows).min(room.cols / size.cols);
                    let max_scale = if zoom.shift == 0 { max_scale.max(1) } else { 1 };
                    return Self { scale: scale.min(max_scale as usize) as u32, ..zoom };
                }
                _ => zoom.shift += 1,
            }
        }
    }

    /// The spots that cover `area`, at least one, if they can be counted in machine integers.
    pub(crate) fn viewport_over(self, area: &Bounds) -> Option<Viewport> {
        let spots = |start: &Coord, length: &Count| {
            let last = start + length.checked_sub(&1u32.into()).unwrap_or_default();
            usize::try_from(&((last >> self.shift) - (start.clone() >> self.shift) + 1)).ok()
        };
        let Bounds { top_left, rows, cols } = area;
        let size = Size::new(spots(&top_left.row, rows)?, spots(&top_left.col, cols)?);
        Some(Viewport::new(top_left.clone(), size).zoomed_out(self.shift))
    }

    /// The spot that holds a cell.
    pub(crate) fn spot_of(self, cell: &Point) -> Point {
        Point::new(cell.row.clone() >> self.shift, cell.col.clone() >> self.shift)
    }

    /// The first cell of a spot.
    pub(crate) fn cell_of(self, spot: Point) -> Point {
        Point::new(spot.row << self.shift, spot.col << self.shift)
    }
}

/// Pixels to cells: `10:1`, or `1:16` when zoomed out.
impl fmt::Display for Zoom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.shift {
            0..=20 => write!(f, "{}:{}", self.scale, 1 << self.shift),
            shift => write!(f, "{}:2^{shift}", self.scale),
        }
    }
}

/// The board, or on the plane the live cells, if there are any.
pub(crate) fn extent(engine: &dyn Engine) -> Result<Option<Bounds>, EngineError> {
    engine.topology().size().map_or_else(|| engine.bounds(), |size| Ok(Some(size.into())))
}

/// The part of a surface that lies in view, which is all of that along an endless axis.
pub(crate) fn surface_in(topology: Topology, view: &Bounds) -> Bounds {
    let [rows, cols] = topology.sides();
    let start =
        |side: Option<usize>, seen: &Coord| if side.is_some() { Coord::ZERO } else { seen.clone() };
    Bounds {
        top_left: Point::new(start(rows, &view.top_left.row), start(cols, &view.top_left.col)),
        rows: rows.map_or_else(|| view.rows.clone(), Count::from),
        cols: cols.map_or_else(|| view.cols.clone(), Count::from),
    }
}

/// The cells or pixels of a size, as a float so that it cannot overflow.
pub(crate) fn area(size: Size) -> f64 {
    size.rows as f64 * size.cols as f64
}

/// The least rectangle around all of `areas`.
pub(crate) fn around(areas: impl IntoIterator<Item = Bounds>) -> Option<Bounds> {
    areas.into_iter().reduce(|a, b| a.union(&b))
}

/// The area with so many more cells on each side.
pub(crate) fn widened(Bounds { top_left, rows, cols }: Bounds, margin: &Count) -> Bounds {
    let top_left = top_left - Point::new(margin.clone(), margin.clone());
    Bounds { top_left, rows: rows + margin * 2u32, cols: cols + margin * 2u32 }
}

/// The cell in the middle of an area.
pub(crate) fn middle(area: &Bounds) -> Point {
    &area.top_left + &Point::new(area.rows.clone() >> 1, area.cols.clone() >> 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tighter_axis_sets_the_scale() {
        let fit = |rows, cols| Zoom::fitting(&Size::new(rows, cols).into(), Size::new(90, 200), 10);
        assert_eq!([fit(3, 3), fit(30, 3), fit(3, 200)], [10, 3, 1].map(Zoom::at_scale));
        assert_eq!(fit(3, 201), Zoom { scale: 1, shift: 1 });
    }

    #[test]
    fn anything_fits_anywhere() {
        let far = Coord::from(1) << 900;
        let area = Bounds::spanning(&Point::new(-far.clone(), -1), &Point::new(far - 1, 0));
        assert_eq!(Zoom::fitting(&area, Size::new(0, 0), 10), Zoom { scale: 1, shift: 900 });
    }
}
