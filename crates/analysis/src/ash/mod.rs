//! Proving that a pattern is *ash*: periodic parts that never interact again.
//!
//! The cells are grouped into connected *components*, and each is run alone. One that does not
//! repeat may be part of a larger object, so it is merged with its neighbors and tried again.
//! Components whose [moving boxes](moving_box) come within [`REACH`] are merged too. When nothing
//! is left to merge, each component is a *body*, which [splits](split) into objects.

pub(crate) mod cache;
mod moving_box;
mod reach;
mod split;
mod union_find;

use std::collections::BTreeMap;
use std::iter;
use std::ops::RangeInclusive;
use std::rc::Rc;

use cache::{Orbit, OrbitCache};
use moving_box::MovingBox;
use reach::{REACH, connected_components, near_pairs};
use torula_grid::Offset;
use union_find::UnionFind;

use crate::apgcode::Apgcode;
use crate::motion::Motion;
use crate::shape::{Extent, Shape, sorted};

/// Bodies that never come within [`REACH`] of each other from time 0, the generation of the proof.
#[derive(Debug)]
pub(crate) struct Ash {
    pub bodies: Vec<Body>,
}

/// A periodic component: an orbit, and the position of its shape's corner at time 0.
#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub orbit: Rc<Orbit>,
    corner: Offset,
}

impl Body {
    /// Its cells at any time, which may be in the past.
    pub(crate) fn cells_at(&self, time: i64, cache: &mut OrbitCache<'_>) -> Option<Vec<Offset>> {
        let Motion { period, shift } = self.orbit.motion;
        let corner = self.corner + shift * time.div_euclid(period as i64) as isize;
        let plane = cache.plane_of(self.orbit.shape.cells())?;
        plane.run(time.rem_euclid(period as i64) as u64);
        Some(plane.cells().map(|cell| cell + corner).collect())
    }
}

/// Some of the pattern's cells, and their orbit if they have one when left alone.
#[derive(Debug)]
struct Component {
    shape: Shape,
    corner: Offset,
    orbit: Option<Rc<Orbit>>,
}

impl Component {
    fn new(
        cells: impl IntoIterator<Item = Offset>,
        max_period: u64,
        cache: &mut OrbitCache<'_>,
    ) -> Self {
        let (shape, corner) = Shape::of(cells);
        Self { orbit: cache.orbit(&shape, max_period), shape, corner }
    }

    fn body(&self) -> Option<Body> {
        Some(Body { orbit: self.orbit.clone()?, corner: self.corner })
    }
}

impl Ash {
    /// Tries to prove that the cells are ash, with bodies of periods up to `max_period`.
    pub(crate) fn of(
        cells: impl IntoIterator<Item = Offset>,
        max_period: u64,
        cache: &mut OrbitCache<'_>,
    ) -> Option<Self> {
        let component = |cells| Component::new(cells, max_period, cache);
        let mut components: Vec<_> =
            connected_components(sorted(cells)).into_iter().map(component).collect();
        let mut reach = REACH;
        loop {
            let mut sets = UnionFind::new(components.len());
            if let Some(bodies) = components.iter().map(Component::body).collect::<Option<Vec<_>>>()
            {
                join_colliding(&bodies, max_period, &mut sets)?;
                if sets.count() == bodies.len() {
                    return Some(Self { bodies });
                }
            } else {
                reach *= 2;
                if reach as u64 > max_period {
                    return None;
                }
                join_nonrepeating(&components, reach, &mut sets);
            }
            let merge = |mut parts: Vec<Component>| match parts.len() {
                1 => parts.swap_remove(0),
                _ => {
                    let cells = parts.iter().flat_map(|part| part.shape.cells_at(part.corner));
                    Component::new(cells, max_period, cache)
                }
            };
            components = sets.group(components).into_iter().map(merge).collect();
        }
    }

    /// The motion of the whole pattern, if all its bodies have the same velocity.
    pub(crate) fn motion(&self) -> Option<Motion> {
        let mut motions = self.bodies.iter().map(|body| body.orbit.motion);
        let first = motions.next()?;
        motions.try_fold(first, Motion::combined_with)
    }

    /// The population of the bodies at any time, each run alone.
    pub(crate) fn population_at(&self, time: i64) -> u64 {
        let of_phase = |phases: &[u64]| phases[time.rem_euclid(phases.len() as i64) as usize];
        self.bodies.iter().map(|body| of_phase(&body.orbit.populations)).sum()
    }

    /// The last time from `since` on at which two of the bodies, run backward alone, may be within reach.
    pub(crate) fn last_contact(&self, since: i64) -> Option<i128> {
        let mut last = None;
        for_each_contact(&self.bodies, since, |_, _, times| last = last.max(Some(*times.end())));
        last
    }

    /// The code of the whole, if it repeats and is not too large.
    pub(crate) fn apgcode(&self, cache: &mut OrbitCache<'_>) -> Option<Apgcode> {
        let cells = self.bodies.iter().flat_map(|body| body.orbit.shape.cells_at(body.corner));
        self.motion().and_then(|motion| cache.apgcode(&Shape::of(cells).0, motion))
    }

    /// The code of every object, once for each occurrence.
    pub(crate) fn list(&self, cache: &mut OrbitCache<'_>) -> Option<Vec<&Apgcode>> {
        let mut list = Vec::with_capacity(2 * self.bodies.len());
        for body in &self.bodies {
            list.extend(cache.objects(&body.orbit)?);
        }
        Some(list)
    }

    /// How many there are of each object.
    pub(crate) fn objects(&self, cache: &mut OrbitCache<'_>) -> Option<BTreeMap<Apgcode, u64>> {
        let mut counts = BTreeMap::new();
        for apgcode in self.list(cache)? {
            *counts.entry(apgcode.clone()).or_default() += 1;
        }
        Some(counts)
    }
}

/// Joins each component that has no orbit to all those within `reach`.
fn join_nonrepeating(components: &[Component], reach: isize, sets: &mut UnionFind) {
    let extent = |component: &Component| Extent::of(component.shape.cells_at(component.corner));
    near_pairs(components.iter().map(extent).enumerate(), reach, |a, b| {
        if components[a].orbit.is_none() || components[b].orbit.is_none() {
            sets.join(a, b);
        }
    });
}

/// Joins the bodies that may meet within `max_period` generations. Gives `None` if the only
/// contacts come later: those cannot be part of a cycle, so the pattern has not settled.
fn join_colliding(bodies: &[Body], max_period: u64, sets: &mut UnionFind) -> Option<()> {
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

/// Calls `visit` with each pair of bodies that may be within reach from `since` on, and when.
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

    // Most ships are clear of the bounding box of all stationary bodies, so test that first.
    let still_box = Extent::around(still.iter().map(|&index| envelope(index)));
    let still_box = MovingBox::around(Motion::STILL, iter::once(still_box));
    let moving_box = |index: usize| bodies[index].orbit.moving_box.moved_by(bodies[index].corner);
    for (earlier, &ship) in ships.iter().enumerate() {
        let ship_box = moving_box(ship);
        let still = if ship_box.contact(&still_box, since).is_some() { &still[..] } else { &[] };
        for &other in ships[..earlier].iter().chain(still) {
            if let Some(times) = ship_box.contact(&moving_box(other), since) {
                visit(ship, other, times);
            }
        }
    }
}
