//! The plane or a tube, as a map of the tiles that have live cells.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use torula_grid::{BitGrid, Offset, Pos, Rect, Size};

use super::pass::{Area, Pass, size_of_area};
use crate::engine::control::Latch;
use crate::engine::{Control, EngineError, Result};
use crate::geometry::{Bounds, Point, Topology};
use crate::kernel::Effort;
use crate::kernel::stencil::{Stencil, Window};
use crate::pattern::{
    BitmapRuns, Pattern, PatternBuilder, PatternError, Run, bits, bits_of, state_in,
};
use crate::rule::Rule;
use crate::simd::Cpu;

/// With a word of halo on each side, a row fills the widest vector.
const LEAST_TILE: Size = Size::new(128, 6 * 64);

/// Cells must start within this many of the origin. At their speed, they never get much further.
const MAX_DISTANCE: i64 = 1 << 60;

/// A tile's row and column among the tiles.
type Key = [i64; 2];

struct Tile {
    planes: Vec<BitGrid>,
    /// A rectangle around its live cells.
    live: Rect,
}

pub(super) struct Tiles {
    pub stencil: Arc<Stencil>,
    map: FxHashMap<Key, Tile>,
    /// The rows and the columns of a tile, unless an edge of the tube cuts it short.
    sides: [i64; 2],
    topology: Topology,
    cap: usize,
}

fn too_far() -> EngineError {
    EngineError::Unsupported {
        engine: "tiled",
        what: "cells beyond 2^60 from the origin in this rule",
    }
}

impl Tiles {
    pub(super) fn new(
        pattern: &Pattern,
        topology: Topology,
        rule: &Rule,
        cpu: Cpu,
        cap: usize,
    ) -> Result<Self> {
        let stencil = Arc::new(Stencil::new(rule, Effort::Quick, cpu));
        let reach = stencil.reach();
        let sides = [
            LEAST_TILE.rows.max(2 * reach.rows),
            LEAST_TILE.cols.max(2 * reach.cols).next_multiple_of(64),
        ];
        let mut tiles = Self {
            stencil,
            map: FxHashMap::default(),
            sides: sides.map(|it| it as i64),
            topology,
            cap,
        };
        if let Some(live) = pattern.bounds() {
            place_of(&live.top_left).and(place_of(&live.end())).ok_or_else(too_far)?;
        }
        for (index, plane) in pattern.planes(tiles.stencil.planes()).iter().enumerate() {
            plane.visit_blocks(&Point::ORIGIN, |Offset { rows: top, cols: left }, block| {
                for (row, &cells) in (top as i64..).zip(block) {
                    for col in bits::ones(cells.into()) {
                        let (tile, pos) = tiles.tile_at([row, left as i64 + i64::from(col)])?;
                        tile.planes[index].set(pos, true);
                    }
                }
                Ok(())
            })?;
        }
        Ok(tiles)
    }

    fn area(&self, key: Key) -> Area {
        [0, 1].map(|axis| {
            let end = self.topology.sides()[axis].map_or(i64::MAX, |side| side as i64);
            key[axis] * self.sides[axis]..((key[axis] + 1) * self.sides[axis]).min(end)
        })
    }

    fn locate(&self, place: [i64; 2]) -> (Key, Pos) {
        let [row, col] = [0, 1].map(|axis| place[axis].rem_euclid(self.sides[axis]) as usize);
        ([0, 1].map(|axis| place[axis].div_euclid(self.sides[axis])), Pos::new(row, col))
    }

    /// The tiles that an area of the surface touches.
    fn keys(&self, area: &Area) -> impl Iterator<Item = Key> + use<> {
        let [top, left] = self.locate([area[0].start, area[1].start]).0;
        let [bottom, right] = self.locate([area[0].end - 1, area[1].end - 1]).0;
        (top..=bottom).flat_map(move |row| (left..=right).map(move |col| [row, col]))
    }

    fn check_room(&self, tiles: usize) -> Result<(), PatternError> {
        let bytes = self.sides[0] as usize * self.sides[1] as usize / 8 * self.stencil.planes();
        if tiles > self.cap / bytes {
            Err(PatternError::OutOfMemory { cap: self.cap })
        } else {
            Ok(())
        }
    }

    /// The tile of a cell that is about to be set, and the cell's place in it.
    fn tile_at(&mut self, place: [i64; 2]) -> Result<(&mut Tile, Pos), PatternError> {
        let (key, pos) = self.locate(place);
        let cell = Rect::new(pos, Size::square(1));
        if !self.map.contains_key(&key) {
            self.check_room(self.map.len() + 1)?;
            let planes =
                (0..self.stencil.planes()).map(|_| BitGrid::try_new(size_of_area(&self.area(key))));
            self.map.insert(key, Tile { planes: planes.collect::<Result<_, _>>()?, live: cell });
        }
        let tile = self.map.get_mut(&key).expect("it was just added");
        tile.live = tile.live.union(cell);
        Ok((tile, pos))
    }

    pub(super) fn set(&mut self, point: &Point, state: u8) -> Result<()> {
        let (tile, pos) = self.tile_at(place_of(point).ok_or_else(too_far)?)?;
        tile.planes.iter_mut().zip(bits_of(state)).for_each(|(plane, bit)| plane.set(pos, bit));
        Ok(())
    }

