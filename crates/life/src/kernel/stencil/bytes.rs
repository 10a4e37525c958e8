//! Tables, History and Super: a byte for each cell, whose next state is looked up.

use std::mem;
use std::ops::Range;
use std::sync::Arc;

use super::Window;
use crate::rule::family::Nine;
use crate::rule::{Family, Rule};
use crate::simd::{Cpu, Routine, Vector};

/// A rule with no more neighborhoods than this has them all listed.
const LISTED: usize = 1 << 18;

/// The cells whose places in the list are worked out together, which vectorizes.
const BATCH: usize = 128;

const VON_NEUMANN: [usize; 5] = [1, 3, 4, 5, 7];
const MOORE: [usize; 9] = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/// A rule of range 1, ready to run on bytes.
#[derive(Clone)]
pub(crate) struct Lookup {
    rule: Rule,
    sees_corners: bool,
    /// The next state by a neighborhood's states, which are taken as the digits of a number.
    list: Option<Arc<[u8; LISTED]>>,
}

impl Lookup {
    pub(crate) fn new(rule: &Rule) -> Self {
        let is_corner = |&(down, right): &(isize, isize)| down != 0 && right != 0;
        let sees_corners = rule.neighbor_offsets().iter().any(is_corner);
        let (places, states) =
            (if sees_corners { &MOORE[..] } else { &VON_NEUMANN }, rule.states());
        let list =
            states.checked_pow(places.len() as u32).filter(|&count| count <= LISTED).map(|count| {
                let (mut list, mut cells) = (vec![0; LISTED], Nine::default());
                for next in &mut list[..count] {
                    *next = rule.next_of_nine(cells);
                    for &place in places.iter().rev() {
                        cells[place] = (cells[place] + 1) % states as u8;
                        if cells[place] != 0 {
                            break;
                        }
                    }
                }
                Arc::<[u8]>::from(list).try_into().expect("it has that length")
            });
        Self { rule: rule.clone(), sees_corners, list }
    }

    /// Finds the next states of some `cells` in rows of `stride`, taken as one long row.
    #[inline(always)]
    pub(crate) fn step(&self, now: &[u8], next: &mut [u8], stride: usize, cells: Range<usize>) {
        let len = cells.len();
        let seen =
            |place: usize| &now[cells.start + place / 3 * stride + place % 3 - stride - 1..][..len];
        let next = &mut next[cells.clone()];
        match (&self.list, self.rule.family()) {
            (Some(list), _) if self.sees_corners => self.look_up(list, MOORE.map(seen), next),
            (Some(list), _) => self.look_up(list, VON_NEUMANN.map(seen), next),
            (None, Some(Family::Table(table))) => {
                for (first, next) in (0..).step_by(BATCH).zip(next.chunks_mut(BATCH)) {
                    table.tree.next_of_many(|place| &seen(place)[first..], &mut [0; BATCH], next);
                }
            }
            (None, _) => {
                let seen = MOORE.map(seen);
                for (at, next) in next.iter_mut().enumerate() {
                    let cells = seen.map(|row| row[at]);
                    *next = if cells == [0; 9] { 0 } else { self.rule.next_of_nine(cells) };
                }
            }
        }
    }

    #[inline(always)]
    fn look_up<const N: usize>(&self, list: &[u8; LISTED], seen: [&[u8]; N], next: &mut [u8]) {
        let (states, mut numbers) = (self.rule.states() as u32, [0; BATCH]);
        for (first, next) in (0..).step_by(BATCH).zip(next.chunks_mut(BATCH)) {
            let seen = seen.map(|row| &row[first..][..next.len()]);
            for at in 0..next.len() {
                // Three digits fit in 16 bits, in which multiplying is cheaper.
                let three = |digits: &[&[u8]]| {
                    digits.iter().fold(0, |number, row| number * states as u16 + u16::from(row[at]))
                };
                numbers[at] = seen
                    .rchunks(3)
                    .rev()
                    .fold(0, |number, digits| number * states.pow(3) + u32::from(three(digits)));
            }
            for (next, &number) in next.iter_mut().zip(&numbers) {
                *next = list[number as usize % LISTED];
            }
        }
    }
}

