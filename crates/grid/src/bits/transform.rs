//! Bit-parallel rotation and reflection.

use alloc::vec;

use super::words;
use crate::{BitGrid, Symmetry};

impl BitGrid {
    /// A copy that is turned or mirrored.
    ///
    /// ```
    /// # use torula_grid::*;
    /// let hook: BitGrid = "###\n#..".parse()?;
    /// assert_eq!(hook.transformed(Symmetry::RotateRight).to_string(), "##\n.#\n.#");
    /// # Ok::<(), ParseError>(())
    /// ```
    #[must_use]
    #[doc(alias = "rotate", alias = "flip", alias = "transpose")]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let steps = symmetry.steps();
        let mut grid = if steps.transpose { self.transposed() } else { self.clone() };
        if steps.flip_top_bottom {
            grid.flip_top_bottom();
        }
        if steps.flip_left_right {
            grid.flip_left_right();
        }
        grid
    }

    fn flip_top_bottom(&mut self) {
        let mut rows = self.word_rows_mut();
        while let (Some(top), Some(bottom)) = (rows.next(), rows.next_back()) {
            top.swap_with_slice(bottom);
        }
    }

    fn flip_left_right(&mut self) {
        let padding = self.size.cols.wrapping_neg() % 64;
        let mut mirrored = vec![];
        for row in self.word_rows_mut() {
            mirrored.clear();
            mirrored.extend(row.iter().rev().map(|word| word.reverse_bits()));
            row.fill(0);
            // Mirroring whole words brought the padding to the front.
            words::or_shifted(row, &mirrored, -padding.cast_signed());
        }
    }

    /// Transposes each block of 64 by 64 cells, and moves it across the diagonal.
    fn transposed(&self) -> Self {
        let mut turned = Self::new(Symmetry::Transpose.map_size(self.size));
        if self.size.is_empty() {
            return turned;
        }
        let (stride, turned_stride) = (self.words_per_row(), turned.words_per_row());
        for (block_row, band) in self.words.chunks(64 * stride).enumerate() {
            for (block_col, turned_band) in turned.words.chunks_mut(64 * turned_stride).enumerate()
            {
                let mut block = [0; 64];
                for (word, row) in block.iter_mut().zip(band.chunks_exact(stride)) {
                    *word = row[block_col];
                }
                transpose_block(&mut block);
                for (word, row) in
                    block.into_iter().zip(turned_band.chunks_exact_mut(turned_stride))
                {
                    row[block_row] = word;
                }
            }
        }
        turned
    }
}

/// Transposes a 64 by 64 bit matrix by recursive block swaps: exchange the top right and bottom
/// left quarters, then do the same inside every quarter. A pass handles all squares of one size.
fn transpose_block(block: &mut [u64; 64]) {
    for half in [32, 16, 8, 4, 2, 1] {
        let left_halves = u64::MAX / ((1 << half) + 1);
        for square in block.chunks_exact_mut(2 * half) {
            let (top, bottom) = square.split_at_mut(half);
            for (top, bottom) in top.iter_mut().zip(bottom) {
                let differing = (*top >> half ^ *bottom) & left_halves;
                *top ^= differing << half;
                *bottom ^= differing;
            }
        }
    }
}
