//! Knowing which parts of a board cannot change.
//!
//! A tile is 64 rows of one strip, and no pass is deeper than that. So if a tile and the 64 cells
//! around it all came back unchanged from the last pass, the tile will come back unchanged from
//! another of the same depth. Both buffers hold its cells already, and it is left alone.

use std::ops::Range;

use torula_grid::{BitGrid, Rect};

use super::strip::{Border, Strip};
use crate::splitmix::GOLDEN_GAMMA;

pub(super) const TILE_ROWS: usize = 64;

/// What the last pass did to some cells, from the quietest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Activity {
    /// Dead before and after. If all around is too, they stay so for a pass of any depth.
    Empty,
    Repeated,
    Changed,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Tile {
    activity: Activity,
    /// The activity of the cells that can reach the strips beside it.
    at_sides: Activity,
    /// Of its cells, and 0 if all are dead.
    hash: u64,
    /// Whether the coming pass must compute it.
    pub awake: bool,
}

impl Tile {
    const EMPTY: Self = Self::with(Activity::Empty);
    const UNKNOWN: Self = Self::with(Activity::Changed);

    const fn with(activity: Activity) -> Self {
        Self { activity, at_sides: activity, hash: 0, awake: false }
    }

    /// Compares `words` of each row, before and after a pass. Rows are `stride` words apart.
    #[inline(always)]
    pub(super) fn examine(old: &[u64], new: &[u64], stride: usize, words: Range<usize>) -> Self {
        let Range { start, end } = words;
        let activity = activity_of(old, new, stride, words);
        // The last word of a board may hold only one cell.
        let sides = [start..start + 1, start.max(end.saturating_sub(2))..end];
        let [west, east] = sides.map(|side| activity_of(old, new, stride, side));
        let mut hash = 0;
        for row in new.chunks_exact(stride) {
            hash = combine(hash, row[start..end].iter().fold(0, |sum, &it| sum.wrapping_add(it)));
        }
        Self { activity, at_sides: west.max(east), hash, awake: false }
    }
}

#[inline(always)]
fn activity_of(old: &[u64], new: &[u64], stride: usize, words: Range<usize>) -> Activity {
    let mut live = 0;
    for (old, new) in old.chunks_exact(stride).zip(new.chunks_exact(stride)) {
        let mut changed = 0;
        for (old, new) in old[words.clone()].iter().zip(&new[words.clone()]) {
            (changed, live) = (changed | old ^ new, live | new);
        }
        if changed != 0 {
            return Activity::Changed;
        }
    }
    if live == 0 { Activity::Empty } else { Activity::Repeated }
}

#[inline(always)]
fn combine(hash: u64, word: u64) -> u64 {
    (hash ^ word).wrapping_mul(GOLDEN_GAMMA).rotate_left(26)
}

fn quietest(has_b0: bool) -> Activity {
    if has_b0 { Activity::Repeated } else { Activity::Empty }
}

/// Where a tile lies.
pub(super) struct Area {
    top: usize,
    words: Range<usize>,
}

impl Area {
    /// The whole rows that it lies in.
    fn band<'a>(&self, cells: &'a BitGrid) -> &'a [u64] {
        let rest = &cells.words()[self.top * cells.words_per_row()..];
        &rest[..rest.len().min(TILE_ROWS * cells.words_per_row())]
    }

    /// Its words in each row.
    pub(super) fn rows_of(self, cells: &BitGrid) -> impl Iterator<Item = &[u64]> {
        self.band(cells).chunks(cells.words_per_row()).map(move |row| &row[self.words.clone()])
    }
}

#[derive(Clone, Debug)]
pub(super) struct Tiles {
    tiles: Vec<Tile>,
    strips: Vec<Strip>,
    /// The depth of the last pass.
    depth: usize,
    /// Under B0, nothing stays empty.
    quietest: Activity,
    changed: usize,
    empty: usize,
}

impl Tiles {
    /// The tiles of a board whose other buffer is all dead.
    pub(super) fn new(cells: &BitGrid, strips: Vec<Strip>, has_b0: bool) -> Self {
        let tiles = vec![Tile::UNKNOWN; cells.size().rows.div_ceil(TILE_ROWS) * strips.len()];
        let quietest = quietest(has_b0);
        let mut new = Self { tiles, strips, depth: 1, quietest, changed: 0, empty: 0 };
        let is_dead = |row: &[u64]| row.iter().fold(0, |any, word| any | word) == 0;
        for tile in 0..new.len() {
            if !has_b0 && new.area(tile).rows_of(cells).all(is_dead) {
                new.tiles[tile] = Tile::EMPTY;
            }
        }
        new.tally(1);
        new
    }

    pub(super) fn strips(&self) -> &[Strip] {
        &self.strips
    }

    pub(super) fn len(&self) -> usize {
        self.tiles.len()
    }

