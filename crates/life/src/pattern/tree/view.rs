//! Pictures of a tree, in time that follows the pixels.

use torula_grid::{BitGrid, Grid, Pos, Size, SizeError};

use super::{Leaf, NodeId, Quarters, Tree};
use crate::geometry::{Coord, Point, Viewport};
use crate::pattern::{bits, raster};

impl Tree {
    pub(crate) fn view(&self, viewport: &Viewport) -> Result<BitGrid, SizeError> {
        let (mut picture, first) = (BitGrid::try_new(viewport.size())?, viewport.first_pixel());
        match viewport.zoom() {
            _ if viewport.size().is_empty() => {}
            0 => self.draw(&first, &mut picture)?,
            zoom => self.draw_zoomed_out(&first, zoom, &mut picture),
        }
        Ok(picture)
    }

    /// Draws the cells from `first` on, in blocks of four leaves.
    fn draw(&self, first: &Point, picture: &mut BitGrid) -> Result<(), SizeError> {
        const SIDE: usize = 2 * Leaf::SIDE;
        let [row, col] = [&first.row, &first.col].map(|it| it.wrapped() as usize % SIDE);
        let (inset, level) = (Pos::new(row, col), Leaf::LEVEL + 1);
        let size = raster::blocks_under(picture.size(), inset, SIDE);
        let mut blocks = Grid::<Quarters>::try_filled(size, [None; 4])?;
        let first = Point::new(first.row.clone() >> level, first.col.clone() >> level);
        let mut place = |node, node_level, row: i64, col: i64| {
            let block = &mut blocks[Pos::new(row as usize, col as usize)];
            if node_level == level {
                *block = self.nodes.quarters(node);
            } else {
                // A quarter of the smallest root lies in the corner that is nearest the origin.
                let is_before = |first: &Coord, step: i64| usize::from(first + step < 0);
                block[2 * is_before(&first.row, row) + is_before(&first.col, col)] = Some(node);
            }
        };
        Walk { tree: self, zoom: level, lowest: level, size, visit: &mut place }.start(&first);

        let leaf = |node: Option<NodeId>| node.map_or(Leaf::EMPTY, |it| self.nodes.leaf(it));
        raster::draw_blocks(
            picture,
            inset,
            #[inline(always)]
            |block| {
                let [nw, ne, sw, se] = blocks[block];
                nw.or(ne).or(sw).or(se)?;
                Some(Leaf::rows_of([&leaf(nw), &leaf(ne), &leaf(sw), &leaf(se)]))
            },
        );
        Ok(())
    }

    /// Draws the pixels from `first` on, each of which is 2^`zoom` cells on a side.
    fn draw_zoomed_out(&self, first: &Point, zoom: u32, picture: &mut BitGrid) {
        let (size, stride) = (picture.size(), picture.words_per_row());
        picture.edit_words(|words| {
            let mut paint = |node, level, row: i64, col: i64| {
                let corner = (row as isize, col as isize);
                if level <= zoom {
                    return bits::draw(words, stride, corner, &[1]);
                }
                let (leaf, mut block) = (self.nodes.leaf(node).0, [0; Leaf::SIDE]);
                for (pixels, rows) in block.iter_mut().zip(leaf.chunks(1 << zoom)) {
                    let merged = rows.iter().fold(0, |merged, &row| merged | u64::from(row));
                    *pixels = bits::ones(merged).fold(0, |pixels, bit| pixels | 1 << (bit >> zoom));
                }
                bits::draw(words, stride, corner, &block[..Leaf::SIDE >> zoom]);
            };
            let lowest = zoom.max(Leaf::LEVEL);
            Walk { tree: self, zoom, lowest, size, visit: &mut paint }.start(first);
        });
    }
}

/// Finds the nodes that show in a picture of `size`, whose pixels are 2^`zoom` cells on a side.
struct Walk<'a, F> {
    tree: &'a Tree,
    zoom: u32,
    /// The level of the nodes that are visited. The root's quarters are, if they are smaller.
    lowest: u32,
    size: Size,
    /// Takes a node, its level, and the row and column of the pixel that its corner lies in.
    visit: F,
}

impl<F: FnMut(NodeId, u32, i64, i64)> Walk<'_, F> {
    /// `first` is the picture's first pixel, counted from the origin's.
    fn start(mut self, first: &Point) {
        let (tree, zoom) = (self.tree, self.zoom);
        let first = Point::new(first.row.clone() << zoom, first.col.clone() << zoom);
        // The root straddles the center, so only the nodes under it are aligned with the pixels.
        for (node, corner) in tree.placed(tree.root, tree.level, &(&tree.corner() - &first)) {
            self.descend_far(node, tree.level - 1, &corner);
        }
    }

    /// Goes down to where machine integers will do. `corner` is in cells from the picture's.
    fn descend_far(&mut self, node: NodeId, level: u32, corner: &Point) {
        let side = Coord::from(1) << level;
        let overlaps = |start: &Coord, pixels: usize| {
            *start < Coord::from(pixels) << self.zoom && start + &side > Coord::ZERO
        };
        if !overlaps(&corner.row, self.size.rows) || !overlaps(&corner.col, self.size.cols) {
            return;
        } else if level <= self.zoom + 60 {
            let pixel = |coord: &Coord| (coord.clone() >> self.zoom).wrapped() as i64;
            return self.descend(node, level, pixel(&corner.row), pixel(&corner.col));
        }
        for (node, corner) in self.tree.placed(node, level, corner) {
            self.descend_far(node, level - 1, &corner);
        }
    }

    fn descend(&mut self, node: NodeId, level: u32, row: i64, col: i64) {
        let (size, side) = (self.size, 1 << level.saturating_sub(self.zoom));
        if row >= size.rows as i64 || col >= size.cols as i64 || row.min(col) + side <= 0 {
            return;
        } else if level <= self.lowest {
            return (self.visit)(node, level, row, col);
        }
        for (quarter, i) in self.tree.nodes.quarters(node).into_iter().zip(0..) {
            let Some(quarter) = quarter else { continue };
            self.descend(quarter, level - 1, row + i / 2 * side / 2, col + i % 2 * side / 2);
        }
    }
}
