//! Guns, rakes and puffers.
//!
//! A [`forecast`] divides a growing pattern into [`emitter`]s and debris, and a [`proof`] shows that
//! they go on so forever.

mod emitter;
mod forecast;
mod proof;

use std::collections::BTreeMap;
use std::fmt;

pub(crate) use forecast::Forecast;
use torula_grid::Offset;
use torula_life::internal::named;

use crate::apgcode::Apgcode;
use crate::motion::{Motion, Speed};
use crate::names;

/// Whether a [`Source`] moves, and what it leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SourceKind {
    /// It stays in place.
    Gun,
    /// It moves, and leaves only spaceships.
    Rake,
    /// It moves, and leaves something that stays in place.
    Puffer,
}

named!(SourceKind { Gun => "gun", Rake => "rake", Puffer => "puffer" });

/// A part of a pattern that repeats, and emits the same objects in each period.
///
/// ```
/// let pattern = torula_io::read("6bo$4bob2o$4bobo$4bo$2bo$obo!".as_bytes())?.world;
/// let identity = torula_analysis::identify(&pattern)?;
/// let source = &identity.sources()[0];
/// assert_eq!(source.to_string(), "puffer, period 288, c/12 diagonal");
/// assert_eq!(source.name(), Some("block-laying switch engine"));
/// assert_eq!(source.emits()["xs4_33"], 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    kind: SourceKind,
    motion: Motion,
    emits: BTreeMap<Apgcode, u64>,
}

impl Source {
    /// Whether it is a gun, a rake or a puffer.
    pub fn kind(&self) -> SourceKind {
        self.kind
    }

    /// The least number of generations after which it has repeated, with its output.
    pub fn period(&self) -> u64 {
        self.motion.period
    }

    /// How far it goes in a period. It is zero for a gun.
    pub fn displacement(&self) -> Offset {
        self.motion.shift
    }

    /// The speed of a rake or a puffer.
    pub fn speed(&self) -> Option<Speed> {
        (!self.motion.is_stationary()).then(|| Speed::of(self.motion))
    }

    /// How many of each object it emits in a period.
    pub fn emits(&self) -> &BTreeMap<Apgcode, u64> {
        &self.emits
    }

    /// The common name, if it is one of the puffers that soups leave under Conway's rule.
    pub fn name(&self) -> Option<&'static str> {
        let is_of_life = self.emits.keys().all(Apgcode::is_of_life);
        let Motion { period, shift } = self.motion;
        let is_switch_engine =
            [shift.rows, shift.cols].map(|it| 12 * it.unsigned_abs() as u64) == [period; 2];
        names::of_switch_engine(period, self.emits.values().sum())
            .filter(|_| is_of_life && is_switch_engine)
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, period {}", self.kind, self.period())?;
        self.speed().map_or(Ok(()), |speed| write!(f, ", {speed}"))
    }
}