    pub(super) fn area(&self, tile: usize) -> Area {
        let (down, strip) = (tile / self.strips.len(), tile % self.strips.len());
        Area { top: down * TILE_ROWS, words: self.strips[strip].words.clone() }
    }

    /// The tiles that a rectangle of at least one cell touches.
    fn under(&self, rect: Rect) -> impl Iterator<Item = usize> + use<> {
        let strip_of = |col: usize| self.strips.partition_point(|it| it.words.end <= col / 64);
        let strips = strip_of(rect.cols().start)..=strip_of(rect.cols().end - 1);
        let downs = rect.rows().start / TILE_ROWS..rect.rows().end.div_ceil(TILE_ROWS);
        let across = self.strips.len();
        downs.flat_map(move |down| strips.clone().map(move |strip| down * across + strip))
    }

    /// The most activity that a pass of `depth` is sure to repeat.
    fn skippable(&self, depth: usize) -> Activity {
        if depth.is_multiple_of(self.depth) { Activity::Repeated } else { Activity::Empty }
    }

    /// Decides which tiles a pass of `depth` must compute.
    pub(super) fn wake(&mut self, depth: usize, border: Border) -> (&[Strip], &mut [Tile]) {
        let skippable = self.skippable(depth);
        let (down, across) = (self.len() / self.strips.len(), self.strips.len());
        for index in 0..self.len() {
            let (Tile { activity, at_sides, .. }, strip) = (self.tiles[index], index % across);
            if activity > skippable {
                for row in within_reach(index / across, down, border.wraps_rows) {
                    for col in within_reach(strip, across, border.wraps_cols) {
                        self.tiles[row * across + col].awake |=
                            col == strip || at_sides > skippable;
                    }
                }
            }
        }
        (&self.strips, &mut self.tiles)
    }

    /// Compares the tiles under rectangles that were computed outside a pass.
    pub(super) fn examine(&mut self, rects: &[Rect], old: &BitGrid, new: &BitGrid) {
        let mut tiles: Vec<_> = rects.iter().flat_map(|&rect| self.under(rect)).collect();
        tiles.sort_unstable();
        tiles.dedup();
        for tile in tiles {
            let area = self.area(tile);
            let (stride, words) = (old.words_per_row(), area.words.clone());
            self.tiles[tile] = Tile::examine(area.band(old), area.band(new), stride, words);
        }
    }

    /// Counts the tiles of each activity, once they have been examined after `depth` generations.
    pub(super) fn tally(&mut self, depth: usize) {
        (self.depth, self.changed, self.empty) = (depth, 0, 0);
        for tile in &mut self.tiles {
            tile.activity = tile.activity.max(self.quietest);
            tile.at_sides = tile.at_sides.max(self.quietest);
            self.changed += usize::from(tile.activity == Activity::Changed);
            self.empty += usize::from(tile.activity == Activity::Empty);
        }
    }

    /// Notes that cells were edited.
    pub(super) fn touch(&mut self, rect: Rect) {
        for tile in self.under(rect) {
            let old = std::mem::replace(&mut self.tiles[tile], Tile::UNKNOWN);
            self.changed += usize::from(old.activity != Activity::Changed);
            self.empty -= usize::from(old.activity == Activity::Empty);
        }
    }

    /// Notes that what repeated under the old rule need not under the new.
    pub(super) fn change_rule(&mut self, has_b0: bool) {
        self.quietest = quietest(has_b0);
        self.forget();
    }

    /// Notes that any cell may have changed.
    pub(super) fn forget(&mut self) {
        self.tiles.fill(Tile::UNKNOWN);
        (self.changed, self.empty) = (self.len(), 0);
    }

    pub(super) fn has_changed(&self, tile: usize) -> bool {
        self.tiles[tile].activity == Activity::Changed
    }

    /// Whether the whole board came back unchanged from the last pass.
    pub(super) fn is_settled(&self) -> bool {
        self.changed == 0
    }

    /// A hash of the board, if its tiles have just been examined.
    pub(super) fn hash(&self) -> u64 {
        self.tiles.iter().fold(0, |hash, tile| combine(hash, tile.hash))
    }

    /// A guess at the share of the tiles that a pass of `depth` would compute.
    pub(super) fn share_awake(&self, depth: usize) -> f64 {
        const WOKEN_BY_EACH: usize = 5;
        let is_repeat = self.skippable(depth) == Activity::Repeated;
        let active = if is_repeat { self.changed } else { self.len() - self.empty };
        self.len().min(WOKEN_BY_EACH * active) as f64 / self.len() as f64
    }
}

/// Along one axis, the tiles that tile `at` can affect in one pass.
fn within_reach(at: usize, count: usize, wraps: bool) -> impl Iterator<Item = usize> {
    // The last tile may be narrow, so across the seam the reach is two tiles.
    let seam =
        if at == 0 { count.saturating_sub(2)..count } else { 0..usize::from(at + 2 >= count) };
    (at.saturating_sub(1)..count.min(at + 2)).chain(seam.filter(move |_| wraps))
}
