//! Straight walks: one ray from a cell, or all the lanes that cover a grid.

use core::ops::Range;

use num_integer::gcd;

use crate::{Direction, Edges, GridIter, Offset, Pos, Size};

impl Size {
    /// The positions reached from `from` by repeating `step`.
    ///
    /// The ray does not include `from`. It ends at a clipped edge or just before it would be back
    /// at `from`, so it is finite on a torus too. It is empty if `from` is outside the grid.
    ///
    /// ```
    /// # use torula_grid::*;
    /// let ray = |edges| Size::new(2, 4).ray(Pos::new(0, 2), Direction::East, edges);
    /// assert!(ray(Edges::CLIPPED).map(|pos| pos.col).eq([3]));
    /// assert!(ray(Edges::WRAPPED).map(|pos| pos.col).eq([3, 0, 1]));
    /// ```
    #[inline]
    pub fn ray<O: Into<Offset>>(
        self,
        from: Pos,
        step: O,
        edges: Edges,
    ) -> impl GridIter<Item = Pos> + use<O> {
        let step = step.into();
        self.walk(from, step, 1..self.walk_len(from, step, edges), edges)
    }

    /// Every straight line that runs in `direction`, each from end to end. Together they cover
    /// each position once.
    ///
    /// A lane that closes on itself starts in the row or column by which it would enter a clipped
    /// grid. The diagonals of a torus may wrap several times before they close.
    ///
    /// ```
    /// # use torula_grid::*;
    /// let lengths = |edges| Size::new(2, 4).lanes(Direction::SouthEast, edges).map(|l| l.len());
    /// assert!(lengths(Edges::CLIPPED).eq([1, 2, 2, 2, 1]));
    /// assert!(lengths(Edges::WRAPPED).eq([4, 4]));
    /// ```
    pub fn lanes(
        self,
        direction: Direction,
        edges: Edges,
    ) -> impl GridIter<Item = impl GridIter<Item = Pos>> {
        let step = direction.offset();
        let (from_side, from_end) = self.lane_counts(step, edges);
        let inward = |delta: isize, depth: usize, len: usize| match delta {
            ..0 => len - 1 - depth,
            0.. => depth,
        };
        (0..from_side.saturating_add(from_end)).map(move |lane| {
            // Lanes that start on a side come first, ordered to keep consecutive lanes adjacent.
            let (row, col) = match lane.checked_sub(from_side) {
                Some(col) => (0, col),
                None if from_end > 0 => (from_side - lane, 0),
                None => (lane, 0),
            };
            let start =
                Pos::new(inward(step.rows, row, self.rows), inward(step.cols, col, self.cols));
            self.walk(start, step, 0..self.walk_len(start, step, edges), edges)
        })
    }

    /// How many lanes start on the left or right side, and how many on the top or bottom end.
    fn lane_counts(self, step: Offset, edges: Edges) -> (usize, usize) {
        match (step, edges) {
            _ if self.is_empty() => (0, 0),
            (Offset { rows: 0, .. }, _) => (self.rows, 0),
            (Offset { cols: 0, .. }, _) | (_, Edges::WRAPPED_COLS) => (0, self.cols),
            (_, Edges::WRAPPED_ROWS) => (self.rows, 0),
            (_, Edges::WRAPPED) => (0, gcd(self.rows, self.cols)),
            (_, Edges::CLIPPED) => (self.rows - 1, self.cols),
        }
    }

    /// How many distinct positions a walk from `from` visits, `from` included.
    fn walk_len(self, from: Pos, step: Offset, edges: Edges) -> usize {
        if !self.contains(from) {
            return 0;
        }
        let (rows, cols) = self.axes(edges);
        let borders =
            [rows.steps_to_border(from.row, step.rows), cols.steps_to_border(from.col, step.cols)];
        if let Some(steps) = borders.into_iter().flatten().min() {
            return steps + 1;
        }
        let (down, across) = (rows.period(step.rows), cols.period(step.cols));
        (down / gcd(down, across)).saturating_mul(across)
    }

    #[inline]
    fn walk(
        self,
        from: Pos,
        step: Offset,
        counts: Range<usize>,
        edges: Edges,
    ) -> impl GridIter<Item = Pos> {
        counts.map(move |count| {
            self.advance(from, step, count, edges).expect("a walk ends before a clipped edge")
        })
    }
}
