//! Bits to pixels, by copying runs of pixels from a small table.

use alloc::vec::Vec;
use core::iter;

use crate::BitGrid;

impl BitGrid {
    /// Draws each cell as a square of `scale` by `scale` pixels: `colors[1]` if it is set, and
    /// otherwise `colors[0]`.
    ///
    /// `pixels` holds rows of `width` pixels, and the grid goes in its top left corner. Cells that
    /// do not fit are left out, and pixels beyond the grid keep their color. For a buffer of RGBA
    /// bytes, pass `bytes.as_chunks_mut::<4>().0`.
    ///
    /// ```
    /// # use torula_grid::*;
    /// let checks: BitGrid = "#.\n.#".parse()?;
    /// let mut screen = [7_u32; 5 * 3];
    /// checks.paint(&mut screen, 5, 2, [0, 1]);
    /// assert_eq!(screen, [
    ///     1, 1, 0, 0, 7,
    ///     1, 1, 0, 0, 7,
    ///     0, 0, 1, 1, 7,
    /// ]);
    /// # Ok::<(), ParseError>(())
    /// ```
    #[doc(alias = "render", alias = "blit", alias = "to_pixels")]
    pub fn paint<P: Copy>(&self, pixels: &mut [P], width: usize, scale: usize, colors: [P; 2]) {
        let across = self.size.cols.saturating_mul(scale).min(width).min(pixels.len());
        if across == 0 {
            return;
        }
        // A run is the pixels of a few cells: enough to be worth a copy, and in few combinations.
        let (cells, run) = match scale {
            1 => (8, 8),
            2..8 => (4, 4 * scale),
            _ => (1, scale.min(across)),
        };
        let cell = |bits: usize, cell: usize| iter::repeat_n(colors[bits >> cell & 1], run / cells);
        let mut table = Vec::with_capacity(run << cells);
        (0..1 << cells).for_each(|bits| (0..cells).for_each(|at| table.extend(cell(bits, at))));

        for (band, words) in pixels.chunks_mut(width.saturating_mul(scale)).zip(self.word_rows()) {
            let mut lines = band.chunks_mut(width).map(|line| {
                let len = line.len().min(across);
                &mut line[..len]
            });
            let Some(first) = lines.next() else { return };
            match scale {
                // Copies of a constant length need no call.
                1 => paint_line(first, words, &table, 8, 8),
                2 => paint_line(first, words, &table, 4, 8),
                _ => paint_line(first, words, &table, cells, run),
            }
            lines.for_each(|line| line.copy_from_slice(&first[..line.len()]));
        }
    }
}

/// `table` has a `run` of pixels for each combination of so many `cells`.
#[inline(always)]
fn paint_line<P: Copy>(line: &mut [P], words: &[u64], table: &[P], cells: usize, run: usize) {
    let table = &table[..run << cells];
    let entry = |bits: u64| &table[(bits as usize & ((1 << cells) - 1)) * run..][..run];
    for (pixels, &word) in line.chunks_mut(run.saturating_mul(64 / cells)).zip(words) {
        let (mut runs, mut bits) = (pixels.chunks_exact_mut(run), word);
        for pixels in &mut runs {
            pixels.copy_from_slice(entry(bits));
            bits >>= cells;
        }
        let rest = runs.into_remainder();
        if !rest.is_empty() {
            rest.copy_from_slice(&entry(bits)[..rest.len()]);
        }
    }
}
