//! The finest split of a repeating shape into parts that each evolve alone as they do together.
//!
//! Cells that touch, in one generation or from one to the next, make an *island*, which is never
//! cut. Islands can then act on each other in one way only: by crowding a dead cell between them,
//! where one of them alone would give birth. Such a cell is a *strait*. The parts are islands joined
//! as seldom as can be, so that no part gives birth in any strait.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use torula_grid::Offset;
use torula_life::{Control, Rule, Tiled};

use super::sets::Sets;
use crate::motion::Motion;
use crate::shape::sorted;

/// After this many choices between ways to join islands, the first way is taken without comparing.
const MAX_CHOICES: usize = 1000;

/// For each live cell, the number of a cell of the first phase that is on the same island.
type Labels = FxHashMap<Offset, usize>;

/// The label of each live cell in a neighborhood, in reading order.
type Neighborhood = [Option<usize>; 9];

/// Splits the cells on a plane, which repeat with `motion`. Gives `None` if told to stop.
pub(super) fn split(
    plane: &mut Tiled,
    rule: &Rule,
    motion: Motion,
    control: &Control<'_>,
) -> Option<Vec<Vec<Offset>>> {
    let cells = sorted(plane.cells());
    let mut islands = Sets::new(cells.len());
    let mut straits = BTreeSet::new();
    let mut labels: Labels = cells.iter().copied().zip(0..).collect();
    for _ in 0..motion.period {
        if control.should_stop() {
            return None;
        }
        plane.step();
        labels = hand_down(&labels, plane, &mut islands, &mut straits);
        if islands.count() == 1 {
            return Some(vec![cells]);
        }
    }
    for (label, &cell) in cells.iter().enumerate() {
        islands.join(label, labels[&(cell + motion.shift)]);
    }
    let mut choices_left = MAX_CHOICES;
    Some(fewest_joins(islands, &straits, rule, &mut choices_left).gather(cells))
}

/// Labels the cells of the `next` generation, joins those that touch, and notes the straits.
fn hand_down(
    labels: &Labels,
    next: &Tiled,
    islands: &mut Sets,
    straits: &mut BTreeSet<Neighborhood>,
) -> Labels {
    let mut seen = FxHashMap::<Offset, Neighborhood>::default();
    seen.reserve(5 * labels.len());
    for (&cell, &label) in labels {
        for place in 0..9 {
            let step = Offset::new(place as isize / 3 - 1, place as isize % 3 - 1);
            seen.entry(cell - step).or_default()[place] = Some(label);
        }
    }
    let mut join_all = |neighborhood: &Neighborhood| {
        let mut members = neighborhood.iter().flatten().copied();
        let first = members.next().expect("a cell is seen only from a live one");
        members.for_each(|other| islands.join(first, other));
        first
    };
    for cell in labels.keys() {
        join_all(&seen[cell]);
    }
    let next = next.cells().map(|cell| (cell, join_all(&seen[&cell]))).collect();
    for neighborhood in seen.into_values() {
        let mut around = neighborhood.iter().flatten().map(|&label| islands.root(label));
        if around.next().is_some_and(|first| around.any(|island| island != first)) {
            straits.insert(roots(&neighborhood, islands));
        }
    }
    next
}

fn roots(neighborhood: &Neighborhood, sets: &mut Sets) -> Neighborhood {
    neighborhood.map(|label| label.map(|label| sets.root(label)))
}

/// Joins parts until none gives birth in a strait, and tries to keep as many apart as it can.
fn fewest_joins(
    mut parts: Sets,
    straits: &BTreeSet<Neighborhood>,
    rule: &Rule,
    choices_left: &mut usize,
) -> Sets {
    loop {
        let before = parts.count();
        let mut choice = None;
        for strait in straits {
            match birth(strait, rule, &mut parts) {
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
            fewest_joins(parts, straits, rule, choices_left)
        };
        return others.into_iter().map(joined_to).max_by_key(Sets::count).unwrap_or(parts);
    }
}

/// A part that would give birth in a strait if it were alone, and the other parts there.
fn birth(strait: &Neighborhood, rule: &Rule, parts: &mut Sets) -> Option<(usize, Vec<usize>)> {
    let roots = roots(strait, parts);
    let gives_birth = |&part: &usize| {
        rule.next_state([0, 3, 6].map(|row| [0, 1, 2].map(|col| roots[row + col] == Some(part))))
    };
    let parent = roots.into_iter().flatten().find(gives_birth)?;
    let others: BTreeSet<_> = roots.into_iter().flatten().filter(|&part| part != parent).collect();
    Some((parent, others.into_iter().collect()))
}