pub(super) fn run(lookup: &Lookup, cpu: Cpu, window: &mut Window, depth: usize) {
    let layout = window.layout;
    // Of the halo's words, only the bytes that can matter are spelled out.
    let first = layout.halo_words * 8 - depth.div_ceil(8);
    let groups = first..layout.halo_words * 8 + (layout.cells.cols + depth).div_ceil(8);
    let stride = 8 * groups.len();
    let [mut now, mut next] = mem::take(&mut window.bytes);
    // A step reads a byte past the rows that the last one wrote, so neither may keep old states.
    for bytes in [&mut now, &mut next] {
        bytes.clear();
        bytes.resize(layout.size().rows * stride, 0);
    }
    for plane in 0..layout.planes {
        let rows =
            window.plane(plane).chunks_exact(layout.stride).zip(now.chunks_exact_mut(stride));
        for (words, bytes) in rows {
            for (group, bytes) in groups.clone().zip(bytes.as_chunks_mut().0) {
                let bits =
                    spread((words[group / 8] >> (group % 8 * 8)) as u8) << plane.saturating_sub(1);
                *bytes = (u64::from_le_bytes(*bytes) + bits).to_le_bytes();
            }
        }
    }

    let [wall_rows, wall_cols] = &window.walls;
    for left in (0..depth).rev() {
        let rows = layout.rows_needed(left);
        cpu.run(Step {
            lookup,
            now: &now,
            next: &mut next,
            stride,
            cells: rows.start * stride..rows.end * stride,
        });
        wall_rows.iter().for_each(|row| next[row * stride..][..stride].fill(0));
        for col in wall_cols
            .iter()
            .filter_map(|col| col.checked_sub(8 * first))
            .filter(|&col| col < stride)
        {
            rows.clone().for_each(|row| next[row * stride + col] = 0);
        }
        mem::swap(&mut now, &mut next);
    }

    for plane in 0..layout.planes {
        let rows =
            window.plane_mut(plane).chunks_exact_mut(layout.stride).zip(now.chunks_exact(stride));
        for (words, bytes) in rows.skip(layout.halo_rows).take(layout.cells.rows) {
            let bytes = bytes[8 * (layout.halo_words * 8 - first)..].as_chunks().0;
            for (word, bytes) in words[layout.halo_words..].iter_mut().zip(bytes.chunks(8)) {
                *word = bytes
                    .iter()
                    .rfold(0, |word, &bytes| word << 8 | u64::from(gather(bytes, plane)));
            }
        }
    }
    window.bytes = [now, next];
}

const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// Each bit in the lowest bit of a byte.
#[inline]
fn spread(bits: u8) -> u64 {
    nonzero((u64::from(bits) * LOW_BITS) & 0x8040_2010_0804_0201)
}

/// A one in each byte that is not zero.
#[inline]
fn nonzero(bytes: u64) -> u64 {
    (((bytes & (0x7F * LOW_BITS)) + 0x7F * LOW_BITS) | bytes) >> 7 & LOW_BITS
}

/// The bits that eight states have in one plane.
#[inline]
fn gather(states: [u8; 8], plane: usize) -> u8 {
    let states = u64::from_le_bytes(states);
    let bits = match plane {
        0 => nonzero(states),
        _ => (states - nonzero(states)) >> (plane - 1) & LOW_BITS,
    };
    (bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

struct Step<'a> {
    lookup: &'a Lookup,
    now: &'a [u8],
    next: &'a mut [u8],
    stride: usize,
    cells: Range<usize>,
}

impl Routine for Step<'_> {
    /// The compiler vectorizes it for the level.
    #[inline(always)]
    fn run<V: Vector>(self, _: V::Token) {
        self.lookup.step(self.now, self.next, self.stride, self.cells);
    }
}
