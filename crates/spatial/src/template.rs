//! Finding a small shape in a large grid.

use alloc::vec;
use alloc::vec::Vec;
use core::str::FromStr;

use torula_grid::{BitGrid, Edges, Grid, GridLike, ParseError, Rect, Size, Symmetry};

use crate::probe::Probe;
use crate::sieve::sift;

/// A shape to [`find`]: a rectangle in which each cell must be set, must be clear, or may be either.
///
/// As text, those are `#`, `.` and `?`.
///
/// ```
/// # use torula_grid::*;
/// # use torula_spatial::*;
/// let gap: Template = "#?#".parse()?;
/// assert_eq!(gap, Template::new(grid![[Some(true), None, Some(true)]]));
/// assert_eq!(gap, Template::covering(&"#.#".parse()?));
/// # Ok::<(), ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Template {
    cells: Grid<Option<bool>>,
    symmetries: Vec<Symmetry>,
}

/// A place where a [`Template`] fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Match {
    /// The cells that the template covers, which may run over a wrapped edge.
    /// [`window`](GridLike::window) shows them.
    pub rect: Rect,
    /// How the template was turned to fit.
    pub symmetry: Symmetry,
}

impl Template {
    /// A template that asks for each `Some` cell, and takes anything at a `None`.
    pub fn new(cells: Grid<Option<bool>>) -> Self {
        Self { cells, symmetries: vec![Symmetry::Identity] }
    }

    /// A template that asks for the set cells of `shape` and for its clear cells.
    pub fn exact(shape: &BitGrid) -> Self {
        Self::new(shape.map(|&set| Some(set)))
    }

    /// A template that asks only for the set cells of `shape`.
    pub fn covering(shape: &BitGrid) -> Self {
        Self::new(shape.map(|&set| set.then_some(true)))
    }

    /// Tries the template under each of `symmetries`, in place of only as it is written.
    ///
    /// Where several of them give the same shape, matches name the first.
    #[must_use]
    pub fn under(self, symmetries: impl IntoIterator<Item = Symmetry>) -> Self {
        Self { symmetries: symmetries.into_iter().collect(), ..self }
    }

    /// The distinct shapes that the symmetries give.
    fn poses(&self) -> Vec<Pose> {
        let mut poses: Vec<Pose> = Vec::new();
        for &symmetry in &self.symmetries {
            let pose = Pose::new(&self.cells, symmetry);
            if !poses.iter().any(|other| other.size == pose.size && other.probes == pose.probes) {
                poses.push(pose);
            }
        }
        poses
    }
}

impl FromStr for Template {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let cells = Grid::parse_with(text, |symbol| match symbol {
            '#' => Some(Some(true)),
            '.' => Some(Some(false)),
            '?' => Some(None),
            _ => None,
        });
        cells.map(Self::new)
    }
}

/// A template turned one way.
struct Pose {
    symmetry: Symmetry,
    size: Size,
    probes: Vec<Probe>,
}

impl Pose {
    fn new(cells: &Grid<Option<bool>>, symmetry: Symmetry) -> Self {
        let cells = cells.transformed(symmetry);
        let mut probes: Vec<_> = cells
            .cells()
            .filter_map(|(pos, &cell)| Some(Probe { offset: pos.into(), set: cell? }))
            .collect();
        // Most grids are mostly clear, so asking for the set cells first empties the sieve soonest.
        probes.sort_by_key(|probe| !probe.set);
        Self { symmetry, size: cells.size(), probes }
    }
}

/// Every place where `template` fits `mask`, in the row-major order of their top left corners.
///
/// Matches may overlap, and may run over a wrapped edge. A template that is empty or larger than
/// the grid fits nowhere. The search is lazy, and tries 64 places at a time.
///
/// ```
/// # use torula_grid::*;
/// # use torula_spatial::*;
/// let sky: BitGrid = ".....##\n\
///                     .#...#.\n\
///                     .##....".parse()?;
/// let corner = "#.\n##".parse::<Template>()?.under(Symmetry::ALL);
///
/// let found = find(&sky, &corner, Edges::CLIPPED).map(|it| (it.rect.origin, it.symmetry));
/// assert!(found.eq([
///     (Pos::new(0, 5), Symmetry::RotateRight),
///     (Pos::new(1, 1), Symmetry::Identity),
/// ]));
/// # Ok::<(), ParseError>(())
/// ```
#[doc(alias = "pattern")]
pub fn find<'a>(
    mask: &'a BitGrid,
    template: &Template,
    edges: Edges,
) -> impl Iterator<Item = Match> + use<'a> {
    let poses = template.poses();
    let shapes = poses.iter().map(|pose| pose.probes.clone()).collect();
    let origins = sift::<{ Symmetry::ALL.len() }>(mask, shapes, edges);
    origins.filter_map(move |(origin, shape)| {
        let Pose { symmetry, size, .. } = poses[shape];
        let rect = Rect::new(origin, size);
        // The sieve sees clear cells beyond a clipped edge, and the same cells again round a torus.
        let whole = !size.is_empty() && mask.window(rect, edges).size() == size;
        whole.then_some(Match { rect, symmetry })
    })
}
