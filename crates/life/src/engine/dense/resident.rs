//! Any number of generations of a board that is small enough to stay in the cache.
//!
//! The rows are dealt out to the lanes, a band to each, so that a narrow board fills its vectors
//! too. With 10 rows and 4 lanes, each word across the board becomes this column:
//!
//! ```text
//!     9 2 5 8    halo: the last row of the lane before
//!     0 3 6 9
//!     1 4 7 0    the last lane goes on around the torus
//!     2 5 8 1
//!     3 6 9 2    halo: the first row of the lane after
//! ```

use std::mem;

use torula_grid::Size;

use super::strip::Border;
use crate::kernel::{Kernel, Logic, Scratch};
use crate::simd::{MAX_LANES, Vector};

/// A row's place in a column.
#[derive(Clone, Copy, Debug)]
struct Place {
    index: usize,
    lane: usize,
}

/// How a board lies in columns of vectors.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    border: Border,
    stride: usize,
    /// The last cell's place in the last word of a row.
    last_bit: u32,
    /// The rows in a lane, and their words. With 32 bits, the compiler knows that no index overflows.
    band: u32,
    band_words: u32,
    /// How many whole vectors of the board's words the last band has.
    squares: u32,
    last_row: Place,
    /// The row below the last lane if rows wrap, and else the dead row below the board.
    row_below: Place,
}

/// Computes `next`, which is `depth` generations after `now`.
pub(super) struct Resident<'a> {
    pub layout: &'a Layout,
    pub now: &'a [u64],
    pub depth: usize,
    pub next: &'a mut [u64],
}

impl Kernel for Resident<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, token: V::Token, logic: &mut impl Logic<V>) {
        let layout = self.layout;
        // One more column stands for the dead cells beside the board.
        let len = (layout.stride + 1) * layout.height();
        let mut scratch = Scratch::<V>::new(token, 2 * len);
        let (mut now, mut next) = scratch.vectors()[..2 * len].split_at_mut(len);
        if !layout.border.wraps_cols {
            now[len - layout.height()..].fill(V::splat(token, 0));
            next[len - layout.height()..].fill(V::splat(token, 0));
        }
        layout.deal(token, self.now, now);
        for _ in 0..self.depth {
            layout.fill_halos(token, now);
            layout.step(token, logic, now, next);
            if layout.border.is_frozen {
                layout.restore_border(token, now, next);
            }
            mem::swap(&mut now, &mut next);
        }
        layout.gather(now, self.next);
    }
}

impl Layout {
    pub(super) fn new(size: Size, border: Border, lanes: usize) -> Self {
        let (band, stride) = (size.rows.div_ceil(lanes), size.cols.div_ceil(64));
        let place = |row: usize| Place { index: 1 + row % band, lane: row / band };
        Self {
            border,
            stride,
            last_bit: ((size.cols - 1) % 64) as u32,
            band: band as u32,
            squares: (size.rows.saturating_sub((lanes - 1) * band) * stride / lanes) as u32,
            band_words: (band * stride) as u32,
            last_row: place(size.rows - 1),
            row_below: place(if border.wraps_rows { lanes * band % size.rows } else { size.rows }),
        }
    }

    /// The vectors in a column, with its two halos.
    #[inline(always)]
    fn height(&self) -> usize {
        self.band as usize + 2
    }

    /// The place in the columns of the word that follows the one at `at`, in reading order.
    #[inline(always)]
    fn after(&self, at: usize) -> usize {
        let (east, end) = (at + self.height(), self.stride * self.height());
        if east < end { east } else { east - end + 1 }
    }

    /// Takes a vector's worth of words from each band and transposes them, while all have so many.
    ///
    /// One word across is the commonest small board, and there the square stays in one piece.
    #[inline(always)]
    fn deal<V: Vector>(&self, token: V::Token, words: &[u64], columns: &mut [V]) {
        let (band, mut at) = (self.band_words as usize, 1);
        let mut square = [V::splat(token, 0); MAX_LANES];
        for turn in 0..self.squares as usize {
            for (lane, vector) in square[..V::LANES].iter_mut().enumerate() {
                let start = lane * band + turn * V::LANES;
                *vector = V::load(token, &words[start..start + V::LANES]);
            }
            V::transpose(&mut square);
            if self.stride == 1 {
                columns[at..at + V::LANES].copy_from_slice(&square[..V::LANES]);
                at += V::LANES;
            } else {
                for &vector in &square[..V::LANES] {
                    (columns[at], at) = (vector, self.after(at));
                }
            }
        }
        for word in self.squares as usize * V::LANES..band {
            let mut lanes = [0; MAX_LANES];
            for (lane, cells) in lanes[..V::LANES].iter_mut().enumerate() {
                let index = lane * band + word;
                *cells = *words.get(index).unwrap_or_else(|| &words[index % words.len()]);
            }
            (columns[at], at) = (V::load(token, &lanes), self.after(at));
        }
    }

