use proptest::prelude::*;
use proptest::sample::select;
use torula_grid::*;
use torula_spatial::{distances, squared_distances};

use crate::support::*;

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, ..seeded() })]

    #[test]
    fn agree_with_measuring_to_every_mark(
        marked in masks(),
        metric in select(&[Metric::Manhattan, Metric::Chebyshev, Metric::Euclidean][..]),
    ) {
        let (size, marks) = (marked.size(), Vec::from_iter(marked.ones()));
        for edges in Edges::ALL {
            let nearest = |pos| match marked[pos] {
                true => 0,
                false => marks.iter().map(|&to| size.distance(pos, to, metric, edges)).min().unwrap(),
            };
            let expected = (!marks.is_empty()).then(|| Grid::from_fn(size, nearest));
            assert_eq!(distances(&marked, metric, edges), expected, "{edges:?}");
        }
    }

    #[test]
    fn squares_are_exact(marked in masks()) {
        let (size, marks) = (marked.size(), Vec::from_iter(marked.ones()));
        for edges in Edges::ALL {
            let nearest = |pos| marks.iter().map(|&to| size.offset_between(pos, to, edges).squared_length()).min();
            let expected = marked.any().then(|| Grid::from_fn(size, |pos| if marked[pos] { 0 } else { nearest(pos).unwrap() }));
            assert_eq!(squared_distances(&marked, edges), expected, "{edges:?}");
        }
    }
}
