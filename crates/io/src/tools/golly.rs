//! Golly's conventions, which several formats share: coordinates and B0 rules.

use torula_life::{Boundary, Point, Topology, World};

use crate::format::Format;
use crate::warning::Warning;

/// Where a file's (0, 0) lies: on a board, Golly counts from the middle and we from the corner.
pub(crate) fn origin(topology: Topology) -> Point {
    let [rows, cols] = topology.sides().map(Option::unwrap_or_default);
    Point::new(rows / 2, cols / 2)
}

/// Whether Golly would take this world's live cells for its dead ones. On the plane, both store the same.
pub(crate) fn stores_complement(world: &World) -> bool {
    let is_odd = world.generation().clone() >> 1 << 1 != *world.generation();
    let rule = world.rule();
    let is_emulated = world.topology().size().is_some()
        && rule.states() == 2
        && !rule.is_table()
        && rule.has_b0();
    is_emulated && (is_odd || rule.next(&Point::ORIGIN, |_| 1) == 1)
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
    let spelling = world.rule().to_string();
    let is_isotropic_hexagonal =
        spelling.starts_with('B') && spelling.ends_with('H') && spelling.contains(['o', 'm', 'p']);
    let is_foreign = is_isotropic_hexagonal && !world.rule().is_table()
        || format == Format::Macrocell && spelling.contains(',');
    let warnings = [
        (has_rule && is_foreign, Warning::GollyRule(format)),
        (has_rule && is_complement, Warning::GollyComplement),
        (has_rule && is_b0_at_dead_edge, Warning::GollyDeadEdges),
        (has_rule && has_our_edges, Warning::GollyTopology(topology)),
        (has_numbers && is_far, Warning::GollyRange),
    ];
    warnings.into_iter().filter_map(|(applies, warning)| applies.then_some(warning)).collect()
}
