//! Template matching: finding a small shape in a large grid.

use alloc::vec::Vec;
use core::str::FromStr;

use torula_grid::{BitGrid, Edges, Grid, GridLike, ParseError, Rect, Symmetry};

use crate::probe::Probe;
use crate::scan::matching_cells;
use crate::value_template::{ValueTemplate, is_whole, required};

/// A shape to [`find`]: a rectangle in which each cell must be set, must be clear, or may be either.
///
/// As text, those are `#`, `.` and `?`. For cells of other types, there is [`ValueTemplate`].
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
    shape: ValueTemplate<bool>,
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
    /// A template that requires each `Some` cell, and accepts anything at a `None`.
    pub fn new(cells: Grid<Option<bool>>) -> Self {
        Self { shape: ValueTemplate::new(cells) }
    }

    /// A template that requires both the set and the clear cells of `shape`.
    pub fn exact(shape: &BitGrid) -> Self {
        Self::new(shape.map(|&set| Some(set)))
    }

    /// A template that requires only the set cells of `shape`.
    pub fn covering(shape: &BitGrid) -> Self {
        Self::new(shape.map(|&set| set.then_some(true)))
    }

    /// Tries the template under each of `symmetries`, instead of only as written.
    ///
    /// Where several of them give the same shape, matches name the first.
    #[must_use]
    pub fn under(self, symmetries: impl IntoIterator<Item = Symmetry>) -> Self {
        Self { shape: self.shape.under(symmetries) }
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

fn probes(cells: &Grid<Option<bool>>) -> Vec<Probe> {
    let mut probes = Vec::from_iter(required(cells).map(|(offset, set)| Probe { offset, set }));
    // Most grids are mostly clear, so probing the set cells first rejects candidates soonest.
    probes.sort_by_key(|probe| !probe.set);
    probes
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
    let variants = template.shape.variants();
    let shapes = variants.iter().map(|(_, cells)| probes(cells)).collect();
    let origins = matching_cells::<{ Symmetry::ALL.len() }>(mask, shapes, edges);
    origins.filter_map(move |(origin, shape)| {
        let (symmetry, ref cells) = variants[shape];
        let rect = Rect::new(origin, cells.size());
        // The scan also matches past a clipped edge, or overlapping itself on a torus. Drop those.
        is_whole(mask, rect, edges).then_some(Match { rect, symmetry })
    })
}
