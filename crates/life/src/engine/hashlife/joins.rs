//! Looking up all the squares that a batch asks for, so that their cache misses overlap.

use super::frame::{BATCH, Parts};
use super::short_list::ShortList;
use super::store::{Cells, Id, Packed, Quarters, Store};
use crate::pattern::interner::{Item, Probe};

/// Squares that are about to be stored.
#[derive(Clone)]
pub(super) struct Joins {
    /// Each has its place among the [`Parts`].
    squares: ShortList<(Packed, u8)>,
    probes: [Probe; 5 * BATCH],
}

impl Joins {
    pub(super) fn new() -> Self {
        Self { squares: ShortList::default(), probes: [Probe::default(); _] }
    }

    /// An empty square is left out, so its place must hold [`Id::EMPTY`] already. In a sparse
    /// pattern they are a third of all.
    #[inline(always)]
    pub(super) fn ask(&mut self, quarters: Quarters, place: u8) {
        let square = Packed::of(quarters);
        self.squares.push_if(!square.is_empty(), (square, place));
    }

    #[inline(always)]
    fn probe(&mut self, store: &Store<impl Cells>) {
        let hashes = self.squares.iter().map(|(square, _)| square.branch().hash());
        store.branches.probe(hashes, &mut self.probes);
    }

    /// Stores the squares, and puts them in their places.
    #[inline]
    pub(super) fn put_squares(&mut self, store: &mut Store<impl Cells>, parts: &mut Parts) {
        self.probe(store);
        for (&(square, place), probe) in self.squares.iter().zip(&self.probes) {
            *parts.at(place) = store.join_probed(square, probe);
        }
        self.squares.clear();
    }

    /// Stores the squares, and puts their futures in their places, or has them wait there.
    #[inline]
    pub(super) fn put_futures(
        &mut self,
        store: &mut Store<impl Cells>,
        parts: &mut Parts,
        is_full: bool,
    ) {
        self.probe(store);
        // Most are where they were guessed to be, and have a future. Those need no branch.
        let mut others = ShortList::default();
        for (i, (&(square, place), probe)) in self.squares.iter().zip(&self.probes).enumerate() {
            let guess = store.branches.get(probe.guess);
            *parts.at(place) = guess.full;
            let is_right = guess.is(&square.branch()) & (guess.full != Id::UNKNOWN) & is_full;
            others.push_if(!is_right, i as u8);
        }
        for i in others.iter().copied().map(usize::from) {
            let (square, place) = self.squares[i];
            let id = store.join_probed(square, &self.probes[i]);
            parts.put(place, id, store.future(id, is_full));
        }
        self.squares.clear();
    }
}
