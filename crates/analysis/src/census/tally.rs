//! What a census found.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::apgcode::Apgcode;

/// How often something occurred in a census, and in which soup first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sightings {
    /// How many there were.
    pub count: u64,
    /// The seed of the first soup that had one, for [`Census::soup`](crate::Census::soup).
    pub first_seed: u64,
}

/// The result of a [`Census`](crate::Census).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    soups: u64,
    objects: Vec<(Apgcode, Sightings)>,
    unsettled: Option<Sightings>,
}

impl Tally {
    pub(super) fn new(threads: Vec<Counts>, seed_of: impl Fn(u64) -> u64) -> Self {
        let mut all = Counts::default();
        for counts in threads {
            all.soups += counts.soups;
            all.unsettled.add(counts.unsettled);
            counts.objects.iter().for_each(|(apgcode, &seen)| all.add(apgcode, seen));
        }
        let sightings =
            |seen: Seen| Sightings { count: seen.count, first_seed: seed_of(seen.first) };
        let mut objects: Vec<_> =
            all.objects.into_iter().map(|(it, seen)| (it, sightings(seen))).collect();
        objects.sort_by_key(|(apgcode, sightings)| (Reverse(sightings.count), apgcode.clone()));
        let unsettled = (all.unsettled.count > 0).then(|| sightings(all.unsettled));
        Self { soups: all.soups, objects, unsettled }
    }

    /// How many soups were run, whether or not they settled.
    pub fn soups(&self) -> u64 {
        self.soups
    }

    /// Each kind of object, the commonest first.
    pub fn objects(&self) -> impl ExactSizeIterator<Item = (&Apgcode, Sightings)> {
        self.objects.iter().map(|(apgcode, sightings)| (apgcode, *sightings))
    }

    /// The soups that ran out of generations, grew too large, or left objects that need a board's
    /// edges. None of their objects are counted.
    pub fn unsettled(&self) -> Option<Sightings> {
        self.unsettled
    }
}

/// One thread's share of a tally.
#[derive(Debug, Default)]
pub(super) struct Counts {
    pub soups: u64,
    pub unsettled: Seen,
    objects: FxHashMap<Apgcode, Seen>,
}

impl Counts {
    pub(super) fn add(&mut self, apgcode: &Apgcode, seen: Seen) {
        match self.objects.get_mut(apgcode) {
            Some(before) => before.add(seen),
            None => drop(self.objects.insert(apgcode.clone(), seen)),
        }
    }
}

/// A count, and the index of the first soup that added to it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seen {
    count: u64,
    first: u64,
}

impl Default for Seen {
    fn default() -> Self {
        Self { count: 0, first: u64::MAX }
    }
}

impl Seen {
    pub(super) fn once_in(soup: u64) -> Self {
        Self { count: 1, first: soup }
    }

    pub(super) fn add(&mut self, other: Self) {
        *self = Self { count: self.count + other.count, first: self.first.min(other.first) };
    }
}
