//! One generation of a window, strip by strip.

use std::array;
use std::ops::Range;

use super::Sums;
use super::recipe::Recipe;
use super::tapes::Tapes;
use super::totals::{self, ROWS, Rows};
use crate::kernel::Scratch;
use crate::kernel::stencil::{Layout, decay};
use crate::simd::{Routine, Vector};

pub(super) struct Step<'a> {
    pub sums: &'a Sums,
    pub layout: Layout,
    pub is_odd: bool,
    /// The rows to read. Each completes the neighborhoods of the row that is a reach above it.
    pub strips: Vec<Range<usize>>,
    /// The planes of what the cells count for, unless that is just `live`.
    pub values: Option<Vec<u64>>,
    /// It is stepped in place, since a row is on the tapes before it changes.
    pub live: &'a mut [u64],
    pub ages: &'a mut [u64],
    pub states: usize,
    pub tapes: Tapes<'a>,
}

impl Routine for Step<'_> {
    #[inline(always)]
    fn run<V: Vector>(self, token: V::Token) {
        let Self { sums, layout, is_odd, strips, values, live, ages, states, mut tapes } = self;
        let (Layout { cells, halo_words, stride, .. }, reach) = (layout, sums.reach.rows);
        let (pitch, height) = (layout.pitch(), layout.size().rows);
        let mut ages = Vec::from_iter(decay::digits(ages, pitch, states));
        let words = (halo_words..halo_words + cells.cols.div_ceil(64)).step_by(V::LANES);
        let digits = sums.recipes.iter().map(|recipe| recipe.digits).sum::<usize>();
        let mut scratch = Scratch::<V>::new(token, words.len() * digits * ROWS);
        let all_totals: &mut [Rows<V>] = scratch.vectors().as_chunks_mut().0;
        let mut rest = &mut *all_totals;
        for recipe in words.clone().flat_map(|_| &sums.recipes) {
            totals::fill(token, next_totals(&mut rest, recipe), recipe.bias);
        }
        for strip in strips {
            let rows = strip.start..height.min(strip.end);
            for (plane, values) in values.as_deref().unwrap_or(live).chunks(pitch).enumerate() {
                tapes.write(plane, &values[rows.start * stride..rows.end * stride]);
            }
            tapes.run::<V>(token, &sums.network, strip.len());
            let changes = Vec::from_iter(sums.recipes.iter().map(|it| change_on(&tapes, it)));
            for top in rows.step_by(ROWS) {
                let mut rest = &mut *all_totals;
                for word in words.clone() {
                    let places = array::from_fn(|row| (top - strip.start + row) * stride + word);
                    let mut fates = [[V::splat(token, 0); ROWS]; 2];
                    for (kind, (recipe, change)) in sums.recipes.iter().zip(&changes).enumerate() {
                        let counts = next_totals(&mut rest, recipe);
                        let of_kind = totals::advance(token, recipe, counts, change, places);
                        match kind {
                            0 => fates = of_kind,
                            _ => take_odd_cells(
                                token,
                                &mut fates,
                                of_kind,
                                top + reach + usize::from(is_odd),
                            ),
                        }
                    }
                    let [is_born, survives] = fates;
                    for row in 0..ROWS {
                        if (2 * reach..height).contains(&(top + row)) {
                            let at = (top + row - reach) * stride + word;
                            let lanes = &mut live[at..at + V::LANES];
                            let own = V::load(token, lanes);
                            let lives = own.select(survives[row], is_born[row]);
                            let [next] = decay::advance(token, &mut ages, at, [own], [lives]);
                            next.store(lanes);
                        }
                    }
                }
            }
            tapes.advance(strip.len());
        }
    }
}

/// Splits off the totals of a recipe. They lie column by column, and within that recipe by recipe.
#[inline(always)]
fn next_totals<'a, V>(rest: &mut &'a mut [Rows<V>], recipe: &Recipe) -> &'a mut [Rows<V>] {
    rest.split_off_mut(..recipe.digits).expect("there is room for every column")
}

/// The strip's words for each digit of what enters and of what leaves.
fn change_on<'a>(tapes: &'a Tapes<'_>, recipe: &Recipe) -> Vec<[&'a [u64]; 2]> {
    recipe.change.iter().map(|bits| bits.map(|bit| tapes.read(bit))).collect()
}

/// Takes every other cell from `odd`, as on a checkerboard whose first cell has this parity.
#[inline(always)]
fn take_odd_cells<V: Vector>(
    token: V::Token,
    even: &mut [Rows<V>; 2],
    odd: [Rows<V>; 2],
    parity: usize,
) {
    for (even, odd) in even.iter_mut().zip(odd) {
        for row in 0..ROWS {
            let odd_cells = V::splat(token, 0xAAAA_AAAA_AAAA_AAAA >> ((parity + row) % 2));
            even[row] = odd_cells.select(odd[row], even[row]);
        }
    }
}
