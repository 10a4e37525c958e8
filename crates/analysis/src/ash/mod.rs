//! Ash: a pattern that is proved to be bodies that repeat, and never meet again.
//!
//! The proof starts from clumps of cells that are out of each other's reach, and runs each alone. A
//! clump that does not come back may be part of something larger, so it is joined to its neighbors
//! and tried again. So are clumps whose [courses](course) bring them within reach. When nothing is
//! left to join, each clump is a body, which [splits](split) into objects.

pub(crate) mod catalog;
mod course;
mod reach;
mod sets;
mod split;

use std::collections::BTreeMap;
use std::iter;
use std::ops::RangeInclusive;
use std::rc::Rc;

use catalog::{Catalog, Orbit};
use course::Course;
use reach::{REACH, near_pairs, within_reach};
use sets::Sets;
use torula_grid::Offset;

use crate::apgcode::Apgcode;
use crate::motion::Motion;
use crate::shape::{Extent, Shape, sorted};

/// Bodies that never come within reach of each other, from time 0 on.
#[derive(Debug)]
pub(crate) struct Ash(Vec<Body>);

/// An orbit, with its shape's corner here at time 0.
#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub orbit: Rc<Orbit>,
    corner: Offset,
}

impl Body {
    /// Its cells at any time, which may be in the past.
    pub(crate) fn cells_at(&self, time: i64, catalog: &mut Catalog<'_>) -> Option<Vec<Offset>> {
        let Motion { period, shift } = self.orbit.motion;
        let corner = self.corner + shift * time.div_euclid(period as i64) as isize;
        let plane = catalog.plane_of(self.orbit.shape.cells())?;
        plane.run(time.rem_euclid(period as i64) as u64);
        Some(plane.cells().map(|cell| cell + corner).collect())
    }
}

/// Some of the pattern's cells, and their orbit if they have one when left alone.
#[derive(Debug)]
struct Clump {
    shape: Shape,
    corner: Offset,
    orbit: Option<Rc<Orbit>>,
}

impl Clump {
    fn new(
        cells: impl IntoIterator<Item = Offset>,
        max_period: u64,
        catalog: &mut Catalog<'_>,
    ) -> Self {
        let (shape, corner) = Shape::of(cells);
        Self { orbit: catalog.orbit(&shape, max_period), shape, corner }
    }

    fn body(&self) -> Option<Body> {
        Some(Body { orbit: self.orbit.clone()?, corner: self.corner })
    }
}

impl Ash {
    /// The cells as ash, if bodies with periods up to `max_period` prove them to be that.
    pub(crate) fn of(
        cells: impl IntoIterator<Item = Offset>,
        max_period: u64,
        catalog: &mut Catalog<'_>,
    ) -> Option<Self> {
        let clump = |cells| Clump::new(cells, max_period, catalog);
        let mut clumps: Vec<_> = within_reach(sorted(cells)).into_iter().map(clump).collect();
        let mut reach = REACH;
        loop {
            let mut sets = Sets::new(clumps.len());
            if let Some(bodies) = clumps.iter().map(Clump::body).collect::<Option<Vec<_>>>() {
                join_those_that_meet(&bodies, max_period, &mut sets)?;
                if sets.count() == bodies.len() {
                    return Some(Self(bodies));
                }
            } else {
                reach *= 2;
                if reach as u64 > max_period {
                    return None;
                }
                join_the_restless(&clumps, reach, &mut sets);
            }
            let merge = |mut parts: Vec<Clump>| match parts.len() {
                1 => parts.swap_remove(0),
                _ => {
                    let cells = parts.iter().flat_map(|part| part.shape.cells_at(part.corner));
                    Clump::new(cells, max_period, catalog)
                }
            };
            clumps = sets.gather(clumps).into_iter().map(merge).collect();
        }
    }

    pub(crate) fn bodies(&self) -> &[Body] {
        &self.0
    }

    /// How the whole repeats, if all its bodies keep pace.
    pub(crate) fn motion(&self) -> Option<Motion> {
        let mut motions = self.0.iter().map(|body| body.orbit.motion);
        let first = motions.next()?;
        motions.try_fold(first, Motion::together_with)
    }

