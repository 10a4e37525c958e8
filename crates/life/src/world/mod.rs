//! Worlds: all that an engine needs to start, and all that a file needs to continue.

mod builder;
mod checksum;
mod soup;
mod symmetry;

use std::borrow::Cow;

pub use builder::WorldBuilder;
pub(crate) use checksum::checksum_of_states;
pub use checksum::{checksum, checksum_of_parts, checksum_part};
pub use soup::{Soup, fresh_seed};
pub use symmetry::SoupSymmetry;
use torula_grid::{BitGrid, SizeError};

use crate::geometry::{Count, Point, Topology};
use crate::pattern::{Pattern, PatternError};
use crate::rule::{Rule, RuleSpec};

/// A pattern under a rule, on a topology, at a generation.
///
/// On a board, the pattern's frame lies within the board, whose top-left cell is the origin.
///
/// ```
/// use torula_grid::Pos;
/// use torula_life::{Boundary, Pattern, World};
///
/// let blinker: Pattern = (0..3).map(|col| Pos::new(0, col)).collect();
/// let world = World::builder(blinker).width(8).height(5).boundary(Boundary::Dead).build()?;
/// assert_eq!(world.rule_spec().to_string(), "B3/S23:P8,5");
/// assert!(world.to_bits()?[Pos::new(2, 4)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct World {
    pub(crate) pattern: Pattern,
    pub(crate) rule: Rule,
    pub(crate) topology: Topology,
    pub(crate) generation: Count,
}

/// Why a world could not be built.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// The pattern reaches past the right or the bottom of the board.
    #[error(
        "the pattern needs a board {cols} wide and {rows} high, \
         but this one is {board_cols} wide and {board_rows} high"
    )]
    #[non_exhaustive]
    DoesNotFit {
        /// The height that it needs.
        rows: Count,
        /// The width that it needs.
        cols: Count,
        /// The height of the board.
        board_rows: usize,
        /// The width of the board.
        board_cols: usize,
    },
    /// The pattern reaches past a side of this tube.
    #[error("the pattern does not fit between the sides of the tube :{0}")]
    LeavesTube(Topology),
    /// The pattern was placed above or to the left of the board.
    #[error("the pattern starts at {0}, which is outside the board")]
    Outside(Point),
    /// The board has no cells.
    #[error("a board must be at least 1 cell wide and 1 high")]
    NoCells,
    /// A sphere was given two different sides.
    #[error("a sphere must be as wide as it is high")]
    NotSquare,
    /// Two of the choices given to a [`WorldBuilder`] cannot both hold.
    #[error("{0} disagrees with {1}")]
    Conflict(String, String),
    /// Under Larger than Life, a board is less than twice the range across, or is a tube.
    #[error("this rule runs on the plane, or on a board at least {0} wide and {0} high")]
    TooSmall(usize),
    /// A cell is in a state that the rule does not have.
    #[error("a cell is in state {state}, but the rule has only {states} states")]
    #[non_exhaustive]
    State {
        /// The highest state of a cell.
        state: u8,
        /// How many states the rule has.
        states: usize,
    },
    /// A soup's density is not a chance.
    #[error("the density is {0}, but must be between 0 and 1")]
    Density(f64),
    /// A soup does not fit in memory.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// A soup would pass [`WorldBuilder::max_memory`].
    #[error(transparent)]
    Pattern(#[from] PatternError),
}

impl World {
    /// A pattern on the plane, under Conway's rule, at generation 0. Every live cell is in state 1.
    pub fn new(pattern: impl Into<Pattern>) -> Self {
        Self { pattern: pattern.into().without_states(), ..Self::default() }
    }

    /// A grid as a torus of its own size, under Conway's rule, at generation 0.
    ///
    /// # Errors
    ///
    /// If the grid has no cells.
    pub fn torus(cells: impl Into<BitGrid>) -> Result<Self, WorldError> {
        let cells = cells.into();
        let topology = Topology::torus(cells.size());
        Self::builder(cells).topology(topology).build()
    }

    /// Starts from a pattern on the plane.
    pub fn builder(pattern: impl Into<Pattern>) -> WorldBuilder {
        Self::default().into_builder().pattern(pattern)
    }

    /// Starts from a soup that fills a torus, of 30 by 30 cells unless told otherwise.
    pub fn random(soup: Soup) -> WorldBuilder {
        WorldBuilder::from_soup(soup)
    }

    /// Starts from this world, to change its rule, size, edges or placement.
    pub fn into_builder(self) -> WorldBuilder {
        WorldBuilder::from_world(self)
    }

    /// The live cells.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// Gives up the live cells.
    pub fn into_pattern(self) -> Pattern {
        self.pattern
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The plane, or the board.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The rule together with the topology, which prints as a file's header has it.
    pub fn rule_spec(&self) -> RuleSpec {
        RuleSpec { rule: self.rule.clone(), topology: Some(self.topology) }
    }

    /// How many generations have passed.
    pub fn generation(&self) -> &Count {
        &self.generation
    }

    /// The pattern, framed by the whole board if there is one.
    pub fn framed_pattern(&self) -> Pattern {
        let on_board =
            self.topology.size().and_then(|size| self.pattern.clone().with_frame(size.into()));
        on_board.unwrap_or_else(|| self.pattern.clone())
    }

    /// The whole board as a grid, or on the plane the pattern's frame. It is borrowed if it can be.
    ///
    /// # Errors
    ///
    /// If the grid does not fit in memory.
    pub fn to_bits(&self) -> Result<Cow<'_, BitGrid>, PatternError> {
        match self.topology.size() {
            Some(size) => self.pattern.bits_in(&size.into()),
            None => self.pattern.to_bits(),
        }
    }
}

/// A cell's neighbors, as the rule and the edges define them.
pub fn neighbors(rule: &Rule, topology: Topology, point: &Point) -> impl Iterator<Item = Point> {
    let neighbor = move |(down, right): (isize, isize)| {
        let place = point + &Point::new(down, right);
        if topology == Topology::PLANE {
            return Some(place);
        }
        let [row, col] =
            topology.locate([place.row.try_into().ok()?, place.col.try_into().ok()?])?;
        Some(Point::new(row, col))
    };
    rule.neighbor_offsets()
        .into_iter()
        .filter(move |_| topology.contains(point))
        .filter_map(neighbor)
}

/// How many of a cell's [`neighbors`] are in state 1.
pub fn live_neighbors(world: &World, point: &Point) -> usize {
    neighbors(&world.rule, world.topology, point).filter(|it| world.pattern.state(it) == 1).count()
}

/// What keeps a world from the engines for two states on a board or the plane, if anything does.
pub fn wide_part(world: &World) -> Option<&'static str> {
    let is_b0_on_plane = || world.topology.size().is_none() && world.rule.has_b0();
    let surface = || {
        if world.topology.1.is_some() {
            Some("a tube")
        } else {
            is_b0_on_plane().then_some("a B0 rule on the plane")
        }
    };
    world.rule.family_name().or_else(surface)
}
