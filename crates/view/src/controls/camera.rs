//! Which part of the world is on the screen.

use std::mem;
use std::ops::Range;

use torula::grid::Size;
use torula::life::{Bounds, Coord, Count, Point, Quadtree, Viewport};

use crate::zoom::{Sizing, Zoom};

/// The scales that zooming steps through.
const SCALES: [u32; 12] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];

/// The extra pixels fetched beyond each side, so that panning shows cells at once.
const OVERSCAN: usize = 48;

/// Pixel coordinates are clamped to this.
const FAR: f64 = 1e9;

/// A place on the screen, or a move across it: pixels down, then pixels right.
pub(crate) type Pixel = [i64; 2];

/// Maps pixels to cells, exactly, however far from the origin they are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Camera {
    screen: Size,
    zoom: Zoom,
    /// The spot under the first pixel, and how far into that spot the pixel is.
    corner: Point,
    inset: Pixel,
    /// Scales other than 1 are multiples of this.
    scale_unit: u32,
    /// What is kept in view as the screen changes size, until the user moves the camera.
    subject: Option<(Bounds, Sizing)>,
}

impl Camera {
    pub(crate) fn new(scale_unit: u32) -> Self {
        let (screen, zoom) = (Size::square(0), Zoom::at_scale(1));
        Self { screen, zoom, corner: Point::ORIGIN, inset: [0, 0], scale_unit, subject: None }
    }

    pub(crate) fn zoom(&self) -> Zoom {
        self.zoom
    }

    pub(crate) fn middle(&self) -> Pixel {
        [self.screen.rows, self.screen.cols].map(|length| length as i64 / 2)
    }

    /// Centers an area.
    pub(crate) fn frame(&mut self, area: Bounds, sizing: Sizing) {
        self.zoom = sizing.zoom(&area, self.screen);
        self.zoom.scale = (self.zoom.scale / self.scale_unit * self.scale_unit).max(1);
        let first = self.zoom.spot_of(&area.top_left);
        let last = self.zoom.spot_of(&(&area.end() - &Point::new(1, 1)));
        // Twice the center's coordinates. An odd value puts the center halfway through a spot.
        let doubled = [first.row + last.row + 1, first.col + last.col + 1];
        let [row, col] = doubled.clone().map(|doubled| doubled >> 1);
        let share = doubled.map(|it| if (it.clone() >> 1) << 1 == it { 0.0 } else { 0.5 });
        self.pin(Point::new(row, col), share, self.middle());
        self.subject = Some((area, sizing));
    }

    pub(crate) fn resize(&mut self, screen: Size) {
        if screen == self.screen {
            return;
        }
        let (old, was) = (self.middle(), mem::replace(&mut self.screen, screen));
        let has_grown = !was.is_empty() && (screen.rows > was.rows || screen.cols > was.cols);
        match self.subject.take() {
            // The usual scale is for a window as it opens.
            Some((area, Sizing::AtMost(_))) if has_grown => self.frame(area, Sizing::FILL),
            Some((area, sizing)) => self.frame(area, sizing),
            None => self.pan([0, 1].map(|axis| old[axis] - self.middle()[axis])),
        }
    }

    pub(crate) fn pan(&mut self, by: Pixel) {
        (self.corner, self.inset) = self.spot_at(by);
        self.subject = None;
    }

    /// Frames an area, unless the user has chosen a view that shows some of it.
    pub(crate) fn reveal(&mut self, area: Bounds) {
        if self.subject.is_some() || self.seen().intersection(&area).is_none() {
            self.frame(area, Sizing::FILL);
        }
    }

    /// Moves along with a cell. If it was nowhere `before`, it is put in the middle.
    pub(crate) fn follow(&mut self, before: Option<&Point>, cell: &Point) {
        let spot = self.zoom.spot_of(cell);
        match before {
            Some(before) => self.corner = &self.corner + &(spot - self.zoom.spot_of(before)),
            None => self.pin(spot, [0.5; 2], self.middle()),
        }
    }

    /// The cells that are on the screen, at least in part.
    pub(crate) fn seen(&self) -> Bounds {
        let last = [self.screen.rows, self.screen.cols].map(|length| length as i64 - 1);
        self.cells_at([0, 0]).union(&self.cells_at(last))
    }

    /// The cells of the spot at a pixel.
    pub(crate) fn cells_at(&self, pixel: Pixel) -> Bounds {
        let side = Count::ONE << self.zoom.shift;
        Bounds { top_left: self.cell_at(pixel), rows: side.clone(), cols: side }
    }

