//! Noticing that a board has entered a cycle.
//!
//! Brent's algorithm runs on the board's hash: one generation is marked, and the mark moves on
//! after twice as long each time. When the hash comes back, a snapshot is taken, and only a return
//! to those very cells counts as a period. It is a multiple of the least one.

use torula_grid::BitGrid;

use super::tiles::Tiles;

/// A pass that has just run, with its tiles examined.
pub(super) struct Observation<'a> {
    pub before: &'a BitGrid,
    pub after: &'a BitGrid,
    pub tiles: &'a Tiles,
    pub depth: u64,
    /// The generations still to run. If they are few, no snapshot is worth its memory.
    pub left: u64,
    /// The memory that a snapshot may take.
    pub spare_bytes: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cycle {
    period: Option<u64>,
    search: Search,
}

#[derive(Clone, Debug, Default)]
struct Search {
    marked_hash: Option<u64>,
    /// The generations since the mark, and how many of them it is kept for.
    age: u64,
    patience: u64,
    snapshot: Option<Snapshot>,
}

impl Cycle {
    /// Generations after which the board is known to repeat.
    pub(super) fn period(&self) -> Option<u64> {
        self.period
    }

    /// Notes that generations have passed unobserved.
    pub(super) fn lose_track(&mut self) {
        self.search = Search::default();
    }

    pub(super) fn observe(&mut self, seen: &Observation<'_>) {
        let found = if seen.tiles.is_settled() {
            Some(seen.depth)
        } else if self.period.is_none() {
            self.search.advance(seen)
        } else {
            None
        };
        if found.is_some() {
            *self = Self { period: found, search: Search::default() };
        }
    }
}

impl Search {
    fn advance(&mut self, seen: &Observation<'_>) -> Option<u64> {
        self.age += seen.depth;
        self.snapshot = self.snapshot.take().and_then(|snapshot| snapshot.updated(seen));
        if self.marked_hash == Some(seen.tiles.hash()) {
            match &self.snapshot {
                Some(snapshot) if snapshot.equals(seen) => return Some(self.age - snapshot.age),
                None if seen.left > 2 * self.age => {
                    let saved = vec![Vec::new(); seen.tiles.len()];
                    self.snapshot = Some(Snapshot { age: self.age, saved, bytes: 0 });
                    self.patience = self.patience.max(2 * self.age);
                }
                _ => {}
            }
        }
        if self.age > self.patience {
            let (marked_hash, patience) = (Some(seen.tiles.hash()), 2 * self.age);
            *self = Self { marked_hash, age: 0, patience, snapshot: None };
        }
        None
    }
}

/// The cells at one generation, copied on write: it holds only the tiles that have changed since.
#[derive(Clone, Debug)]
struct Snapshot {
    age: u64,
    /// The words of each tile, or none if it has not changed.
    saved: Vec<Vec<u64>>,
    bytes: usize,
}

impl Snapshot {
    /// Saves the tiles that have just changed for the first time, if there is memory for them.
    fn updated(mut self, seen: &Observation<'_>) -> Option<Self> {
        for (tile, saved) in self.saved.iter_mut().enumerate() {
            if saved.is_empty() && seen.tiles.has_changed(tile) {
                let rows = || seen.tiles.area(tile).rows_of(seen.before);
                let words = rows().map(<[u64]>::len).sum();
                self.bytes += words * size_of::<u64>();
                if self.bytes > seen.spare_bytes || saved.try_reserve_exact(words).is_err() {
                    return None;
                }
                saved.extend(rows().flatten());
            }
        }
        Some(self)
    }

    fn equals(&self, seen: &Observation<'_>) -> bool {
        let mut saved = self.saved.iter().enumerate().filter(|(_, words)| !words.is_empty());
        saved.all(|(tile, words)| seen.tiles.area(tile).rows_of(seen.after).flatten().eq(words))
    }
}
