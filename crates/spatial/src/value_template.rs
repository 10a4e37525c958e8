//! Template matching over cells of any type.

use alloc::vec;
use alloc::vec::Vec;

use torula_grid::{Edges, Grid, GridLike, Offset, Rect, Symmetry};

use crate::Match;

/// A shape for [`find_values`]: a rectangle in which each cell must have some value, or may have any.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ValueTemplate<T> {
    cells: Grid<Option<T>>,
    symmetries: Vec<Symmetry>,
}

impl<T: Clone + PartialEq> ValueTemplate<T> {
    /// A template that requires each `Some` cell, and accepts anything at a `None`.
    pub fn new(cells: Grid<Option<T>>) -> Self {
        Self { cells, symmetries: vec![Symmetry::Identity] }
    }

    /// A template that requires the cells of `shape`, except those that equal `wildcard`.
    pub fn with_wildcard(shape: &Grid<T>, wildcard: T) -> Self {
        Self::new(shape.map(|cell| (*cell != wildcard).then(|| cell.clone())))
    }

    /// Tries the template under each of `symmetries`, instead of only as written.
    ///
    /// Where several of them give the same shape, matches name the first.
    #[must_use]
    pub fn under(self, symmetries: impl IntoIterator<Item = Symmetry>) -> Self {
        Self { symmetries: symmetries.into_iter().collect(), ..self }
    }

    /// The distinct shapes that the symmetries give.
    pub(crate) fn variants(&self) -> Vec<(Symmetry, Grid<Option<T>>)> {
        let mut variants = Vec::new();
        for &symmetry in &self.symmetries {
            let cells = self.cells.transformed(symmetry);
            let is_new = |(known, other): &(_, _)| *known != symmetry && *other != cells;
            if variants.iter().all(is_new) {
                variants.push((symmetry, cells));
            }
        }
        variants
    }
}

/// The cells that a template requires, each with its offset from the corner.
pub(crate) fn required<T: Clone>(cells: &Grid<Option<T>>) -> impl Iterator<Item = (Offset, T)> {
    cells.cells().filter_map(|(pos, cell)| Some((pos.into(), cell.clone()?)))
}

/// Whether a template has cells, and lies at `rect` with none past a clipped edge or on another.
pub(crate) fn is_whole(grid: &impl GridLike, rect: Rect, edges: Edges) -> bool {
    !rect.size.is_empty() && grid.window(rect, edges).size() == rect.size
}

/// Every place where `template` fits `grid`, as [`find`](crate::find) gives them for a mask.
///
/// ```
/// # use torula_grid::*;
/// # use torula_spatial::*;
/// let letters: Grid<char> = "CXTA\n\
///                            AAXC\n\
///                            TXTX".parse()?;
/// let across = ValueTemplate::with_wildcard(&"CAT".parse()?, '?').under(Symmetry::ALL);
/// let slanted = ValueTemplate::with_wildcard(&"C??\n?A?\n??T".parse()?, '?').under(Symmetry::ALL);
///
/// assert_eq!(find_values(&letters, &across, Edges::CLIPPED).count(), 1);
/// assert_eq!(find_values(&letters, &across, Edges::WRAPPED).count(), 2);
/// assert_eq!(find_values(&letters, &slanted, Edges::CLIPPED).count(), 1);
/// # Ok::<(), ParseError>(())
/// ```
#[doc(alias = "word_search")]
pub fn find_values<'a, T: Clone + PartialEq, G: GridLike<Cell = T>>(
    grid: &'a G,
    template: &ValueTemplate<T>,
    edges: Edges,
) -> impl Iterator<Item = Match> + use<'a, T, G> {
    let variants = template.variants().into_iter();
    let variants: Vec<_> = variants
        .map(|(symmetry, cells)| (symmetry, cells.size(), Vec::from_iter(required(&cells))))
        .collect();
    let count = variants.len();
    let tries = grid.positions().flat_map(move |origin| (0..count).map(move |it| (origin, it)));
    tries.filter_map(move |(origin, variant)| {
        let (symmetry, size, ref required) = variants[variant];
        let holds = |(at, value): &(Offset, T)| grid.get_offset(origin, *at, edges) == Some(value);
        let rect = Rect::new(origin, size);
        (required.iter().all(holds) && is_whole(grid, rect, edges))
            .then_some(Match { rect, symmetry })
    })
}
