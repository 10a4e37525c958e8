//! A periodic part of a pattern, in its place.

use std::rc::Rc;

use torula_grid::Offset;

use super::cache::{Orbit, OrbitCache};
use super::moving_box::MovingBox;
use super::reach::REACH;
use crate::motion::Motion;
use crate::shape::Extent;

/// An orbit, and the position of its shape's corner at time 0.
#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub orbit: Rc<Orbit>,
    pub(super) corner: Offset,
}

impl Body {
    /// Its cells at time 0.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Offset> {
        self.orbit.shape.cells_at(self.corner)
    }

    /// Its cells at any time, which may be in the past.
    pub(crate) fn cells_at(&self, time: i64, cache: &mut OrbitCache<'_>) -> Option<Vec<Offset>> {
        let Motion { period, shift } = self.orbit.motion;
        let corner = self.corner + shift * time.div_euclid(period as i64) as isize;
        let plane = cache.plane_of(self.orbit.shape.cells())?;
        plane.run(time.rem_euclid(period as i64) as u64);
        Some(plane.cells().map(|cell| cell + corner).collect())
    }

    /// The box around all the phases of its first period.
    pub(crate) fn envelope(&self) -> Extent {
        self.orbit.envelope.moved_by(self.corner)
    }

    /// Whether two bodies that stay in place may ever have cells within reach.
    pub(super) fn may_touch(&self, other: &Self) -> bool {
        let (Some(own), Some(theirs)) = (&self.orbit.footprint, &other.orbit.footprint) else {
            return true;
        };
        let apart = self.corner - other.corner;
        let is_near = |Offset { rows, cols }| rows.abs().max(cols.abs()) <= REACH;
        own.iter().any(|&a| theirs.iter().any(|&b| is_near(a + apart - b)))
    }

    pub(crate) fn moving_box(&self) -> MovingBox {
        self.orbit.moving_box.moved_by(self.corner)
    }
}

/// The cells of several bodies at any time, each run alone.
pub(crate) fn cells_at<'b>(
    bodies: impl IntoIterator<Item = &'b Body>,
    time: i64,
    cache: &mut OrbitCache<'_>,
) -> Option<Vec<Offset>> {
    let mut cells = Vec::new();
    for body in bodies {
        cells.extend(body.cells_at(time, cache)?);
    }
    Some(cells)
}
