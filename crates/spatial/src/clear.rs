//! Finding the cells with no occupant nearby, as the complement of a binary dilation.
//!
//! Dilation by a square is separable, so it is done vertically and then horizontally. Both passes
//! wrap. That affects only cells too near a clipped edge, which have no clearance anyway.

use alloc::vec;

use torula_grid::{BitGrid, Edges, Rect};

use crate::shade::{Sideways, above_or_below, or_into};

/// The cells with `radius` empty cells on every side: the square that reaches that far from them
/// holds no *other* occupant, and runs over no clipped edge.
///
/// A cell's own occupant never counts, even on a small torus. Intersect the result with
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
    let size = occupied.size();
    if size.is_empty() {
        return BitGrid::new(size);
    }
    let (stride, sideways) = (occupied.words_per_row(), Sideways::new(size.cols, radius));
    let mut clear = above_or_below(occupied, radius);
    clear.edit_words(|words| {
        let mut columns = vec![0; stride];
        for (row, shade) in words.chunks_exact_mut(stride).enumerate() {
            columns.copy_from_slice(occupied.row_words(row));
            or_into(&mut columns, shade);
            sideways.spread(&columns, shade);
            shade.iter_mut().for_each(|word| *word = !*word);
        }
    });

    let borders = |len: usize| [0..radius, len.saturating_sub(radius)..len];
    for rows in borders(size.rows).into_iter().filter(|_| !edges.wraps_rows()) {
        clear.fill_rect(Rect::from_ranges(rows, 0..size.cols), false);
    }
    for cols in borders(size.cols).into_iter().filter(|_| !edges.wraps_cols()) {
        clear.fill_rect(Rect::from_ranges(0..size.rows, cols), false);
    }
    clear
}
