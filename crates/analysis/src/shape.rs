//! Bounding boxes, and sets of cells normalized for translation.

use torula_grid::Offset;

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
}

/// Live cells in row-major order, relative to the top left corner of their bounding box.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape(Vec<Offset>);

impl Shape {
    /// The shape of some cells, and the top left corner of their bounding box.
    pub(crate) fn of(cells: impl IntoIterator<Item = Offset>) -> (Self, Offset) {
        let mut cells = sorted(cells);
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
    let mut cells: Vec<_> = cells.into_iter().collect();
    cells.sort_unstable_by_key(|cell| (cell.rows, cell.cols));
    cells
}
