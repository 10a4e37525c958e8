//! Testing whether a board equals an earlier one, up to translation along wrapped axes.

use torula_grid::{BitGrid, Edges, Metric, Offset, Pos};

#[derive(Debug)]
pub(crate) struct Snapshot {
    cells: BitGrid,
    /// The population of each row. A translation only rotates this list.
    row_counts: Vec<u32>,
}

impl Snapshot {
    pub(crate) fn of(cells: &BitGrid) -> Self {
        Self { cells: cells.clone(), row_counts: row_counts(cells) }
    }

    pub(crate) fn population(&self) -> u64 {
        self.row_counts.iter().copied().map(u64::from).sum()
    }

    /// The shortest shift that turns the snapshot into `later`, which has the same population.
    pub(crate) fn shift_to(&self, later: &BitGrid, edges: Edges) -> Option<Offset> {
        if self.cells == *later {
            return Some(Offset::ZERO);
        } else if edges == Edges::CLIPPED {
            return None;
        }
        let (size, first) = (later.size(), self.cells.ones().next()?);
        let later_counts = row_counts(later);
        let (above, from_first) = self.row_counts.split_at(first.row);
        let counts_match = |&row: &usize| {
            let (later_above, later_below) = later_counts.split_at(row);
            from_first.iter().chain(above).eq(later_below.iter().chain(later_above))
        };
        // A candidate maps the first live cell to a live cell of a row where the counts line up.
        let cells_of = |row| (0..size.cols).map(move |col| Pos::new(row, col));
        let targets =
            (0..size.rows).filter(counts_match).flat_map(cells_of).filter(|&pos| later[pos]);
        let mut shifts: Vec<_> =
            targets.map(|pos| size.offset_between(first, pos, edges)).collect();
        shifts.retain(|shift| {
            (shift.rows == 0 || edges.wraps_rows()) && (shift.cols == 0 || edges.wraps_cols())
        });
        shifts.sort_by_key(|shift| shift.length(Metric::Manhattan));
        let lands = |pos, shift| size.step(pos, shift, edges).is_some_and(|pos| later[pos]);
        shifts.into_iter().find(|&shift| self.cells.ones().all(|pos| lands(pos, shift)))
    }
}

fn row_counts(cells: &BitGrid) -> Vec<u32> {
    let of_row = |row| cells.row_words(row).iter().map(|word| word.count_ones()).sum();
    (0..cells.size().rows).map(of_row).collect()
}
