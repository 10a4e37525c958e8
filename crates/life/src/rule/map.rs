//! `MAP` rules: the whole table in base64, most significant bit first.

use std::fmt::{self, Write};

use super::{CENTER, Neighbors, Notation, Rule, RuleError, RuleErrorKind};

pub(super) const PREFIX: &str = "MAP";
const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The neighborhoods that a table lists, in its order: those with no cell outside `neighbors`.
fn entries(neighbors: Neighbors) -> Vec<usize> {
    (0..512).filter(|cells| cells & !(neighbors.mask() | CENTER) == 0).collect()
}

/// Reads what follows [`PREFIX`].
pub(super) fn parse(base64: &str) -> Result<Rule, RuleError> {
    let sextet = |(at, symbol): (usize, char)| {
        let unexpected = || RuleErrorKind::Unexpected(symbol).at(PREFIX.len() + at);
        ALPHABET.find(symbol).ok_or_else(unexpected)
    };
    let sextets = base64.trim_end_matches('=').char_indices().map(sextet);
    let sextets = sextets.collect::<Result<Vec<_>, _>>()?;
    let neighbors = match sextets.len() {
        86 => Neighbors::Moore,
        22 => Neighbors::Hexagonal,
        6 => Neighbors::VonNeumann,
        length => return Err(RuleErrorKind::MapLength(length).at(0)),
    };
    let entries = entries(neighbors);
    Ok(Rule::tabulate(neighbors, Notation::Map, |cells| {
        entries.binary_search(&cells).is_ok_and(|bit| sextets[bit / 6] >> (5 - bit % 6) & 1 == 1)
    }))
}

pub(super) fn write(f: &mut fmt::Formatter<'_>, rule: &Rule) -> fmt::Result {
    f.write_str(PREFIX)?;
    entries(rule.neighbors).chunks(6).try_for_each(|six| {
        let bits =
            six.iter().enumerate().map(|(i, &cells)| usize::from(rule.look_up(cells)) << (5 - i));
        f.write_char(ALPHABET.as_bytes()[bits.sum::<usize>()].into())
    })
}
