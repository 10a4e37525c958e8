//! Pictures at one cell a pixel, each at about the cost of copying it.

use std::ops::Range;

use torula_grid::{BitGrid, Edges, Offset, Pos, Size};

use crate::simd::{Cpu, MAX_LANES, Routine, Vector};

/// The most words across that are gathered at once, so that they stay in the first-level cache.
const WORDS_ACROSS: usize = 32;

/// Fills an empty picture with the cells of a bitmap from `corner` on.
pub(super) fn copy_bitmap(cpu: Cpu, picture: &mut BitGrid, bitmap: &BitGrid, corner: Offset) {
    let (Ok(top), Ok(left)) = (usize::try_from(corner.rows), usize::try_from(corner.cols)) else {
        let at = Offset::new(corner.rows.saturating_neg(), corner.cols.saturating_neg());
        return picture.paste(at, bitmap, Edges::CLIPPED);
    };
    let stride = picture.words_per_row();
    let across = stride.min(bitmap.words_per_row().saturating_sub(left / 64));
    if across > 0 {
        let (cpu, corner) = (cpu.at_most(across - 1), Pos::new(top, left));
        picture.edit_words(|words| cpu.run(Crop { bitmap, corner, across, words, stride }));
    }
}

struct Crop<'a> {
    bitmap: &'a BitGrid,
    corner: Pos,
    /// The words of each row that are written.
    across: usize,
    words: &'a mut [u64],
    stride: usize,
}

impl Routine for Crop<'_> {
    #[inline(always)]
    fn run<V: Vector>(self, token: V::Token) {
        let Self { bitmap, corner, across, words, stride } = self;
        let (first, bit, last) = (corner.col / 64, corner.col as u32 % 64, across - 1);
        let rows = bitmap.words().chunks_exact(bitmap.words_per_row()).skip(corner.row);
        for (to, row) in words.chunks_exact_mut(stride).zip(rows) {
            let (to, row) = (&mut to[..across], &row[first..]);
            // The last word may have none after it.
            to[last] = row[last] >> bit | row.get(across).unwrap_or(&0) << 1 << (63 - bit);
            let tail = last.saturating_sub(V::LANES);
            shift_words::<V>(token, &mut to[..last], row, bit);
            shift_words::<V>(token, &mut to[tail..last], &row[tail..], bit);
        }
    }
}

/// Fills the whole vectors of `to` with the cells of `row` from `bit` on.
#[inline(always)]
fn shift_words<V: Vector>(token: V::Token, to: &mut [u64], row: &[u64], bit: u32) {
    let pairs = row.chunks_exact(V::LANES).zip(row[1..].chunks_exact(V::LANES));
    for (to, (own, next)) in to.chunks_exact_mut(V::LANES).zip(pairs) {
        (V::load(token, own) >> bit | V::load(token, next) << 1 << (63 - bit)).store(to);
    }
}

/// How many blocks a picture touches, if its first pixel lies at `inset` in the first one.
pub(crate) fn blocks_under(picture: Size, inset: Pos, side: usize) -> Size {
    Size::new((inset.row + picture.rows).div_ceil(side), (inset.col + picture.cols).div_ceil(side))
}

/// Fills an empty picture from the [blocks under](blocks_under) it, where `None` is a dead block.
///
/// A block has a word for each row, from the lowest bit. `block_at` must be `#[inline(always)]`.
pub(crate) fn draw_blocks<const SIDE: usize>(
    picture: &mut BitGrid,
    inset: Pos,
    block_at: impl Fn(Pos) -> Option<[u64; SIDE]>,
) {
    let size = picture.size();
    picture.edit_words(|words| Cpu::best().run(Mosaic { block_at, size, inset, words }));
}

/// Written straight to the picture, a block would touch a cache line for every word. So a band of
/// blocks is first shifted into columns of whole words, and those are transposed into rows.
struct Mosaic<'a, F> {
    block_at: F,
    size: Size,
    inset: Pos,
    words: &'a mut [u64],
}

/// One word of each of a band's rows.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Column<const SIDE: usize>([u64; SIDE]);

impl<const SIDE: usize, F: Fn(Pos) -> Option<[u64; SIDE]>> Routine for Mosaic<'_, F> {
    #[inline(always)]
    fn run<V: Vector>(self, token: V::Token) {
        let Self { block_at, size, inset, words } = self;
        let (blocks, stride) = (blocks_under(size, inset, SIDE), size.cols.div_ceil(64));
        let across = stride.div_ceil(stride.div_ceil(WORDS_ACROSS));
        // One more column on each side takes what hangs over.
        let mut columns = [Column([0; SIDE]); WORDS_ACROSS + 2];
        for band in 0..blocks.rows {
            let top = (band * SIDE).max(inset.row);
            let rows = top % SIDE..SIDE.min(inset.row + size.rows - band * SIDE);
            for first_word in starts(stride, across) {
                let (left, mut written) = (inset.col + 64 * first_word, 0);
                for col in left / SIDE..(left + 64 * across).div_ceil(SIDE).min(blocks.cols) {
                    let Some(block) = block_at(Pos::new(band, col)) else { continue };
                    let start = 64 + col * SIDE - left;
                    let word = start / 64;
                    columns[written.min(word + 1)..word + 1].fill(Column([0; SIDE]));
                    append::<V, SIDE>(token, &mut columns[word..], start as u32 % 64, &block);
                    written = word + 2;
                }
                if written == 0 {
                    continue;
                }
                columns[written..across + 2].fill(Column([0; SIDE]));
                let to = &mut words[(top - inset.row) * stride + first_word..];
                let (columns, rows) = (&columns[1..=across], rows.clone());
                if rows.len().min(across) < V::LANES {
                    transpose::<u64, SIDE>((), columns, rows, to, stride);
                } else {
                    transpose::<V, SIDE>(token, columns, rows, to, stride);
                }
            }
        }
    }
}

