use proptest::prelude::*;
use torula_grid::*;

use crate::support::*;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn each_pixel_shows_its_cell(
        (rows, cols) in (0..5_usize, prop_oneof![0..12_usize, 60..140_usize]),
        scale in prop_oneof![0..11_usize, Just(usize::MAX)],
        width in prop_oneof![0..20_usize, 20..700_usize],
        len in 0..5000_usize,
    ) {
        let bits = BitGrid::from_fn(Size::new(rows, cols), |pos| (pos.row + pos.col * pos.col) % 7 < 3);
        let mut pixels = vec![9_u16; len];
        bits.paint(&mut pixels, width, scale, [0, 1]);
        let color = |index: usize| {
            let row = index.checked_div(width)?.checked_div(scale)?;
            bits.get(Pos::new(row, index % width / scale)).map(u16::from)
        };
        prop_assert_eq!(pixels, Vec::from_iter((0..len).map(|index| color(index).unwrap_or(9))));
    }
}
