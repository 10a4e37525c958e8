//! The canonical names of objects.

use std::borrow::Borrow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use torula_grid::{BitGrid, Offset, Pos, Size, Symmetry};
use torula_life::Rule;

use crate::motion::Motion;
use crate::names::NAMES;
use crate::shape::{Extent, Shape};

/// The limit on the area of a phase's bounding box, times the period.
const MAX_AREA: u64 = 1 << 26;

/// The name that Catagolue gives an object in any phase and orientation, such as `xq4_153`.
///
/// `xs` and the population start a still life, `xp` and the period an oscillator, and `xq` and the
/// period a spaceship. The cells follow, in [extended Wechsler](torula_io::extended_wechsler)
/// format: the shortest encoding of any phase and orientation, with ties broken in ASCII order.
/// Only the symmetries that the rule has are tried.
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
        let &(_, name) = NAMES.iter().find(|&&(code, _)| code == self.as_str())?;
        self.is_of_life.then_some(name)
    }
}

/// Computes the apgcodes of objects under one rule.
#[derive(Debug)]
pub(crate) struct Encoder {
    symmetries: Vec<Symmetry>,
    is_life: bool,
}

impl Encoder {
    pub(crate) fn new(rule: &Rule) -> Self {
        let symmetries = Symmetry::ALL.into_iter().filter(|&it| is_symmetric(rule, it)).collect();
        Self { symmetries, is_life: *rule == Rule::LIFE }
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
            let bits = bitmap(&phase?, MAX_AREA / motion.period)?;
            for &symmetry in &self.symmetries {
                let cells =
                    torula_io::extended_wechsler(&bits.transformed(symmetry).into()).ok()?;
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

fn bitmap(shape: &Shape, max_area: u64) -> Option<BitGrid> {
    let last = Extent::of(shape.cells()).max;
    let size = Size::new(last.rows as usize + 1, last.cols as usize + 1);
    size.checked_area().filter(|&area| area as u64 <= max_area)?;
    let mut bits = BitGrid::new(size);
    shape.cells().for_each(|cell| bits.set(Pos::new(cell.rows as usize, cell.cols as usize), true));
    Some(bits)
}

fn is_symmetric(rule: &Rule, symmetry: Symmetry) -> bool {
    let next_state = |cells: usize, symmetry: Symmetry| {
        let is_alive = |row, col| {
            let Offset { rows, cols } = symmetry.map_offset(Offset::new(row, col));
            cells >> (3 * rows + cols + 4) & 1 == 1
        };
        rule.next_state([-1, 0, 1].map(|row| [-1, 0, 1].map(|col| is_alive(row, col))))
    };
    (0..512).all(|cells| next_state(cells, symmetry) == next_state(cells, Symmetry::Identity))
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
