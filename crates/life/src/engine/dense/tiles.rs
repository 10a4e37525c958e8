//! Knowing which parts of a board cannot change.
//!
//! A tile is 64 rows of one strip, and no pass is deeper than that. So if a tile and the eight around
//! it all came back unchanged from the last pass, the tile will come back unchanged from another of
//! the same depth. Both buffers hold its cells already, and it is left alone.

use torula_grid::BitGrid;

use super::strip::{Border, Strip};

pub(super) const TILE_ROWS: usize = 64;

/// What the last pass did to a tile, from the quietest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Activity {
    /// Dead before and after. If its neighbors are too, it stays so for a pass of any depth.
    Empty,
    Repeated,
    Changed,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Tile {
    pub activity: Activity,
    /// Whether the coming pass must compute it.
    pub awake: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Tiles {
    tiles: Vec<Tile>,
    across: usize,
    /// The depth of the last pass.
    depth: usize,
    /// Under B0, nothing stays empty.
    quietest: Activity,
    changed: usize,
    empty: usize,
}

impl Tiles {
    /// The tiles of a board whose other buffer is all dead.
    pub(super) fn new(cells: &BitGrid, strips: &[Strip], has_b0: bool) -> Self {
        let stride = cells.words_per_row();
        let tiles = cells.words().chunks(TILE_ROWS * stride).flat_map(|rows| {
            strips.iter().map(move |strip| {
                let live = |row: &[u64]| row[strip.words.clone()].iter().fold(0, |a, b| a | b) != 0;
                let busy = has_b0 || rows.chunks(stride).any(live);
                Tile {
                    activity: if busy { Activity::Changed } else { Activity::Empty },
                    awake: false,
                }
            })
        });
        let quietest = if has_b0 { Activity::Repeated } else { Activity::Empty };
        let mut new = Self {
            tiles: tiles.collect(),
            across: strips.len(),
            depth: 1,
            quietest,
            changed: 0,
            empty: 0,
        };
        new.settle();
        new
    }

    /// Decides which tiles a pass of `depth` must compute.
    pub(super) fn wake(&mut self, depth: usize, border: Border) -> &mut [Tile] {
        let skippable =
            if depth.is_multiple_of(self.depth) { Activity::Repeated } else { Activity::Empty };
        let (down, across) = (self.tiles.len() / self.across, self.across);
        for index in 0..self.tiles.len() {
            if self.tiles[index].activity > skippable {
                for row in within_reach(index / across, down, border.wraps_rows) {
                    for col in within_reach(index % across, across, border.wraps_cols) {
                        self.tiles[row * across + col].awake = true;
                    }
                }
            }
        }
        self.depth = depth;
        &mut self.tiles
    }

    /// Counts the tiles of each activity after a pass, and puts them all to sleep.
    pub(super) fn settle(&mut self) {
        (self.changed, self.empty) = (0, 0);
        for tile in &mut self.tiles {
            *tile = Tile { activity: tile.activity.max(self.quietest), awake: false };
            self.changed += usize::from(tile.activity == Activity::Changed);
            self.empty += usize::from(tile.activity == Activity::Empty);
        }
    }

    /// Notes that a cell was edited.
    pub(super) fn touch(&mut self, row: usize, strip: usize) {
        let tile = &mut self.tiles[row / TILE_ROWS * self.across + strip];
        self.changed += usize::from(tile.activity != Activity::Changed);
        self.empty -= usize::from(tile.activity == Activity::Empty);
        tile.activity = Activity::Changed;
    }

    /// Notes that any cell may have changed.
    pub(super) fn forget(&mut self) {
        if self.changed < self.tiles.len() {
            self.tiles.fill(Tile { activity: Activity::Changed, awake: false });
            self.settle();
        }
    }

    /// The generations after which the whole board is known to repeat.
    pub(super) fn period(&self) -> Option<usize> {
        (self.changed == 0).then_some(self.depth)
    }

    /// A guess at the share of the tiles that the next pass will compute.
    pub(super) fn share_awake(&self) -> f64 {
        (9.0 * (self.tiles.len() - self.empty) as f64 / self.tiles.len() as f64).min(1.0)
    }

    /// Whether so few tiles can change in one generation that a pass beats a sweep.
    pub(super) fn is_sparse(&self) -> bool {
        let active = if self.depth == 1 { self.changed } else { self.tiles.len() - self.empty };
        active * 16 <= self.tiles.len()
    }
}

/// Along one axis, the tiles that tile `at` can affect in one pass.
fn within_reach(at: usize, count: usize, wraps: bool) -> impl Iterator<Item = usize> {
    // The last tile may be narrow, so across the seam the reach is two tiles.
    let seam =
        if at == 0 { count.saturating_sub(2)..count } else { 0..usize::from(at + 2 >= count) };
    (at.saturating_sub(1)..count.min(at + 2)).chain(seam.filter(move |_| wraps))
}
