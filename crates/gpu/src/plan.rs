//! Cutting a board up: into slabs of rows that fit a buffer, and each slab into tiles.
//!
//! A tile is one strip of one band of rows, and one invocation of a shader. The *inner* tiles are
//! those that read only their own slab and touch no edge of the board. The others are *outer*.

use std::ops::Range;

use torula_grid::Size;

use crate::error::{GpuError, Result};
use crate::strip::{STRIP_BYTES, STRIP_COLS};

/// A strip has room for four columns on each side, so a pass can run four generations.
pub(crate) const MAX_DEPTH: usize = 4;

/// As in `slab.wgsl`.
const WORKGROUP: usize = 64;

/// One dispatch steps a whole slab, and even a small GPU must finish it before a desktop's
/// watchdog resets the device, which can take from a few hundred milliseconds to two seconds.
const MAX_SLAB_BYTES: u64 = 1 << 30;

/// About how many invocations keep the largest GPUs busy.
const AMPLE_TILES: usize = 1 << 17;

/// Each band computes the rows around it again, so taller bands waste less but make fewer tiles.
const BAND_ROWS: (usize, usize) = (16, 128);

/// One slab's place on its board.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub board: Size,
    pub rows: Range<usize>,
}

impl Plan {
    /// The fewest slabs that fit, of nearly equal heights. A pass reads only adjacent slabs.
    pub(crate) fn split(board: Size, max_bytes: u64) -> Result<Vec<Self>> {
        let max_strips = (max_bytes.min(MAX_SLAB_BYTES) / STRIP_BYTES) as usize;
        let max_rows = max_strips / board.cols.div_ceil(STRIP_COLS);
        if max_rows < 2 * MAX_DEPTH {
            return Err(GpuError::TooWide { max_cols: max_strips / (2 * MAX_DEPTH) * STRIP_COLS });
        }
        let slabs = board.rows.div_ceil(max_rows);
        let top = |slab: usize| slab * (board.rows / slabs) + slab.min(board.rows % slabs);
        Ok((0..slabs).map(|slab| Self { board, rows: top(slab)..top(slab + 1) }).collect())
    }

    /// The bytes of the two generations of a board.
    pub(crate) fn bytes_for(board: Size) -> usize {
        let strips = board.rows.saturating_mul(board.cols.div_ceil(STRIP_COLS));
        strips.saturating_mul(2 * STRIP_BYTES as usize)
    }

    pub(crate) fn strips(&self) -> usize {
        self.board.cols.div_ceil(STRIP_COLS)
    }

    /// Where a row of the board starts in the slab's buffers.
    pub(crate) fn offset_of(&self, row: usize) -> u64 {
        ((row - self.rows.start) * self.strips()) as u64 * STRIP_BYTES
    }

    /// Enough for every tile, and for the gap between the outer tiles and the inner ones.
    pub(crate) fn workgroups(&self) -> u32 {
        (self.bands() * self.strips()).div_ceil(WORKGROUP) as u32 + 1
    }

    /// The fields of `Slab` in `slab.wgsl`, padded as a uniform must be.
    pub(crate) fn uniform(&self, above: &Self) -> [u32; 12] {
        let (rows, cols) = (self.rows.len(), self.board.cols);
        // An inner tile prefetches, so it loads one row more than it uses.
        let inner_bands = (rows.saturating_sub(MAX_DEPTH + 1) / self.band_rows()).saturating_sub(1);
        let inner_strips = cols.saturating_sub(STRIP_COLS + MAX_DEPTH) / STRIP_COLS;
        [
            cols,
            self.strips(),
            inner_strips,
            rows,
            self.band_rows(),
            self.bands(),
            inner_bands,
            above.rows.len(),
            usize::from(self.rows.start == 0),
            usize::from(self.rows.end == self.board.rows),
            0,
            0,
        ]
        .map(|field| field as u32)
    }

    fn band_rows(&self) -> usize {
        (self.rows.len() * self.strips() / AMPLE_TILES).clamp(BAND_ROWS.0, BAND_ROWS.1) / 2 * 2
    }

    fn bands(&self) -> usize {
        self.rows.len().div_ceil(self.band_rows())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slabs_cover_the_board_within_the_limit() {
        for rows in 1..200 {
            let slabs = Plan::split(Size::new(rows, 121), 8 * 32).unwrap();
            assert!(slabs.iter().flat_map(|slab| slab.rows.clone()).eq(0..rows));
            assert!(slabs.iter().all(|slab| (rows.min(MAX_DEPTH)..=8).contains(&slab.rows.len())));
        }
        let too_wide = Plan::split(Size::new(9, 241), 8 * 32).unwrap_err();
        assert_eq!(too_wide, GpuError::TooWide { max_cols: 240 });
    }
}
