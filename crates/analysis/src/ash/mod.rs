//! Proving that a pattern is *ash*: periodic parts that never interact again.
//!
//! The cells are grouped into connected *components*, and each is run alone. One that does not
//! repeat may be part of a larger object, so it is merged with its neighbors and tried again.
//! Components whose [moving boxes](moving_box) come within [`REACH`] are merged too. When nothing
//! is left to merge, each component is a *body*, which [splits](split) into objects.

mod body;
pub(crate) mod cache;
mod component;
mod moving_box;
mod populations;
mod reach;
mod split;
mod union_find;

use std::collections::BTreeMap;
use std::iter;
use std::ops::RangeInclusive;

pub(crate) use body::{Body, cells_at};
use cache::OrbitCache;
pub(crate) use component::Pieces;
use component::{Component, join_restless};
pub(crate) use moving_box::MovingBox;
pub(crate) use populations::Populations;
pub(crate) use reach::REACH;
use reach::near_pairs;
use torula_grid::Offset;
use torula_life::Tiled;
use union_find::UnionFind;

use crate::apgcode::Apgcode;
use crate::motion::Motion;
use crate::shape::{Extent, Shape};

/// Bodies that never come within [`REACH`] of each other from time 0, the generation of the proof.
#[derive(Debug)]
pub(crate) struct Ash {
    pub bodies: Vec<Body>,
}

impl Ash {
    /// Tries to prove that the cells are ash, with bodies of periods up to `max_period`.
    pub(crate) fn of(
        cells: impl IntoIterator<Item = Offset>,
        max_period: u64,
        cache: &mut OrbitCache<'_>,
    ) -> Option<Self> {
        Self::of_components(Component::all_of(cells, REACH, max_period, cache), max_period, cache)
    }

    /// The same for the cells on a plane, which is quicker than listing them.
    pub(crate) fn on(plane: &Tiled, max_period: u64, cache: &mut OrbitCache<'_>) -> Option<Self> {
        Self::of_components(Component::all_on(plane, max_period, cache), max_period, cache)
    }

    fn of_components(
        mut components: Vec<Component>,
        max_period: u64,
        cache: &mut OrbitCache<'_>,
    ) -> Option<Self> {
        let mut reach = REACH;
        loop {
            let bodies: Option<Vec<_>> = components.iter().map(Component::body).collect();
            let sets = if let Some(bodies) = bodies {
                let sets = join_colliding(&bodies, max_period)?;
                if sets.count() == bodies.len() {
                    return Some(Self { bodies });
                }
                sets
            } else {
                reach *= 2;
                if reach as u64 > max_period {
                    return None;
                }
                join_restless(&components, reach)
            };
            let merge = |mut parts: Vec<Component>| match parts.len() {
                1 => parts.swap_remove(0),
                _ => Component::merged(&parts, max_period, cache),
            };
            components = sets.group(components).into_iter().map(merge).collect();
        }
    }

    /// Its cells at time 0.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Offset> {
        self.bodies.iter().flat_map(Body::cells)
    }

    /// The motion of the whole pattern, if all its bodies have the same velocity.
    pub(crate) fn motion(&self) -> Option<Motion> {
        let mut motions = self.bodies.iter().map(|body| body.orbit.motion);
        let first = motions.next()?;
        motions.try_fold(first, Motion::combined_with)
    }

    /// The population of some bodies, each run alone.
    pub(crate) fn populations<'b>(bodies: impl IntoIterator<Item = &'b Body>) -> Populations {
        let mut populations = Populations::default();
        bodies.into_iter().for_each(|body| populations.add(&body.orbit.populations, 0));
        populations
    }

    /// How many cells change in `period` generations, which is a multiple of every body's period.
    pub(crate) fn changes(&self, period: u64, cache: &mut OrbitCache<'_>) -> Option<u128> {
        let of_body = |Body { orbit, .. }: &Body| {
            Some(u128::from(cache.changes(orbit)?) * u128::from(period / orbit.motion.period))
        };
        self.bodies.iter().map(of_body).sum()
    }

    /// The bounding box at some time. That of a body which stays in place holds all its phases.
    pub(crate) fn extent_at(&self, time: i64, cache: &mut OrbitCache<'_>) -> Option<Extent> {
        let extent = |body: &Body| match body.orbit.motion.is_stationary() {
            true => Some(body.envelope()),
            false => body.cells_at(time, cache).map(Extent::of),
        };
        Some(Extent::around(
            self.bodies.iter().map(extent).collect::<Option<Vec<_>>>()?.into_iter(),
        ))
    }

    /// The last time from `since` on at which two of the bodies, run backward alone, may be within reach.
    pub(crate) fn last_contact(&self, since: i64) -> Option<i128> {
        let mut last = None;
        for_each_contact(&self.bodies, since, |_, _, times| last = last.max(Some(*times.end())));
        last
    }

    /// The code of the whole, if it repeats and is not too large.
    pub(crate) fn apgcode(&self, cache: &mut OrbitCache<'_>) -> Option<Apgcode> {
        self.motion().and_then(|motion| cache.apgcode(&Shape::of(self.cells()).0, motion))
    }

    /// The code of every object of some bodies, once for each occurrence.
    pub(crate) fn list<'b>(
        bodies: impl Iterator<Item = &'b Body>,
        cache: &mut OrbitCache<'_>,
    ) -> Option<Vec<&'b Apgcode>> {
        let mut list = Vec::with_capacity(2 * bodies.size_hint().0);
        for body in bodies {
            list.extend(cache.objects(&body.orbit)?);
        }
        Some(list)
    }

    /// How many there are of each object.
    pub(crate) fn objects(&self, cache: &mut OrbitCache<'_>) -> Option<BTreeMap<Apgcode, u64>> {
        let mut counts = BTreeMap::new();
        for apgcode in Self::list(self.bodies.iter(), cache)? {
            *counts.entry(apgcode.clone()).or_default() += 1;
        }
        Some(counts)
    }
}

/// Joins the bodies that may meet within `max_period` generations. Gives `None` if the only
/// contacts come later: those cannot be part of a cycle, so the pattern has not settled.
fn join_colliding(bodies: &[Body], max_period: u64) -> Option<UnionFind> {
    let (mut sets, mut some_meet_later) = (UnionFind::new(bodies.len()), false);
    for_each_contact(bodies, 0, |a, b, times| {
        if *times.start() > max_period.into() {
            some_meet_later = true;
        } else {
            sets.join(a, b);
        }
    });
    (!some_meet_later || sets.count() < bodies.len()).then_some(sets)
}

/// Calls `visit` with each pair of bodies that may be within reach from `since` on, and when.
fn for_each_contact(
    bodies: &[Body],
    since: i64,
    mut visit: impl FnMut(usize, usize, RangeInclusive<i128>),
) {
    let (still, ships): (Vec<_>, Vec<_>) =
        (0..bodies.len()).partition(|&index| bodies[index].orbit.motion.is_stationary());
    let envelope = |index: usize| bodies[index].envelope();
    let envelopes = still.iter().map(|&index| (index, envelope(index)));
    near_pairs(envelopes, REACH, |a, b| {
        if bodies[a].may_touch(&bodies[b]) {
            visit(a, b, since.into()..=i128::MAX);
        }
    });

    // Most ships are clear of the bounding box of all stationary bodies, so test that first.
    let still_box = Extent::around(still.iter().map(|&index| envelope(index)));
    let still_box = MovingBox::around(Motion::STILL, iter::once(still_box));
    let moving_box = |index: usize| bodies[index].moving_box();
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
