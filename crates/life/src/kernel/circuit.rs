//! A rule as a list of three-input gates, which the CPU and the GPU both run.
//!
//! Signals are numbered. The first [`INPUTS`] are five for each of the rows above, at and below a
//! cell: its west, own and east cells, and the ones and twos of their sum. Each gate adds one more
//! signal, and the last is the cell's next state.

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

const XOR: u8 = 0x96;
const MAJORITY: u8 = 0xE8;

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

/// Two full adders and a carry chain that count the nine cells. Every other circuit starts so.
pub(super) const ADDERS: [Gate; 7] = [
    gate(XOR, ONES),
    gate(MAJORITY, ONES),
    gate(XOR, TWOS),
    gate(MAJORITY, TWOS),
    gate(0x66, CARRIES),
    gate(0x78, CARRIES),
    gate(0x80, CARRIES),
];

/// The adders' signals of weight 4, 2 and 2.
const CARRIES: [usize; 3] = [INPUTS + 3, INPUTS + 2, INPUTS + 1];

/// The bits of the count, from the lowest.
pub(super) const COUNT: [usize; 4] = [INPUTS, INPUTS + 4, INPUTS + 5, INPUTS + 6];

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

pub(super) use signals_of;
