//! The turns and flips under which a rule is the same, on the square or the hexagonal lattice.

use std::iter;

use torula_grid::{Offset, Symmetry};
use torula_life::Rule;

/// A linear map, as the images of a step down and a step right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Orientation([Offset; 2]);

impl Orientation {
    const STEPS: [Offset; 2] = [Offset::new(1, 0), Offset::new(0, 1)];

    /// A sixth of a turn. On the hexagonal lattice, north-east and south-west are not neighbors.
    const SIXTH: Self = Self([Offset::new(0, -1), Offset::new(1, 1)]);

    /// Those of the lattice that has more of them.
    pub(crate) fn all_of(rule: &Rule) -> Vec<Self> {
        let square = Symmetry::ALL.map(|it| Self(Self::STEPS.map(|step| it.map_offset(step))));
        let turns = iter::successors(Some(Self(Self::STEPS)), |it| {
            Some(Self(it.0.map(|step| Self::SIXTH.map(step))))
        });
        let hexagonal =
            turns.take(6).flat_map(|Self([down, right])| [[down, right], [right, down]]);
        let square: Vec<_> = square.into_iter().filter(|it| it.keeps(rule)).collect();
        if square.len() == Symmetry::ALL.len() {
            return square;
        }
        let hexagonal: Vec<_> = hexagonal.map(Self).filter(|it| it.keeps(rule)).collect();
        if hexagonal.len() > square.len() { hexagonal } else { square }
    }

    pub(crate) fn map(self, cell: Offset) -> Offset {
        self.0[0] * cell.rows + self.0[1] * cell.cols
    }

    /// Whether it belongs to the hexagonal lattice alone.
    pub(crate) fn is_hexagonal(self) -> bool {
        self.0.iter().any(|step| step.rows != 0 && step.cols != 0)
    }

    fn keeps(self, rule: &Rule) -> bool {
        let next_state = |cells: usize, orientation: Self| {
            let is_alive = |row, col| {
                let Offset { rows, cols } = orientation.map(Offset::new(row, col));
                rows.abs().max(cols.abs()) <= 1 && cells >> (3 * rows + cols + 4) & 1 == 1
            };
            rule.next_state([-1, 0, 1].map(|row| [-1, 0, 1].map(|col| is_alive(row, col))))
        };
        (0..512).all(|cells| next_state(cells, self) == next_state(cells, Self(Self::STEPS)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_lattice_has_its_own_number() {
        let count = |rule: &str| Orientation::all_of(&rule.parse().unwrap()).len();
        assert_eq!(
            ["B3/S23", "B2/S013V", "B/S", "B2/S34H", "B2o/S2m34H"].map(count),
            [8, 8, 8, 12, 12]
        );
    }
}
