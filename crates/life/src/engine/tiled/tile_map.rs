//! A sparse map of the tiles that hold live cells, with tracking of which are active.
//!
//! There are two layers of cells: the present, and the one a pass ago, which the next pass
//! overwrites. If some rows and their halo are as they were two passes ago, the older layer already
//! has the right answer, and otherwise they are *stale*. So still lifes and blinkers cost nothing.

use std::mem;

use rustc_hash::FxHashMap;
use torula_grid::{Offset, Pos};

use super::cells::{ALL_GROUPS, AROUND, Groups, SIDE, TileCells};
use super::changes::Changes;
use super::pass::{Pass, Step};
use crate::clock;
use crate::kernel::Program;
use crate::pattern::PatternError;
use crate::simd::Cpu;

/// The index of a tile that is always empty, and takes the place of every missing one.
const BLANK: u32 = 0;

/// Where the anchor lies in its tile, so that a small pattern starts clear of the tiles around.
const ANCHOR: Offset = Offset::new(20, 20);

/// Up to this many tiles, empty ones are not worth clearing away.
const FEW_TILES: usize = 256;

/// After so many edits between two passes, they are no longer tracked one by one.
const MOST_EDITS: usize = 256;

const NANOSECONDS_PER_TILE: u64 = 500;

/// A tile's cells in both layers, its links, its stale rows, its step, and two slots of the index.
pub(super) const BYTES_PER_TILE: usize = 2 * size_of::<TileCells>()
    + size_of::<Tile>()
    + size_of::<Groups>()
    + size_of::<Step>()
    + 2 * size_of::<(Offset, u32)>();

#[derive(Clone, Copy)]
pub(super) struct Tile {
    /// Where it lies on the lattice of tiles.
    place: Offset,
    /// The index of the tile at each of [`AROUND`].
    pub around: [u32; 9],
}

impl Tile {
    const fn alone(place: Offset) -> Self {
        Self { place, around: [BLANK; 9] }
    }
}

/// The cells of every tile at one generation.
#[derive(Clone, Default)]
struct Layer {
    cells: Vec<TileCells>,
    populations: Vec<u16>,
    population: u64,
}

impl Layer {
    fn resize(&mut self, len: usize) -> Result<(), PatternError> {
        make_room(&mut self.cells, len)?;
        make_room(&mut self.populations, len)?;
        self.cells.resize(len, TileCells::EMPTY);
        self.populations.resize(len, 0);
        Ok(())
    }

    fn clear(&mut self) {
        self.cells.clear();
        self.populations.clear();
        self.population = 0;
    }

    #[inline]
    fn set_population(&mut self, index: usize, population: u16) {
        self.population -= u64::from(mem::replace(&mut self.populations[index], population));
        self.population += u64::from(population);
    }
}

/// Makes room for `len` items. Doubling could take twice the address space that the cap allows for.
fn make_room<T>(list: &mut Vec<T>, len: usize) -> Result<(), PatternError> {
    if len <= list.capacity() {
        return Ok(());
    }
    list.try_reserve_exact(len - list.len() + len / 4 + 1).map_err(PatternError::refused)
}

/// The place of a cell's tile on the lattice, and the cell's position in that tile.
#[inline]
pub(super) fn locate(cell: Offset) -> (Offset, Pos) {
    let (Offset { rows, cols }, side) = (cell + ANCHOR, SIDE as isize);
    let within = Pos::new(rows.rem_euclid(side) as usize, cols.rem_euclid(side) as usize);
    (Offset::new(rows.div_euclid(side), cols.div_euclid(side)), within)
}

/// How far a step goes along its longer axis.
#[inline]
pub(super) fn distance(step: Offset) -> usize {
    step.rows.unsigned_abs().max(step.cols.unsigned_abs())
}

/// The first cell of the tile at a place.
pub(super) fn corner_of(place: Offset) -> Offset {
    place * SIDE as isize - ANCHOR
}

#[derive(Clone)]
pub(super) struct TileMap {
    tiles: Vec<Tile>,
    index: FxHashMap<Offset, u32>,
    /// They are boxed to be cheap to swap, which a small pattern notices.
    now: Box<Layer>,
    older: Box<Layer>,
    /// The generations between the two layers, or `None` if the older one means nothing.
    depth: Option<usize>,
    /// The tiles of the last pass, in order.
    steps: Vec<Step>,
    /// The rows of each tile that the next pass computes.
    stale: Vec<Groups>,
    /// The tiles that were edited since the last pass. They must be computed in the next two.
    edited: Vec<u32>,
    tiles_after_tidying: usize,
    /// The most bytes that the tiles may take.
    pub cap: usize,
}