    /// Zooms in or out by one step, and keeps the cell at `anchor` where it is.
    pub(crate) fn step_zoom(&mut self, closer: bool, anchor: Pixel) {
        let Zoom { scale, shift } = self.zoom;
        let mut stops = SCALES.into_iter().filter(|stop| *stop == 1 || stop % self.scale_unit == 0);
        let zoom = match closer {
            true if shift > 0 => Zoom { scale, shift: shift - 1 },
            true => Zoom::at_scale(stops.find(|&stop| stop > scale).unwrap_or(scale)),
            false if scale > 1 => Zoom::at_scale(stops.rfind(|&stop| stop < scale).unwrap_or(1)),
            false => Zoom { scale, shift: (shift + 1).min(Quadtree::MAX_LEVEL) },
        };
        let (cell, (_, inset)) = (self.cell_at(anchor), self.spot_at(anchor));
        self.zoom = zoom;
        self.pin(zoom.spot_of(&cell), inset.map(|inset| inset as f64 / f64::from(scale)), anchor);
    }

    /// Pans so that `pixel` shows the point that is `share` of the way through `spot`.
    fn pin(&mut self, spot: Point, share: [f64; 2], pixel: Pixel) {
        self.corner = spot;
        self.inset = share.map(|share| (share * f64::from(self.zoom.scale)).round() as i64);
        self.pan(pixel.map(|at| -at));
    }

    fn spot_at(&self, pixel: Pixel) -> (Point, Pixel) {
        let (scale, pixel) =
            (i64::from(self.zoom.scale), [0, 1].map(|axis| pixel[axis] + self.inset[axis]));
        let [down, right] = pixel.map(|at| at.div_euclid(scale));
        (&self.corner + &Point::new(down, right), pixel.map(|at| at.rem_euclid(scale)))
    }

    pub(crate) fn cell_at(&self, pixel: Pixel) -> Point {
        self.zoom.cell_of(self.spot_at(pixel).0)
    }

    /// The rows and the columns of pixels that an area covers, on the screen or off it.
    pub(crate) fn place(&self, area: &Bounds) -> [Range<i64>; 2] {
        let first = &self.zoom.spot_of(&area.top_left) - &self.corner;
        let last = &self.zoom.spot_of(&(&area.end() - &Point::new(1, 1))) - &self.corner;
        let pixel = |spots: Coord, inset: i64| {
            (spots.to_f64() * f64::from(self.zoom.scale)).clamp(-FAR, FAR) as i64 - inset
        };
        let span = |first, last: Coord, inset| pixel(first, inset)..pixel(last + 1, inset);
        [span(first.row, last.row, self.inset[0]), span(first.col, last.col, self.inset[1])]
    }

    /// The spots on the screen and just around it.
    pub(crate) fn viewport(&self) -> Viewport {
        let spots = |pixels: usize| (pixels + 2 * OVERSCAN) / self.zoom.scale as usize + 2;
        let size = Size::new(spots(self.screen.rows), spots(self.screen.cols));
        Viewport::new(self.cell_at([-(OVERSCAN as i64); 2]), size).zoomed_out(self.zoom.shift)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn camera_on(area: &Bounds) -> Camera {
        let mut camera = Camera::new(1);
        camera.resize(Size::new(100, 200));
        camera.frame(area.clone(), Sizing::FILL);
        camera
    }

    #[test]
    fn a_board_is_centered_and_follows_the_screen_until_the_user_pans() {
        let board = Size::new(5, 4).into();
        let mut camera = camera_on(&board);
        assert_eq!(camera.place(&board), [0..100, 60..140]);
        assert_eq!(camera.cell_at([99, 59]), Point::new(4, -1));
        camera.resize(Size::new(50, 200));
        assert_eq!(camera.place(&board), [0..50, 80..120]);
        camera.pan([-7, 3]);
        camera.resize(Size::new(100, 200));
        assert_eq!(camera.place(&board), [32..82, 77..117]);
    }

    #[test]
    fn a_fitted_board_grows_with_the_screen() {
        let (board, mut camera) = (Size::square(30).into(), Camera::new(1));
        camera.frame(board, Sizing::USUAL);
        let scales = [400, 350, 900].map(|side| {
            camera.resize(Size::square(side));
            camera.zoom().scale
        });
        assert_eq!(scales, [10, 10, 30]);
    }

    #[test]
    fn a_given_scale_is_kept_though_the_board_does_not_fit() {
        let board = Size::square(1000).into();
        let mut camera = camera_on(&board);
        assert_eq!(camera.zoom(), Zoom { scale: 1, shift: 4 });
        camera.frame(board, Sizing::Exactly(3));
        assert_eq!(
            (camera.zoom(), camera.cell_at([50, 100])),
            (Zoom::at_scale(3), Point::new(500, 500))
        );
    }

    #[test]
    fn zooming_in_keeps_the_cell_under_the_pointer_however_far_out() {
        let far = Coord::from(1) << 200;
        let mut camera =
            camera_on(&Bounds::spanning(&Point::new(-far.clone(), 0), &Point::new(0, far)));
        let cell = camera.cell_at([13, 77]);
        while camera.zoom().scale < 64 {
            camera.step_zoom(true, [13, 77]);
            assert_eq!(camera.cell_at([13, 77]), cell);
            let seen = camera.viewport().bounds();
            assert!([[0, 0], [99, 199]].iter().all(|&at| seen.contains(&camera.cell_at(at))));
        }
    }
}
