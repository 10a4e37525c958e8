//! One trip from a board's present buffer to its other one, by the [route](super::route) chosen.

use torula_grid::BitGrid;

use super::bands;
use super::pass::{PASS_DEPTH, Pass};
use super::resident::{Layout, Resident};
use super::route::{Route, Router};
use super::seams::Patch;
use super::strip::{self, Border};
use super::sweep::Sweeper;
use super::tiles::Tiles;
use crate::engine::control::Latch;
use crate::engine::{Control, Result};
use crate::geometry::Surface;
use crate::kernel::{Effort, Program};
use crate::pattern::bits::bitmap_bytes;
use crate::rule::Rule;
use crate::simd::Cpu;

/// A stop cancels a pass that costs more than this. A shorter one takes well under a second in any
/// rule, and runs to its end.
const LONG_PASS: f64 = 5e6;

/// Examining the tiles costs as much as a generation, so short trips do it only this often.
const GENERATIONS_BETWEEN_LOOKS: usize = 256;

/// Among fewer tiles than this, a shallow pass cannot skip enough to pay, so no trip looks for it.
const FEW_TILES: usize = 12;

/// From a million cells on, a few thousand generations repay a thorough search for a circuit.
const LARGE_BYTES: usize = 1 << 17;

/// A board is sparse if it starts with at most this share of its tiles awake.
const SPARSE_SHARE: f64 = 0.5;

/// What a trip did.
pub(super) struct Trip {
    pub depth: usize,
    /// Whether the tiles say what changed.
    pub is_examined: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Stepper {
    pub tiles: Tiles,
    pub surface: Surface,
    border: Border,
    has_b0: bool,
    program: Program,
    pub cpu: Cpu,
    router: Router,
    layout: Layout,
    sweeper: Sweeper,
    /// The generations since the tiles were last examined.
    unexamined: usize,
    /// The most generations in a pass. A canceled pass reduces it, so that frequent cancellation
    /// still makes progress.
    deepest: usize,
}

impl Stepper {
    /// For a board of these cells, whose other buffer is all dead.
    pub(super) fn new(cells: &BitGrid, surface: Surface, rule: &Rule, cpu: Cpu) -> Result<Self> {
        let tiles_of = |ring| {
            Tiles::new(cells, strip::plan(surface.size.cols, cpu.lanes(), ring), rule.has_b0())
        };
        let mut tiles = tiles_of(strip::SPARSE_RING);
        if tiles.share_awake(PASS_DEPTH) > SPARSE_SHARE {
            tiles = tiles_of(strip::max_ring(cpu.lanes()));
        }
        Ok(Self {
            router: Router::new(surface, cpu, tiles.strips()),
            tiles,
            layout: Layout::new(surface.size, Border::of(surface.shape), cpu.lanes()),
            sweeper: Sweeper::new(surface, cpu)?,
            border: Border::of(surface.shape),
            has_b0: rule.has_b0(),
            program: program_for(rule, surface),
            surface,
            cpu,
            unexamined: 0,
            deepest: PASS_DEPTH,
        })
    }

    pub(super) fn set_rule(&mut self, rule: &Rule) {
        (self.program, self.has_b0) = (program_for(rule, self.surface), rule.has_b0());
        self.tiles.change_rule(rule.has_b0());
    }

    /// Puts in `next` the board up to `wanted` generations after `now`, unless `control` stops it.
    #[inline]
    pub(super) fn run(
        &mut self,
        now: &BitGrid,
        next: &mut BitGrid,
        wanted: usize,
        control: &Control<'_>,
    ) -> Option<Trip> {
        self.take(self.router.choose(wanted, self.deepest, &self.tiles), now, next, control)
    }

    #[inline]
    pub(super) fn take(
        &mut self,
        route: Route,
        now: &BitGrid,
        next: &mut BitGrid,
        control: &Control<'_>,
    ) -> Option<Trip> {
        let Self { border, cpu, ref program, .. } = *self;
        let depth = match route {
            Route::Pass { depth, band_rows, cost } => {
                let never = Control::new();
                let may_stop = cost > LONG_PASS && self.deepest > 1;
                return self.pass(
                    now,
                    next,
                    (depth, band_rows),
                    if may_stop { control } else { &never },
                );
            }
            Route::Resident { depth } if border.is_twisted => {
                Patch::whole(self.surface, depth).run(program, cpu, now, next);
                depth
            }
            Route::Resident { depth } => {
                let (layout, now) = (&self.layout, now.words());
                next.edit_words(|next| program.run(cpu, Resident { layout, now, depth, next }));
                depth
            }
            Route::Sweep => {
                self.sweeper.run(program, now, next);
                1
            }
        };
        self.unexamined += if self.tiles.len() < FEW_TILES { 0 } else { depth };
        let is_examined =
            self.router.is_long(depth) || self.unexamined >= GENERATIONS_BETWEEN_LOOKS;
        if is_examined {
            self.tiles.examine(&[now.size().into()], now, next);
            self.tiles.tally(depth);
            self.unexamined = 0;
        } else {
            self.tiles.forget();
        }
        Some(Trip { depth, is_examined })
    }

    fn pass(
        &mut self,
        now: &BitGrid,
        next: &mut BitGrid,
        (depth, band_rows): (usize, usize),
        control: &Control<'_>,
    ) -> Option<Trip> {
        let Self { border, cpu, ref program, .. } = *self;
        let latch = Latch::new(control);
        let is_abandoned = &|| latch.should_stop();
        let (strips, tiles) = self.tiles.wake(depth, border);
        bands::for_each(next, band_rows, tiles, |top, next, tiles| {
            program.run(cpu, Pass { now, border, strips, depth, top, next, tiles, is_abandoned });
        });
        if latch.has_stopped() {
            self.tiles.forget();
            self.deepest = depth.div_ceil(4);
            return None;
        }
        let mut mended = Vec::new();
        // Where a patch is empty, the pass has made no mistake.
        for patch in Patch::on_seams(self.surface, depth) {
            if self.has_b0 || !patch.is_empty(now) {
                patch.run(program, cpu, now, next);
                mended.extend(patch.written());
            }
        }
        self.tiles.examine(&mended, now, next);
        self.tiles.tally(depth);
        self.unexamined = 0;
        if self.deepest < PASS_DEPTH && !control.should_stop() {
            self.deepest = PASS_DEPTH.min(2 * self.deepest);
        }
        Some(Trip { depth, is_examined: true })
    }
}

fn program_for(rule: &Rule, surface: Surface) -> Program {
    let is_large = bitmap_bytes(surface.size) >= LARGE_BYTES;
    Program::new(rule, if is_large { Effort::Thorough } else { Effort::Quick })
}
