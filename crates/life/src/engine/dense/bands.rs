//! Sharing the rows of a board among threads.

#[cfg(feature = "rayon")]
use rayon::prelude::*;
use torula_grid::BitGrid;

use super::tiles::TILE_ROWS;

/// Vector updates that take long enough to be worth waking a thread for: some 50 µs.
const WORK_PER_BAND: usize = 150_000;

/// A band this tall loses little to the rows that it shares with its neighbors.
const AMPLE_ROWS: usize = 2048;

/// The rows in a band, for a job of `work` word updates. It is a whole number of tiles.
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

fn threads() -> usize {
    #[cfg(feature = "rayon")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "rayon"))]
    1
}

/// Calls `work` with each band's first row, its words, and its share of `extras`.
pub(super) fn for_each<T: Send>(
    cells: &mut BitGrid,
    height: usize,
    (extras, share): (&mut [T], usize),
    work: impl Fn(usize, &mut [u64], &mut [T]) + Sync,
) {
    let len = height * cells.words_per_row();
    let work = |(band, (words, extras)): (usize, (&mut [u64], &mut [T]))| {
        work(band * height, words, extras);
    };
    cells.edit_words(|words| {
        #[cfg(feature = "rayon")]
        if words.len() > len {
            let bands = words.par_chunks_mut(len).zip(extras.par_chunks_mut(share));
            return bands.enumerate().with_max_len(1).for_each(work);
        }
        words.chunks_mut(len).zip(extras.chunks_mut(share)).enumerate().for_each(work);
    });
}
