//! A sparse map of the tiles that hold live cells, with tracking of which are active.
//!
//! A tile has two squares of cells: the present, and the one a pass ago, which the next pass
//! overwrites. If a tile and its halo are as they were two passes ago, the older square is already
//! the right answer. So still lifes and blinkers cost nothing.

use std::mem;

use rustc_hash::FxHashMap;
use torula_grid::{BitGrid, Offset, Pos, Size};

use super::cells::{AROUND, SIDE, TileCells};
use crate::kernel::{Kernel, Logic, Vector};
use crate::pattern::bits;

/// The index of a tile that is always empty, and takes the place of every missing one.
const BLANK: usize = 0;

/// Where the anchor lies in its tile, so that a small pattern starts clear of the tiles around.
const ANCHOR: Offset = Offset::new(16, 16);

/// Up to this many tiles, empty ones are not worth clearing away.
const FEW_TILES: usize = 256;

#[derive(Clone)]
struct Tile {
    squares: [TileCells; 2],
    populations: [u32; 2],
    /// Where it lies on the lattice of tiles.
    place: Offset,
    /// The index of the tile at each of [`AROUND`].
    around: [u32; 9],
    is_awake: bool,
}

impl Tile {
    const fn empty(place: Offset) -> Self {
        let (squares, around) = ([TileCells::EMPTY; 2], [BLANK as u32; 9]);
        Self { squares, populations: [0; 2], place, around, is_awake: false }
    }
}

/// The place of a cell's tile on the lattice, and the cell's position in that tile.
fn locate(cell: Offset) -> (Offset, Pos) {
    let (Offset { rows, cols }, side) = (cell + ANCHOR, SIDE as isize);
    let within = Pos::new(rows.rem_euclid(side) as usize, cols.rem_euclid(side) as usize);
    (Offset::new(rows.div_euclid(side), cols.div_euclid(side)), within)
}

#[derive(Clone)]
pub(super) struct TileMap {
    tiles: Vec<Tile>,
    index: FxHashMap<Offset, u32>,
    /// The tiles that the next pass computes.
    awake: Vec<u32>,
    /// The tiles of the last pass, each with the tiles that its changes [affect](TileCells::affected_tiles).
    stepped: Vec<(u32, u32)>,
    /// Which of each tile's squares is the present.
    now: usize,
    populations: [u64; 2],
    /// The generations between the two squares, or `None` if the older one means nothing.
    depth: Option<usize>,
    tiles_after_pruning: usize,
}

impl TileMap {
    pub(super) fn new() -> Self {
        Self {
            tiles: vec![Tile::empty(Offset::ZERO)],
            index: FxHashMap::default(),
            awake: Vec::new(),
            stepped: Vec::new(),
            now: 0,
            populations: [0; 2],
            depth: None,
            tiles_after_pruning: 0,
        }
    }

