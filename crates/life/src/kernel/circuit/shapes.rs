//! The arrangements of one to four neighbors, up to turning and mirroring: Hensel's letters.
//!
//! Each gets its own code, so that looking for it needs nothing but registers.

use super::batch::{Batch, ROWS, Rows};
use crate::kernel::Vector;

/// A *ring* is the eight neighbors, clockwise from the north-west. These are their places among the
/// nine cells, counted row by row.
const RING: [usize; 8] = [0, 1, 2, 5, 8, 7, 6, 3];

/// The live neighbors of a neighborhood, a bit each.
pub(super) fn ring_of(cells: usize) -> u8 {
    (0..8).map(|i| ((cells >> (8 - RING[i]) & 1) as u8) << i).sum()
}

/// A ring under the eight symmetries, with 0 in place of a repeat.
const fn images(ring: u8) -> [u8; 8] {
    let (mut images, mut seen, mut i) = ([0; 8], [false; 256], 0);
    while i < 8 {
        let mirrored = if i < 4 { ring } else { ring.reverse_bits().rotate_left(1) };
        let image = mirrored.rotate_left(2 * i as u32);
        if !std::mem::replace(&mut seen[image as usize], true) {
            images[i] = image;
        }
        i += 1;
    }
    images
}

/// A shape, as the least of its rings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shape(u8);

impl Shape {
    /// The shape of a ring, unless it is empty.
    pub(super) fn of(ring: u8) -> Option<Self> {
        images(ring).into_iter().filter(|&image| image != 0).min().map(Self)
    }

    /// The cells whose live neighbors include this shape. `flip` swaps the live and the dead.
    #[inline(always)]
    pub(super) fn find<V: Vector>(self, batch: Batch<'_, V>, flip: V) -> Rows<V> {
        let Batch([west, own, east]) = batch;
        let mut rows = [[flip; 3]; ROWS + 2];
        for (i, row) in rows.iter_mut().enumerate() {
            *row = [west[i] ^ flip, own[i] ^ flip, east[i] ^ flip];
        }
        macro_rules! shapes {
            ($($ring:literal)*) => {
                match self.0 {
                    $($ring => find::<V, $ring>(&rows),)*
                    _ => unreachable!("a shape has one to four cells"),
                }
            };
        }
        shapes!(
            1 2
            3 5 9 10 17 34
            7 11 13 14 19 21 35 37 41 42
            15 23 27 39 43 45 46 51 53 54 57 85 170
        )
    }
}

/// Written out flat, since the compiler gives up on unrolling so many loops.
#[inline(always)]
fn find<V: Vector, const SHAPE: u8>(rows: &[[V; 3]; ROWS + 2]) -> Rows<V> {
    let none = rows[0][0] & !rows[0][0];
    let mut found = [none; ROWS];
    for (top, found) in found.iter_mut().enumerate() {
        macro_rules! images {
            ($($image:literal)*) => {$(
                if const { images(SHAPE)[$image] != 0 } {
                    let [a, b, c, d] = const { places(images(SHAPE)[$image]) };
                    let cell = |(row, col): (usize, usize)| rows[top + row][col];
                    *found = *found | cell(a) & cell(b) & cell(c) & cell(d);
                }
            )*};
        }
        images!(0 1 2 3 4 5 6 7);
    }
    found
}

/// The rows and columns of a ring's live cells. If they are fewer than four, some come again.
const fn places(ring: u8) -> [(usize, usize); 4] {
    let (mut places, mut left, mut i) = ([(0, 0); 4], ring, 0);
    while i < 4 {
        let cell = RING[(if left == 0 { ring } else { left }).trailing_zeros() as usize % 8];
        (places[i], left) = ((cell / 3, cell % 3), left & left.wrapping_sub(1));
        i += 1;
    }
    places
}
