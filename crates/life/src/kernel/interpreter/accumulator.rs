//! A circuit as instructions for a machine with one accumulator, which stays in the processor's registers.
//!
//! Most gates read the gate before, and only the next gate reads them. Those take two loads and no store.

use crate::kernel::circuit::{Adders, CELLS, Gate, INPUTS, with_adders};
use crate::kernel::gate::{self, EvenTable};
use crate::kernel::logic::{Triple, UNROLL};
use crate::simd::Vector;

/// One signal, in the rows that are stepped together.
type Rows<V> = [V; UNROLL];

/// Where a signal is found: in a slot, or from [`FIRST_CELL`] on, among the nine cells.
type Place = u8;

const FIRST_CELL: Place = 240;

#[derive(Clone, Copy, Debug)]
struct Instruction {
    /// The first input, unless the accumulator has it.
    load: Option<Place>,
    table: EvenTable,
    operands: [Place; 2],
    /// The slot that keeps the output, if the accumulator is not enough.
    store: Option<u8>,
}

/// The gates of a circuit that follow its adders.
#[derive(Clone, Debug)]
pub(crate) struct Instructions {
    list: Vec<Instruction>,
    /// The first three start with the bits of the count.
    slots: usize,
    /// Only the last gate can be odd.
    is_inverted: bool,
}

impl Instructions {
    /// Gives each gate that must be kept the first slot whose signal is no longer needed.
    pub(super) fn new(adders: Adders, circuit: &[Gate]) -> Self {
        let (mut list, mut held) = (Vec::new(), adders.count().to_vec());
        for (index, gate) in circuit.iter().enumerate().skip(adders.gates().len()) {
            let place = |signal: usize| {
                let find = |signals: &[usize]| signals.iter().position(|&it| it == signal);
                let cell = find(&CELLS).map(|cell| usize::from(FIRST_CELL) + cell);
                cell.or_else(|| find(&held)).expect("it is still needed") as Place
            };
            let ([a, b, c], signal) = (gate.inputs, INPUTS + index);
            let load = (a != signal - 1).then(|| place(a));
            let operands = [b, c].map(place);
            let store = Gate::is_kept(&circuit[index + 1..], signal).then(|| {
                let is_needed =
                    |it| circuit[index + 1..].iter().any(|gate| gate.inputs.contains(it));
                let slot = held.iter().position(|it| !is_needed(it)).unwrap_or(held.len());
                held.resize(held.len().max(slot + 1), 0);
                held[slot] = signal;
                slot as u8
            });
            list.push(Instruction { load, table: EvenTable::new(gate.table), operands, store });
        }
        let is_inverted = circuit.last().is_some_and(|gate| gate.table % 2 == 1);
        Self { list, slots: held.len(), is_inverted }
    }

    /// The memory that its slots take.
    pub(super) fn vectors(&self) -> usize {
        self.slots * UNROLL
    }

    /// Steps the rows of `next`, from the west, own and east columns of `cells`.
    #[inline(always)]
    pub(super) fn run<V: Vector>(
        &self,
        token: V::Token,
        adders: Adders,
        cells: &[&[V]; 3],
        slots: &mut [V],
        next: &mut [V],
    ) {
        V::enter(
            token,
            #[inline(always)]
            || {
                let slots = &mut slots.as_chunks_mut().0[..self.slots];
                let (next, [west, own, east]) = (next.as_chunks_mut().0, cells);
                let len = next.len() * UNROLL + 2;
                let columns = [&west[..len], &own[..len], &east[..len]];
                // With 16 entries, any place can be looked up without a branch.
                let mut cells = [own.first_chunk().expect("a column has a turn's rows"); 16];
                for (turn, next) in next.iter_mut().enumerate() {
                    let columns = columns.map(|column| &column[turn * UNROLL..][..UNROLL + 2]);
                    for cell in 0..9 {
                        cells[cell] =
                            columns[cell % 3][cell / 3..].first_chunk().expect("it has them");
                    }
                    with_adders!(adders, add => count(add, columns, slots));
                    *next = self.evaluate(token, &cells, slots);
                }
            },
        );
    }

    #[inline(always)]
    fn evaluate<V: Vector>(
        &self,
        token: V::Token,
        cells: &[&Rows<V>; 16],
        slots: &mut [Rows<V>],
    ) -> Rows<V> {
        let mut accumulator = slots[2];
        for &Instruction { load, table, operands: [b, c], store } in &self.list {
            let find = |place: Place| {
                slots.get(usize::from(place)).unwrap_or(cells[usize::from(place) % 16])
            };
            if let Some(a) = load {
                accumulator = *find(a);
            }
            accumulator = gate::apply(token, table, [&accumulator, find(b), find(c)]);
            if let Some(slot) = store {
                slots[usize::from(slot)] = accumulator;
            }
        }
        if self.is_inverted {
            for cells in &mut accumulator {
                *cells = !*cells;
            }
        }
        accumulator
    }
}

/// Puts the three bits of each count in the first slots.
#[inline(always)]
fn count<V: Vector>(
    add: impl Fn([&Triple<V>; 3]) -> [V; 3],
    [west, own, east]: [&[V]; 3],
    slots: &mut [Rows<V>],
) {
    let [ones, twos, fours, ..] = slots else { unreachable!() };
    let mut above = Triple::new([west[0], own[0], east[0]]);
    let mut middle = Triple::new([west[1], own[1], east[1]]);
    for i in 0..UNROLL {
        let below = Triple::new([west[i + 2], own[i + 2], east[i + 2]]);
        [ones[i], twos[i], fours[i]] = add([&above, &middle, &below]);
        (above, middle) = (middle, below);
    }
}
