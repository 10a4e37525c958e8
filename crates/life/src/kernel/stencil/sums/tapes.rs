//! Running a [`Network`] down a window, a strip of rows at a time.
//!
//! A tape has a bit for each cell of the strip, and of as many rows above it as are still read.
//! Its rows lie end to end, so an adder is one flat loop. What it reads across the end of a row
//! spoils only sums that reach past the halo, which nothing uses.

use std::iter::zip;
use std::mem;

use super::network::{Adder, Bit, Network};
use crate::kernel::stencil::window::{Layout, to_cache_line};
use crate::simd::{MAX_LANES, Vector};

/// A strip's rows are a multiple of this, so that it is whole vectors whatever the stride.
pub(super) const BAND: usize = MAX_LANES;

/// Shorter strips than these spend too much on starting each adder.
const STRIP_ROWS: usize = 16;
const STRIP_WORDS: usize = 512;

/// How many times its memory a tape has room for, so that it is seldom rewound.
const ROOM: usize = 2;

#[derive(Default)]
struct Tape<'a> {
    words: &'a mut [u64],
    /// Where the strip starts.
    at: usize,
    /// The words before the strip that are still read.
    memory: usize,
}

/// The measures of the tapes for a window.
#[derive(Clone, Copy)]
pub(super) struct Format {
    stride: usize,
    /// The words at both ends of a tape, for reading to the left and right.
    margin: usize,
    /// The most rows of a strip.
    pub strip: usize,
}

impl Format {
    pub(super) fn new(Layout { stride, halo_words, .. }: Layout) -> Self {
        let margin = (halo_words + MAX_LANES).next_multiple_of(MAX_LANES);
        Self { stride, margin, strip: STRIP_ROWS.max(STRIP_WORDS / stride).next_multiple_of(BAND) }
    }

    fn memory(self, rows: usize) -> usize {
        (rows * self.stride).next_multiple_of(MAX_LANES)
    }

    fn tape_len(self, rows: usize) -> usize {
        (1 + ROOM) * self.memory(rows) + self.strip * self.stride + 2 * self.margin
    }

    /// The words that [`Tapes::new`] needs.
    pub(super) fn room_for(self, network: &Network) -> usize {
        network.memories.iter().map(|&rows| self.tape_len(rows)).sum::<usize>() + MAX_LANES
    }
}

pub(super) struct Tapes<'a> {
    tapes: Vec<Tape<'a>>,
    format: Format,
}

impl<'a> Tapes<'a> {
    /// Tapes on which all rows above the strip are dead.
    pub(super) fn new(network: &Network, format: Format, room: &'a mut [u64]) -> Self {
        let start = to_cache_line(room);
        let mut room = &mut room[start..];
        let tape = |&rows: &usize| {
            let words = room.split_off_mut(..format.tape_len(rows)).expect("there is room");
            let memory = format.memory(rows);
            words[format.margin..][..memory].fill(0);
            Tape { words, at: format.margin + memory, memory }
        };
        let mut tapes = Vec::from_iter(network.memories.iter().map(tape));
        tapes[Bit::ZERO.tape as usize].words.fill(0);
        Self { tapes, format }
    }

    /// Puts a strip on a plane's tape.
    pub(super) fn write(&mut self, plane: usize, words: &[u64]) {
        let tape = &mut self.tapes[Bit::of_plane(plane).tape as usize];
        tape.words[tape.at..][..words.len()].copy_from_slice(words);
    }

    /// The words from the one in which the strip's first bit lies.
    #[inline(always)]
    pub(super) fn read(&self, bit: Bit) -> &[u64] {
        let tape = &self.tapes[bit.tape as usize];
        let row = tape.at - usize::from(bit.up) * self.format.stride;
        &tape.words[row.wrapping_add_signed(isize::from(bit.right >> 6))..]
    }

    /// Goes on past a strip of so many rows.
    pub(super) fn advance(&mut self, rows: usize) {
        let Format { stride, margin, strip } = self.format;
        for Tape { words, at, memory } in &mut self.tapes {
            *at += rows * stride;
            if *at + strip * stride + margin > words.len() {
                if *memory > 0 {
                    words.copy_within(*at - *memory..*at, margin);
                }
                *at = margin + *memory;
            }
        }
    }

    /// Runs the adders on a strip of so many rows.
    #[inline(always)]
    pub(super) fn run<V: Vector>(&mut self, token: V::Token, network: &Network, rows: usize) {
        let len = rows * self.format.stride;
        for Adder { inputs, outputs } in &network.adders {
            let [sum, carry] = outputs.map(|tape| tape as usize);
            let mut written = [mem::take(&mut self.tapes[sum]), mem::take(&mut self.tapes[carry])];
            let to = written.each_mut().map(|tape| &mut tape.words[tape.at..][..len]);
            let from = [self.read(inputs[0]), self.read(inputs[1]), self.read(inputs[2])];
            let shifts = inputs.map(|bit| bit.right as u32 % 64);
            match shifts {
                [0, ..] => add::<V, 0>(token, from, shifts, to),
                [_, 0, _] => add::<V, 1>(token, from, shifts, to),
                [_, _, 0] => add::<V, 2>(token, from, shifts, to),
                _ => add::<V, 3>(token, from, shifts, to),
            }
            [self.tapes[sum], self.tapes[carry]] = written;
        }
    }
}

/// One adder, of whose inputs the first `SHIFTED` start within a word.
#[inline(always)]
fn add<V: Vector, const SHIFTED: usize>(
    token: V::Token,
    from: [&[u64]; 3],
    shifts: [u32; 3],
    [sums, carries]: [&mut [u64]; 2],
) {
    // Zipped chunks need no bounds checks.
    let to = zip(sums.as_chunks_mut::<MAX_LANES>().0, carries.as_chunks_mut::<MAX_LANES>().0);
    let chunks = |skip: usize| {
        let [a, b, c] = from.map(|words| words[skip..].as_chunks::<MAX_LANES>().0);
        zip(zip(a, b), c).map(|((a, b), c)| [a, b, c])
    };
    for ((sums, carries), (words, next)) in zip(to, zip(chunks(0), chunks(1))) {
        for at in (0..MAX_LANES).step_by(V::LANES) {
            let mut bits = [V::splat(token, 0); 3];
            for (input, bits) in bits.iter_mut().enumerate() {
                *bits = V::load(token, &words[input][at..]);
                if input < SHIFTED {
                    let next = V::load(token, &next[input][at..]);
                    *bits = *bits >> shifts[input] | next << (64 - shifts[input]);
                }
            }
            let (sum, carry) = V::add3(bits[2], bits[1], bits[0]);
            sum.store(&mut sums[at..]);
            carry.store(&mut carries[at..]);
        }
    }
}
