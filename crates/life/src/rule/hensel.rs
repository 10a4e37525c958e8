//! Hensel's letters, and those of hexagonal rules, which name the arrangements of a given number of neighbors.

use std::fmt;

use super::{E, N, NE, NW, Neighbors, S, SE, SW, W};

/// One arrangement for each letter, for one to four live neighbors. Its rotations and reflections
/// share the letter. Five to seven neighbors take the letter of their complement.
#[rustfmt::skip]
const LETTERS: [&[(char, usize)]; 4] = [
    &[('c', NE), ('e', N)],
    &[('a', N | NE), ('c', NE | SE), ('e', N | E), ('i', N | S), ('k', N | SE), ('n', NE | SW)],
    &[
        ('a', N | NE | E), ('c', NE | SE | SW), ('e', N | E | S), ('i', NE | E | SE),
        ('j', N | E | SE), ('k', N | E | SW), ('n', N | NE | SE), ('q', N | NE | SW),
        ('r', N | NE | S), ('y', N | SE | SW),
    ],
    &[
        ('a', N | NE | E | SE), ('c', NE | SE | SW | NW), ('e', N | E | S | W),
        ('i', N | NE | SE | S), ('j', N | E | S | SW), ('k', N | E | SE | SW),
        ('n', NE | E | SE | SW), ('q', N | NE | E | SW), ('r', N | NE | E | S),
        ('t', N | SE | S | SW), ('w', NE | E | S | SW), ('y', N | NE | SE | SW),
        ('z', N | NE | S | SW),
    ],
];

/// For two to four of the six neighbors, in the order that is usual.
const HEXAGONAL_LETTERS: [&[(char, usize)]; 3] = [
    &[('o', N | E), ('m', N | SE), ('p', N | S)],
    &[('o', N | E | SE), ('m', N | E | S), ('p', N | SE | W)],
    &[('o', N | E | SE | S), ('m', N | E | SE | W), ('p', N | E | S | W)],
];

/// The letters for `count` live neighbors, in their order, each with one arrangement.
pub(super) fn letters(neighbors: Neighbors, count: u32) -> impl Iterator<Item = (char, usize)> {
    let (letters, flip) = match (neighbors, count as usize) {
        (Neighbors::Moore, few @ 1..=4) => (LETTERS[few - 1], 0),
        (Neighbors::Moore, many @ 5..=7) => (LETTERS[7 - many], Neighbors::Moore.mask()),
        (Neighbors::Hexagonal, count @ 2..=4) => (HEXAGONAL_LETTERS[count - 2], 0),
        _ => (&[][..], 0),
    };
    letters.iter().map(move |&(letter, cells)| (letter, cells ^ flip))
}

/// The rotations and reflections of an arrangement.
pub(super) fn images(neighbors: Neighbors, cells: usize) -> impl Iterator<Item = usize> {
    let (clockwise, step): (&[usize], _) = match neighbors {
        Neighbors::Hexagonal => (&[N, E, SE, S, W, NW], 1),
        _ => (&[N, NE, E, SE, S, SW, W, NW], 2),
    };
    let length = clockwise.len();
    let image = move |turn: usize, direction: usize| {
        let live = (0..length).filter(|&place| cells & clockwise[place] != 0);
        live.map(|place| clockwise[(place * direction + turn) % length]).sum()
    };
    (0..length).step_by(step).flat_map(move |turn| [image(turn, 1), image(turn, length - 1)])
}

/// Writes the shortest spelling of the arrangements of `count` neighbors that are `chosen`.
pub(super) fn write(
    f: &mut fmt::Formatter<'_>,
    neighbors: Neighbors,
    count: u32,
    chosen: impl Fn(usize) -> bool,
) -> fmt::Result {
    let spell = |wanted: bool| -> String {
        letters(neighbors, count)
            .filter(|&(_, cells)| chosen(cells) == wanted)
            .map(|(c, _)| c)
            .collect()
    };
    let (with, without) = (spell(true), spell(false));
    match (with.len(), without.len()) {
        (0, _) => Ok(()),
        (_, 0) => write!(f, "{count}"),
        // lifelib reads two hexagonal letters only as the third one left out.
        (2, 1) => write!(f, "{count}-{without}"),
        (plain, negated) if plain <= negated + 1 => write!(f, "{count}{with}"),
        _ => write!(f, "{count}-{without}"),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_arrangement_has_exactly_one_letter() {
        for (neighbors, arrangements) in [(Neighbors::Moore, 254), (Neighbors::Hexagonal, 50)] {
            let letters = (0..9).flat_map(|count| letters(neighbors, count));
            let classes: Vec<BTreeSet<usize>> =
                letters.map(|(_, cells)| images(neighbors, cells).collect()).collect();
            assert_eq!(classes.iter().map(BTreeSet::len).sum::<usize>(), arrangements);
            assert_eq!(classes.iter().flatten().collect::<BTreeSet<_>>().len(), arrangements);
        }
    }
}
