//! Patterns: sets of live cells, kept in whichever form they came.

mod algebra;
pub(crate) mod bits;
mod blocks;
mod builder;
mod convert;
pub(crate) mod cut;
mod edit;
mod error;
pub(crate) mod interner;
mod quadtree;
pub(crate) mod raster;
mod runs;
#[cfg(feature = "serde")]
mod serialize;
mod state_tree;
mod states;
mod text;
pub(crate) mod tree;
mod view;

use std::fmt;
use std::sync::Arc;

pub use builder::PatternBuilder;
pub use error::PatternError;
pub use quadtree::{QuadNode, Quadtree, QuadtreeBuilder, visit_nodes};
pub(crate) use runs::BitmapRuns;
pub use runs::Run;
pub use state_tree::{StateNode, visit_state_nodes};
use states::Ages;
pub use states::{age_planes, ages_of, visit_state_runs, with_ages};
pub(crate) use states::{bits_of, state_in};
use torula_grid::BitGrid;
pub use tree::NodeId;
use tree::Tree;

use crate::geometry::{Bounds, Count, Point};

/// Live cells on the plane, in a frame.
///
/// The *frame* is the box that the pattern came in: it holds every live cell, and perhaps a dead
/// margin. The cells are kept as a bitmap, as runs or as a quadtree, so a pattern costs what its
/// source did, however large its box or its population. Clones share the cells.
///
/// Under a rule with more states, each live cell also has a [`state`](Self::state). Two patterns are
/// equal if the same cells are alive and in the same states, whatever their frames.
///
/// ```
/// use torula_grid::Pos;
/// use torula_life::{Pattern, Point};
///
/// let blinker: Pattern = (0..3).map(|col| Pos::new(0, col)).collect();
/// let far = blinker.moved_to(Point::new(-5, 1_i128 << 100));
/// assert_eq!(far.population(), 3);
/// assert_eq!(far.bounds().unwrap().cols, 3);
/// ```
#[derive(Clone, Default)]
pub struct Pattern {
    frame: Bounds,
    /// Where the cells are counted from: the corner of a bitmap or of runs, the center of a tree.
    anchor: Point,
    cells: Cells,
    ages: Ages,
}

#[derive(Clone)]
enum Cells {
    Bitmap(Arc<BitGrid>),
    /// In row-major order, none touching another.
    Runs(Arc<Vec<Run>>),
    Tree(Tree),
}

impl Default for Cells {
    fn default() -> Self {
        Self::Runs(Arc::default())
    }
}

/// The memory that a pattern's cells take.
pub fn pattern_bytes(pattern: &Pattern) -> usize {
    let live = match &pattern.cells {
        Cells::Bitmap(bitmap) => size_of_val(bitmap.words()),
        Cells::Runs(runs) => size_of_val(&runs[..]),
        Cells::Tree(tree) => tree.nodes.bytes(),
    };
    live + pattern.ages_bytes()
}

impl Pattern {
    fn framed(frame: Bounds, anchor: Point, cells: Cells) -> Self {
        Self { frame, anchor, cells, ages: Ages::default() }
    }

    /// A pattern framed by its live cells.
    fn tight(anchor: Point, cells: Cells) -> Self {
        Self::framed(Bounds::default(), anchor, cells).trimmed()
    }

    /// The box that the pattern came in, dead margins included.
    pub fn frame(&self) -> &Bounds {
        &self.frame
    }

    /// The least rectangle around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        let bounds = match &self.cells {
            Cells::Bitmap(bitmap) => {
                bitmap.bounding_rect().map(|it| Bounds::from(it.size).shifted(&it.origin.into()))
            }
            Cells::Runs(runs) => runs::bounds(runs),
            Cells::Tree(tree) => Some(tree.bounds()),
        };
        bounds.map(|bounds| bounds.shifted(&self.anchor))
    }

    /// How many cells are alive.
    pub fn population(&self) -> Count {
        match &self.cells {
            Cells::Bitmap(bitmap) => bitmap.count_ones().into(),
            Cells::Runs(runs) => runs.iter().map(|run| u128::from(run.len)).sum::<u128>().into(),
            Cells::Tree(tree) => tree.population(),
        }
    }

    /// Whether no cell is alive.
    pub fn is_empty(&self) -> bool {
        self.points().next().is_none()
    }

    /// Whether the cell is alive.
    pub fn contains(&self, point: &Point) -> bool {
        let point = point - &self.anchor;
        match &self.cells {
            Cells::Bitmap(bitmap) => point.to_pos().and_then(|pos| bitmap.get(pos)) == Some(true),
            Cells::Runs(runs) => runs::contain(runs, &point),
            Cells::Tree(tree) => tree.contains(&point),
        }
    }

    /// The same pattern, `by.row` cells lower and `by.col` cells to the right.
    #[doc(alias = "translate", alias = "shift")]
    #[must_use]
    pub fn moved_by(self, by: &Point) -> Self {
        Self { frame: self.frame.shifted(by), anchor: &self.anchor + by, ..self }
    }

    /// The same pattern, with the corner of its frame at `top_left`.
    #[must_use]
    pub fn moved_to(self, top_left: Point) -> Self {
        let anchor = &self.anchor + &(&top_left - &self.frame.top_left);
        Self { frame: Bounds { top_left, ..self.frame }, anchor, ..self }
    }

    /// The same cells, in a frame with no dead margin.
    #[must_use]
    pub fn trimmed(self) -> Self {
        let empty = || Bounds { top_left: self.frame.top_left.clone(), ..Bounds::default() };
        Self { frame: self.bounds().unwrap_or_else(empty), ..self }
    }

    /// The same cells in another frame, or `None` if some would lie outside it.
    pub fn with_frame(self, frame: Bounds) -> Option<Self> {
        let fits =
            frame.encloses(&self.frame) || self.bounds().is_none_or(|live| frame.encloses(&live));
        fits.then_some(Self { frame, ..self })
    }

    /// The live cells, in no particular order.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        let of_run = |&run: &Run| (run.col..run.end()).map(move |col| Point::new(run.row, col));
        let from_anchor: Box<dyn Iterator<Item = Point>> = match &self.cells {
            Cells::Bitmap(bitmap) => Box::new(bitmap.ones().map(Point::from)),
            Cells::Runs(runs) => Box::new(runs.iter().flat_map(of_run)),
            Cells::Tree(tree) => Box::new(tree.points()),
        };
        from_anchor.map(|point| &point + &self.anchor)
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (self.clone().trimmed(), other.clone().trimmed());
        if a.frame != b.frame {
            return a.is_empty() && b.is_empty();
        } else if !a.has_ages_of(&b) {
            return false;
        }
        // Two trees may hold more runs than there is time to read.
        let both_trees = matches!((&a.cells, &b.cells), (Cells::Tree(_), Cells::Tree(_)));
        if let (false, Ok(a), Ok(b)) = (both_trees, a.runs(), b.runs()) {
            return a.eq(b);
        }
        a.to_quadtree(&a.anchor).is_ok_and(|tree| Ok(tree) == b.to_quadtree(&a.anchor))
    }
}

impl Eq for Pattern {}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first: Vec<_> = self.points().take(20).map(|point| (point.row, point.col)).collect();
        f.debug_struct("Pattern")
            .field("frame", &self.frame)
            .field("population", &self.population())
            .field("first_cells", &first)
            .finish()
    }
}