    /// Undoes [`deal`](Self::deal).
    #[inline(always)]
    fn gather<V: Vector>(&self, columns: &[V], words: &mut [u64]) {
        let (band, mut at) = (self.band_words as usize, 1);
        let mut square = [columns[0]; MAX_LANES];
        for turn in 0..self.squares as usize {
            if self.stride == 1 {
                square[..V::LANES].copy_from_slice(&columns[at..at + V::LANES]);
                at += V::LANES;
            } else {
                for vector in &mut square[..V::LANES] {
                    (*vector, at) = (columns[at], self.after(at));
                }
            }
            V::transpose(&mut square);
            for (lane, vector) in square[..V::LANES].iter().enumerate() {
                let start = lane * band + turn * V::LANES;
                vector.store(&mut words[start..start + V::LANES]);
            }
        }
        for word in self.squares as usize * V::LANES..band {
            for lane in 0..V::LANES {
                if let Some(cells) = words.get_mut(lane * band + word) {
                    *cells = columns[at].lane(lane);
                }
            }
            at = self.after(at);
        }
    }

    #[inline(always)]
    fn fill_halos<V: Vector>(&self, token: V::Token, columns: &mut [V]) {
        let (Self { last_row, row_below, .. }, band) = (*self, self.band as usize);
        for word in 0..self.stride {
            let column = &mut columns[word * self.height()..][..band + 2];
            let (mut above, mut below) = (0, 0);
            if self.border.wraps_rows {
                above = column[last_row.index].lane(last_row.lane);
                below = column[row_below.index].lane(row_below.lane);
            } else if row_below.lane < V::LANES {
                let dead = V::only_lane(token, row_below.lane, !0);
                column[row_below.index] = column[row_below.index] & !dead;
            }
            column[0] = column[band].lanes_up(V::splat(token, above));
            column[band + 1] = column[1].lanes_down(V::splat(token, below));
        }
    }

    #[inline(always)]
    fn step<V: Vector>(
        &self,
        token: V::Token,
        logic: &mut impl Logic<V>,
        now: &[V],
        next: &mut [V],
    ) {
        let (Self { stride, last_bit, .. }, height) = (*self, self.height());
        let last = stride - 1;
        let [far_west, far_east] = if self.border.wraps_cols { [last, 0] } else { [stride; 2] };
        for word in 0..stride {
            // The word on each side, and the bit at which the western word of each joint ends.
            let (west, west_end) = if word == 0 { (far_west, last_bit) } else { (word - 1, 63) };
            let (east, own_end) = if word == last { (far_east, last_bit) } else { (word + 1, 63) };
            let next = &mut next[word * height + 1..][..height - 2];
            // One length for all, so that the loop needs no bounds checks.
            let column = |word: usize| &now[word * height..][..next.len() + 2];
            let columns = [column(west), column(word), column(east)];
            match [west_end, own_end] {
                // Constant shifts are faster, and with AVX-512 each pair is one instruction.
                [63, 63] => step_column(token, logic, columns, [63, 63], next),
                ends => step_column(token, logic, columns, ends, next),
            }
        }
    }

    #[inline(always)]
    fn restore_border<V: Vector>(&self, token: V::Token, now: &[V], next: &mut [V]) {
        for row in [Place { index: 1, lane: 0 }, self.last_row] {
            let frozen = V::only_lane(token, row.lane, !0);
            for at in (0..self.stride).map(|word| word * self.height() + row.index) {
                next[at] = frozen.select(now[at], next[at]);
            }
        }
        for (word, bit) in [(0, 0), (self.stride - 1, self.last_bit)] {
            let frozen = V::splat(token, 1 << bit);
            for at in (1..self.height() - 1).map(|index| word * self.height() + index) {
                next[at] = frozen.select(now[at], next[at]);
            }
        }
    }
}

#[inline(always)]
fn step_column<V: Vector>(
    token: V::Token,
    logic: &mut impl Logic<V>,
    [west, own, east]: [&[V]; 3],
    [west_end, own_end]: [u32; 2],
    next: &mut [V],
) {
    let on_board = V::splat(token, !0 >> (63 - own_end));
    logic.step(
        next.len(),
        #[inline(always)]
        |i| [own[i] << 1 | west[i] >> west_end, own[i], own[i] >> 1 | east[i] << own_end],
        #[inline(always)]
        |i, cells| next[i] = cells & on_board,
    );
}