    pub(super) fn state(&self, point: &Point) -> u8 {
        let Some((key, pos)) =
            place_of(point).filter(|_| self.topology.contains(point)).map(|it| self.locate(it))
        else {
            return 0;
        };
        self.map.get(&key).map_or(0, |tile| state_in(&tile.planes, pos))
    }

    pub(super) fn population(&self) -> u64 {
        self.map.values().map(|tile| tile.planes[0].count_ones() as u64).sum()
    }

    /// Where a rectangle of a tile lies.
    fn placed(&self, key: Key, rect: Rect) -> Area {
        let lines = [rect.rows(), rect.cols()];
        [0, 1].map(|axis| {
            let first = key[axis] * self.sides[axis];
            first + lines[axis].start as i64..first + lines[axis].end as i64
        })
    }

    fn extent(&self) -> Option<Area> {
        let areas = self
            .map
            .iter()
            .filter_map(|(&key, tile)| Some(self.placed(key, tile.planes[0].bounding_rect()?)));
        areas.reduce(|a, b| {
            [0, 1].map(|axis| a[axis].start.min(b[axis].start)..a[axis].end.max(b[axis].end))
        })
    }

    pub(super) fn bounds(&self) -> Option<Bounds> {
        let [rows, cols] = self.extent()?;
        Some(Bounds::spanning(
            &Point::new(rows.start, cols.start),
            &Point::new(rows.end - 1, cols.end - 1),
        ))
    }

    pub(super) fn planes(&self) -> Result<Vec<Pattern>> {
        let [rows, cols] = self.extent().unwrap_or([0..0, 0..0]);
        let plane = |index: usize| {
            let mut cells =
                PatternBuilder::new((rows.end - rows.start) as u64, (cols.end - cols.start) as u64);
            for (&key, tile) in &self.map {
                let [top, left] =
                    [key[0] * self.sides[0] - rows.start, key[1] * self.sides[1] - cols.start];
                for Run { row, col, len } in BitmapRuns::new(&tile.planes[index]) {
                    cells.push(Run {
                        row: row.wrapping_add_signed(top),
                        col: col.wrapping_add_signed(left),
                        len,
                    })?;
                }
            }
            Ok(cells.finish().moved_to(Point::new(rows.start, cols.start)))
        };
        (0..self.stencil.planes()).map(plane).collect()
    }

    /// Returns the generations run, which is 0 if `control` stopped it.
    pub(super) fn run(&mut self, pass: &Pass, control: &Control<'_>) -> Result<usize> {
        let (mut keys, reach) = (FxHashSet::default(), pass.reach());
        for (&key, tile) in &self.map {
            let live = self.placed(key, tile.live);
            let reached =
                [0, 1].map(|axis| live[axis].start - reach[axis]..live[axis].end + reach[axis]);
            keys.extend(pass.pieces(&reached).iter().flat_map(|(piece, _)| self.keys(piece)));
        }
        self.check_room(self.map.len() + keys.len())?;
        let (cells, latch) =
            (keys.len() * (self.sides[0] * self.sides[1]) as usize, Latch::new(control));
        let step = |key| {
            let copy = |window: &mut Window, piece: &Area, to| self.copy(window, piece, to);
            let tile = if latch.should_stop() {
                None
            } else {
                pass.step(&self.area(key), copy, |it| self.tile_of(it))
            };
            tile.transpose().map(|tile| Some((key, tile??)))
        };
        let stepped = pass.share(Vec::from_iter(keys), cells, step);
        if latch.has_stopped() {
            return Ok(0);
        }
        self.map = stepped.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>()?;
        Ok(pass.depth)
    }

    fn copy(&self, window: &mut Window, piece: &Area, to: Pos) {
        for (key, tile) in self.keys(piece).filter_map(|key| Some((key, self.map.get(&key)?))) {
            // Whole words are quicker to copy than just the live columns.
            let held = self
                .placed(key, Rect::from_ranges(tile.live.rows(), 0..tile.planes[0].size().cols));
            let both: [Range<i64>; 2] = [0, 1].map(|axis| {
                piece[axis].start.max(held[axis].start)..piece[axis].end.min(held[axis].end)
            });
            if !both[0].is_empty() {
                let [down, right] =
                    [0, 1].map(|axis| (both[axis].start - piece[axis].start) as usize);
                let part =
                    Rect::new(self.locate([both[0].start, both[1].start]).1, size_of_area(&both));
                window.copy_in(&tile.planes, part, Pos::new(to.row + down, to.col + right));
            }
        }
    }

    fn tile_of(&self, window: &Window) -> Result<Option<Tile>, PatternError> {
        let mut planes = vec![window.to_bits(0)?];
        let Some(live) = planes[0].bounding_rect() else { return Ok(None) };
        for plane in 1..self.stencil.planes() {
            planes.push(window.to_bits(plane)?);
        }
        Ok(Some(Tile { planes, live }))
    }
}

fn place_of(point: &Point) -> Option<[i64; 2]> {
    let [row, col] = [&point.row, &point.col]
        .map(|it| i64::try_from(it).ok().filter(|it| it.unsigned_abs() <= MAX_DISTANCE as u64));
    Some([row?, col?])
}
