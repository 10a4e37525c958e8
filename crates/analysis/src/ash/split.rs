//! Splitting a periodic shape into the smallest parts that evolve the same alone as together.
//!
//! An *island* is a set of cells that are adjacent within a generation or between consecutive ones,
//! and is never split. Islands can interact only at a *shared cell*: a dead cell next to several of
//! them, where one alone would cause a birth that the others suppress. A backtracking search joins
//! as few islands as it can, so that no part alone causes a birth in a shared cell.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use torula_grid::Offset;
use torula_life::{Control, Engine, Rule, Tiled};

use super::union_find::UnionFind;
use crate::motion::Motion;
use crate::shape::sorted;

/// The most branch points in the backtracking search. After that, it takes the first option.
const MAX_CHOICES: usize = 1000;

/// For each live cell, its island, as the index of one of its cells in the first phase.
type Labels = FxHashMap<Offset, usize>;

/// The label of each live cell in a neighborhood, in row-major order.
type Neighborhood = [Option<usize>; 9];

/// The same as a list, which is quicker to go through.
#[derive(Default)]
struct Neighbors {
    len: u8,
    places: [u8; 9],
    labels: [u32; 9],
}

impl Neighbors {
    fn insert(&mut self, place: usize, label: usize) {
        let len = usize::from(self.len);
        (self.places[len], self.labels[len], self.len) = (place as u8, label as u32, self.len + 1);
    }

    fn labels(&self) -> impl Iterator<Item = usize> {
        self.labels[..self.len.into()].iter().map(|&label| label as usize)
    }

    fn neighborhood(&self) -> Neighborhood {
        let mut neighborhood = [None; 9];
        self.labels()
            .zip(self.places)
            .for_each(|(label, place)| neighborhood[usize::from(place)] = Some(label));
        neighborhood
    }
}

/// Splits the cells on a plane, which repeat with `motion`. Gives `None` if told to stop.
pub(super) fn split(
    plane: &mut Tiled,
    motion: Motion,
    is_hexagonal: bool,
    control: &Control<'_>,
) -> Option<Vec<Vec<Offset>>> {
    let places: &[_] =
        if is_hexagonal { &[0, 1, 3, 4, 5, 7, 8] } else { &[0, 1, 2, 3, 4, 5, 6, 7, 8] };
    let cells = sorted(plane.cells());
    let mut islands = UnionFind::new(cells.len());
    let mut shared_cells = BTreeSet::new();
    let mut labels: Labels = cells.iter().copied().zip(0..).collect();
    for _ in 0..motion.period {
        if control.should_stop() {
            return None;
        }
        plane.step();
        labels = propagate_labels(&labels, plane, places, &mut islands, &mut shared_cells);
        if islands.count() == 1 {
            return Some(vec![cells]);
        }
    }
    for (label, &cell) in cells.iter().enumerate() {
        islands.join(label, labels[&(cell + motion.shift)]);
    }
    let mut choices_left = MAX_CHOICES;
    Some(fewest_joins(islands, &shared_cells, plane.rule(), &mut choices_left).group(cells))
}

/// Labels the cells of the `next` generation, joins adjacent islands, and records shared cells.
/// Only the `places` of a [`Neighborhood`] count as adjacent.
fn propagate_labels(
    labels: &Labels,
    next: &Tiled,
    places: &[usize],
    islands: &mut UnionFind,
    shared_cells: &mut BTreeSet<Neighborhood>,
) -> Labels {
    let mut around = FxHashMap::<Offset, Neighbors>::default();
    around.reserve(5 * labels.len());
    for (&cell, &label) in labels {
        for &place in places {
            let step = Offset::new(place as isize / 3 - 1, place as isize % 3 - 1);
            around.entry(cell - step).or_default().insert(place, label);
        }
    }
    let mut join_all = |neighbors: &Neighbors| {
        let mut members = neighbors.labels();
        let first = members.next().expect("every neighborhood has a live cell");
        members.for_each(|other| islands.join(first, other));
        first
    };
    for cell in labels.keys() {
        join_all(&around[cell]);
    }
    let next = next.cells().map(|cell| (cell, join_all(&around[&cell]))).collect();
    for neighbors in around.values() {
        let mut near = neighbors.labels().map(|label| islands.root(label));
        if near.next().is_some_and(|first| near.any(|island| island != first)) {
            shared_cells.insert(roots(&neighbors.neighborhood(), islands));
        }
    }
    next
}

fn roots(neighborhood: &Neighborhood, sets: &mut UnionFind) -> Neighborhood {
    neighborhood.map(|label| label.map(|label| sets.root(label)))
}

/// Joins parts until none causes a birth in a shared cell, keeping as many parts as it can.
fn fewest_joins(
    mut parts: UnionFind,
    shared_cells: &BTreeSet<Neighborhood>,
    rule: &Rule,
    choices_left: &mut usize,
) -> UnionFind {
    loop {
        let before = parts.count();
        let mut choice = None;
        for shared_cell in shared_cells {
            match birth(shared_cell, rule, &mut parts) {
                Some((parent, others)) if others.len() == 1 || *choices_left == 0 => {
                    parts.join(parent, others[0]);
                }
                open => choice = choice.or(open),
            }
        }
        if parts.count() < before {
            continue;
        }
        let Some((parent, others)) = choice else { return parts };
        *choices_left -= 1;
        let joined_to = |other| {
            let mut parts = parts.clone();
            parts.join(parent, other);
            fewest_joins(parts, shared_cells, rule, choices_left)
        };
        return others.into_iter().map(joined_to).max_by_key(UnionFind::count).unwrap_or(parts);
    }
}

/// A part that alone would cause a birth in `shared_cell`, and the other parts next to that cell.
fn birth(
    shared_cell: &Neighborhood,
    rule: &Rule,
    parts: &mut UnionFind,
) -> Option<(usize, Vec<usize>)> {
    let roots = roots(shared_cell, parts);
    let gives_birth = |&part: &usize| {
        rule.next_state([0, 3, 6].map(|row| [0, 1, 2].map(|col| roots[row + col] == Some(part))))
    };
    let parent = roots.into_iter().flatten().find(gives_birth)?;
    let others: BTreeSet<_> = roots.into_iter().flatten().filter(|&part| part != parent).collect();
    Some((parent, others.into_iter().collect()))
}