impl TileMap {
    pub(super) fn new(cap: usize) -> Self {
        Self {
            tiles: vec![Tile::alone(Offset::ZERO)],
            index: FxHashMap::default(),
            now: Box::new(Layer {
                cells: vec![TileCells::EMPTY],
                populations: vec![0],
                population: 0,
            }),
            older: Box::default(),
            depth: None,
            steps: Vec::new(),
            stale: vec![0],
            edited: Vec::new(),
            tiles_after_tidying: 0,
            cap,
        }
    }

    /// The cap while a pattern of `held` bytes is loaded. The older layer is not counted beside
    /// that pattern, since it is allocated only by the first pass.
    pub(super) fn cap_beside(held: usize, cap: usize) -> usize {
        let tiles = cap.saturating_sub(held) / (BYTES_PER_TILE - size_of::<TileCells>());
        cap.min(tiles.saturating_mul(BYTES_PER_TILE))
    }

    /// Kills every cell, and keeps the memory.
    pub(super) fn clear(&mut self) {
        self.tiles.truncate(1);
        self.index.clear();
        self.now.cells.truncate(1);
        self.now.populations.truncate(1);
        self.steps.clear();
        self.stale.truncate(1);
        (self.now.population, self.depth, self.tiles_after_tidying) = (0, None, 0);
    }

    /// Puts off the next tidying until the map has grown by half.
    pub(super) fn count_as_tidy(&mut self) {
        self.tiles_after_tidying = self.len();
    }

    /// Frees the older layer. The next two passes will then compute every tile.
    pub(super) fn shed(&mut self) {
        (*self.older, self.depth) = (Layer::default(), None);
    }

    pub(super) fn len(&self) -> usize {
        self.tiles.len()
    }

    pub(super) fn bytes(&self) -> usize {
        let unused = self.len().saturating_sub(self.older.cells.len());
        self.len() * BYTES_PER_TILE - unused * size_of::<TileCells>()
    }

    pub(super) fn population(&self) -> u64 {
        self.now.population
    }

    /// The tiles that have live cells, each with its first cell.
    pub(super) fn occupied(&self) -> impl DoubleEndedIterator<Item = (Offset, &TileCells)> {
        let indices = (0..self.len()).filter(|&index| self.now.populations[index] > 0);
        indices.map(|index| (corner_of(self.tiles[index].place), &self.now.cells[index]))
    }

    /// How many tiles the last pass computed.
    pub(super) fn activity(&self) -> usize {
        self.steps.len()
    }

    /// The tiles that the last pass changed, and left with live cells.
    pub(super) fn changed(&self) -> impl Iterator<Item = &TileCells> {
        let steps =
            self.steps.iter().filter(|step| step.changes != Changes::NONE && step.population > 0);
        steps.map(|step| &self.now.cells[step.index as usize])
    }

    pub(super) fn at(&self, place: Offset) -> Option<&TileCells> {
        Some(&self.now.cells[*self.index.get(&place)? as usize])
    }

    /// Replaces the rows of a tile from `top` on. `edit` is given a row's cells and one of `items`.
    pub(super) fn edit<T>(
        &mut self,
        place: Offset,
        top: usize,
        items: &[T],
        edit: impl Fn(u64, &T) -> u64,
    ) -> Result<(), PatternError> {
        let index = self.index.get(&place).copied().map_or_else(|| self.add(place), Ok)? as usize;
        let (cells, mut population) = (&mut self.now.cells[index], self.now.populations[index]);
        let mut changes = Changes::NONE;
        for (row, item) in (top..SIDE).zip(items) {
            population -= cells.row(row).count_ones() as u16;
            changes |= Changes::in_row(row, cells.set_row(row, edit(cells.row(row), item)));
            population += cells.row(row).count_ones() as u16;
        }
        self.now.set_population(index, population);
        if self.depth.is_some() && changes != Changes::NONE {
            // Waking every tile is always right, and needs no memory.
            if self.edited.len() == MOST_EDITS || self.wake_around(index, changes).is_err() {
                self.depth = None;
            }
            self.edited.push(index as u32);
        }
        Ok(())
    }

    /// Adds an empty tile to the present layer, and links it to its neighbors.
    #[inline(never)]
    fn add(&mut self, place: Offset) -> Result<u32, PatternError> {
        let len = self.len() + 1;
        if len > (self.cap / BYTES_PER_TILE).min(u32::MAX as usize) {
            return Err(PatternError::OutOfMemory { cap: self.cap });
        }
        make_room(&mut self.tiles, len)?;
        make_room(&mut self.steps, len)?;
        make_room(&mut self.stale, len)?;
        self.index.try_reserve(1).map_err(PatternError::refused)?;
        self.now.resize(len)?;
        self.stale.resize(len, 0);
        self.tiles.push(Tile::alone(place));
        self.link(len - 1);
        Ok(len as u32 - 1)
    }

