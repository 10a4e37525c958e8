//! A batch of squares, and their parts, while their futures are found.

use std::hint::select_unpredictable;

use super::joins::Joins;
use super::short_list::{PLACES, ShortList};
use super::store::{Cells, Id, Store};

/// The most squares in a batch, each of which has nine parts.
pub(super) const BATCH: usize = PLACES / 9;

/// Nine places for each square of a batch. They hold the futures of its nine parts, then in the
/// first four those of its four parts, and at last in the first its own.
#[derive(Clone)]
pub(super) struct Parts {
    ids: [Id; PLACES],
    /// The places that hold a part itself, since its future is unknown.
    pub waiting: ShortList<u8>,
}

impl Parts {
    /// The nine places of a square, and the number of the first.
    #[inline(always)]
    pub(super) fn of(&mut self, square: usize) -> (&mut [Id; 9], u8) {
        (&mut self.ids.as_chunks_mut().0[square], 9 * square as u8)
    }

    #[inline(always)]
    pub(super) fn at(&mut self, place: u8) -> &mut Id {
        &mut self.ids[usize::from(place)]
    }

    /// Puts a part's future in its place, or has the part wait there for it.
    #[inline(always)]
    pub(super) fn put(&mut self, place: u8, part: Id, future: Id) {
        *self.at(place) = select_unpredictable(future == Id::UNKNOWN, part, future);
        self.waiting.push_if(future == Id::UNKNOWN, place);
    }
}

/// What a batch holds while it is computed. Each level has one.
#[derive(Clone)]
pub(super) struct Frame {
    pub squares: ShortList<Id>,
    pub parts: Parts,
    /// The places, in the frame above, that wait for these squares.
    pub wanted_at: ShortList<u8>,
}

impl Frame {
    pub(super) fn new() -> Self {
        let parts = Parts { ids: [Id::EMPTY; PLACES], waiting: ShortList::default() };
        Self { squares: ShortList::default(), parts, wanted_at: ShortList::default() }
    }

    /// Asks for the nine overlapping parts of each square. Its quarters are the corners.
    #[inline]
    pub(super) fn ask_for_nines(&mut self, store: &Store<impl Cells>, joins: &mut Joins) {
        for (i, &square) in self.squares.iter().enumerate() {
            let (places, first) = self.parts.of(i);
            places.fill(Id::EMPTY);
            let quarters = store.quarters_of(square);
            let nine = store.nine_within(quarters);
            for (corner, quarter) in [0, 2, 6, 8].into_iter().zip(quarters) {
                self.parts.put(first + corner, quarter, store.future(quarter, true));
            }
            for part in [1, 3, 4, 5, 7] {
                joins.ask(nine[usize::from(part)], first + part);
            }
        }
    }

    /// Asks for the four overlapping squares that each nine futures make.
    #[inline]
    pub(super) fn ask_for_fours(&mut self, joins: &mut Joins) {
        for i in 0..self.squares.len() {
            let (nine, first) = self.parts.of(i);
            for (part, at) in [(0, 0), (1, 1), (2, 3), (3, 4)] {
                joins.ask([nine[at], nine[at + 1], nine[at + 3], nine[at + 4]], first + part);
            }
            nine[..4].fill(Id::EMPTY);
        }
    }

    /// Asks for the one square that each four futures make.
    #[inline]
    pub(super) fn ask_for_wholes(&mut self, joins: &mut Joins) {
        for i in 0..self.squares.len() {
            let (&mut [nw, ne, sw, se, ..], first) = self.parts.of(i);
            joins.ask([nw, ne, sw, se], first);
        }
    }

    /// Gives the squares their futures after no generations.
    pub(super) fn take_middles(&mut self, store: &mut Store<impl Cells>) {
        for (i, &square) in self.squares.iter().enumerate() {
            self.parts.of(i).0[0] = store.center(store.quarters_of(square));
        }
    }

    /// Gives the nine parts of each square their futures after no generations.
    pub(super) fn take_middles_of_nines(&mut self, store: &mut Store<impl Cells>) {
        for (i, &square) in self.squares.iter().enumerate() {
            let nine = store.nine_within(store.quarters_of(square));
            *self.parts.of(i).0 = nine.map(|quarters| store.center(quarters));
        }
    }

    /// Every square that it needs, once it has parts. Collection renames them here.
    pub(super) fn held(&mut self) -> impl Iterator<Item = &mut Id> {
        let parts = &mut self.parts.ids[..9 * self.squares.len()];
        self.squares.iter_mut().chain(parts)
    }
}
