//! Hensel's letters, which name the arrangements of a given number of neighbors.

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

const CLOCKWISE: [usize; 8] = [N, NE, E, SE, S, SW, W, NW];

/// The letters for `count` live neighbors, in alphabetical order, each with one arrangement.
pub(super) fn letters(count: u32) -> impl Iterator<Item = (char, usize)> {
    let (letters, flip) = match count as usize {
        few @ 1..=4 => (LETTERS[few - 1], 0),
        many @ 5..=7 => (LETTERS[7 - many], Neighbors::Moore.mask()),
        _ => (&[][..], 0),
    };
    letters.iter().map(move |&(letter, cells)| (letter, cells ^ flip))
}

/// The eight rotations and reflections of an arrangement.
pub(super) fn images(cells: usize) -> impl Iterator<Item = usize> {
    let image = move |turn: usize, direction: usize| {
        let live = (0..8).filter(|&place| cells & CLOCKWISE[place] != 0);
        live.map(|place| CLOCKWISE[(place * direction + turn) % 8]).sum()
    };
    (0..8).step_by(2).flat_map(move |turn| [image(turn, 1), image(turn, 7)])
}

/// Writes the shortest spelling of the arrangements of `count` neighbors that are `chosen`.
pub(super) fn write(
    f: &mut fmt::Formatter<'_>,
    count: u32,
    chosen: impl Fn(usize) -> bool,
) -> fmt::Result {
    let spell = |wanted: bool| -> String {
        letters(count).filter(|&(_, cells)| chosen(cells) == wanted).map(|(c, _)| c).collect()
    };
    let (with, without) = (spell(true), spell(false));
    match (with.len(), without.len()) {
        (0, _) => Ok(()),
        (_, 0) => write!(f, "{count}"),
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
        let classes: Vec<BTreeSet<usize>> =
            (1..8).flat_map(letters).map(|(_, cells)| images(cells).collect()).collect();
        assert_eq!(classes.iter().map(BTreeSet::len).sum::<usize>(), 254);
        assert_eq!(classes.iter().flatten().collect::<BTreeSet<_>>().len(), 254);
    }
}
