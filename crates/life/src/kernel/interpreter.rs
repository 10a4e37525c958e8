//! Running a [circuit](super::circuit) that is known only at run time.
//!
//! Each instruction is one gate, applied to a whole column of vectors to share the cost of decoding
//! it. The adders that start every circuit are compiled in.

use super::circuit::{Adders, CELLS, Gate, HEXAGONAL, INPUTS, MOORE, VON_NEUMANN, signals_of};
use super::logic::{Logic, Triple, UNROLL};
use super::scratch::Scratch;
use super::synthesis::{Effort, circuit};
use crate::rule::Rule;
use crate::simd::Vector;

/// The most rows that are stepped at once. A register holds one signal for each.
const BATCH: usize = 56;

/// A batch, with room for the rows above and below it.
type Column<V> = [V; BATCH + 2];

/// Where a signal is found.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Place {
    /// One of the nine cells, in reading order.
    Cell(u8),
    Register(u8),
}

#[derive(Clone, Copy, Debug)]
struct Instruction {
    table: u8,
    inputs: [Place; 3],
    /// The register to write, which is none of the inputs.
    output: u8,
}

/// A rule's adders, and the gates of its circuit that follow them.
#[derive(Clone, Debug)]
pub(crate) struct Code {
    adders: Adders,
    instructions: Vec<Instruction>,
    registers: usize,
}

impl Code {
    /// Gives each gate the first register whose signal is no longer needed.
    pub(super) fn new(rule: &Rule, effort: Effort) -> Self {
        let (adders, circuit) = (Adders::of(rule), circuit(rule, effort));
        let (mut instructions, mut held) = (Vec::new(), adders.count().to_vec());
        for (index, &Gate { table, inputs }) in
            circuit.iter().enumerate().skip(adders.gates().len())
        {
            let find = |signals: &[usize], signal| signals.iter().position(|&it| it == signal);
            let inputs = inputs.map(|signal| match find(&CELLS, signal) {
                Some(cell) => Place::Cell(cell as u8),
                None => Place::Register(find(&held, signal).expect("it is still needed") as u8),
            });
            let is_needed = |it| circuit[index..].iter().any(|gate| gate.inputs.contains(it));
            let output = held.iter().position(|it| !is_needed(it)).unwrap_or(held.len());
            held.resize(held.len().max(output + 1), 0);
            held[output] = INPUTS + index;
            instructions.push(Instruction { table, inputs, output: output as u8 });
        }
        Self { adders, instructions, registers: held.len() }
    }
}

pub(super) struct Interpreter<'a, V: Vector> {
    token: V::Token,
    code: &'a Code,
    /// Columns: the west, own, east and next cells, for a kernel that has none, and then the registers.
    memory: Scratch<V>,
}

impl<'a, V: Vector> Interpreter<'a, V> {
    pub(super) fn new(token: V::Token, code: &'a Code) -> Self {
        Self { token, code, memory: Scratch::new(token, (BATCH + 2) * (4 + code.registers)) }
    }
}

impl<V: Vector> Logic<V> for Interpreter<'_, V> {
    const ABREAST: usize = 1;

    #[inline(always)]
    fn step_abreast<const K: usize, const PAIRS: usize>(
        &mut self,
        len: usize,
        mut row: impl FnMut(usize) -> [[V; 3]; K],
        mut put: impl FnMut(usize, [V; K]),
    ) {
        assert!(K == 1, "the interpreter takes one column at a time");
        let columns: &mut [Column<V>] = self.memory.vectors().as_chunks_mut().0;
        let [west, own, east, next, registers @ ..] = columns else { unreachable!() };
        for first in (0..len).step_by(BATCH) {
            let len = BATCH.min(len - first);
            for i in 0..len + 2 {
                [west[i], own[i], east[i]] = match first > 0 && i < 2 {
                    true => [west[BATCH + i], own[BATCH + i], east[BATCH + i]],
                    false => row(first + i)[0],
                };
            }
            step(
                self.token,
                self.code,
                [west, own, east],
                registers,
                &mut next[..len.next_multiple_of(UNROLL)],
            );
            for (i, &cells) in next[..len].iter().enumerate() {
                put(first + i, [cells; K]);
            }
        }
    }

    #[inline(always)]
    fn step_columns(&mut self, [west, own, east]: [&[V]; 3], next: &mut [V]) {
        let registers = &mut self.memory.vectors().as_chunks_mut().0[4..];
        for (first, next) in (0..).step_by(BATCH).zip(next.chunks_mut(BATCH)) {
            step(
                self.token,
                self.code,
                [&west[first..], &own[first..], &east[first..]],
                registers,
                next,
            );
        }
    }
}

