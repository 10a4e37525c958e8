//! Finding the cells and boxes that are near each other, with a sweep line over the rows.

use std::hint::select_unpredictable;

use torula_grid::Offset;

use super::union_find::UnionFind;
use crate::shape::{Extent, rank};

/// The greatest distance at which two cells have a neighbor in common, and so can interact.
pub(crate) const REACH: isize = 2;

/// Groups cells that are linked by steps of at most `reach`. They must be in row-major order.
///
/// Each row is merged, by column, with each row within reach above it. It is then enough to link
/// cells that follow each other. Nothing here branches on the cells, which are unpredictable.
pub(super) fn connected_components(cells: Vec<Offset>, reach: isize) -> Vec<Vec<Offset>> {
    let mut sets = UnionFind::new(cells.len());
    // The last rank is never taken, and ends the lower rows.
    let ranks: Vec<_> = cells.iter().map(|&cell| rank(cell)).chain([i128::MAX]).collect();
    let mut links = vec![(0, 0); 2 * cells.len()];
    for down in (1..=reach).map(|rows| rank(Offset::new(rows, 0))) {
        let (mut upper, mut lower, mut found) = (0, 0, 0);
        let (mut last_rank, mut last) = (ranks[0], 0);
        while upper < cells.len() {
            let (moved, unmoved) = ((ranks[upper] + down, upper), (ranks[lower], lower));
            let takes_lower = unmoved.0 < moved.0;
            let (rank, next) = select_unpredictable(takes_lower, unmoved, moved);
            links[found] = (last, next);
            found += usize::from(rank - last_rank <= reach as i128);
            (last_rank, last) = (rank, next);
            lower += usize::from(takes_lower);
            upper += usize::from(!takes_lower);
        }
        links[..found].iter().for_each(|&(a, b)| sets.join(a, b));
    }
    sets.group(cells)
}

/// Calls `visit` with each pair of labels whose boxes are at most `reach` apart on both axes.
pub(super) fn near_pairs(
    boxes: impl IntoIterator<Item = (usize, Extent)>,
    reach: isize,
    mut visit: impl FnMut(usize, usize),
) {
    let mut boxes: Vec<_> = boxes.into_iter().collect();
    boxes.sort_unstable_by_key(|(_, extent)| extent.min.rows);
    for (index, (label, a)) in boxes.iter().enumerate() {
        let below = boxes[index + 1..].iter().take_while(|(_, b)| b.min.rows - a.max.rows <= reach);
        for (other, b) in below {
            if a.distance_to(*b) <= reach {
                visit(*label, *other);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use torula_grid::Size;
    use torula_life::internal::inner_clusters;
    use torula_life::{Soup, Tiled, World};

    use super::*;
    use crate::shape::sorted;

    fn soups() -> impl Iterator<Item = Vec<Offset>> {
        (0..40).map(|seed| {
            let soup = Soup::new(seed).with_density(0.03 * (seed % 8) as f64).unwrap();
            let soup = soup.to_bits(Size::new(50 + seed as usize, 70)).unwrap();
            soup.ones().map(|pos| Offset::from(pos) - Offset::new(30, 45)).collect()
        })
    }

    fn by_every_pair(cells: &[Offset], reach: isize) -> Vec<Vec<Offset>> {
        let mut sets = UnionFind::new(cells.len());
        for (i, a) in cells.iter().enumerate() {
            for (j, b) in cells[..i].iter().enumerate() {
                if (a.rows - b.rows).abs().max((a.cols - b.cols).abs()) <= reach {
                    sets.join(i, j);
                }
            }
        }
        sets.group(cells.iter().copied())
    }

    #[test]
    fn merging_rows_finds_the_components() {
        for cells in soups() {
            for reach in [1, REACH] {
                assert_eq!(
                    connected_components(cells.clone(), reach),
                    by_every_pair(&cells, reach)
                );
            }
        }
    }

    #[test]
    fn flooding_tiles_finds_the_same() {
        let (mut plane, mut flooded) = (Tiled::new(World::default()).unwrap(), 0);
        for cells in soups() {
            plane.load(cells.clone()).unwrap();
            let mut found = Vec::new();
            let others = inner_clusters::<{ REACH as usize }>(&plane, |it| found.push(it));
            flooded += found.len();
            found.extend(connected_components(sorted(others), REACH));
            found.sort_by_key(|cells| rank(cells[0]));
            assert_eq!(found, by_every_pair(&cells, REACH));
        }
        assert!(flooded > 1000);
    }
}
