//! A rule as WGSL statements that set `cells` from the signals of three rows.
//!
//! A `#` stands for the number of the stage. Every gate has at most three inputs, which some GPUs
//! run as one instruction.

use std::array;
use std::collections::HashMap;

use torula_life::Rule;

#[derive(Debug)]
pub(super) struct Circuit {
    pub wgsl: String,
    pub gates: usize,
}

/// The circuit of the dense kernel. It came from a search, so `u`, `v` and `w` mean nothing alone.
const CONWAY: &str = "
    let odd = above#_ones ^ middle#_ones ^ below_ones;
    let u = (above#_ones ^ below_ones) | (above#_ones ^ odd);
    let v = (below_ones & below_twos) | (above#_twos & (below_ones | below_twos));
    let w = ~(middle#_twos ^ u) | (middle#_twos & v);
    let three_or_four = (w ^ below_twos ^ above#_twos) & ~(w & below_twos & above#_twos);
    cells = (odd | middle#_own) & three_or_four;
";

/// The nine cells number `ones + 2 * (carry + twos) + 4 * fours`.
const ADD_ROWS: &str = "
    let ones = above#_ones ^ middle#_ones ^ below_ones;
    let carry = (above#_ones & middle#_ones) | (below_ones & (above#_ones | middle#_ones));
    let twos = above#_twos ^ middle#_twos ^ below_twos;
    let fours = (above#_twos & middle#_twos) | (below_twos & (above#_twos | middle#_twos));
";

const SUMS: [&str; 5] = ["middle#_own", "ones", "carry", "twos", "fours"];

#[rustfmt::skip]
const CELLS: [&str; 9] = [
    "above#_west", "above#_own", "above#_east",
    "middle#_west", "middle#_own", "middle#_east",
    "below_west", "below_own", "below_east",
];

type Neighborhood = [[bool; 3]; 3];

impl Circuit {
    pub(super) fn new(rule: &Rule) -> Self {
        if *rule == Rule::LIFE {
            return Self { wgsl: CONWAY.to_owned(), gates: 6 };
        }
        if let Some(table) = tabulate(rule, sums) {
            let Self { wgsl, gates } = smallest_diagram(SUMS, &table);
            return Self { wgsl: [ADD_ROWS, &wgsl].concat(), gates: gates + 4 };
        }
        let cells = |rows: Neighborhood| array::from_fn::<_, 9, _>(|i| rows[i / 3][i % 3]);
        smallest_diagram(CELLS, &tabulate(rule, cells).expect("nine cells decide every rule"))
    }
}

/// The values of [`SUMS`].
fn sums(rows: Neighborhood) -> [bool; 5] {
    let add = |[a, b, c]: [bool; 3]| [a ^ b ^ c, a & b | c & (a | b)];
    let [ones, carry] = add(rows.map(|row| add(row)[0]));
    let [twos, fours] = add(rows.map(|row| add(row)[1]));
    [rows[1][1], ones, carry, twos, fours]
}

/// The next state for each value of some inputs, the first in the lowest bit, if they decide it.
fn tabulate<const N: usize>(
    rule: &Rule,
    inputs: fn(Neighborhood) -> [bool; N],
) -> Option<Vec<bool>> {
    let mut table = vec![None; 1 << N];
    for number in 0..512 {
        let rows = array::from_fn(|row| array::from_fn(|col| number >> (3 * row + col) & 1 == 1));
        let index = inputs(rows).iter().rfold(0, |index, &bit| index << 1 | usize::from(bit));
        let next = rule.next_state(rows);
        if *table[index].get_or_insert(next) != next {
            return None;
        }
    }
    Some(table.into_iter().map(Option::unwrap_or_default).collect())
}

/// A decision diagram, whose inputs trade places for as long as that saves gates.
fn smallest_diagram<const N: usize>(mut inputs: [&str; N], table: &[bool]) -> Circuit {
    let mut table = table.to_vec();
    let mut best = Diagram::build(&inputs, &table);
    loop {
        let before = best.gates;
        for (a, b) in (0..N).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let swap_bits = |i: usize| i ^ (((i >> a ^ i >> b) & 1) * (1 << a | 1 << b));
            let swapped: Vec<_> = (0..table.len()).map(|index| table[swap_bits(index)]).collect();
            let mut order = inputs;
            order.swap(a, b);
            let circuit = Diagram::build(&order, &swapped);
            if circuit.gates < best.gates {
                (best, inputs, table) = (circuit, order, swapped);
            }
        }
        if best.gates == before {
            return best;
        }
    }
}

/// Each gate selects by one input between two earlier gates. Equal parts of the table share one.
struct Diagram<'a> {
    inputs: &'a [&'a str],
    gates: HashMap<&'a [bool], String>,
    wgsl: String,
}

impl<'a> Diagram<'a> {
    fn build(inputs: &'a [&'a str], table: &'a [bool]) -> Circuit {
        let mut diagram = Self { inputs, gates: HashMap::new(), wgsl: String::new() };
        let root = diagram.value_of(table);
        Circuit { wgsl: format!("{}cells = {root};\n", diagram.wgsl), gates: diagram.gates.len() }
    }

    fn value_of(&mut self, table: &'a [bool]) -> String {
        if let [alive] = table {
            return if *alive { "ALL" } else { "NONE" }.to_owned();
        }
        let (if_clear, if_set) = table.split_at(table.len() / 2);
        if if_clear == if_set {
            return self.value_of(if_clear);
        }
        if let Some(gate) = self.gates.get(table) {
            return gate.clone();
        }
        let input = self.inputs[if_clear.len().ilog2() as usize];
        let (if_clear, if_set) = (self.value_of(if_clear), self.value_of(if_set));
        let gate = format!("gate{}", self.gates.len());
        self.wgsl += &format!("let {gate} = ({input} & {if_set}) | (~{input} & {if_clear});\n");
        self.gates.insert(table, gate.clone());
        gate
    }
}
