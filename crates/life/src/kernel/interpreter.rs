//! Running a [circuit](super::circuit) that is known only at run time.
//!
//! The interpreter is an accumulator machine. Each instruction is one gate, applied to a batch of
//! rows to share the cost of decoding it. The adders that start every circuit are compiled in.

use super::circuit::{ADDERS, CELLS, COUNT, Gate, INPUTS, OWN, signals_of};
use super::logic::{Logic, Triple};
use super::vector::Vector;

/// The rows in a batch. The accumulator takes a register for each.
const BATCH: usize = 8;

/// Memory holds the west, own and east columns, with a row more above and below. Then come the bits
/// of the count, and the gates' outputs that are needed later.
const COLUMN: usize = BATCH + 2;
const FIRST_COUNT: usize = 3 * COLUMN;
const FIRST_OUTPUT: usize = FIRST_COUNT + COUNT.len() * BATCH;

/// A gate, with its signals as addresses in memory.
#[derive(Clone, Copy, Debug)]
struct Instruction {
    table: u8,
    /// The first input, unless the accumulator holds it.
    load: Option<u16>,
    operands: [u16; 2],
    store: Option<u16>,
}

/// The gates of a circuit that follow its adders.
#[derive(Clone, Debug)]
pub(crate) struct Code {
    instructions: Vec<Instruction>,
    memory_len: usize,
    reads_neighbors: bool,
    /// Instructions give 0 for three zeros. Only the last gate may not, and is then run inverted.
    is_inverted: bool,
}

impl Code {
    pub(super) fn new(circuit: &[Gate]) -> Self {
        let mut addresses = vec![u16::MAX; INPUTS + circuit.len()];
        for (i, cell) in CELLS.into_iter().enumerate() {
            addresses[cell] = (i % 3 * COLUMN + i / 3) as u16;
        }
        for (i, bit) in COUNT.into_iter().enumerate() {
            addresses[bit] = (FIRST_COUNT + i * BATCH) as u16;
        }
        let (mut instructions, mut memory_len) = (Vec::new(), FIRST_OUTPUT);
        for (index, &Gate { table, inputs: [a, b, c] }) in
            circuit.iter().enumerate().skip(ADDERS.len())
        {
            let (signal, is_first) = (INPUTS + index, instructions.is_empty());
            // The next gate's first input comes from the accumulator.
            let mut later = circuit[index + 1..].iter().flat_map(|gate| gate.inputs).skip(1);
            let store = later.any(|input| input == signal).then_some(memory_len as u16);
            addresses[signal] = memory_len as u16;
            memory_len += store.map_or(0, |_| BATCH);
            instructions.push(Instruction {
                table: if table & 1 == 1 { !table } else { table },
                load: (is_first || a != signal - 1).then(|| addresses[a]),
                operands: [addresses[b], addresses[c]],
                store,
            });
        }
        let mut inputs = circuit.iter().flat_map(|gate| gate.inputs);
        let reads_neighbors = inputs.any(|input| input != OWN && CELLS.contains(&input));
        let is_inverted = circuit.last().is_some_and(|gate| gate.table & 1 == 1);
        Self { instructions, memory_len, reads_neighbors, is_inverted }
    }
}

pub(super) struct Interpreter<'a, V: Vector> {
    token: V::Token,
    code: &'a Code,
    memory: Vec<V>,
}

impl<'a, V: Vector> Interpreter<'a, V> {
    #[inline(always)]
    pub(super) fn new(token: V::Token, code: &'a Code) -> Self {
        Self { token, code, memory: vec![V::splat(token, 0); code.memory_len] }
    }
}

impl<V: Vector> Logic<V> for Interpreter<'_, V> {
    const ABREAST: usize = 1;

    #[inline(always)]
    fn step_abreast<const K: usize>(
        &mut self,
        len: usize,
        row: impl Fn(usize) -> [[V; 3]; K],
        mut put: impl FnMut(usize, [V; K]),
    ) {
        assert!(K == 1, "the interpreter takes one column at a time");
        let above = take_row::<V, true>(&mut self.memory, BATCH, row(0)[0]);
        let mut sums = [above, take_row::<V, true>(&mut self.memory, BATCH + 1, row(1)[0])];
        for first in (0..len).step_by(BATCH) {
            let len = BATCH.min(len - first);
            if self.code.reads_neighbors {
                fill::<V, K, true>(&mut self.memory, &mut sums, &row, first, len);
            } else {
                fill::<V, K, false>(&mut self.memory, &mut sums, &row, first, len);
            }
            let next = run(self.token, self.code, &mut self.memory);
            for (i, &cells) in next[..len].iter().enumerate() {
                put(first + i, [cells; K]);
            }
        }
    }
}

