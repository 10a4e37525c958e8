//! Bounding boxes, and sets of cells normalized for translation.

use torula_grid::{Offset, Size};
use torula_life::Tiled;
use torula_life::internal::corners;

/// A bounding box. Both corners are inclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extent {
    pub min: Offset,
    pub max: Offset,
}

impl Extent {
    fn of_cell(cell: Offset) -> Self {
        Self { min: cell, max: cell }
    }

    pub(crate) fn of(cells: impl IntoIterator<Item = Offset>) -> Self {
        Self::around(cells.into_iter().map(Self::of_cell))
    }

    /// Of an empty plane, it is the cell at the origin.
    pub(crate) fn of_plane(plane: &Tiled) -> Self {
        Self::of(corners(plane).into_iter().flatten())
    }

    /// The bounding box of `boxes`, or the cell at the origin if there are none.
    pub(crate) fn around(boxes: impl Iterator<Item = Self>) -> Self {
        let union = |a: Self, b: Self| Self {
            min: Offset::new(a.min.rows.min(b.min.rows), a.min.cols.min(b.min.cols)),
            max: Offset::new(a.max.rows.max(b.max.rows), a.max.cols.max(b.max.cols)),
        };
        boxes.reduce(union).unwrap_or(Self::of_cell(Offset::ZERO))
    }

    pub(crate) fn moved_by(self, offset: Offset) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    pub(crate) fn size(self) -> Size {
        Size::new(
            self.min.rows.abs_diff(self.max.rows) + 1,
            self.min.cols.abs_diff(self.max.cols) + 1,
        )
    }

    pub(crate) fn corners(self) -> [Offset; 4] {
        let Self { min, max } = self;
        [min, Offset::new(min.rows, max.cols), Offset::new(max.rows, min.cols), max]
    }

    /// The distance along the axis where it is greater. It is at most 0 if the boxes overlap.
    pub(crate) fn distance_to(self, other: Self) -> isize {
        let (after, before) = (other.min - self.max, self.min - other.max);
        after.rows.max(after.cols).max(before.rows).max(before.cols)
    }
}

/// Live cells in row-major order, relative to the top left corner of their bounding box.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape(Vec<Offset>);

impl Shape {
    /// The shape of some cells, and the top left corner of their bounding box.
    pub(crate) fn of(cells: impl IntoIterator<Item = Offset>) -> (Self, Offset) {
        Self::of_sorted(sorted(cells))
    }

    /// The same, for cells in row-major order.
    pub(crate) fn of_sorted(mut cells: Vec<Offset>) -> (Self, Offset) {
        let corner = Extent::of(cells.iter().copied()).min;
        cells.iter_mut().for_each(|cell| *cell -= corner);
        (Self(cells), corner)
    }

    pub(crate) fn population(&self) -> u64 {
        self.0.len() as u64
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Offset> + Clone {
        self.0.iter().copied()
    }

    pub(crate) fn cells_at(&self, corner: Offset) -> impl Iterator<Item = Offset> {
        self.cells().map(move |cell| cell + corner)
    }
}

/// The cells in row-major order.
pub(crate) fn sorted(cells: impl IntoIterator<Item = Offset>) -> Vec<Offset> {
    // Nested iterators run faster by `for_each` than by `collect`.
    let (cells, mut list) = (cells.into_iter(), Vec::new());
    list.reserve(cells.size_hint().0);
    cells.for_each(|cell| list.push(cell));
    list.sort_unstable_by_key(|&cell| rank(cell));
    list
}

/// A number that rises in row-major order, and is compared without a branch.
pub(crate) fn rank(cell: Offset) -> i128 {
    ((cell.rows as i128) << 64) + cell.cols as i128
}
