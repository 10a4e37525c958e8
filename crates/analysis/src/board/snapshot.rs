//! Telling whether a board is an earlier one again, perhaps slid around a torus.

use torula_grid::{BitGrid, Edges, Metric, Offset, Pos};

#[derive(Debug)]
pub(super) struct Snapshot {
    cells: BitGrid,
    /// The population of each row. Sliding only rotates this list.
    profile: Vec<u32>,
}

impl Snapshot {
    pub(super) fn of(cells: &BitGrid) -> Self {
        Self { cells: cells.clone(), profile: profile(cells) }
    }

    pub(super) fn population(&self) -> u64 {
        self.profile.iter().copied().map(u64::from).sum()
    }

    /// The shortest slide that turns the snapshot into `later`, which has the same population.
    pub(super) fn shift_to(&self, later: &BitGrid, edges: Edges) -> Option<Offset> {
        if self.cells == *later {
            return Some(Offset::ZERO);
        } else if edges == Edges::CLIPPED {
            return None;
        }
        let (size, first) = (later.size(), self.cells.ones().next()?);
        let later_profile = profile(later);
        let (above, from_first) = self.profile.split_at(first.row);
        let fits_profile = |&row: &usize| {
            let (later_above, later_below) = later_profile.split_at(row);
            from_first.iter().chain(above).eq(later_below.iter().chain(later_above))
        };
        // The first live cell must have gone to a live cell of such a row.
        let cells_of = |row| (0..size.cols).map(move |col| Pos::new(row, col));
        let targets =
            (0..size.rows).filter(fits_profile).flat_map(cells_of).filter(|&pos| later[pos]);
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

fn profile(cells: &BitGrid) -> Vec<u32> {
    let of_row = |row| cells.row_words(row).iter().map(|word| word.count_ones()).sum();
    (0..cells.size().rows).map(of_row).collect()
}