    /// The population of the bodies at any time, each run alone.
    pub(crate) fn population_at(&self, time: i64) -> u64 {
        let of_phase = |phases: &[u64]| phases[time.rem_euclid(phases.len() as i64) as usize];
        self.0.iter().map(|body| of_phase(&body.orbit.populations)).sum()
    }

    /// The last time from `since` on at which two of the bodies, run backward alone, may be within reach.
    pub(crate) fn last_contact(&self, since: i64) -> Option<i128> {
        let mut last = None;
        for_each_contact(&self.0, since, |_, _, times| last = last.max(Some(*times.end())));
        last
    }

    /// The code of the whole, if it repeats and is not too large.
    pub(crate) fn apgcode(&self, catalog: &mut Catalog<'_>) -> Option<Apgcode> {
        let cells = self.0.iter().flat_map(|body| body.orbit.shape.cells_at(body.corner));
        self.motion().and_then(|motion| catalog.apgcode(&Shape::of(cells).0, motion))
    }

    /// The code of every object, with repeats.
    pub(crate) fn list(&self, catalog: &mut Catalog<'_>) -> Option<Vec<&Apgcode>> {
        let mut list = Vec::with_capacity(2 * self.0.len());
        for body in &self.0 {
            list.extend(catalog.objects(&body.orbit)?);
        }
        Some(list)
    }

    /// How many there are of each object.
    pub(crate) fn objects(&self, catalog: &mut Catalog<'_>) -> Option<BTreeMap<Apgcode, u64>> {
        let mut counts = BTreeMap::new();
        for apgcode in self.list(catalog)? {
            *counts.entry(apgcode.clone()).or_default() += 1;
        }
        Some(counts)
    }
}

/// Joins each clump that has no orbit to all those within `reach`.
fn join_the_restless(clumps: &[Clump], reach: isize, sets: &mut Sets) {
    let extent = |clump: &Clump| Extent::of(clump.shape.cells_at(clump.corner));
    near_pairs(clumps.iter().map(extent).enumerate(), reach, |a, b| {
        if clumps[a].orbit.is_none() || clumps[b].orbit.is_none() {
            sets.join(a, b);
        }
    });
}

/// Joins the bodies that will meet within `max_period`. If some meet but none so soon, that is no
/// part of a cycle, and there is no ash yet.
fn join_those_that_meet(bodies: &[Body], max_period: u64, sets: &mut Sets) -> Option<()> {
    let mut some_meet_later = false;
    for_each_contact(bodies, 0, |a, b, times| {
        if *times.start() > max_period.into() {
            some_meet_later = true;
        } else {
            sets.join(a, b);
        }
    });
    (!some_meet_later || sets.count() < bodies.len()).then_some(())
}

/// Calls `visit` with each two bodies that may be within reach from `since` on, and the times of that.
fn for_each_contact(
    bodies: &[Body],
    since: i64,
    mut visit: impl FnMut(usize, usize, RangeInclusive<i128>),
) {
    let (still, ships): (Vec<_>, Vec<_>) =
        (0..bodies.len()).partition(|&index| bodies[index].orbit.motion.is_stationary());
    let envelope = |index: usize| bodies[index].orbit.envelope.moved_by(bodies[index].corner);
    let envelopes = still.iter().map(|&index| (index, envelope(index)));
    near_pairs(envelopes, REACH, |a, b| visit(a, b, since.into()..=i128::MAX));

    // Most ships have left the box around all that stays.
    let field = Extent::around(still.iter().map(|&index| envelope(index)));
    let field = Course::around(Motion::STILL, iter::once(field));
    let course = |index: usize| bodies[index].orbit.course.moved_by(bodies[index].corner);
    for (earlier, &ship) in ships.iter().enumerate() {
        let ship_course = course(ship);
        let still = if ship_course.contact(&field, since).is_some() { &still[..] } else { &[] };
        for &other in ships[..earlier].iter().chain(still) {
            if let Some(times) = ship_course.contact(&course(other), since) {
                visit(ship, other, times);
            }
        }
    }
}
