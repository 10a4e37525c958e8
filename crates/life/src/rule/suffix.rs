//! Bounded-grid suffixes: Golly's `T`, `P`, `K`, `C` and `S`, and our own `F` and `Y`.

use std::fmt;
use std::str::FromStr;

use torula_grid::Size;

use super::parse::{RuleError, RuleErrorKind};
use crate::geometry::{Pair, Shape, Surface, Topology, Tube};

const MAX_TUBE_SIDE: usize = 2_000_000_000;

/// One side of a suffix, such as `30*+1`.
#[derive(Clone, Copy, Default)]
struct Side {
    length: usize,
    starred: bool,
    shift: isize,
}

fn fault(cause: &'static str) -> RuleErrorKind {
    RuleErrorKind::Topology(cause)
}

impl Side {
    fn parse(text: &str) -> Result<Self, RuleErrorKind> {
        let malformed = |_| fault("a bounded grid is written like :T30,20, with its width first");
        let (length, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let unstarred = length.strip_suffix('*');
        Ok(Self {
            length: unstarred.unwrap_or(length).parse().map_err(malformed)?,
            starred: unstarred.is_some(),
            shift: if shift.is_empty() { 0 } else { shift.parse().map_err(malformed)? },
        })
    }
}

fn shape(letter: char, width: Side, height: Side) -> Result<Shape, RuleErrorKind> {
    let shift = match (width.shift, height.shift) {
        (0, 0) => None,
        (shift, 0) => Some((Pair::TopBottom, shift)),
        (0, shift) => Some((Pair::LeftRight, shift)),
        _ => return Err(fault("a grid cannot be shifted on both axes")),
    };
    let star = match (width.starred, height.starred) {
        (false, false) => None,
        (true, false) => Some(Pair::TopBottom),
        (false, true) => Some(Pair::LeftRight),
        (true, true) => return Err(fault("only one side of a grid can have a *")),
    };
    let starred = star.unwrap_or(Pair::LeftRight);
    match (letter, star, shift) {
        ('P', None, None) => Ok(Shape::Dead),
        ('F', None, None) => Ok(Shape::Frozen),
        ('C', None, None) => Ok(Shape::Cross),
        ('S', None, None) => Ok(Shape::Sphere),
        ('T', None, None) => Ok(Shape::Torus),
        ('T', None, Some((pair, shift))) => Ok(Shape::Shifted(pair, shift)),
        ('Y', _, None) => Ok(Shape::Cylinder(starred)),
        ('K', _, None) => Ok(Shape::Klein(starred, false)),
        ('K', _, Some((pair, _))) if pair == starred => Ok(Shape::Klein(starred, true)),
        ('K', ..) => Err(fault("a Klein bottle can be shifted only on the side with the *")),
        _ => Err(fault("only :T and :K take a shift, and only :K and :Y take a *")),
    }
}

/// Reads any suffix, that of a tube included.
pub(crate) fn parse(text: &str) -> Result<Topology, RuleErrorKind> {
    let mut symbols = text.chars().filter(|symbol| !symbol.is_whitespace());
    let Some(letter) = symbols.next().map(|letter| letter.to_ascii_uppercase()) else {
        return Ok(Topology::PLANE);
    };
    if !"TPKCSFY".contains(letter) {
        return Err(fault("a bounded grid starts with T, P, K, C, S, F or Y"));
    }
    let sides: String = symbols.collect();
    let (width, height) = match sides.split_once(',') {
        Some(_) if letter == 'S' => return Err(fault("a sphere has one size, as in :S30")),
        Some((width, height)) => (Side::parse(width)?, Side::parse(height)?),
        None if sides.is_empty() => Default::default(),
        None => {
            let width = Side::parse(&sides)?;
            (width, Side { length: width.length, ..Side::default() })
        }
    };
    let shape = shape(letter, width, height)?;
    let may_be_endless = matches!(shape, Shape::Torus | Shape::Dead);
    let wraps = shape == Shape::Torus;
    match (width.length, height.length) {
        (0, 0) if may_be_endless => Ok(Topology::PLANE),
        (0, side) | (side, 0) if may_be_endless && side > MAX_TUBE_SIDE => {
            Err(fault("a tube is at most 2,000,000,000 cells across"))
        }
        (0, side) if may_be_endless => Ok(Tube { pair: Pair::TopBottom, side, wraps }.into()),
        (side, 0) if may_be_endless => Ok(Tube { pair: Pair::LeftRight, side, wraps }.into()),
        (0, _) | (_, 0) => Err(fault("this kind of grid cannot have a size of 0")),
        (cols, rows) => Ok(Topology(Surface::new(Size::new(rows, cols), shape), None)),
    }
}

impl FromStr for Topology {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        match parse(text).map_err(|kind| kind.at(0))? {
            Self(_, Some(_)) => {
                Err(RuleErrorKind::Unsupported("tubes and strips, which are endless on one axis,")
                    .at(0))
            }
            topology => Ok(topology),
        }
    }
}

/// The plane prints as nothing.
impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let (Some(tube), [rows, cols]) = (self.1, self.sides().map(Option::unwrap_or_default)) {
            return write!(f, "{}{cols},{rows}", if tube.wraps { 'T' } else { 'P' });
        }
        let Some(Surface { size: Size { rows, cols }, shape }) = self.0 else { return Ok(()) };
        let (letter, marked) = match shape {
            Shape::Sphere => return write!(f, "S{cols}"),
            Shape::Dead => ('P', None),
            Shape::Frozen => ('F', None),
            Shape::Torus => ('T', None),
            Shape::Cross => ('C', None),
            Shape::Cylinder(pair) => ('Y', Some((pair, "*".to_owned()))),
            Shape::Shifted(pair, shift) => ('T', Some((pair, format!("{shift:+}")))),
            Shape::Klein(pair, shifted) => {
                ('K', Some((pair, if shifted { "*+1" } else { "*" }.into())))
            }
        };
        match marked {
            None => write!(f, "{letter}{cols},{rows}"),
            Some((Pair::TopBottom, mark)) => write!(f, "{letter}{cols}{mark},{rows}"),
            Some((Pair::LeftRight, mark)) => write!(f, "{letter}{cols},{rows}{mark}"),
        }
    }
}
