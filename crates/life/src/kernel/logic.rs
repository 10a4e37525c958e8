//! What a kernel asks of a rule: the next state of a column of vectors.
//!
//! Each vector comes with the vectors of its cells' western and eastern neighbors. How the cells
//! lie within a vector is up to the kernel.

use std::cell::Cell;

use crate::simd::Vector;

/// The most rows in a turn of an innermost loop.
pub(crate) const UNROLL: usize = 8;

/// A rule that is ready to run on vectors of one type.
pub(crate) trait Logic<V: Vector> {
    /// How many columns it is best to walk down at once.
    const ABREAST: usize;

    /// For `K` columns: calls `put` with the next state of rows `1..=len`, numbered from 0. `row`
    /// gives the west, own and east vectors of rows `0..len + 2`. Each is called once a row, in order.
    ///
    /// The loop takes `PAIRS` pairs of rows a turn, and `len` may leave at most one row over.
    fn step_abreast<const K: usize, const PAIRS: usize>(
        &mut self,
        len: usize,
        row: impl FnMut(usize) -> [[V; 3]; K],
        put: impl FnMut(usize, [V; K]),
    );

    /// The same, for one column.
    #[inline(always)]
    fn step(
        &mut self,
        len: usize,
        mut row: impl FnMut(usize) -> [V; 3],
        mut put: impl FnMut(usize, V),
    ) {
        self.step_abreast::<1, 1>(
            len,
            #[inline(always)]
            |i| [row(i)],
            #[inline(always)]
            |i, [cells]| put(i, cells),
        );
    }

    /// Steps a tube with dead sides, in place. Each lane is a band of its rows, and the first lies
    /// below the last. The first and the last of `column` are only working memory.
    #[inline(always)]
    fn step_tube<const N: usize, const PAIRS: usize>(&mut self, column: &mut [V; N]) {
        step_tube_by_rows::<V, N, PAIRS>(self, column);
    }

    /// The same, for vectors that already lie in columns, and a multiple of [`UNROLL`] rows.
    #[inline(always)]
    fn step_columns(&mut self, [west, own, east]: [&[V]; 3], next: &mut [V]) {
        let len = next.len() / UNROLL * UNROLL;
        // With the rows below cut to the length of `next`, the loop needs no bounds checks.
        let below = [&west[2..][..len], &own[2..][..len], &east[2..][..len]];
        self.step_abreast::<1, { UNROLL / 2 }>(
            len,
            #[inline(always)]
            |i| match i.checked_sub(2) {
                None => [[west[i], own[i], east[i]]],
                Some(i) => [[below[0][i], below[1][i], below[2][i]]],
            },
            #[inline(always)]
            |i, [cells]| next[i] = cells,
        );
    }
}

/// [`Logic::step_tube`], for any rule.
#[inline(always)]
pub(super) fn step_tube_by_rows<V: Vector, const N: usize, const PAIRS: usize>(
    logic: &mut (impl Logic<V> + ?Sized),
    column: &mut [V; N],
) {
    let (first, last) = (column[1], column[N - 2]);
    (column[0], column[N - 1]) = (last.lanes_up(last), first.lanes_down(first));
    // A vector is read before its next state is known, so that can overwrite it.
    let column = Cell::from_mut(&mut column[..]).as_slice_of_cells();
    logic.step_abreast::<1, PAIRS>(
        N - 2,
        #[inline(always)]
        |i| [[column[i].get() << 1, column[i].get(), column[i].get() >> 1]],
        #[inline(always)]
        |i, [next]| column[i + 1].set(next),
    );
}

/// Three cells side by side, with their sum in two bits.
#[derive(Clone, Copy)]
pub(super) struct Triple<V> {
    pub west: V,
    pub own: V,
    pub east: V,
    pub ones: V,
    pub twos: V,
}

impl<V: Vector> Triple<V> {
    #[inline(always)]
    pub(super) fn new([west, own, east]: [V; 3]) -> Self {
        let (ones, twos) = V::add3(west, east, own);
        Self { west, own, east, ones, twos }
    }

    /// In the order that a [circuit](super::circuit) numbers them.
    #[inline(always)]
    pub(super) fn signals(&self) -> [V; 5] {
        [self.west, self.own, self.east, self.ones, self.twos]
    }
}
