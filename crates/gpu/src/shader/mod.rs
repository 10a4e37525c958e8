//! The text of the shaders. Sizes come in a uniform, so a driver's cache serves every board.

mod circuit;

use torula_life::internal::{self, Effort, Gate};
use torula_life::{Boundary, Rule};

use self::circuit::SIGNALS;
use crate::plan::MAX_DEPTH;

const SLAB: &str = include_str!("slab.wgsl");

const TAKE_ROW: &str = "
    let below_west = Cells(cells.w << 1u, cells.xyz);
    let below_own = cells;
    let below_east = Cells(cells.yzw, cells.x >> 1u);
    let below_ones = below_west ^ below_own ^ below_east;
    let below_twos = (below_west & below_own) | (below_east & (below_west | below_own));
";

const KEEP_EDGES: &str = "
    let changes = evolving & if_inside(row - #, FROZEN);
    cells = (cells & changes) | (middle#_own & ~changes);
";

/// A pass this long is bound by logic and not by memory, so more stages would only waste halo.
const AMPLE_GATES: usize = 96;

pub(crate) fn count() -> String {
    [SLAB, include_str!("count.wgsl")].concat()
}

/// Writes the shaders that step one rule within one kind of edge.
#[derive(Debug)]
pub(crate) struct Generator {
    circuit: Vec<Gate>,
    boundary: Boundary,
}

impl Generator {
    pub(crate) fn new(rule: &Rule, boundary: Boundary) -> Self {
        Self { circuit: internal::circuit(rule, Effort::Thorough), boundary }
    }

    /// The generations of a full pass.
    pub(crate) fn depth(&self) -> usize {
        (AMPLE_GATES / self.circuit.len()).clamp(1, MAX_DEPTH)
    }

    /// The stages are written out, with every signal in a variable of its own: functions and
    /// structs make a slower shader. The driver drops the signals that the circuit does not use.
    pub(crate) fn step(&self, depth: usize) -> String {
        let for_each_signal = |text: &str| SIGNALS.map(|signal| text.replace('*', signal)).concat();
        let for_each_stage = |text: &str| -> String {
            (1..=depth).map(|stage| text.replace('#', &stage.to_string())).collect()
        };
        let state = for_each_signal("var above#_* = NONE; var middle#_* = NONE;\n");
        let move_down = for_each_signal("above#_* = middle#_*; middle#_* = below_*;\n");
        let gates = circuit::wgsl(&self.circuit);
        let stages =
            |edges: &str| for_each_stage(&format!("{{{TAKE_ROW}{gates}{edges}{move_down}}}\n"));
        [SLAB, include_str!("step.wgsl")]
            .concat()
            .replace("$DEPTH", &format!("{depth}u"))
            .replace("$WRAPS", &(self.boundary == Boundary::Wrap).to_string())
            .replace("$FROZEN", if self.boundary == Boundary::Frozen { "1i" } else { "0i" })
            .replace("$STATE", &for_each_stage(&state))
            .replace("$INNER_STAGES", &stages(""))
            .replace("$OUTER_STAGES", &stages(KEEP_EDGES))
    }
}
