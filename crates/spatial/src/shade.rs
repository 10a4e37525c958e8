//! Binary dilation along one axis of a torus, at a cost that does not depend on the radius.
//! The result is the *shade*: the cells that have a set cell other than themselves in range.

use alloc::vec;

use torula_grid::BitGrid;

/// The cells that have a set cell within `radius` rows above or below them, with rows wrapping.
/// The grid must not be empty.
///
/// This needs the union of every run of `radius` rows. Cut the rows into blocks of that height,
/// and each run is the tail of one block and the head of the next. Tails and heads grow a row at a
/// time, so a run costs two unions however long it is (the method of van Herk, Gil and Werman).
pub(crate) fn above_or_below(grid: &BitGrid, radius: usize) -> BitGrid {
    let (rows, stride) = (grid.size().rows, grid.words_per_row());
    // Half the height each way covers all the other rows, without wrapping back to this one.
    let radius = radius.min(rows / 2);
    let mut near = BitGrid::new(grid.size());
    if radius == 0 {
        return near;
    }
    near.edit_words(|near| {
        let wrap = |row: usize| if row < rows { row } else { row - rows };
        // A run matters to the row just above it, and to the row just below.
        let mut record = |run_start: usize, part: &[u64]| {
            for row in [wrap(run_start + rows - 1), wrap(run_start + radius)] {
                or_into(&mut near[row * stride..][..stride], part);
            }
        };
        let mut part = vec![0; stride];
        for top in (0..rows).step_by(radius) {
            let block = top..rows.min(top + radius);
            part.fill(0);
            for run_start in block.clone().rev() {
                or_into(&mut part, grid.row_words(run_start));
                record(run_start, &part);
            }
            part.fill(0);
            for row in block.end..block.end + radius - 1 {
                or_into(&mut part, grid.row_words(wrap(row)));
                if let Some(run_start) = (row + 1).checked_sub(radius).filter(|&at| at >= top) {
                    record(run_start, &part);
                }
            }
        }
    });
    near
}

/// Spreads the set cells of a row left and right, around the row's ends.
pub(crate) struct Sideways {
    cols: usize,
    radius: usize,
    /// Shift-and-or amounts. Each at most doubles the dilated width, up to the radius or 64 bits.
    shifts: [usize; 6],
}

impl Sideways {
    pub(crate) fn new(cols: usize, radius: usize) -> Self {
        let radius = radius.min(cols / 2);
        let shifts = [1, 2, 4, 8, 16, 32].map(|width| radius.saturating_sub(width).min(width));
        Self { cols, radius, shifts }
    }

    /// Sets in `shade` each cell that has another cell of `row` within the radius.
    pub(crate) fn spread(&self, row: &[u64], shade: &mut [u64]) {
        let Self { cols, radius, shifts } = *self;
        let Some((first, last)) = first_and_last(row).filter(|_| radius > 0) else { return };

        // Within each word, dilate by shift-and-or.
        for (shade, word) in shade.iter_mut().zip(row) {
            let right = shifts.iter().fold(word << 1, |bits, shift| bits | bits << shift);
            let left = shifts.iter().fold(word >> 1, |bits, shift| bits | bits >> shift);
            *shade |= right | left;
        }

        // Across words, only the nearest set cell matters: carry how many more cells it shades.
        let mut carry = radius.saturating_sub(cols - 1 - last);
        for (shade, word) in shade.iter_mut().zip(row) {
            *shade |= !u64::MAX.unbounded_shl(carry.min(64) as u32);
            let reach = if *word == 0 { carry } else { radius };
            carry = reach.saturating_sub(word.leading_zeros() as usize);
        }
        let padding = row.len() * 64 - cols;
        let mut carry = radius.saturating_sub(first) + padding;
        for (shade, word) in shade.iter_mut().zip(row).rev() {
            *shade |= !u64::MAX.unbounded_shr(carry.min(64) as u32);
            let reach = if *word == 0 { carry } else { radius };
            carry = reach.saturating_sub(word.trailing_zeros() as usize);
        }
    }
}

/// The columns of the first and the last set cell of a row.
fn first_and_last(row: &[u64]) -> Option<(usize, usize)> {
    let first = row.iter().position(|&word| word != 0)?;
    let last = row.iter().rposition(|&word| word != 0)?;
    Some((
        first * 64 + row[first].trailing_zeros() as usize,
        last * 64 + row[last].ilog2() as usize,
    ))
}

pub(crate) fn or_into(target: &mut [u64], source: &[u64]) {
    target.iter_mut().zip(source).for_each(|(target, source)| *target |= source);
}
