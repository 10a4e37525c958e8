//! Golly's conventions, which several formats share: coordinates, marker states and B0 rules.

use torula_life::{Boundary, Point, Rule, RuleError, RuleSpec, Topology, World};

use crate::format::Format;
use crate::text::before_suffix;
use crate::tools::{Line, Result};
use crate::warning::Warning;

/// Where a file's (0, 0) lies: on a board, Golly counts from the middle and we from the corner.
pub(crate) fn origin(topology: Topology) -> Point {
    topology.size().map_or(Point::ORIGIN, |size| Point::new(size.rows / 2, size.cols / 2))
}

/// Whether Golly would take this world's live cells for its dead ones.
pub(crate) fn stores_complement(world: &World) -> bool {
    let is_odd = world.generation().clone() >> 1 << 1 != *world.generation();
    world.rule().has_b0() && (is_odd || world.rule().next_state([[true; 3]; 3]))
}

/// How Golly would refuse or misread the world in a format.
pub(crate) fn warnings(world: &World, format: Format) -> Vec<Warning> {
    let (topology, frame) = (world.topology(), world.pattern().frame());
    let has_rule = matches!(format, Format::Rle | Format::Macrocell | Format::Life105);
    let has_numbers = matches!(format, Format::Rle | Format::Life105 | Format::Life106);
    let (start, end) = (&frame.top_left - &origin(topology), &frame.end() - &origin(topology));
    let (rows, cols) = (&end.row - &start.row, &end.col - &start.col);
    let numbers = [start.row, start.col, end.row, end.col, rows, cols];
    let is_far = numbers.iter().any(|it| i32::try_from(it).is_err());
    let is_b0_at_dead_edge = world.rule().has_b0() && topology.boundary() == Some(Boundary::Dead);
    let has_our_edges = topology.to_string().starts_with(['F', 'Y']);
    let is_complement = format != Format::Life105 && stores_complement(world);
    let warnings = [
        (has_rule && is_complement, Warning::GollyComplement),
        (has_rule && is_b0_at_dead_edge, Warning::GollyDeadEdges),
        (has_rule && has_our_edges, Warning::GollyTopology(topology)),
        (has_numbers && is_far, Warning::GollyRange),
    ];
    warnings.into_iter().filter_map(|(applies, warning)| applies.then_some(warning)).collect()
}

/// The states that a file's cells may have.
///
/// History and Super rules add states that only mark cells, such as "was once alive".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum States {
    #[default]
    Two,
    History,
    Super,
}

impl States {
    /// The one marker state that changes how its neighbors evolve.
    const WALL: u32 = 6;

    /// Whether a cell in `state` is alive, or else why the state cannot be read.
    pub(crate) fn is_alive(self, state: u32) -> Result<bool, String> {
        let count = match self {
            Self::Two => 2,
            Self::History => 7,
            Self::Super => 26,
        };
        if state >= count {
            Err(format!("a cell is in state {state}, but the rule has only {count} states"))
        } else if state == Self::WALL {
            Err("state 6 kills its neighbors, so the pattern has no two-state equivalent".into())
        } else {
            Ok(state % 2 == 1)
        }
    }
}

/// A rule as files give it.
#[derive(Clone, Debug, Default)]
pub(crate) struct FileRule {
    pub spec: RuleSpec,
    pub states: States,
}

impl FileRule {
    /// Reads `text`, which is a part of `line`.
    pub(crate) fn parse(line: Line<'_>, text: &str) -> Result<Self> {
        let fault = |part: &str, error: RuleError| {
            line.error(part.get(error.offset()..).unwrap_or(part), error)
        };
        let (name, suffix) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
        if before_suffix(name.trim_end(), "Investigator").is_some() {
            return Err(line.error(name, "Investigator rules are not supported"));
        }
        let (rule, states) = rule_and_states(name.trim_end()).map_err(|e| fault(name, e))?;
        let topology = suffix.map(|text| text.parse().map_err(|e| fault(text, e))).transpose()?;
        Ok(Self { spec: RuleSpec { rule, topology }, states })
    }

    pub(crate) fn topology(&self) -> Topology {
        self.spec.topology.unwrap_or_default()
    }
}

fn rule_and_states(name: &str) -> Result<(Rule, States), RuleError> {
    // The whole name is tried first, because a MAP rule can end in any letters.
    name.parse().map(|rule| (rule, States::Two)).or_else(|error| {
        let marked = |(suffix, states)| Some((before_suffix(name, suffix)?, states));
        match [("History", States::History), ("Super", States::Super)].into_iter().find_map(marked)
        {
            Some((base, states)) if !base.is_empty() => Ok((base.parse()?, states)),
            _ => Err(error),
        }
    })
}
