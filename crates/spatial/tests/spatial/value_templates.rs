use proptest::prelude::*;
use torula_grid::*;
use torula_spatial::*;

use crate::support::*;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn agree_with_comparing_every_window(bits in masks_of((0..7_usize, 0..9_usize)), shape in masks_of((0..3_usize, 0..4_usize)), seed in 0..6_usize) {
        let grid = Grid::from_fn(bits.size(), |pos| if bits[pos] { 'a' } else { ['b', 'c'][pos.row % 2] });
        let shape = Grid::from_fn(shape.size(), |pos| if shape[pos] { 'a' } else { ['?', 'b', '?'][(seed + pos.col) % 3] });
        let template = ValueTemplate::with_wildcard(&shape, '?').under(Symmetry::ALL);
        for edges in Edges::ALL {
            let mut expected = Vec::new();
            for (index, symmetry) in Symmetry::ALL.into_iter().enumerate() {
                let turned = shape.transformed(symmetry);
                if Symmetry::ALL[..index].iter().all(|&it| shape.transformed(it) != turned) {
                    let fits = |it: &Window<Grid<char>>| it.iter().zip(&turned).all(|(a, b)| a == b || *b == '?');
                    let windows = grid.windows(turned.size(), edges).filter(fits);
                    expected.extend(windows.map(|it| (Rect::new(it.origin(), it.size()), symmetry)));
                }
            }
            expected.sort_by_key(|(rect, _)| rect.origin);
            assert_eq!(Vec::from_iter(find_values(&grid, &template, edges).map(|it| (it.rect, it.symmetry))), expected);
        }
    }
}