    /// Kills every cell, and keeps the memory.
    pub(super) fn clear(&mut self) {
        self.tiles.truncate(BLANK + 1);
        self.index.clear();
        self.awake.clear();
        (self.populations, self.depth, self.tiles_after_pruning) = ([0; 2], None, 0);
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.tiles[..])
    }

    pub(super) fn population(&self) -> u64 {
        self.populations[self.now]
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Offset> {
        let populated = self.tiles.iter().filter(|tile| tile.populations[self.now] > 0);
        populated.flat_map(|tile| {
            let corner = tile.place * SIDE as isize - ANCHOR;
            tile.squares[self.now].cells().map(move |cell| corner + cell)
        })
    }

    fn square_at(&self, place: Offset) -> Option<&TileCells> {
        Some(&self.tiles[*self.index.get(&place)? as usize].squares[self.now])
    }

    pub(super) fn get(&self, cell: Offset) -> bool {
        let (place, Pos { row, col }) = locate(cell);
        self.square_at(place).is_some_and(|square| square.row(row) >> col & 1 == 1)
    }

    /// Draws the cells from `corner` on, in an empty picture.
    pub(super) fn draw(&self, corner: Offset, picture: &mut BitGrid) {
        let ((first, inset), size) = (locate(corner), picture.size());
        let tiles = Size::new(
            (inset.row + size.rows).div_ceil(SIDE),
            (inset.col + size.cols).div_ceil(SIDE),
        );
        let stride = picture.words_per_row();
        picture.edit_words(|words| {
            for Pos { row: down, col: across } in tiles.positions() {
                let place = first + Offset::new(down as isize, across as isize);
                let Some(square) = self.square_at(place) else { continue };
                let at = |tile: usize, inset: usize| (tile * SIDE) as isize - inset as isize;
                bits::draw(
                    words,
                    stride,
                    (at(down, inset.row), at(across, inset.col)),
                    &square.rows(),
                );
            }
        });
    }

    pub(super) fn set(&mut self, cell: Offset, alive: bool) {
        let (place, Pos { row, col }) = locate(cell);
        let index = self.index.get(&place).copied().unwrap_or_else(|| self.add(place));
        let tile = &mut self.tiles[index as usize];
        let gain = tile.squares[self.now].set(row, col, alive);
        tile.populations[self.now] = tile.populations[self.now].wrapping_add_signed(gain);
        self.populations[self.now] = self.population().wrapping_add_signed(gain.into());
        self.depth = None;
    }

    /// Adds an empty tile, and links it to its neighbors.
    #[inline(never)]
    fn add(&mut self, place: Offset) -> u32 {
        let index = self.tiles.len() as u32;
        self.tiles.push(Tile::empty(place));
        self.link(index);
        index
    }

    fn link(&mut self, index: u32) {
        let place = self.tiles[index as usize].place;
        self.index.insert(place, index);
        for (side, step) in AROUND.into_iter().enumerate() {
            if let Some(&neighbor) = self.index.get(&(place + step)) {
                self.tiles[index as usize].around[side] = neighbor;
                self.tiles[neighbor as usize].around[AROUND.len() - 1 - side] = index;
            }
        }
    }

    /// Wakes the tiles around one that `sides` has a bit for, and adds those that are missing.
    #[inline(always)]
    fn wake_around(&mut self, index: u32, sides: u32) {
        for side in bits::ones(sides.into()) {
            let tile = &self.tiles[index as usize];
            let neighbor = match tile.around[side as usize] {
                missing if missing as usize == BLANK => {
                    self.add(tile.place + AROUND[side as usize])
                }
                neighbor => neighbor,
            };
            // Branchless, since whether it was awake is unpredictable.
            let was_awake = mem::replace(&mut self.tiles[neighbor as usize].is_awake, true);
            self.awake.push(neighbor);
            self.awake.truncate(self.awake.len() - usize::from(was_awake));
        }
    }

    /// Wakes every tile that has a cell within `reach` of a live one in the square `which`.
    #[inline(never)]
    fn wake_populated(&mut self, which: usize, reach: usize) {
        for index in 0..self.tiles.len() {
            if self.tiles[index].populations[which] > 0 {
                let sides = self.tiles[index].squares[which].affected_tiles::<u64>(
                    (),
                    &TileCells::EMPTY,
                    reach,
                );
                self.wake_around(index as u32, sides);
            }
        }
    }

    fn clear_older_cells(&mut self) {
        let past = self.now ^ 1;
        for tile in self.tiles.iter_mut().filter(|tile| tile.populations[past] > 0) {
            (tile.squares[past], tile.populations[past]) = (TileCells::EMPTY, 0);
        }
        self.populations[past] = 0;
    }

    /// Drops the empty tiles that spaceships leave behind.
    #[cold]
    fn prune(&mut self) {
        let blank = self.tiles.swap_remove(BLANK);
        self.tiles.retain(|tile| tile.is_awake || tile.populations != [0; 2]);
        self.tiles.insert(BLANK, blank);
        self.index.clear();
        self.awake.clear();
        for index in BLANK + 1..self.tiles.len() {
            self.tiles[index].around.fill(BLANK as u32);
            self.link(index as u32);
            if self.tiles[index].is_awake {
                self.awake.push(index as u32);
            }
        }
        self.tiles_after_pruning = self.tiles.len();
    }

    /// Computes the next square of each tile that is awake, and puts them all to sleep.
    #[inline(always)]
    fn step_awake<V: Vector>(&mut self, token: V::Token, logic: &mut impl Logic<V>, depth: usize) {
        let (now, next) = (self.now & 1, !self.now & 1);
        for index in self.awake.drain(..) {
            let mut around = [&TileCells::EMPTY; 9];
            for (square, &neighbor) in around.iter_mut().zip(&self.tiles[index as usize].around) {
                *square = &self.tiles[neighbor as usize].squares[now];
            }
            let square = TileCells::evolve(token, logic, around, depth);
            let tile = &mut self.tiles[index as usize];
            self.stepped
                .push((index, square.affected_tiles::<V>(token, &tile.squares[next], depth)));
            (tile.squares[next], tile.is_awake) = (square, false);
        }
        self.now = next;
    }

    /// Counts the cells of each tile that was stepped, and wakes those that it affected.
    #[inline(always)]
    fn count_and_wake(&mut self) {
        let now = self.now & 1;
        while let Some((index, sides)) = self.stepped.pop() {
            // Read back from memory, the rows are counted a vector at a time.
            let tile = &mut self.tiles[index as usize];
            self.populations[now] -= u64::from(tile.populations[now]);
            tile.populations[now] = tile.squares[now].population();
            self.populations[now] += u64::from(tile.populations[now]);
            self.wake_around(index, sides);
        }
    }
}

/// Runs a map for at most as many generations as the halo is wide.
pub(super) struct Pass<'a> {
    pub map: &'a mut TileMap,
    pub generations: usize,
}

impl Kernel for Pass<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, token: V::Token, logic: &mut impl Logic<V>) {
        let Self { map, generations } = self;
        let is_new_depth = map.depth.replace(generations) != Some(generations);
        if is_new_depth {
            map.clear_older_cells();
            map.wake_populated(map.now, generations);
        }
        map.step_awake(token, logic, generations);
        map.count_and_wake();
        if is_new_depth {
            // The older squares were cleared, so comparing with them says nothing about the next pass.
            map.wake_populated(map.now ^ 1, generations);
        }
        if map.tiles.len() > FEW_TILES.max(2 * map.tiles_after_pruning) {
            map.prune();
        }
    }
}
