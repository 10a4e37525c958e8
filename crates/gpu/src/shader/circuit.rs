//! A rule's circuit as WGSL statements that set `cells` from the signals of three rows.
//!
//! A `#` stands for the number of the stage.

use torula_life::internal::{Gate, INPUTS};

/// What a stage keeps of each row: the cells, their neighbors on both sides, and the sum of the three.
pub(super) const SIGNALS: [&str; 5] = ["west", "own", "east", "ones", "twos"];

const ROWS: [&str; 3] = ["above#", "middle#", "below"];

/// The functions of `B` and `C`, by truth table.
#[rustfmt::skip]
const BINARY: [&str; 16] = [
    "NONE", "~(B | C)", "~B & C", "~B", "B & ~C", "~C", "B ^ C", "~(B & C)",
    "B & C", "~(B ^ C)", "C", "~B | C", "B", "B | ~C", "B | C", "ALL",
];

pub(super) fn wgsl(circuit: &[Gate]) -> String {
    let statement = |(index, &Gate { table, inputs }): (usize, &Gate)| {
        let [a, b, c] = inputs.map(name);
        let binary = |table: u8| BINARY[usize::from(table & 15)].replace('B', &b).replace('C', &c);
        // Davio expansion. A GPU with three-input logic runs it as one instruction.
        let (if_clear, change) = (binary(table), binary(table ^ table >> 4));
        format!("let gate{index} = ({if_clear}) ^ ({a} & ({change}));\n")
    };
    let statements: String = circuit.iter().enumerate().map(statement).collect();
    format!("{statements}cells = gate{};\n", circuit.len() - 1)
}

fn name(signal: usize) -> String {
    match signal.checked_sub(INPUTS) {
        Some(gate) => format!("gate{gate}"),
        None => format!("{}_{}", ROWS[signal / SIGNALS.len()], SIGNALS[signal % SIGNALS.len()]),
    }
}
