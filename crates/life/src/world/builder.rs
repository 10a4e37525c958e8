//! Overrides and placement: from a source and the user's choices to a world.

use torula_grid::Size;

use crate::geometry::{Boundary, Bounds, Coord, Count, Point, Topology};
use crate::pattern::{Pattern, PatternError, bits};
use crate::rule::{RuleSpec, roomy};
use crate::world::{Soup, SoupSymmetry, World, WorldError};

const DEFAULT_SIZE: Size = Size::new(30, 30);

/// Changes a world's rule, size, edges and placement, each apart from the others.
///
/// - What is not given stays as in the world that the builder started from.
/// - A size or edges turn the plane into a board: a torus of 30 by 30, except as given.
/// - Unless it is given a position, a pattern is centered on a board of a new size. When it goes
///   from a board to the plane, the corner of its frame moves to the origin.
///
/// ```
/// use torula_grid::{Size, grid};
/// use torula_life::{Boundary, Rule, World};
///
/// let highlife: Rule = "B36/S23".parse()?;
/// let torus = World::torus(grid![[true, true, true]])?;
/// let builder = torus.into_builder().rule(highlife).size(Size::new(5, 8));
/// let world = builder.boundary(Boundary::Dead).generation(12_u64).build()?;
/// assert_eq!(world.rule_spec().to_string(), "B36/S23:P8,5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct WorldBuilder {
    base: World,
    soup: Option<Soup>,
    symmetry: SoupSymmetry,
    topology: Option<Topology>,
    width: Option<usize>,
    height: Option<usize>,
    boundary: Option<Boundary>,
    position: Option<Point>,
    max_memory: Option<usize>,
}

impl WorldBuilder {
    pub(super) fn from_world(base: World) -> Self {
        Self { base, ..Self::default() }
    }

    pub(super) fn from_soup(soup: Soup) -> Self {
        let base = World { topology: Topology::torus(DEFAULT_SIZE), ..World::default() };
        Self { base, soup: Some(soup), ..Self::default() }
    }

    /// Replaces the cells, and keeps all else about the world.
    pub fn pattern(mut self, pattern: impl Into<Pattern>) -> Self {
        self.base.pattern = pattern.into();
        Self { soup: None, ..self }
    }

    /// Sets the rule, and the topology too if it is a [`RuleSpec`] with a suffix.
    ///
    /// Since it takes either type, `parse` must be told which: `.rule(text.parse::<RuleSpec>()?)`.
    pub fn rule(mut self, rule: impl Into<RuleSpec>) -> Self {
        let RuleSpec { rule, topology } = rule.into();
        self.base.rule = rule;
        Self { topology: topology.or(self.topology), ..self }
    }

    /// Sets the size and the edges together.
    pub fn topology(self, topology: Topology) -> Self {
        Self { topology: Some(topology), ..self }
    }

    /// Sets the [`height`](Self::height) and the [`width`](Self::width) together.
    pub fn size(self, size: Size) -> Self {
        self.height(size.rows).width(size.cols)
    }

    /// Sets the number of columns of the board, or of a soup on the plane.
    pub fn width(self, cols: usize) -> Self {
        Self { width: Some(cols), ..self }
    }

    /// Sets the number of rows of the board, or of a soup on the plane.
    pub fn height(self, rows: usize) -> Self {
        Self { height: Some(rows), ..self }
    }

    /// Sets the kind of edge. A pattern from the plane then gets a board of 30 by 30, unless it is
    /// given a [`size`](Self::size). [`Board::from_grid`](crate::Board::from_grid) keeps a grid's own.
    #[doc(alias = "edges")]
    pub fn boundary(self, boundary: Boundary) -> Self {
        Self { boundary: Some(boundary), ..self }
    }

    /// Puts the corner of the pattern's frame here.
    pub fn position(self, top_left: Point) -> Self {
        Self { position: Some(top_left), ..self }
    }

    /// Sets how many generations have passed.
    pub fn generation(mut self, generation: impl Into<Count>) -> Self {
        self.base.generation = generation.into();
        self
    }