/// Adds a block at `bit` of the first column. What hangs over replaces the second.
#[inline(always)]
fn append<V: Vector, const SIDE: usize>(
    token: V::Token,
    columns: &mut [Column<SIDE>],
    bit: u32,
    block: &[u64; SIDE],
) {
    let [Column(own), Column(next), ..] = columns else { return };
    for row in (0..SIDE).step_by(V::LANES) {
        let cells = V::load(token, &block[row..]);
        (V::load(token, &own[row..]) | cells << bit).store(&mut own[row..]);
        (cells >> 1 >> (63 - bit)).store(&mut next[row..]);
    }
}

/// Writes some rows of the columns to `words`. There must be a vector's worth of each.
#[inline(always)]
fn transpose<V: Vector, const SIDE: usize>(
    token: V::Token,
    columns: &[Column<SIDE>],
    rows: Range<usize>,
    words: &mut [u64],
    stride: usize,
) {
    let mut square = [V::splat(token, 0); MAX_LANES];
    for top in starts(rows.len(), V::LANES) {
        let first = (rows.start + top).min(SIDE - V::LANES);
        for word in starts(columns.len(), V::LANES) {
            for (vector, column) in square.iter_mut().zip(&columns[word..word + V::LANES]) {
                *vector = V::load(token, &column.0[first..]);
            }
            V::transpose(&mut square);
            for (row, vector) in square[..V::LANES].iter().enumerate() {
                let at = (top + row) * stride + word;
                vector.store(&mut words[at..at + V::LANES]);
            }
        }
    }
}

/// The starts of groups that cover `len` items. The last may overlap the one before it.
#[inline(always)]
fn starts(len: usize, group: usize) -> impl Iterator<Item = usize> {
    (0..len.div_ceil(group)).map(move |i| (i * group).min(len - group))
}

#[cfg(test)]
mod tests {
    use std::array;

    use proptest::prelude::*;

    use super::*;
    use crate::common::seeded;
    use crate::simd::Simd;
    use crate::world::Soup;

    fn levels() -> impl Iterator<Item = Cpu> {
        Simd::available().filter_map(Cpu::new)
    }

    fn sizes() -> impl Strategy<Value = Size> {
        let cols = prop_oneof![1..700usize, 2000..4500usize];
        (1..140usize, cols).prop_map(|(rows, cols)| Size::new(rows, cols))
    }

    fn check_blocks<const SIDE: usize>(size: Size, inset: Pos, seed: u64) {
        let inset = Pos::new(inset.row % SIDE, inset.col % SIDE);
        let blocks = blocks_under(size, inset, SIDE);
        let is_live = Soup::new(seed).to_bits(blocks).unwrap();
        let cells =
            Soup::new(seed).to_bits(Size::new(blocks.rows * SIDE, blocks.cols * 64)).unwrap();
        let block_at = |block: Pos| {
            let row = |row| cells.row_words(block.row * SIDE + row)[block.col] >> (64 - SIDE);
            is_live[block].then(|| array::from_fn::<_, SIDE, _>(row))
        };
        let expected = BitGrid::from_fn(size, |pos| {
            let (row, col) = (inset.row + pos.row, inset.col + pos.col);
            is_live[Pos::new(row / SIDE, col / SIDE)]
                && cells[Pos::new(row, col / SIDE * 64 + 64 - SIDE + col % SIDE)]
        });
        for cpu in levels() {
            let mut picture = BitGrid::new(size);
            picture.edit_words(|words| cpu.run(Mosaic { block_at, size, inset, words }));
            assert_eq!(picture, expected, "{cpu:?}");
        }
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn blocks_land_where_they_lie(size in sizes(), inset in (0..64usize, 0..64usize), seed: u64) {
            check_blocks::<56>(size, Pos::new(inset.0, inset.1), seed);
            check_blocks::<64>(size, Pos::new(inset.0, inset.1), seed);
        }

        #[test]
        fn a_bitmap_is_copied_from_any_corner(size in sizes(), whole in sizes(), corner in (-9..99isize, -70..700isize)) {
            let (bitmap, corner) = (Soup::new(1).to_bits(whole).unwrap(), Offset::new(corner.0, corner.1));
            let expected = BitGrid::from_fn(size, |pos| {
                let source = pos.row.checked_add_signed(corner.rows).zip(pos.col.checked_add_signed(corner.cols));
                source.and_then(|(row, col)| bitmap.get(Pos::new(row, col))) == Some(true)
            });
            for cpu in levels() {
                let mut picture = BitGrid::new(size);
                copy_bitmap(cpu, &mut picture, &bitmap, corner);
                prop_assert_eq!(&picture, &expected);
            }
        }
    }
}
