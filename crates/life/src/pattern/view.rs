//! Looking at a pattern through a viewport.

use std::ops::Range;

use torula_grid::{BitGrid, Pos};

use super::{Cells, Pattern, PatternError, bits, raster};
use crate::geometry::{Coord, Point, Viewport};
use crate::simd::Cpu;

impl Pattern {
    /// What a viewport shows of the pattern.
    ///
    /// # Errors
    ///
    /// If the picture does not fit in memory.
    pub fn view(&self, viewport: &Viewport) -> Result<BitGrid, PatternError> {
        let (size, start) = (viewport.size(), &viewport.bounds().top_left - &self.anchor);
        let rows = || spans(&start.row, size.rows, viewport.zoom());
        let cols = || spans(&start.col, size.cols, viewport.zoom());
        let mut picture = BitGrid::try_new(size)?;
        match &self.cells {
            Cells::Tree(tree) if self.anchor == Point::ORIGIN => return Ok(tree.view(viewport)?),
            // A tree's nodes are aligned with the pixels only if it is centered on the origin.
            Cells::Tree(_) => {
                return Self::from_quadtree(self.to_quadtree(&Point::ORIGIN)?, &Point::ORIGIN)
                    .view(viewport);
            }
            Cells::Bitmap(bitmap) if viewport.zoom() == 0 => {
                if let Some(corner) = start.to_offset() {
                    raster::copy_bitmap(Cpu::best(), &mut picture, bitmap, corner);
                }
            }
            Cells::Bitmap(bitmap) => draw_bitmap(&mut picture, bitmap, &rows(), &cols()),
            Cells::Runs(runs) => {
                let cols = cols();
                for (row, span) in rows().into_iter().enumerate() {
                    let runs = &runs[runs.partition_point(|run| run.row < span.start)..];
                    for run in runs.iter().take_while(|run| run.row < span.end) {
                        let first = cols.partition_point(|span| span.end <= run.col);
                        let end = cols.partition_point(|span| span.start < run.end());
                        (first..end).for_each(|col| picture.set(Pos::new(row, col), true));
                    }
                }
            }
        }
        Ok(picture)
    }
}

/// The cells that each pixel covers along one axis, cut to the range that a flat pattern can use.
fn spans(start: &Coord, pixels: usize, zoom: u32) -> Vec<Range<u64>> {
    let boundary = |pixel: usize| (start + (Coord::from(pixel) << zoom)).saturated();
    (0..pixels).map(|pixel| boundary(pixel)..boundary(pixel + 1)).collect()
}

fn draw_bitmap(picture: &mut BitGrid, bitmap: &BitGrid, rows: &[Range<u64>], cols: &[Range<u64>]) {
    let clip = |span: &Range<u64>, length: usize| {
        span.start.min(length as u64) as usize..span.end.min(length as u64) as usize
    };
    let size = bitmap.size();
    let cols: Vec<_> = cols.iter().map(|span| clip(span, size.cols)).collect();
    let (Some(first), Some(last)) = (cols.first(), cols.last()) else { return };
    let seen = first.start / 64..last.end.div_ceil(64);
    let mut merged = vec![0; seen.end];
    for (row, span) in rows.iter().enumerate() {
        merged[seen.clone()].fill(0);
        for source in clip(span, size.rows) {
            let words = &bitmap.row_words(source)[seen.clone()];
            merged[seen.clone()].iter_mut().zip(words).for_each(|(any, word)| *any |= word);
        }
        for (col, span) in cols.iter().enumerate() {
            if !span.is_empty() && bits::any(&merged, span.clone()) {
                picture.set(Pos::new(row, col), true);
            }
        }
    }
}
