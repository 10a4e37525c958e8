//! A rule as a list of three-input gates, which the CPU and the GPU both run.
//!
//! Signals are numbered. The first [`INPUTS`] are five for each of the rows above, at and below a
//! cell: its west, own and east cells, and the ones and twos of their sum. Each gate adds one more
//! signal, and the last is the cell's next state.

use crate::rule::{CENTER, Rule};
use crate::simd::davio;

/// How many signals come before the first gate's.
pub const INPUTS: usize = 15;

/// The nine cells of a neighborhood, in reading order.
pub(super) const CELLS: [usize; 9] = [0, 1, 2, 5, 6, 7, 10, 11, 12];
pub(super) const OWN: usize = CELLS[4];
const ONES: [usize; 3] = [3, 8, 13];
const TWOS: [usize; 3] = [4, 9, 14];

/// Any function of three signals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gate {
    /// The truth table: bit `4a + 2b + c` is the output.
    pub table: u8,
    /// The signals `a`, `b` and `c`.
    pub inputs: [usize; 3],
}

impl Gate {
    /// The same function, with `signal` as its first input if it reads that at all.
    pub(super) fn led_by(self, signal: usize) -> Self {
        let turns = self.inputs.iter().position(|&input| input == signal).unwrap_or(0);
        let mut inputs = self.inputs;
        inputs.rotate_left(turns);
        Self { table: davio::rotated(self.table, turns), inputs }
    }

    /// Whether the gates `after` a signal read it anywhere but as their very first input.
    pub(super) fn is_kept(after: &[Self], signal: usize) -> bool {
        after.iter().flat_map(|gate| gate.inputs).skip(1).any(|input| input == signal)
    }
}

const XOR: u8 = 0x96;
const MAJORITY: u8 = 0xE8;
const AND: u8 = 0x80;
const B_AND_C: u8 = 0x88;
const B_XOR_C: u8 = 0x66;
pub(super) const A_XOR_BC: u8 = 0x78;

const fn gate(table: u8, inputs: [usize; 3]) -> Gate {
    Gate { table, inputs }
}

/// B3/S23. It came from a search, so the signals in between have no meaning of their own.
pub(super) const CONWAY: [Gate; 6] = [
    gate(XOR, ONES),
    gate(0x7E, [ONES[0], ONES[2], INPUTS]),
    gate(MAJORITY, [ONES[2], TWOS[2], TWOS[0]]),
    gate(0xE3, [TWOS[1], INPUTS + 1, INPUTS + 2]),
    gate(0x16, [INPUTS + 3, TWOS[2], TWOS[0]]),
    gate(0xA8, [INPUTS, OWN, INPUTS + 4]),
];

/// The gates that count a neighborhood. Every circuit but Conway's starts with them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Adders {
    /// All nine cells, modulo 8.
    Moore,
    /// The six neighbors that are left without the northeast and the southwest.
    Hexagonal,
    /// The four nearest neighbors.
    VonNeumann,
}

impl Adders {
    /// Those of the least neighborhood that holds all that the rule looks at.
    pub(super) fn of(rule: &Rule) -> Self {
        let suffices = |adders: &Self| {
            let seen = adders.counted() | CENTER;
            (0..512).all(|cells| rule.look_up(cells) == rule.look_up(cells & seen))
        };
        [Self::VonNeumann, Self::Hexagonal].into_iter().find(suffices).unwrap_or(Self::Moore)
    }

    pub(super) fn gates(self) -> &'static [Gate] {
        match self {
            Self::Moore => &MOORE,
            Self::Hexagonal => &HEXAGONAL,
            Self::VonNeumann => &VON_NEUMANN,
        }
    }

    /// The cells of a neighborhood that they count.
    pub(super) fn counted(self) -> usize {
        match self {
            Self::Moore => 0b111_111_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }

    /// The bits of the count, from the lowest. They are the last three signals.
    pub(super) fn count(self) -> [usize; 3] {
        [3, 2, 1].map(|back| INPUTS + self.gates().len() - back)
    }
}

pub(super) const MOORE: [Gate; 6] = [
    gate(MAJORITY, ONES),
    gate(XOR, TWOS),
    gate(MAJORITY, TWOS),
    gate(XOR, ONES),
    gate(B_XOR_C, [INPUTS + 2, INPUTS + 1, INPUTS]),
    gate(A_XOR_BC, [INPUTS + 2, INPUTS + 1, INPUTS]),
];

pub(super) const HEXAGONAL: [Gate; 8] = [
    gate(XOR, [CELLS[0], CELLS[1], CELLS[3]]),
    gate(MAJORITY, [CELLS[0], CELLS[1], CELLS[3]]),
    gate(XOR, [CELLS[5], CELLS[7], CELLS[8]]),
    gate(MAJORITY, [CELLS[5], CELLS[7], CELLS[8]]),
    gate(B_AND_C, [INPUTS, INPUTS, INPUTS + 2]),
    gate(B_XOR_C, [INPUTS, INPUTS, INPUTS + 2]),
    gate(XOR, [INPUTS + 4, INPUTS + 1, INPUTS + 3]),
    gate(MAJORITY, [INPUTS + 4, INPUTS + 1, INPUTS + 3]),
];

pub(super) const VON_NEUMANN: [Gate; 5] = [
    gate(XOR, [CELLS[1], CELLS[3], CELLS[5]]),
    gate(MAJORITY, [CELLS[1], CELLS[3], CELLS[5]]),
    gate(B_XOR_C, [INPUTS + 1, INPUTS, CELLS[7]]),
    gate(A_XOR_BC, [INPUTS + 1, INPUTS, CELLS[7]]),
    gate(AND, [INPUTS + 1, INPUTS, CELLS[7]]),
];

/// The signals of a constant list of gates, as straight-line code. The numbers are its indices.
macro_rules! signals_of {
    ($gates:ident[$($index:literal)*], $above:expr, $middle:expr, $below:expr) => {{
        use $crate::kernel::circuit::INPUTS;
        let mut signals = [$middle.own; INPUTS + $gates.len()];
        let inputs = [$above.signals(), $middle.signals(), $below.signals()];
        signals[..INPUTS].copy_from_slice(inputs.as_flattened());
        $(
            let [a, b, c] = $gates[$index].inputs;
            signals[INPUTS + $index] =
                V::ternary::<{ $gates[$index].table as i32 }>(signals[a], signals[b], signals[c]);
        )*
        signals
    }};
}

/// Evaluates `$work` with `$add` as the compiled adders: from three rows to the bits of their count.
macro_rules! with_adders {
    ($adders:expr, $add:ident => $work:expr) => {{
        use $crate::kernel::circuit::{Adders, HEXAGONAL, MOORE, VON_NEUMANN};
        match $adders {
            Adders::Moore => with_adders!(@ MOORE[0 1 2 3 4 5], $add => $work),
            Adders::Hexagonal => with_adders!(@ HEXAGONAL[0 1 2 3 4 5 6 7], $add => $work),
            Adders::VonNeumann => with_adders!(@ VON_NEUMANN[0 1 2 3 4], $add => $work),
        }
    }};
    (@ $gates:ident $indices:tt, $add:ident => $work:expr) => {{
        let $add = std::convert::identity(
            #[inline(always)]
            |[above, middle, below]: [&Triple<V>; 3]| {
                let [.., ones, twos, fours] =
                    $crate::kernel::circuit::signals_of!($gates $indices, above, middle, below);
                [ones, twos, fours]
            },
        );
        $work
    }};
}

pub(super) use {signals_of, with_adders};
