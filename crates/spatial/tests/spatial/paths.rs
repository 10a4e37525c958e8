use proptest::prelude::*;
use proptest::sample::{Index, select};
use torula_grid::*;
use torula_spatial::*;

use crate::support::*;

/// Lowers each distance to one more than a neighbor's, until none changes.
fn relaxed(
    open: &BitGrid,
    starts: &[Pos],
    moves: Neighborhood,
    edges: Edges,
) -> Grid<Option<usize>> {
    let size = open.size();
    let mut known = Grid::from_fn(size, |pos| (open[pos] && starts.contains(&pos)).then_some(0));
    loop {
        let next = Grid::from_fn(size, |pos| {
            let by_neighbor =
                known.neighbors(pos, moves, edges).filter_map(|(_, it)| Some((*it)? + 1));
            by_neighbor.chain(known[pos]).min().filter(|_| open[pos])
        });
        if next == known {
            return known;
        }
        known = next;
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn agree_with_relaxing_every_move(
        open in small_masks(),
        picks: [Index; 3],
        moves in select(vec![Neighborhood::FOUR, Neighborhood::EIGHT, Neighborhood::disc(2), Neighborhood::square(0)]),
    ) {
        let [from, other, to] = picks.map(|it| pick(open.size(), it));
        for edges in Edges::ALL {
            assert_eq!(walking_distances(&open, [from, other], moves, edges), relaxed(&open, &[from, other], moves, edges));

            let path = shortest_path(&open, from, to, moves, edges);
            assert_eq!(path.as_ref().map(|path| path.len() - 1), relaxed(&open, &[from], moves, edges)[to]);
            let Some(path) = path else { continue };
            assert_eq!((path[0], path[path.len() - 1]), (from, to));
            assert!(path.iter().all(|&pos| open[pos]));
            assert!(path.windows(2).all(|it| moves.contains(open.size().offset_between(it[0], it[1], edges))));
        }
    }
}

#[test]
fn nothing_leads_to_or_from_outside() {
    let (open, outside) = (mask("##"), Pos::new(0, 2));
    let (moves, edges) = (Neighborhood::FOUR, Edges::WRAPPED);
    assert_eq!(shortest_path(&open, outside, Pos::ORIGIN, moves, edges), None);
    assert_eq!(shortest_path(&open, Pos::ORIGIN, outside, moves, edges), None);
    assert_eq!(walking_distances(&open, [outside], moves, edges), grid![[None, None]]);
}
