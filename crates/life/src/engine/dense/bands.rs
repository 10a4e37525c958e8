//! Sharing the rows of a board among threads.

use std::iter;

#[cfg(feature = "rayon")]
use rayon::prelude::*;
use torula_grid::BitGrid;

use super::tiles::TILE_ROWS;

/// Vector updates that take long enough to be worth waking a thread for: some 50 µs.
const WORK_PER_BAND: usize = 150_000;

/// A band this tall loses little to the rows that it shares with its neighbors.
const AMPLE_ROWS: usize = 2048;

/// The least rows in a band at the end of a job.
const LAST_ROWS: usize = 512;

/// The usual rows in a band, for a job of `work` word updates. It is a whole number of tiles.
pub(super) fn height(rows: usize, work: usize) -> usize {
    let bands = match work / WORK_PER_BAND {
        // Asking for the number of threads would start them.
        0 | 1 => 1,
        worthwhile => match threads() {
            1 => 1,
            // Spare bands let a thread with quiet rows help the others.
            threads => worthwhile.min(threads * (rows / threads / AMPLE_ROWS).clamp(1, 8)),
        },
    };
    rows.div_ceil(bands).next_multiple_of(TILE_ROWS)
}

/// Those of rayon's current pool, which this starts.
pub(crate) fn threads() -> usize {
    #[cfg(feature = "rayon")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "rayon"))]
    1
}

/// Calls `work` with each band's first row, its words, and its share of `tiles`.
///
/// `tiles` has the same number of entries for each row of tiles.
pub(super) fn for_each<T: Send>(
    cells: &mut BitGrid,
    height: usize,
    mut tiles: &mut [T],
    work: impl Fn(usize, &mut [u64], &mut [T]) + Sync,
) {
    let (rows, stride) = (cells.size().rows, cells.words_per_row());
    cells.edit_words(|mut words| {
        if height >= rows {
            return work(0, words, tiles);
        }
        let (across, threads, mut top) = (tiles.len() / rows.div_ceil(TILE_ROWS), threads(), 0);
        let bands = iter::from_fn(|| {
            let left = rows - top;
            // Guided scheduling: with bands to spare, they get shorter, so that threads end together.
            let guided = || (2 * left / (3 * threads)).clamp(LAST_ROWS.min(height), 2 * height);
            let height = if rows > height * threads { guided() } else { height };
            let height = height.next_multiple_of(TILE_ROWS).min(left);
            let band = words.split_off_mut(..height * stride).filter(|band| !band.is_empty())?;
            top += height;
            Some((top - height, band, tiles.split_off_mut(..height.div_ceil(TILE_ROWS) * across)?))
        });
        #[cfg(feature = "rayon")]
        let bands = bands.par_bridge();
        bands.for_each(|(top, words, tiles)| work(top, words, tiles));
    });
}
