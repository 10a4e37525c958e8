//! What a census found.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::apgcode::Apgcode;
use crate::source::Source;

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
    causes: Vec<(String, Sightings)>,
}

impl Tally {
    pub(super) fn new(threads: Vec<Counts>, seed_of: impl Fn(u64) -> u64) -> Self {
        let (mut all, mut unsettled) = (Counts::default(), Seen::default());
        for counts in threads {
            all.soups += counts.soups;
            counts.objects.0.iter().for_each(|(apgcode, &seen)| all.objects.add(apgcode, seen));
            counts.causes.0.iter().for_each(|(cause, &seen)| all.causes.add(cause, seen));
        }
        all.causes.0.values().for_each(|&seen| unsettled.add(seen));
        let sightings =
            |seen: Seen| Sightings { count: seen.count, first_seed: seed_of(seen.first) };
        Self {
            soups: all.soups,
            objects: all.objects.commonest_first(sightings),
            unsettled: (unsettled.count > 0).then(|| sightings(unsettled)),
            causes: all.causes.commonest_first(sightings),
        }
    }

    /// How many soups were run, whether or not they settled.
    pub fn soups(&self) -> u64 {
        self.soups
    }

    /// Each kind of object, the commonest first.
    pub fn objects(&self) -> impl ExactSizeIterator<Item = (&Apgcode, Sightings)> {
        self.objects.iter().map(|(apgcode, sightings)| (apgcode, *sightings))
    }

    /// The soups that grow, ran out of generations, or left objects that need a board's edges.
    /// None of their objects are counted.
    pub fn unsettled(&self) -> Option<Sightings> {
        self.unsettled
    }

    /// The [unsettled](Self::unsettled) soups by cause, the commonest first. A cause is in words,
    /// such as `block-laying switch engine`, and ends in `(observed)` unless it was proved.
    pub fn unsettled_causes(&self) -> impl ExactSizeIterator<Item = (&str, Sightings)> {
        self.causes.iter().map(|(cause, sightings)| (cause.as_str(), *sightings))
    }
}

/// Why a soup did not settle.
#[derive(Debug)]
pub(super) enum Cause {
    Grows(Vec<Source>),
    SeemsToGrow(Vec<Source>),
    Replicates,
    GrowsTooLarge,
    OutlastsSearch,
    NeedsEdges,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |sources: &[Source]| {
            let name = |it: &Source| it.name().map_or_else(|| it.to_string(), str::to_owned);
            Vec::from_iter(sources.iter().map(name).collect::<BTreeSet<_>>()).join(" and ")
        };
        match self {
            Self::Grows(sources) => f.write_str(&list(sources)),
            Self::SeemsToGrow(sources) => write!(f, "{} (observed)", list(sources)),
            Self::Replicates => f.write_str("replicator (observed)"),
            Self::GrowsTooLarge => f.write_str("grows too large (observed)"),
            Self::OutlastsSearch => f.write_str("outlasts the search (observed)"),
            Self::NeedsEdges => f.write_str("needs the board's edges"),
        }
    }
}

/// One thread's share of a tally.
#[derive(Debug, Default)]
pub(super) struct Counts {
    pub soups: u64,
    pub objects: Counter<Apgcode>,
    pub causes: Counter<String>,
}

#[derive(Debug)]
pub(super) struct Counter<K>(FxHashMap<K, Seen>);

impl<K> Default for Counter<K> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<K: Clone + Hash + Ord> Counter<K> {
    pub(super) fn add(&mut self, key: &K, seen: Seen) {
        match self.0.get_mut(key) {
            Some(before) => before.add(seen),
            None => drop(self.0.insert(key.clone(), seen)),
        }
    }

    fn commonest_first(self, sightings: impl Fn(Seen) -> Sightings) -> Vec<(K, Sightings)> {
        let mut list: Vec<_> = self.0.into_iter().map(|(it, seen)| (it, sightings(seen))).collect();
        list.sort_by_key(|(key, sightings)| (Reverse(sightings.count), key.clone()));
        list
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

    fn add(&mut self, other: Self) {
        *self = Self { count: self.count + other.count, first: self.first.min(other.first) };
    }
}
