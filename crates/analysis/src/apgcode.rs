//! The canonical names of objects.

use std::borrow::Borrow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use torula_grid::{BitGrid, Offset, Pos};
use torula_life::Rule;

use crate::motion::Motion;
use crate::names;
use crate::orientation::Orientation;
use crate::shape::{Extent, Shape};

/// The limit on the area of a phase's bounding box, times the period.
const MAX_AREA: u64 = 1 << 26;

/// The name that Catagolue gives an object in any phase and orientation, such as `xq4_153`.
///
/// `xs` and the population start a still life, `xp` and the period an oscillator, and `xq` and the
/// period a spaceship. The cells follow, in [extended Wechsler](torula_io::extended_wechsler)
/// format: the shortest encoding of any phase and orientation, with ties broken in ASCII order.
/// Only the symmetries that the rule has are tried: up to 8, or 12 under a hexagonal rule.
///
/// An object is too large for a code if the bounding box of a phase, times the period, exceeds
/// 2^26 cells. It gets a label such as `ov_p5000`.
///
/// Codes compare as their text does, so a `&str` looks one up in a map.
#[derive(Clone, Debug)]
pub struct Apgcode {
    text: Arc<str>,
    /// Whether the rule is Conway's, the only one whose common names are known.
    is_of_life: bool,
}

impl Apgcode {
    /// The text of the code.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The common name of the object, if it is a well-known one of Conway's rule.
    pub fn name(&self) -> Option<&'static str> {
        names::of_object(self.as_str()).filter(|_| self.is_of_life)
    }

    pub(crate) fn is_of_life(&self) -> bool {
        self.is_of_life
    }
}

/// Computes the apgcodes of objects under one rule.
#[derive(Debug)]
pub(crate) struct Encoder {
    orientations: Vec<Orientation>,
    is_life: bool,
}

impl Encoder {
    pub(crate) fn new(rule: &Rule) -> Self {
        Self { orientations: Orientation::all_of(rule), is_life: *rule == Rule::LIFE }
    }

    pub(crate) fn is_hexagonal(&self) -> bool {
        self.orientations.iter().any(|it| it.is_hexagonal())
    }

    /// The code of an object with these phases, unless they are too large.
    pub(crate) fn encode(
        &self,
        motion: Motion,
        population: u64,
        phases: impl Iterator<Item = Option<Shape>>,
    ) -> Option<Apgcode> {
        let mut best: Option<(usize, String)> = None;
        for phase in phases {
            let phase = phase?;
            for orientation in &self.orientations {
                let cells = phase.cells().map(|cell| orientation.map(cell));
                let bits = bitmap(cells, MAX_AREA / motion.period)?;
                let cells = torula_io::extended_wechsler(&bits.into()).ok()?;
                best = best.into_iter().chain([(cells.len(), cells)]).min();
            }
        }
        Some(self.labeled(format!("x{}_{}", prefix(motion, population), best?.1)))
    }

    /// The label of an object that is too large for a code.
    pub(crate) fn oversized(&self, motion: Motion, population: u64) -> Apgcode {
        self.labeled(format!("ov_{}", prefix(motion, population)))
    }

    fn labeled(&self, text: String) -> Apgcode {
        Apgcode { text: text.into(), is_of_life: self.is_life }
    }
}

fn prefix(motion: Motion, population: u64) -> String {
    match motion.period {
        period if !motion.is_stationary() => format!("q{period}"),
        1 => format!("s{population}"),
        period => format!("p{period}"),
    }
}

fn bitmap(cells: impl Iterator<Item = Offset> + Clone, max_area: u64) -> Option<BitGrid> {
    let extent = Extent::of(cells.clone());
    extent.size().checked_area().filter(|&area| area as u64 <= max_area)?;
    let mut bits = BitGrid::new(extent.size());
    for Offset { rows, cols } in cells.map(|cell| cell - extent.min) {
        bits.set(Pos::new(rows as usize, cols as usize), true);
    }
    Some(bits)
}

impl fmt::Display for Apgcode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl Borrow<str> for Apgcode {
    fn borrow(&self) -> &str {
        &self.text
    }
}

impl PartialEq for Apgcode {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Apgcode {}

impl PartialOrd for Apgcode {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Apgcode {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.text.cmp(&other.text)
    }
}

impl Hash for Apgcode {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}