/// Puts a batch's cells and counts in memory. `sums` are those of the last two rows read.
#[inline(always)]
fn fill<V: Vector, const K: usize, const NEIGHBORS: bool>(
    memory: &mut [V],
    [above, middle]: &mut [Triple<V>; 2],
    row: &impl Fn(usize) -> [[V; 3]; K],
    first: usize,
    len: usize,
) {
    let (columns, counts) = memory[..FIRST_OUTPUT].split_at_mut(FIRST_COUNT);
    // The last two rows move up in memory, since the adders leave no registers for them.
    for top in [COLUMN + 1, 0, 1, COLUMN, 2 * COLUMN, 2 * COLUMN + 1] {
        if NEIGHBORS || top == COLUMN + 1 {
            columns[top] = columns[top + BATCH];
        }
    }
    for i in (0..BATCH).step_by(2) {
        // Past `len`, the results are not used.
        let below = take_row::<V, NEIGHBORS>(columns, i + 2, row(first + len.min(i + 1) + 1)[0]);
        let lower = take_row::<V, NEIGHBORS>(columns, i + 3, row(first + len.min(i + 2) + 1)[0]);
        // The two counts have two rows in common, and the compiler adds those once.
        let even = signals_of!(ADDERS[0 1 2 3 4 5 6], above, middle, below);
        let odd = signals_of!(ADDERS[0 1 2 3 4 5 6], lower, middle, below);
        for bit in 0..COUNT.len() {
            counts[bit * BATCH + i] = even[COUNT[bit]];
            counts[bit * BATCH + i + 1] = odd[COUNT[bit]];
        }
        (*above, *middle) = (below, lower);
    }
}

/// Stores a row's cells in the columns, and sums them.
#[inline(always)]
fn take_row<V: Vector, const NEIGHBORS: bool>(to: &mut [V], i: usize, row: [V; 3]) -> Triple<V> {
    to[COLUMN + i] = row[1];
    if NEIGHBORS {
        (to[i], to[2 * COLUMN + i]) = (row[0], row[2]);
    }
    Triple::new(row)
}

/// Out of line, so that it is compiled once for each SIMD level, and not into each kernel.
#[inline(never)]
fn run<V: Vector>(token: V::Token, code: &Code, memory: &mut [V]) -> [V; BATCH] {
    V::enter(
        token,
        #[inline(always)]
        || {
            let batch = |address: u16| usize::from(address)..usize::from(address) + BATCH;
            let mut accumulator = [V::splat(token, 0); BATCH];
            for &Instruction { table, load, operands: [b, c], store } in &code.instructions {
                if let Some(a) = load {
                    accumulator.copy_from_slice(&memory[batch(a)]);
                }
                apply(table, &mut accumulator, &memory[batch(b)], &memory[batch(c)]);
                if let Some(address) = store {
                    memory[batch(address)].copy_from_slice(&accumulator);
                }
            }
            if code.is_inverted {
                for cells in &mut accumulator {
                    *cells = !*cells;
                }
            }
            accumulator
        },
    )
}

/// Applies an even `table`, through a jump table: an instruction's truth table must be a constant.
#[inline(always)]
fn apply<V: Vector>(table: u8, a: &mut [V; BATCH], b: &[V], c: &[V]) {
    macro_rules! by_half {
        ($($half:literal)*) => {
            match table / 2 {
                $($half => for i in 0..BATCH {
                    a[i] = V::ternary::<{ 2 * $half }>(a[i], b[i], c[i]);
                })*
                _ => unreachable!("half a byte is below 128"),
            }
        };
    }
    by_half!(
        0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33
        34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64
        65 66 67 68 69 70 71 72 73 74 75 76 77 78 79 80 81 82 83 84 85 86 87 88 89 90 91 92 93 94 95
        96 97 98 99 100 101 102 103 104 105 106 107 108 109 110 111 112 113 114 115 116 117 118 119
        120 121 122 123 124 125 126 127
    );
}
