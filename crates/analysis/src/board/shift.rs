//! Testing whether a board equals an earlier one, up to translation along wrapped axes.

use torula_grid::{BitGrid, Edges, Metric, Offset, Pos};

/// The shortest shift that turns `early` into `late`, which has the same population.
pub(crate) fn shift_between(early: &BitGrid, late: &BitGrid, edges: Edges) -> Option<Offset> {
    if early == late {
        return Some(Offset::ZERO);
    } else if edges == Edges::CLIPPED {
        return None;
    }
    let (size, first) = (late.size(), early.ones().next()?);
    let (early_counts, late_counts) = (row_counts(early), row_counts(late));
    let (above, from_first) = early_counts.split_at(first.row);
    let counts_match = |&row: &usize| {
        let (late_above, late_below) = late_counts.split_at(row);
        from_first.iter().chain(above).eq(late_below.iter().chain(late_above))
    };
    // A candidate maps the first live cell to a live cell of a row where the counts line up.
    let cells_of = |row| (0..size.cols).map(move |col| Pos::new(row, col));
    let targets = (0..size.rows).filter(counts_match).flat_map(cells_of).filter(|&pos| late[pos]);
    let mut shifts: Vec<_> = targets.map(|pos| size.offset_between(first, pos, edges)).collect();
    shifts.retain(|shift| {
        (shift.rows == 0 || edges.wraps_rows()) && (shift.cols == 0 || edges.wraps_cols())
    });
    shifts.sort_by_key(|shift| shift.length(Metric::Manhattan));
    let lands = |pos, shift| size.step(pos, shift, edges).is_some_and(|pos| late[pos]);
    shifts.into_iter().find(|&shift| early.ones().all(|pos| lands(pos, shift)))
}

/// The population of each row. A translation only rotates this list.
pub(super) fn row_counts(cells: &BitGrid) -> Vec<u32> {
    let of_row = |row| cells.row_words(row).iter().map(|word| word.count_ones()).sum();
    (0..cells.size().rows).map(of_row).collect()
}
