//! Choosing how a board runs its next generations, by the estimated cost of each way.
//!
//! The unit of cost is one generation of one vector in a pass. No choice changes a cell.

use torula_grid::Size;

use super::bands;
use super::pass::{MAX_DEPTH, PASS_DEPTH};
use super::seams::Patch;
use super::strip::{Border, Strip};
use super::tiles::Tiles;
use crate::geometry::Surface;
use crate::pattern::bits::bitmap_bytes;
use crate::simd::Cpu;

/// The largest board that is copied to run in the cache.
const RESIDENT_BYTES: usize = 256 << 10;

/// The largest patch. A longer seam gets shallower passes.
const PATCH_BYTES: usize = 4 << 20;

/// What a pass and a resident run cost for each vector, besides its generations.
const PASS_TRIP: f64 = 4.5;
const RESIDENT_TRIP: f64 = 1.5;

/// Waking, scanning and counting the tiles cost at least this.
const LEAST_PASS: f64 = 500.0;

/// What a generation of a vector costs outside a pass, where its cells are not interleaved.
const RESIDENT_STEP: f64 = 1.4;
const SWEEP_STEP: f64 = 2.2;

/// What a sweep costs for each row whose ends it must look up.
const TWISTED_ROW: f64 = 2.0;

/// A resident run goes on for about this much, so that examining the board costs little beside it.
const AMPLE_COST: f64 = 20_000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Route {
    Sweep,
    Resident { depth: usize },
    Pass { depth: usize, band_rows: usize, cost: f64 },
}

#[derive(Clone, Copy, Debug)]
struct Resident {
    /// The cost of one generation.
    step: f64,
    /// The generations in a full run.
    deepest: usize,
}

/// What a board's shape alone decides.
#[derive(Clone, Copy, Debug)]
pub(super) struct Router {
    size: Size,
    /// The cost of a sweep.
    sweep: f64,
    /// `None` if the board is too large.
    resident: Option<Resident>,
    /// The cost of one generation of one row in a pass.
    pass_row: f64,
    /// The cost of the patches for one generation, over the depth.
    seams: f64,
    /// The deepest pass that the seams allow, which may be 0.
    deepest: usize,
}

impl Router {
    pub(super) fn new(surface: Surface, cpu: Cpu, strips: &[Strip]) -> Self {
        let (size, is_twisted) = (surface.size, Border::of(surface.shape).is_twisted);
        let sweep_of = |size: Size| {
            let stride = size.cols.div_ceil(64);
            let vectors = stride.div_ceil(cpu.at_most(stride).lanes()) as f64;
            size.rows as f64 * (vectors * SWEEP_STEP + if is_twisted { TWISTED_ROW } else { 0.0 })
        };
        let dealt = (size.rows.div_ceil(cpu.lanes()) + 2) * size.cols.div_ceil(64);
        let step = if is_twisted { sweep_of(size) } else { dealt as f64 * RESIDENT_STEP };
        let passes = (AMPLE_COST / PASS_DEPTH as f64 / step) as usize;
        let resident = Resident { step, deepest: PASS_DEPTH << passes.clamp(1, 16).ilog2() };
        let fits = dealt * cpu.lanes() * size_of::<u64>() <= RESIDENT_BYTES;

        let patches = |depth| Patch::on_seams(surface, depth).into_iter().map(|it| it.size());
        let seams_of = |depth| patches(depth).map(sweep_of).sum::<f64>();
        // Ash repeats in these depths too.
        let deepest = [PASS_DEPTH, 30, 12, 6].into_iter().find(|&depth| {
            patches(depth).all(|patch| bitmap_bytes(patch) <= PATCH_BYTES)
                && seams_of(depth) < sweep_of(size) / 3.0
        });
        Self {
            size,
            sweep: sweep_of(size),
            resident: fits.then_some(resident),
            pass_row: strips.iter().map(|strip| strip.cost()).sum(),
            seams: deepest.map_or(0.0, |depth| seams_of(depth) / depth as f64),
            deepest: deepest.unwrap_or(0),
        }
    }

    /// Whether a trip outside a pass is long enough to be worth examining the board after it.
    pub(super) fn is_long(&self, depth: usize) -> bool {
        self.resident.is_some_and(|resident| depth >= resident.deepest)
    }

    /// The cheapest way to start on `wanted` generations, with no pass deeper than `deepest`.
    #[inline]
    pub(super) fn choose(&self, wanted: usize, deepest: usize, tiles: &Tiles) -> Route {
        // Costs are for all of `wanted`.
        let (mut least, mut best) = (self.sweep * wanted as f64, Route::Sweep);
        if let Some(Resident { step, deepest }) = self.resident {
            let cost = step * (wanted as f64 + RESIDENT_TRIP / RESIDENT_STEP);
            // On a twisted board it is the same sweeps, and in return the board is examined.
            if cost < least || wanted >= PASS_DEPTH {
                (least, best) = (cost, Route::Resident { depth: wanted.min(deepest) });
            }
        }
        if least < LEAST_PASS {
            return best;
        }
        match self.pass(wanted, deepest.min(self.deepest), tiles) {
            Some(pass @ Route::Pass { depth, cost, .. })
                if cost / (depth as f64) < least / wanted as f64 =>
            {
                pass
            }
            _ => best,
        }
    }

    fn pass(&self, wanted: usize, deepest: usize, tiles: &Tiles) -> Option<Route> {
        let rows = self.size.rows;
        let depth = wanted.min(deepest);
        let share = tiles.share_awake(depth);
        let words = share * (rows * self.size.cols.div_ceil(64)) as f64;
        let band_rows = bands::height(rows, words as usize * depth);
        // A band computes as many extra rows as the pass is deep, which a short band cannot afford.
        let deepest =
            deepest.min(if band_rows < 8 * PASS_DEPTH { PASS_DEPTH / 2 } else { PASS_DEPTH });
        let depth = if wanted <= deepest + (MAX_DEPTH - PASS_DEPTH) { wanted } else { deepest };

        let vectors = self.pass_row * (share * band_rows.min(rows) as f64 + depth as f64);
        let cost =
            vectors * (depth as f64 + PASS_TRIP) + share * self.seams * (depth * depth) as f64;
        (deepest > 0).then_some(Route::Pass { depth, band_rows, cost })
    }
}
