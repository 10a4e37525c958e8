//! The status in words.

use torula::life::internal::counted;
use torula::life::{Bounds, Coord, Count, Rule, Topology};

use super::Controls;
use crate::playback::Pointed;

/// `1,234,567`, or `1.235e30` for more than 15 digits.
pub(crate) fn number(count: &Count) -> String {
    let mut digits = count.to_string();
    if digits.len() > 15 {
        return format!("{}.{}e{}", &digits[..1], &digits[1..4], digits.len() - 1);
    }
    (1..digits.len()).rev().skip(2).step_by(3).for_each(|at| digits.insert(at, ','));
    digits
}

/// `100x80 wrap`, with the width first as in a rule's suffix.
pub(crate) fn edges(topology: Topology) -> String {
    match (topology.size(), topology.boundary()) {
        (Some(size), Some(edges)) => format!("{}x{} {edges}", size.cols, size.rows),
        (None, Some(edges)) => edges.to_string(),
        (_, None) => topology.to_string(),
    }
}

pub(crate) fn size(area: &Bounds) -> String {
    format!("{}x{}", number(&area.cols), number(&area.rows))
}

/// `row 3, column -5`, and `2 neighbors` if the pointer is on one cell and they were counted.
pub(crate) fn pointed(controls: &Controls) -> Option<(String, Option<String>)> {
    let Pointed { cell, neighbors } = controls.status().pointed.as_ref()?;
    let neighbors = neighbors.filter(|_| controls.camera.zoom().shift == 0);
    let signed =
        |at: &Coord| format!("{}{}", if *at < 0 { "-" } else { "" }, number(&at.unsigned_abs()));
    let place = format!("row {}, column {}", signed(&cell.row), signed(&cell.col));
    Some((place, neighbors.map(|count| counted(count, "neighbor"))))
}

/// A state's number, and its name if it has one.
pub(crate) fn state(rule: &Rule, state: u8) -> String {
    rule.state_name(state).map_or_else(|| state.to_string(), |name| format!("{state} {name}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_and_huge_ones_cut_short() {
        let shown = [0, 999, 1000, 1_234_567, u64::MAX].map(|count| number(&count.into()));
        assert_eq!(shown, ["0", "999", "1,000", "1,234,567", "1.844e19"]);
    }
}
