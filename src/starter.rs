//! The well-known patterns that are built in.

use std::fmt;
use std::str::FromStr;

use crate::grid::Size;
use crate::life::{Pattern, Point, Topology, World};

macro_rules! starters {
    ($($name:literal, $kind:ident, $description:literal;)*) => {
        &[$(Starter {
            name: $name,
            kind: StarterKind::$kind,
            description: $description,
            text: include_str!(concat!("../starters/", $name, ".txt")),
        }),*]
    };
}

/// To add a starter, put its file in `starters/` and a line here.
const STARTERS: &[Starter] = starters! {
    "block", StillLife, "a square of four";
    "beehive", StillLife, "a ring of six";
    "loaf", StillLife, "a lopsided ring of seven";
    "boat", StillLife, "a tub with a corner filled in";
    "tub", StillLife, "a diamond of four";
    "blinker", Oscillator, "period 2: across, then down";
    "toad", Oscillator, "period 2: opens and shuts";
    "beacon", Oscillator, "period 2: two corners flash";
    "pulsar", Oscillator, "period 3: a large star of 48";
    "glider", Spaceship, "1 cell diagonally in 4 generations";
    "lightweight_spaceship", Spaceship, "2 cells right in 4 generations";
    "diehard", Methuselah, "vanishes at generation 130";
    "r_pentomino", Methuselah, "five cells that settle at generation 1,103";
    "acorn", Methuselah, "seven cells that settle at generation 5,206";
    "gun", Growth, "Gosper's: fires a glider every 30 generations";
    "engine", Growth, "lays an endless trail of blocks";
};

/// A well-known pattern of Conway's Life, built into the library.
///
/// ```
/// use torula::Starter;
///
/// let mut engine = Starter::named("diehard")?.world().start()?;
/// engine.step_by(130)?;
/// assert_eq!(engine.population()?, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Starter {
    name: &'static str,
    kind: StarterKind,
    description: &'static str,
    /// The starter's file, in the spaced format.
    text: &'static str,
}

/// What a [`Starter`] does when it is left alone on the plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StarterKind {
    /// It never changes.
    StillLife,
    /// It repeats in place.
    Oscillator,
    /// It repeats somewhere else.
    Spaceship,
    /// It keeps changing for much longer than its size suggests.
    Methuselah,
    /// It grows without end.
    Growth,
}

/// No [`Starter`] has the name that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no starter named {name:?}; {}", self.advice())]
pub struct StarterError {
    name: String,
}

impl Starter {
    /// Every starter, simplest first.
    pub const ALL: &[Self] = STARTERS;

    /// The starter of this name, in upper or lower case.
    ///
    /// ```
    /// let error = torula::Starter::named("glidr").unwrap_err();
    /// assert_eq!(error.to_string(), r#"there is no starter named "glidr"; did you mean glider?"#);
    /// ```
    ///
    /// # Errors
    ///
    /// If there is none. The error suggests a name that is spelled much the same.
    pub fn named(name: &str) -> Result<Self, StarterError> {
        let found = Self::ALL.iter().find(|starter| starter.name.eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| StarterError { name: name.to_owned() })
    }

    /// The name that this parses from and prints as.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// What sort of pattern this is.
    pub const fn kind(self) -> StarterKind {
        self.kind
    }

    /// A short description of the pattern.
    pub const fn description(self) -> &'static str {
        self.description
    }

    /// The live cells, with no dead margin and with their top-left corner at the origin.
    pub fn pattern(self) -> Pattern {
        let file = crate::io::read(self.text.as_bytes()).expect("every starter's file is valid");
        file.world.into_pattern().trimmed().moved_to(Point::ORIGIN)
    }

    /// The pattern in the middle of a torus of 30 by 30 cells, or of 60 by 60 for the gun.
    ///
    /// [`World::into_builder`] gives it another size, rule or kind of edge.
    pub fn world(self) -> World {
        let pattern = self.pattern();
        let torus = Topology::torus(Size::square(if pattern.frame().cols <= 30 { 30 } else { 60 }));
        World::builder(pattern).topology(torus).build().expect("every starter fits")
    }
}

impl StarterError {
    /// The starter that was most likely meant, if any has a similar name.
    pub fn suggestion(&self) -> Option<Starter> {
        let typed = self.name.to_ascii_lowercase();
        let edits = |starter: &Starter| strsim::levenshtein(&typed, starter.name);
        let is_similar = |starter: &Starter| {
            edits(starter) <= starter.name.len() / 3
                || typed.len() >= 3 && starter.name.contains(&typed)
        };
        Starter::ALL.iter().copied().filter(is_similar).min_by_key(edits)
    }

    fn advice(&self) -> String {
        if let Some(starter) = self.suggestion() {
            return format!("did you mean {starter}?");
        }
        let names: Vec<_> = Starter::ALL.iter().map(|starter| starter.name).collect();
        format!("the starters are {}", names.join(", "))
    }
}

impl FromStr for Starter {
    type Err = StarterError;

    fn from_str(name: &str) -> Result<Self, StarterError> {
        Self::named(name)
    }
}

impl fmt::Display for Starter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Starter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Starter").field(&self.name).finish()
    }
}

impl fmt::Display for StarterKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Methuselah => "methuselah",
            Self::Growth => "growth",
        })
    }
}
