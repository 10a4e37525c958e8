//! Which cells have nothing near them.
//!
//! A square is a column swept sideways. So one routine spreads each occupant up and down, and the
//! same routine, on the transposed grid, spreads the result left and right.

use alloc::vec;

use torula_grid::{BitGrid, Edges, Rect, Symmetry};

/// The cells with `radius` empty cells on every side: the square that reaches that far from them
/// holds no *other* occupant, and runs over no clipped edge.
///
/// A cell's own occupant is never in its way, even round a small torus. Intersect the result with
/// some occupants to find those that stand alone, or subtract them all to find places to build.
///
/// The time is proportional to the area, at 64 cells a word, whatever the radius.
///
/// ```
/// # use torula_grid::*;
/// # use torula_spatial::*;
/// let trees: BitGrid = "......\n\
///                       .#...#\n\
///                       ......".parse()?;
/// let roomy = |edges| clearance(&trees, 1, edges);
///
/// assert!((roomy(Edges::CLIPPED) & &trees).ones().eq([Pos::new(1, 1)]));
/// assert!((roomy(Edges::CLIPPED) - &trees).ones().eq([Pos::new(1, 3)]));
/// assert_eq!(roomy(Edges::WRAPPED) & &trees, trees);
/// # Ok::<(), ParseError>(())
/// ```
pub fn clearance(occupied: &BitGrid, radius: usize, edges: Edges) -> BitGrid {
    let in_own_column = above_or_below(occupied, radius);
    let columns = (&in_own_column | occupied).transformed(Symmetry::Transpose);
    let in_other_columns = above_or_below(&columns, radius).transformed(Symmetry::Transpose);
    let mut clear = !(in_other_columns | &in_own_column);

    // All that was done as if on a torus. Only cells too near a clipped edge could tell.
    let size = occupied.size();
    let borders = |len: usize| [0..radius, len.saturating_sub(radius)..len];
    for rows in borders(size.rows).into_iter().filter(|_| !edges.wraps_rows()) {
        clear.fill_rect(Rect::from_ranges(rows, 0..size.cols), false);
    }
    for cols in borders(size.cols).into_iter().filter(|_| !edges.wraps_cols()) {
        clear.fill_rect(Rect::from_ranges(0..size.rows, cols), false);
    }
    clear
}

/// The cells that have a set cell within `radius` rows above or below them, with rows wrapping.
///
/// This needs the union of every run of `radius` rows. Cut the rows into blocks of that height,
/// and each run is the tail of one block and the head of the next. Tails and heads grow a row at a
/// time, so a run costs two unions however long it is (the method of van Herk, Gil and Werman).
fn above_or_below(grid: &BitGrid, radius: usize) -> BitGrid {
    let (rows, width) = (grid.size().rows, grid.words_per_row());
    // Half a lap each way reaches every other row, and not the row itself.
    let radius = radius.min(rows / 2);
    let mut near = BitGrid::new(grid.size());
    if radius == 0 || width == 0 {
        return near;
    }
    near.edit_words(|near| {
        let wrap = |row: usize| if row < rows { row } else { row - rows };
        // A run matters to the row just above it, and to the row just below.
        let mut record = |run_start: usize, part: &[u64]| {
            for row in [wrap(run_start + rows - 1), wrap(run_start + radius)] {
                unite(&mut near[row * width..][..width], part);
            }
        };
        let mut part = vec![0; width];
        for top in (0..rows).step_by(radius) {
            let block = top..rows.min(top + radius);
            part.fill(0);
            for run_start in block.clone().rev() {
                unite(&mut part, grid.row_words(run_start));
                record(run_start, &part);
            }
            part.fill(0);
            for row in block.end..block.end + radius - 1 {
                unite(&mut part, grid.row_words(wrap(row)));
                if let Some(run_start) = (row + 1).checked_sub(radius).filter(|&at| at >= top) {
                    record(run_start, &part);
                }
            }
        }
    });
    near
}

fn unite(target: &mut [u64], source: &[u64]) {
    target.iter_mut().zip(source).for_each(|(target, source)| *target |= source);
}
