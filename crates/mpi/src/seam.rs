//! Halo exchange between two bands, overlapped with stepping.
//!
//! A band is stepped as if it were a whole board, while its edge rows travel to its neighbors. An
//! error moves one row a generation, so after `depth` generations only `depth` rows at each end are
//! wrong. A seam is a thin board that recomputes those rows, with `depth` more on each side.
//!
//! Rows are counted here from the first that the rank above sends.

use std::ops::Range;

use torula_grid::{BitGrid, Pos, Rect};
use torula_life::Board;

use crate::cluster::Cluster;
use crate::error::Result;
use crate::split::Split;

#[derive(Debug)]
struct Seam {
    neighbor: usize,
    /// The rows that go to the neighbor, which are also those that come out wrong.
    edge: Range<usize>,
    /// The first of the rows that come from the neighbor.
    halo_top: usize,
    thin: Board,
    thin_rows: Range<usize>,
}

/// The seams of one band: none at a dead or frozen edge of the board.
#[derive(Debug)]
pub(crate) struct Seams {
    /// The one above comes first.
    seams: Vec<Seam>,
    /// The number of the band's first row.
    top: usize,
}

impl Seams {
    /// `start` makes a board of some cells, with the rule and the edges of the band.
    pub(crate) fn new(
        split: Split,
        rank: usize,
        start: impl Fn(BitGrid) -> Result<Board>,
    ) -> Result<Self> {
        let (depth, [above, below]) = (split.depth(), split.neighbors_of(rank));
        let top = above.map_or(0, |_| depth);
        let bottom = top + split.rows_of(rank).len();
        let end = bottom + below.map_or(0, |_| depth);

        let mut seams = Vec::new();
        for (neighbor, edge_top, halo_top) in [(above, top, 0), (below, bottom - depth, bottom)] {
            let Some(neighbor) = neighbor else { continue };
            let edge = edge_top..edge_top + depth;
            let thin_rows = edge.start.saturating_sub(depth)..end.min(edge.end + depth);
            let thin = start(BitGrid::try_new(split.size_of(thin_rows.len()))?)?;
            seams.push(Seam { neighbor, edge, halo_top, thin, thin_rows });
        }
        Ok(Self { seams, top })
    }

    /// Copies the band's end rows into the seams before a step, and returns the rows to send.
    pub(crate) fn open(&mut self, band: &BitGrid) -> Vec<BitGrid> {
        let open = |seam: &mut Seam| {
            copy(band, self.top, seam.thin_rows.clone(), &mut seam.thin, seam.thin_rows.start);
            rows_of(band, seam.edge.start - self.top..seam.edge.end - self.top)
        };
        self.seams.iter_mut().map(open).collect()
    }

    /// Sends this band's edge rows, and returns those of its neighbors.
    pub(crate) fn exchange(&self, cluster: &Cluster, edges: &[BitGrid]) -> Vec<BitGrid> {
        let neighbors = self.seams.iter().map(|seam| seam.neighbor);
        let sends: Vec<_> = neighbors.clone().zip(edges.iter().map(BitGrid::words)).collect();
        let mut halos: Vec<_> = edges.iter().map(|edge| vec![0; edge.words().len()]).collect();
        // On a torus of two ranks both come from the same one, whose top edge lies below this band.
        let mut receives: Vec<_> =
            neighbors.zip(halos.iter_mut().map(Vec::as_mut_slice)).rev().collect();
        cluster.network.transfer(&sends, &mut receives);
        let like = |(edge, words): (&BitGrid, _)| BitGrid::from_words(edge.size(), words);
        edges.iter().zip(halos).map(like).map(|halo| halo.expect("the sizes are equal")).collect()
    }

    /// Corrects the ends of a band, after it has run `generations` alone.
    pub(crate) fn close(&mut self, band: &mut Board, halos: &[BitGrid], generations: u64) {
        let tops: Vec<_> = self.seams.iter().map(|seam| seam.halo_top).collect();
        for Seam { edge, thin, thin_rows, .. } in &mut self.seams {
            // The seams of a short band reach into both halos.
            for (halo, &top) in halos.iter().zip(&tops) {
                copy(halo, top, thin_rows.clone(), thin, thin_rows.start);
            }
            thin.run(generations);
            copy(thin.cells(), thin_rows.start, edge.clone(), band, self.top);
        }
    }
}

/// Copies those of `rows` that `source` has. Each side comes with the number of its first row.
fn copy(source: &BitGrid, top: usize, rows: Range<usize>, target: &mut Board, target_top: usize) {
    let (start, end) = (rows.start.max(top), rows.end.min(top + source.size().rows));
    if start < end {
        target.paste(Pos::new(start - target_top, 0), &rows_of(source, start - top..end - top));
    }
}

fn rows_of(cells: &BitGrid, rows: Range<usize>) -> BitGrid {
    cells.cropped(Rect::from_ranges(rows, 0..cells.size().cols)).expect("the rows are there")
}
