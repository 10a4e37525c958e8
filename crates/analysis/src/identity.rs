//! The result of identifying a pattern.

use std::collections::BTreeMap;
use std::fmt;

use torula_grid::{Offset, Size};
use torula_life::internal::{counted, named};

use crate::apgcode::Apgcode;
use crate::motion::{Motion, Speed};
use crate::source::Source;

/// The long-term behavior of a whole pattern. If several apply, the first listed is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// It becomes empty.
    Dies,
    /// It does not change.
    StillLife,
    /// It repeats in place.
    Oscillator,
    /// It repeats somewhere else. This includes a ship that circles a torus.
    Spaceship,
    /// It is still lifes, oscillators and spaceships that never meet again.
    Settles,
    /// It gains the same number of cells each period. Unless that [is proved](Identity::is_proved),
    /// it did so for eight periods or more and to the end of the search.
    Grows,
    /// It did none of these before the search ended.
    Unknown,
}

named!(Kind {
    Dies => "dies", StillLife => "still_life", Oscillator => "oscillator", Spaceship => "spaceship",
    Settles => "settles", Grows => "grows", Unknown => "unknown",
});

/// A [`Kind`], with the numbers that go with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Dies,
    Repeats(Motion),
    Settles,
    Grows { period: u64, gain: u64, is_proved: bool },
    Unknown,
}

/// What a pattern is or becomes, as found by [`identify`](crate::identify()).
///
/// It prints as a short verdict, such as `oscillator, period 2` or `dies at generation 130`.
///
/// ```
/// let toad = torula_analysis::identify(&torula_io::read("b3o$3o!".as_bytes())?.world)?;
/// assert_eq!(toad.to_string(), "oscillator, period 2");
/// assert_eq!(toad.apgcode().unwrap().as_str(), "xp2_7e");
/// assert_eq!(toad.name(), Some("toad"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    pub(crate) outcome: Outcome,
    pub(crate) generation: u64,
    pub(crate) population: u64,
    pub(crate) apgcode: Option<Apgcode>,
    pub(crate) objects: Option<BTreeMap<Apgcode, u64>>,
    pub(crate) sources: Vec<Source>,
    pub(crate) size: Option<Size>,
    /// The births and deaths in a period.
    pub(crate) changes: Option<u128>,
}

impl Identity {
    pub(crate) fn new(outcome: Outcome, generation: u64, population: u64) -> Self {
        Self {
            outcome,
            generation,
            population,
            apgcode: None,
            objects: None,
            sources: Vec::new(),
            size: None,
            changes: None,
        }
    }

    /// What the pattern does in the end.
    pub fn kind(&self) -> Kind {
        match self.outcome {
            Outcome::Dies => Kind::Dies,
            Outcome::Repeats(motion) if !motion.is_stationary() => Kind::Spaceship,
            Outcome::Repeats(Motion { period: 1, .. }) => Kind::StillLife,
            Outcome::Repeats(_) => Kind::Oscillator,
            Outcome::Settles => Kind::Settles,
            Outcome::Grows { .. } => Kind::Grows,
            Outcome::Unknown => Kind::Unknown,
        }
    }

    /// The earliest generation from which the [`kind`](Self::kind) holds, counted from the pattern
    /// as given. For [`Kind::Unknown`], it is the generation at which the search ended.
    pub fn from_generation(&self) -> u64 {
        self.generation
    }

    /// How many cells are alive at [that generation](Self::from_generation).
    pub fn population(&self) -> u64 {
        self.population
    }

    /// The least period of a pattern that repeats or grows.
    pub fn period(&self) -> Option<u64> {
        match self.outcome {
            Outcome::Repeats(Motion { period, .. }) | Outcome::Grows { period, .. } => Some(period),
            _ => None,
        }
    }

    /// How far a pattern that repeats goes in a period. It is zero for all but spaceships.
    pub fn displacement(&self) -> Option<Offset> {
        self.motion().map(|motion| motion.shift)
    }

    /// The speed of a spaceship.
    pub fn speed(&self) -> Option<Speed> {
        self.motion().filter(|motion| !motion.is_stationary()).map(Speed::of)
    }

    /// How many cells a pattern that grows gains in a period.
    pub fn growth(&self) -> Option<u64> {
        match self.outcome {
            Outcome::Grows { gain, .. } => Some(gain),
            _ => None,
        }
    }

    /// The guns, rakes and puffers of a pattern that grows. Those of one velocity count as one.
    ///
    /// There are none if the growth leaves no separate objects, as when a wick is stretched.
    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// Whether the kind holds forever. If not, it is unknown, or is growth that was only observed.
    pub fn is_proved(&self) -> bool {
        !matches!(self.outcome, Outcome::Unknown | Outcome::Grows { is_proved: false, .. })
    }

    /// The size of the box around the live cells, unless there are none.
    ///
    /// For what repeats, it is taken at [that generation](Self::from_generation), and holds all the
    /// phases of an oscillator that has [objects](Self::objects). Otherwise it is of the pattern as given.
    pub fn bounding_box(&self) -> Option<Size> {
        self.size
    }

    /// How many cells of an oscillator or a spaceship change in a generation, on average.
    pub fn heat(&self) -> Option<f64> {
        let period = self.period().filter(|_| self.kind() != Kind::StillLife)?;
        Some(self.changes? as f64 / period as f64)
    }

    /// The canonical code of the whole pattern, if it repeats.
    ///
    /// There is none if the pattern is [too large](Apgcode), or is on a board and would evolve
    /// differently on the plane.
    pub fn apgcode(&self) -> Option<&Apgcode> {
        self.apgcode.as_ref()
    }

    /// The common name of the whole pattern, if it has one.
    pub fn name(&self) -> Option<&'static str> {
        self.apgcode.as_ref()?.name()
    }

    /// How many there are of each object, in a pattern that repeats or settles.
    ///
    /// The objects are the smallest parts that evolve the same alone as together. Adjacent cells
    /// are never separated. It is `None` if a board's cells would evolve differently on the plane.
    pub fn objects(&self) -> Option<&BTreeMap<Apgcode, u64>> {
        self.objects.as_ref()
    }

    fn motion(&self) -> Option<Motion> {
        match self.outcome {
            Outcome::Repeats(motion) => Some(motion),
            _ => None,
        }
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let generation = self.generation;
        match self.outcome {
            Outcome::Dies if generation == 0 => return f.write_str("empty"),
            Outcome::Dies => return write!(f, "dies at generation {generation}"),
            Outcome::Settles => return write!(f, "settles at generation {generation}"),
            Outcome::Unknown => {
                return write!(f, "unknown after {}", counted(generation, "generation"));
            }
            Outcome::Grows { period: 1, gain, .. } => {
                write!(f, "grows by {} a generation", counted(gain, "cell"))?;
            }
            Outcome::Grows { period, gain, .. } => {
                write!(f, "grows by {} every {period} generations", counted(gain, "cell"))?;
            }
            Outcome::Repeats(Motion { period, .. }) => match self.speed() {
                Some(speed) => write!(f, "spaceship, period {period}, {speed}")?,
                None if period == 1 => f.write_str("still life")?,
                None => write!(f, "oscillator, period {period}")?,
            },
        }
        if generation > 0 {
            write!(f, ", from generation {generation}")?;
        }
        Ok(())
    }
}