/// Steps one batch, of a multiple of [`UNROLL`] rows. It is out of line, to be compiled once a level.
#[inline(never)]
fn step<V: Vector>(
    token: V::Token,
    code: &Code,
    cells: [&[V]; 3],
    registers: &mut [Column<V>],
    next: &mut [V],
) {
    V::enter(
        token,
        #[inline(always)]
        || {
            let [ones, twos, fours, ..] = registers else { unreachable!() };
            let (bits, len) = ([ones, twos, fours], next.len());
            macro_rules! count_with {
                ($($gates:tt)*) => {
                    count(cells, bits, len, #[inline(always)] |above, middle, below| {
                        let [.., ones, twos, fours] = signals_of!($($gates)*, above, middle, below);
                        [ones, twos, fours]
                    })
                };
            }
            match code.adders {
                Adders::Moore => count_with!(MOORE[0 1 2 3 4 5]),
                Adders::Hexagonal => count_with!(HEXAGONAL[0 1 2 3 4 5 6 7]),
                Adders::VonNeumann => count_with!(VON_NEUMANN[0 1 2 3 4]),
            }
            run(code, cells, registers, next);
        },
    );
}

/// Runs the adders for `len` rows, and stores the three bits of each count.
#[inline(always)]
fn count<V: Vector>(
    [west, own, east]: [&[V]; 3],
    [ones, twos, fours]: [&mut Column<V>; 3],
    len: usize,
    add: impl Fn(&Triple<V>, &Triple<V>, &Triple<V>) -> [V; 3],
) {
    let len = len.min(BATCH);
    let (west, own, east) = (&west[..len + 2], &own[..len + 2], &east[..len + 2]);
    let mut above = Triple::new([west[0], own[0], east[0]]);
    let mut middle = Triple::new([west[1], own[1], east[1]]);
    // Two counts have two rows in common, and the compiler adds those once.
    for i in (0..len / 2).map(|pair| 2 * pair) {
        let below = Triple::new([west[i + 2], own[i + 2], east[i + 2]]);
        let lower = Triple::new([west[i + 3], own[i + 3], east[i + 3]]);
        [ones[i], twos[i], fours[i]] = add(&above, &middle, &below);
        [ones[i + 1], twos[i + 1], fours[i + 1]] = add(&middle, &below, &lower);
        (above, middle) = (below, lower);
    }
}

#[inline(always)]
fn run<V: Vector>(code: &Code, columns: [&[V]; 3], registers: &mut [Column<V>], next: &mut [V]) {
    let len = next.len();
    for (Instruction { table, inputs, output }, nth) in code.instructions.iter().zip(1..) {
        let (before, rest) = registers.split_at_mut(usize::from(*output));
        let (output, after) = rest.split_first_mut().expect("the code names its registers");
        let [a, b, c] = inputs.map(|place| match place {
            Place::Cell(cell) => &columns[usize::from(cell % 3)][usize::from(cell / 3)..],
            Place::Register(it) => before
                .get(usize::from(it))
                .unwrap_or_else(|| &after[usize::from(it) - before.len() - 1]),
        });
        let output = if nth == code.instructions.len() { &mut *next } else { &mut output[..len] };
        apply(*table, [a, b, c], output);
    }
}

/// Applies `table` through a jump table, since an instruction's truth table must be a constant.
#[inline(always)]
fn apply<V: Vector>(table: u8, [a, b, c]: [&[V]; 3], output: &mut [V]) {
    let inputs = [&a[..output.len()], &b[..output.len()], &c[..output.len()]];
    // Only the last gate can be odd. Inverting it afterward halves the number of loops.
    let is_odd = table % 2 == 1;
    macro_rules! by_half {
        ($($half:literal)*) => {
            match if is_odd { !table / 2 } else { table / 2 } {
                $($half => gate::<V, { 2 * $half }>(inputs, output),)*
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
    if is_odd {
        for cells in output {
            *cells = !*cells;
        }
    }
}

/// Unrolled by hand, since the loop's own instructions would be a third of the work.
#[inline(always)]
fn gate<V: Vector, const TABLE: i32>([a, b, c]: [&[V]; 3], output: &mut [V]) {
    let output = output.as_chunks_mut::<UNROLL>().0;
    let (a, b, c) =
        (a.as_chunks::<UNROLL>().0, b.as_chunks::<UNROLL>().0, c.as_chunks::<UNROLL>().0);
    for turn in 0..output.len() {
        for i in 0..UNROLL {
            output[turn][i] = V::ternary::<TABLE>(a[turn][i], b[turn][i], c[turn][i]);
        }
    }
}
