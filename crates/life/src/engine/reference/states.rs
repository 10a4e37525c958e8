//! The plain stepper for rules with a family, for tubes, and for B0 on the plane.

use rustc_hash::{FxHashMap, FxHashSet};
use torula_grid::Pos;

use super::{BYTES_PER_LIVE_CELL, NANOSECONDS_PER_LIVE_CELL};
use crate::clock;
use crate::engine::{EngineError, Result};
use crate::geometry::{Point, Topology};
use crate::pattern::{Pattern, age_planes, bits_of};
use crate::rule::Rule;
use crate::world::World;

/// A row and a column.
type Place = [i64; 2];

#[derive(Clone, Debug)]
pub(super) struct States {
    /// Those that are not 0.
    cells: FxHashMap<Place, u8>,
    pub topology: Topology,
}

fn place_of(point: &Point) -> Option<Place> {
    let [row, col] = [&point.row, &point.col]
        .map(|it| i64::try_from(it).ok().filter(|it| it.unsigned_abs() <= 1 << 60));
    Some([row?, col?])
}

impl States {
    pub(super) fn new(world: &World, cap: usize) -> Result<Self> {
        let most = (cap / BYTES_PER_LIVE_CELL) as u64;
        let is_too_large =
            |size: torula_grid::Size| size.checked_area().is_none_or(|area| area as u64 > most);
        if world.pattern.population() > most || world.topology.size().is_some_and(is_too_large) {
            return Err(EngineError::OutOfMemory { cap });
        }
        let mut states = Self { cells: FxHashMap::default(), topology: world.topology };
        world
            .pattern
            .points()
            .try_for_each(|point| states.set(&point, world.pattern.state(&point)))?;
        Ok(states)
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn has(&self, point: &Point) -> bool {
        place_of(point).is_some_and(|place| self.cells.contains_key(&place))
    }

    pub(super) fn set(&mut self, point: &Point, state: u8) -> Result<()> {
        let what = "cells beyond 2^60 from the origin in this rule";
        let place =
            place_of(point).ok_or(EngineError::Unsupported { engine: "reference", what })?;
        match state {
            _ if !self.topology.contains(point) => return Err(EngineError::Outside(point.clone())),
            0 => self.cells.remove(&place),
            _ => self.cells.insert(place, state),
        };
        Ok(())
    }

    /// Runs an odd generation or an even one.
    pub(super) fn step(&mut self, rule: &Rule, is_odd: bool) {
        let is_endless = self.topology.size().is_none();
        let [before, after] =
            [is_odd, !is_odd].map(|is_odd| u8::from(is_endless && rule.is_complemented(is_odd)));
        let stored = |place| {
            self.topology.locate(place).and_then(|it| self.cells.get(&it).copied()).unwrap_or(0)
        };
        let next = |place @ [row, col]: Place| {
            if self.topology.0.is_some_and(|it| it.is_frozen(Pos::new(row as usize, col as usize)))
            {
                return stored(place);
            }
            let state_at = |down, right| stored([row + down as i64, col + right as i64]) ^ before;
            rule.next_by_parity((row + col) % 2 != 0, state_at) ^ after
        };
        let candidates = self.candidates(rule.range() as i64);
        clock::spend(NANOSECONDS_PER_LIVE_CELL * (candidates.len() as u64 + 1));
        self.cells = candidates
            .into_iter()
            .map(|place| (place, next(place)))
            .filter(|it| it.1 > 0)
            .collect();
    }

    /// The whole board, or else all that is within range of a live cell.
    fn candidates(&self, range: i64) -> FxHashSet<Place> {
        if let Some(size) = self.topology.size() {
            return size.positions().map(|pos| [pos.row as i64, pos.col as i64]).collect();
        }
        let across = |&[row, col]: &Place| (-range..=range).map(move |right| [row, col + right]);
        let down = |[row, col]: Place| (-range..=range).map(move |down| [row + down, col]);
        let wide: FxHashSet<_> = self.cells.keys().flat_map(across).collect();
        wide.into_iter().flat_map(down).filter_map(|place| self.topology.locate(place)).collect()
    }

    pub(super) fn pattern(&self, states: usize) -> Result<Pattern> {
        let plane = |index| {
            let cells =
                self.cells.iter().filter(|(_, state)| bits_of(**state).nth(index) == Some(true));
            Pattern::from_points(cells.map(|(&[row, col], _)| Point::new(row, col)))
        };
        Ok(Pattern::from_planes(
            (0..=age_planes(states)).map(plane).collect::<Result<_, _>>()?,
            states,
        ))
    }
}