    fn link(&mut self, index: usize) {
        let place = self.tiles[index].place;
        self.index.insert(place, index as u32);
        for (side, step) in AROUND.into_iter().enumerate() {
            let Some(&neighbor) = self.index.get(&(place + step)) else { continue };
            self.tiles[index].around[side] = neighbor;
            self.tiles[neighbor as usize].around[8 - side] = index as u32;
        }
    }

    /// Wakes the tiles that see the changes of one, and adds those that are missing.
    #[inline(always)]
    fn wake_around(&mut self, index: usize, changes: Changes) -> Result<(), PatternError> {
        // Branchless, since the sides are unpredictable.
        let (around, groups, stale) =
            (&self.tiles[index].around, changes.stale(), &mut self.stale[..]);
        for side in 0..9 {
            stale[around[side] as usize] |= groups[side];
        }
        if stale[BLANK as usize] == 0 { Ok(()) } else { self.wake_missing(index, changes) }
    }

    #[cold]
    fn wake_missing(&mut self, index: usize, changes: Changes) -> Result<(), PatternError> {
        self.stale[BLANK as usize] = 0;
        let Tile { place, around } = self.tiles[index];
        for (side, groups) in changes.stale().into_iter().enumerate() {
            if around[side] == BLANK && groups != 0 {
                let added = self.add(place + AROUND[side])?;
                self.stale[added as usize] = groups;
            }
        }
        Ok(())
    }

    /// Drops the empty tiles that spaceships leave behind, and sorts the rest, so that a pass reads
    /// memory in order.
    #[cold]
    fn tidy(&mut self) -> Result<(), PatternError> {
        let mut kept: Vec<_> = (0..self.len())
            .filter(|&index| self.now.populations[index] > 0)
            .map(|index| (self.tiles[index].place, index))
            .collect();
        kept.sort_unstable_by_key(|(place, _)| (place.rows, place.cols));
        self.depth = None;
        self.older.clear();
        self.older.resize(kept.len() + 1)?;
        self.tiles.truncate(1);
        self.index.clear();
        for (index, (place, old_index)) in (1..).zip(kept) {
            self.older.cells[index] = self.now.cells[old_index];
            self.older.set_population(index, self.now.populations[old_index]);
            self.tiles.push(Tile::alone(place));
            self.link(index);
        }
        mem::swap(&mut self.now, &mut self.older);
        Ok(())
    }

    /// Wakes the tiles that a pass must compute, with no knowledge of the last one.
    #[inline(never)]
    fn wake_all(&mut self) -> Result<(), PatternError> {
        self.older.clear();
        self.stale.clear();
        self.stale.resize(self.len(), 0);
        self.edited.clear();
        for index in 0..self.len() {
            if self.now.populations[index] > 0 {
                self.wake_around(index, Changes::from_empty(&self.now.cells[index]))?;
            }
        }
        Ok(())
    }

    /// Runs at most as many generations as the halo is wide. If memory runs out, it runs none.
    pub(super) fn pass(
        &mut self,
        program: &Program,
        cpu: Cpu,
        depth: usize,
    ) -> Result<(), PatternError> {
        let is_untidy = self.len() > FEW_TILES.max(self.tiles_after_tidying / 2 * 3);
        if is_untidy {
            self.steps.clear();
            self.tidy()?;
        }
        let is_new_depth = self.depth.take() != Some(depth);
        if is_new_depth {
            self.wake_all()?;
        } else {
            for step in 0..self.steps.len() {
                let Step { index, changes, .. } = self.steps[step];
                self.wake_around(index as usize, changes)?;
            }
        }
        if is_untidy {
            self.count_as_tidy();
        }
        if self.older.cells.len() != self.len() {
            self.older.resize(self.len())?;
        }

        let Self { tiles, now, older, steps, stale, edited, .. } = self;
        steps.clear();
        for (chunk, first) in stale.chunks_mut(16).zip((0..).step_by(16)) {
            if *chunk != [0; 16] {
                let awake = (first..).zip(chunk).filter(|(_, groups)| **groups != 0);
                awake.for_each(|(index, groups)| steps.push(Step::of(index, mem::take(groups))));
            }
        }
        // At a new depth the older layer is empty, so comparing with it says nothing about the next
        // pass. These rows stay stale for that.
        if is_new_depth {
            steps.iter().for_each(|step| stale[step.index as usize] = step.stale);
        }
        edited.drain(..).for_each(|index| stale[index as usize] = ALL_GROUPS);
        Pass { tiles, now: &now.cells, depth, steps, first: 0, next: &mut older.cells }
            .share_out(program, cpu);
        steps.iter().for_each(|step| older.set_population(step.index as usize, step.population));
        clock::spend(NANOSECONDS_PER_TILE * (steps.len() as u64 + 1));
        mem::swap(now, older);
        self.depth = Some(depth);
        Ok(())
    }
}
