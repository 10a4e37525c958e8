//! Tiles from patterns, and as trees and pictures.

use std::ops::Range;

use torula_grid::{BitGrid, Offset, Pos};

use super::cells::{SIDE, TileCells};
use super::tile_map::{TileMap, distance, locate};
use crate::pattern::cut::{Cut, Sink};
use crate::pattern::tree::Leaf;
use crate::pattern::{NodeId, PatternError, bits, raster};

/// A tile with live cells, and its first cell.
type Placed<'a> = (Offset, &'a TileCells);

impl TileMap {
    /// Brings to life the cells of a block that is no larger than a leaf.
    pub(super) fn paste(&mut self, corner: Offset, block: &[u32]) -> Result<(), PatternError> {
        let (place, Pos { row, col }) = locate(corner);
        let (upper, lower) = block.split_at(block.len().min(SIDE - row));
        for (down, top, rows) in [(0, row, upper), (1, 0, lower)] {
            let any = u64::from(rows.iter().fold(0, |any, row| any | row));
            for (across, left, right) in [(0, col, 0), (1, 0, SIDE - col)] {
                if any << left >> right << (64 - SIDE) != 0 {
                    let paste = |old, new: &u32| old | u64::from(*new) << left >> right;
                    self.edit(place + Offset::new(down, across), top, rows, paste)?;
                }
            }
        }
        Ok(())
    }

    /// The corners of the least rectangle around the live cells, if there are any.
    pub(super) fn corners(&self) -> Option<[Offset; 2]> {
        let of_tile = |(corner, cells): Placed<'_>| Some(cells.corners()?.map(|it| corner + it));
        self.occupied().filter_map(of_tile).reduce(|[first, last], [start, end]| {
            [
                Offset::new(first.rows.min(start.rows), first.cols.min(start.cols)),
                Offset::new(last.rows.max(end.rows), last.cols.max(end.cols)),
            ]
        })
    }

    /// Sends the least tree whose south-east quarter starts at `center`, and returns its root and
    /// its level. The sink stays within `cap` bytes.
    pub(super) fn cut<S: Sink>(
        &self,
        center: Offset,
        cap: usize,
        sink: &mut S,
    ) -> Result<(Option<NodeId>, u32), S::Error> {
        let reaches = self.corners().into_iter().flatten().map(|it| distance(it - center));
        let level = reaches.fold(Leaf::SIDE, usize::max).ilog2() + 2;
        let corner = [center.rows, center.cols].map(|it| it as i128 - (1 << (level - 1)));
        Ok((cut(&mut Vec::from_iter(self.occupied()), corner, level, cap, sink)?, level))
    }

    /// Draws the cells from `corner` on, in an empty picture.
    pub(super) fn draw(&self, corner: Offset, picture: &mut BitGrid) {
        let (first, inset) = locate(corner);
        let place = |block: Pos| first + Offset::new(block.row as isize, block.col as isize);
        raster::draw_blocks(
            picture,
            inset,
            #[inline(always)]
            |block| Some(self.at(place(block))?.rows()),
        );
    }

    /// The same at 2^`zoom` cells a pixel. `corner` is the first cell of a pixel.
    pub(super) fn draw_zoomed_out(&self, corner: Offset, zoom: u32, picture: &mut BitGrid) {
        let (size, stride) = (picture.size(), picture.words_per_row());
        picture.edit_words(|words| {
            for (first, cells) in self.occupied() {
                let (top, left) =
                    ((first.rows - corner.rows) as i128, (first.cols - corner.cols) as i128);
                if !overlaps(top, 0..(size.rows as i128) << zoom)
                    || !overlaps(left, 0..(size.cols as i128) << zoom)
                {
                    continue;
                }
                let mut block = [0; SIDE];
                let rows = pixels_of(top, zoom);
                (0..SIDE).for_each(|row| block[rows(row)] |= cells.row(row));
                let (block, cols) = (&mut block[..=rows(SIDE - 1)], pixels_of(left, zoom));
                for row in &mut *block {
                    *row = bits::ones(*row).fold(0, |row, col| row | 1 << cols(col as usize));
                }
                bits::draw(words, stride, ((top >> zoom) as isize, (left >> zoom) as isize), block);
            }
        });
    }
}

/// Along one axis of a tile that starts at `start`: each cell's pixel, from that of the first.
fn pixels_of(start: i128, zoom: u32) -> impl Fn(usize) -> usize {
    // A tile crosses at most one edge of a larger pixel, as it would of a pixel of 64 cells.
    let to_edge = ((1 << zoom) - start.rem_euclid(1 << zoom)).min(64) as usize;
    let zoom = zoom.min(6);
    move |cell| (cell + (1 << zoom) - to_edge) >> zoom
}

/// Along one axis, whether a tile that starts at `start` has a cell in `span`.
fn overlaps(start: i128, span: Range<i128>) -> bool {
    start < span.end && start + SIDE as i128 > span.start
}

/// Reorders `tiles`, so that each square works on a slice of only its own.
fn cut<S: Sink>(
    tiles: &mut [Placed<'_>],
    [top, left]: [i128; 2],
    level: u32,
    cap: usize,
    sink: &mut S,
) -> Cut<S> {
    let (side, mut inside) = (1 << level, 0);
    for i in 0..tiles.len() {
        let Offset { rows, cols } = tiles[i].0;
        if overlaps(rows as i128, top..top + side) && overlaps(cols as i128, left..left + side) {
            tiles.swap(inside, i);
            inside += 1;
        }
    }
    let tiles = &mut tiles[..inside];
    if level > Leaf::LEVEL && !tiles.is_empty() {
        let mut quarters = [None; 4];
        for (quarter, i) in quarters.iter_mut().zip(0..) {
            let corner = [top + i / 2 * side / 2, left + i % 2 * side / 2];
            *quarter = cut(tiles, corner, level - 1, cap, sink)?;
        }
        if sink.bytes() > cap {
            return Err(PatternError::OutOfMemory { cap }.into());
        }
        return if quarters == [None; 4] { Ok(None) } else { sink.branch(quarters, level) };
    }
    let mut leaf = Leaf::EMPTY;
    for (first, cells) in tiles {
        let (down, right) = (first.rows as i128 - top, first.cols as i128 - left);
        let rows = leaf.0[down.max(0) as usize..].iter_mut().zip(-down.min(0) as usize..SIDE);
        for (own, row) in rows {
            *own |= (cells.row(row) << right.max(0) >> -right.min(0)) as u32;
        }
    }
    if leaf == Leaf::EMPTY { Ok(None) } else { sink.leaf(&leaf, level) }
}
