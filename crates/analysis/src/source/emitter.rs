//! The part of a source that comes back each period.

use rustc_hash::FxHashSet;
use torula_grid::{Direction, Offset};

use super::{Source, SourceKind};
use crate::ash::Ash;
use crate::ash::cache::OrbitCache;
use crate::motion::Motion;
use crate::search::LOOKAHEAD;

/// Cells that, left alone for a period, become a moved copy of themselves and some ash.
#[derive(Debug)]
pub(super) struct Emitter {
    pub cells: Vec<Offset>,
    pub motion: Motion,
    /// Its time 0 is the end of the first period.
    pub output: Ash,
}

impl Emitter {
    pub(super) fn of(cells: &[Offset], motion: Motion, cache: &mut OrbitCache<'_>) -> Option<Self> {
        let copy: FxHashSet<_> = cells.iter().map(|&cell| cell + motion.shift).collect();
        let mut output = cache.run(cells, motion.period)?;
        let later_len = output.len();
        output.retain(|cell| !copy.contains(cell));
        // A wick that grows longer is no separate object.
        let touches_copy = |&cell: &Offset| {
            Direction::ALL.iter().any(|&way| copy.contains(&(cell + Offset::from(way))))
        };
        if later_len - output.len() < copy.len() || output.iter().any(touches_copy) {
            return None;
        }
        Some(Self { cells: cells.to_vec(), motion, output: Ash::of(output, LOOKAHEAD, cache)? })
    }

    /// The copy, at the end of the first period.
    pub(super) fn later_cells(&self) -> impl Iterator<Item = Offset> {
        self.cells.iter().map(|&cell| cell + self.motion.shift)
    }

    /// Describes it by its least period.
    pub(super) fn source(&self, cache: &mut OrbitCache<'_>) -> Option<Source> {
        let shorter = self.motion.fractions().find_map(|it| Self::of(&self.cells, it, cache));
        let Self { motion, output, .. } = shorter.as_ref().unwrap_or(self);
        let kind = if motion.is_stationary() {
            SourceKind::Gun
        } else if output.bodies.iter().any(|body| body.orbit.motion.is_stationary()) {
            SourceKind::Puffer
        } else {
            SourceKind::Rake
        };
        Some(Source { kind, motion: *motion, emits: output.objects(cache)? })
    }
}