    /// Makes a soup symmetric. It then fills the largest rectangle at the top left that has such a
    /// center, and is a square if need be. The cells of other worlds stay as they are.
    pub fn symmetry(self, symmetry: SoupSymmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Refuses a soup whose cells would take more than so many bytes, before it is made.
    pub fn max_memory(self, bytes: usize) -> Self {
        Self { max_memory: Some(bytes), ..self }
    }

    /// The world.
    ///
    /// # Errors
    ///
    /// If the choices disagree, the board has no cells, or the pattern does not fit on it.
    pub fn build(self) -> Result<World, WorldError> {
        let topology = self.chosen_topology()?;
        let size = topology.size().unwrap_or_else(|| self.chosen_size());
        if size.rows == 0 || size.cols == 0 {
            return Err(WorldError::NoCells);
        }
        // Its file would read back on a larger board.
        if roomy(topology, &self.base.rule) != topology {
            return Err(WorldError::TooSmall(2 * self.base.rule.range()));
        }
        let bitmaps = if self.symmetry == SoupSymmetry::C1 { 1 } else { 2 };
        let passed_cap = self.max_memory.filter(|&cap| bits::bitmap_bytes(size) > cap / bitmaps);
        let pattern = match self.soup {
            Some(_) if let Some(cap) = passed_cap => Err(PatternError::OutOfMemory { cap })?,
            Some(soup) => self.symmetry.impose(soup.to_bits(size)?)?.into(),
            None => self.base.pattern,
        };
        if let Some(state) = pattern.state_beyond(self.base.rule.states())? {
            return Err(WorldError::State { state, states: self.base.rule.states() });
        }
        let position = self.position.unwrap_or_else(|| match topology.sides() {
            same if same == self.base.topology.sides() => pattern.frame().top_left.clone(),
            sides => centered(pattern.frame(), sides),
        });
        let pattern = pattern.moved_to(position);
        check_fit(&pattern, topology)?;
        Ok(World { pattern, topology, ..self.base })
    }

    fn chosen_size(&self) -> Size {
        let [rows, cols] =
            self.topology.filter(|it| it.1.is_some()).unwrap_or(self.base.topology).sides();
        Size::new(
            self.height.or(rows).unwrap_or(DEFAULT_SIZE.rows),
            self.width.or(cols).unwrap_or(DEFAULT_SIZE.cols),
        )
    }

    fn chosen_topology(&self) -> Result<Topology, WorldError> {
        if let Some(topology) = self.topology {
            return self.check_agreement(topology);
        }
        let is_sized = self.width.or(self.height).is_some();
        match self.boundary {
            Some(Boundary::Unbounded) => self.check_agreement(Topology::PLANE),
            Some(boundary) => Ok(Topology::with_boundary(self.chosen_size(), boundary)),
            None if is_sized => {
                self.base.topology.resized(self.chosen_size()).ok_or(WorldError::NotSquare)
            }
            None => Ok(self.base.topology),
        }
    }

    /// Checks that the size and the edges, where given, say what `topology` says.
    fn check_agreement(&self, topology: Topology) -> Result<Topology, WorldError> {
        let [rows, cols] = topology.sides();
        let disagrees = |chosen: usize, side: Option<usize>| {
            // Along an endless axis, only a soup has a size.
            side.map_or(self.soup.is_none(), |side| side != chosen)
        };
        let width = self.width.filter(|&width| disagrees(width, cols));
        let height = self.height.filter(|&height| disagrees(height, rows));
        let boundary = self.boundary.filter(|&boundary| topology.boundary() != Some(boundary));
        let choice = match (width, height, boundary) {
            (Some(cols), ..) => format!("a width of {cols}"),
            (_, Some(rows), _) => format!("a height of {rows}"),
            (.., Some(boundary)) => format!("{boundary} edges"),
            _ => return Ok(topology),
        };
        let surface = match topology {
            Topology::PLANE => "the unbounded plane".to_owned(),
            _ => format!("the grid :{topology}"),
        };
        Err(WorldError::Conflict(surface, choice))
    }
}

/// Golly's centering, which rounds each half down. A frame that is too large starts at the edge.
fn centered(frame: &Bounds, [rows, cols]: [Option<usize>; 2]) -> Point {
    let start = |side: Option<usize>, frame: &Count| {
        side.map_or(Coord::ZERO, |side| {
            (Coord::from(side / 2) - (frame.clone() >> 1)).max(Coord::ZERO)
        })
    };
    Point::new(start(rows, &frame.rows), start(cols, &frame.cols))
}

fn check_fit(pattern: &Pattern, topology: Topology) -> Result<(), WorldError> {
    let frame = pattern.frame();
    let Some(board) = topology.size() else {
        let last = &frame.end() - &Point::new(1, 1);
        let fits = frame.rows.is_zero()
            || frame.cols.is_zero()
            || topology.contains(&frame.top_left) && topology.contains(&last);
        return if fits { Ok(()) } else { Err(WorldError::LeavesTube(topology)) };
    };
    if Bounds::from(board).encloses(frame) {
        return Ok(());
    }
    if frame.top_left.row < Coord::ZERO || frame.top_left.col < Coord::ZERO {
        return Err(WorldError::Outside(frame.top_left.clone()));
    }
    // On an axis that has room, the margin left by centering is not part of the need.
    let need = |end: Coord, length: &Count, board: usize| {
        if end > Coord::from(board) { end.unsigned_abs() } else { length.clone() }
    };
    let end = frame.end();
    Err(WorldError::DoesNotFit {
        rows: need(end.row, &frame.rows, board.rows),
        cols: need(end.col, &frame.cols, board.cols),
        board_rows: board.rows,
        board_cols: board.cols,
    })
}
