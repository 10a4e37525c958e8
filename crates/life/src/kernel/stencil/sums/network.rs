//! A network of full adders that sums weighted runs of cells.
//!
//! An adder reads three [tapes](super::tapes) and writes two. Every cell has the same neighborhood,
//! so a sum that is on a tape can be read again at any offset. A run's sum is then that of its half,
//! read twice, and its cost grows only with the number of its digits.

use std::collections::HashMap;

use torula_grid::Offset;

use super::runs::Run;

/// A binary digit for each cell: a tape, read so many rows up and columns to the right.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Bit {
    pub tape: u32,
    pub up: u16,
    pub right: i16,
}

impl Bit {
    /// The first tape is never written.
    pub(super) const ZERO: Self = Self::on(0);

    const fn on(tape: usize) -> Self {
        Self { tape: tape as u32, up: 0, right: 0 }
    }

    /// The tapes after the first hold the planes of what the cells count for.
    pub(super) const fn of_plane(plane: usize) -> Self {
        Self::on(1 + plane)
    }

    pub(super) fn is_shifted(self) -> bool {
        self.right % 64 != 0
    }

    fn moved(self, by: Offset) -> Self {
        let up = (self.up as isize - by.rows) as u16;
        Self { up, right: self.right + by.cols as i16, ..self }
    }
}

#[derive(Clone)]
pub(super) struct Adder {
    /// The shifted ones come first.
    pub inputs: [Bit; 3],
    /// The tapes of the sum and of the carry.
    pub outputs: [u32; 2],
}

#[derive(Clone)]
pub(super) struct Network {
    pub adders: Vec<Adder>,
    /// For each tape, how many rows up it is read.
    pub memories: Vec<usize>,
}

impl Network {
    /// About how many instructions it takes for a vector of cells.
    pub(super) fn cost(&self) -> usize {
        let inputs = self.adders.iter().flat_map(|adder| adder.inputs);
        inputs.map(|bit| if bit.is_shifted() { 5 } else { 2 }).sum()
    }
}

/// The lowest digit first.
pub(super) type Number = Vec<Bit>;

pub(super) fn digits_of(value: u64) -> usize {
    (u64::BITS - value.leading_zeros()) as usize
}

/// A bit that waits to be added, and whether its tape is then free for other use.
type Pending = (Bit, bool);

pub(super) struct Builder {
    network: Network,
    planes: usize,
    free_tapes: Vec<u32>,
    /// The sums of runs, by their plane, step and length.
    lines: HashMap<(usize, Offset, usize), Number>,
}

impl Builder {
    pub(super) fn new(planes: usize) -> Self {
        let network = Network { adders: Vec::new(), memories: vec![0; 1 + planes] };
        Self { network, planes, free_tapes: Vec::new(), lines: HashMap::new() }
    }

    pub(super) fn finish(self) -> Network {
        self.network
    }

    /// The sum of the runs whose weights have this sign, with no digit shifted. The runs are placed
    /// from `corner`, which must put none below row 0.
    pub(super) fn sum(&mut self, runs: &[Run], corner: Offset, sign: i32) -> Number {
        let (mut terms, mut most) = (Vec::new(), 0);
        for run in runs.iter().filter(|run| run.weight.signum() == sign) {
            let first = corner + Offset::new(run.first.row as isize, run.first.col as isize);
            for plane in 0..self.planes {
                let weight = u64::from(run.weight.unsigned_abs()) << plane;
                let line = self.line(plane, run.step, run.len, first);
                for power in (0..digits_of(weight)).filter(|it| weight >> it & 1 == 1) {
                    terms.extend((power..).zip(line.iter().copied()));
                }
                most += weight * run.len as u64;
            }
        }
        let mut sum = self.add_up(terms, most);
        for bit in &mut sum {
            if bit.is_shifted() {
                let [copy, carry] = self.add(&[(*bit, false)]);
                self.free_tapes.push(carry.tape);
                *bit = copy;
            }
            self.remember(*bit);
        }
        sum
    }

    /// The sum of `len` cells of a plane, from `first` on.
    fn line(&mut self, plane: usize, step: Offset, len: usize, first: Offset) -> Number {
        if len == 1 {
            return vec![Bit::of_plane(plane).moved(first)];
        }
        // A row's sum is kept at its middle, where a box reads it with no shift. Any other is kept
        // at its lowest cell, since the rows below are still to come.
        let kept_at = if step.rows == 0 { step * (len as isize / 2) } else { Offset::new(0, 0) };
        if !self.lines.contains_key(&(plane, step, len)) {
            let half = len / 2;
            let parts = [(0, half), (len - half, half), (half, len % 2)];
            let mut terms = Vec::new();
            for (start, len) in parts.into_iter().filter(|part| part.1 > 0) {
                let part = self.line(plane, step, len, step * start as isize - kept_at);
                terms.extend(part.into_iter().enumerate());
            }
            let sum = self.add_up(terms, len as u64);
            self.lines.insert((plane, step, len), sum);
        }
        self.lines[&(plane, step, len)].iter().map(|bit| bit.moved(first + kept_at)).collect()
    }

    /// Adds bits, each at its digit, whose sum is at most `most`. Three of one digit are added as
    /// soon as they meet, so that few tapes are in use.
    fn add_up(&mut self, terms: Vec<(usize, Bit)>, most: u64) -> Number {
        let mut digits = vec![Vec::new(); digits_of(most)];
        for (digit, bit) in terms {
            digits[digit].push((bit, false));
            self.carry_on(&mut digits[digit..], 3);
        }
        for digit in 0..digits.len() {
            self.carry_on(&mut digits[digit..], 2);
        }
        digits.iter().map(|bits| bits.first().map_or(Bit::ZERO, |it| it.0)).collect()
    }

    /// Adds the bits of the first digit if it has so many, and so on while a carry fills the next.
    fn carry_on(&mut self, digits: &mut [Vec<Pending>], count: usize) {
        let Some((bits, higher)) = digits.split_first_mut().filter(|it| it.0.len() >= count) else {
            return;
        };
        let [sum, carry] = self.add(bits);
        *bits = vec![(sum, true)];
        match higher.first_mut() {
            Some(bits) => bits.push((carry, true)),
            None => self.free_tapes.push(carry.tape),
        }
        self.carry_on(higher, 3);
    }

    /// The sum and the carry of up to three bits.
    fn add(&mut self, bits: &[Pending]) -> [Bit; 2] {
        let outputs = [(); 2].map(|()| self.free_tapes.pop().unwrap_or_else(|| self.new_tape()));
        let mut inputs = [Bit::ZERO; 3];
        for (input, &(bit, is_last_use)) in inputs.iter_mut().zip(bits) {
            *input = bit;
            self.remember(bit);
            self.free_tapes.extend(is_last_use.then_some(bit.tape));
        }
        inputs.sort_by_key(|bit| !bit.is_shifted());
        self.network.adders.push(Adder { inputs, outputs });
        outputs.map(|tape| Bit::on(tape as usize))
    }

    fn new_tape(&mut self) -> u32 {
        self.network.memories.push(0);
        self.network.memories.len() as u32 - 1
    }

    fn remember(&mut self, bit: Bit) {
        let memory = &mut self.network.memories[bit.tape as usize];
        *memory = usize::from(bit.up).max(*memory);
    }
}
