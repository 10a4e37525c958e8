//! Moving along with a spaceship.

use torula::analysis::Identity;
use torula::grid::Offset;
use torula::life::{Coord, Count, Point, Topology};

/// A steady velocity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Drift {
    shift: Offset,
    period: u64,
}

impl Drift {
    /// That of a spaceship, a rake or a puffer.
    pub(crate) fn of(identity: &Identity) -> Option<Self> {
        let sources = identity.sources().iter().map(|it| (it.displacement(), it.period()));
        let mut motions = identity.displacement().zip(identity.period()).into_iter().chain(sources);
        motions.find(|it| it.0 != Offset::ZERO).map(|(shift, period)| Self { shift, period })
    }

    /// The whole cells that it goes from one generation to another, which may be earlier.
    pub(crate) fn between(self, from: &Count, to: &Count) -> Point {
        let time = Coord::from(to.clone()) - from.clone();
        let way = |step: isize| {
            let (scaled, period) = (&time * step, self.period);
            let length = Coord::from(scaled.unsigned_abs() / period);
            if scaled < 0 { -length } else { length }
        };
        Point::new(way(self.shift.rows), way(self.shift.cols))
    }
}

/// The cell that a point stands for, if each side of the board is joined to the opposite one.
pub(crate) fn wrapped(point: Point, topology: Topology) -> Point {
    let wrap = |at: Coord, side: Option<usize>| {
        let Some(side) = side else { return at };
        let past = Coord::from(at.unsigned_abs() % side);
        if at < 0 && past > 0 { -past + side } else { past }
    };
    let [rows, cols] = topology.sides();
    Point::new(wrap(point.row, rows), wrap(point.col, cols))
}
