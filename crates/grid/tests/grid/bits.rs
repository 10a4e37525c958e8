//! `BitGrid` against `Grid<bool>`. Equality compares words, so it also checks the padding.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use torula_grid::*;

use crate::support::*;

/// Grids whose sides are tiny, or near the border of a word.
fn bit_grids() -> impl Strategy<Value = BitGrid> {
    let rows = prop_oneof![9 => 0..5_usize, 1 => select(&[63, 64, 65, 130][..])];
    let cols = prop_oneof![0..5_usize, 62..67_usize, 127..130_usize, Just(200)];
    (rows, cols).prop_flat_map(|(rows, cols)| {
        let words = vec(prop_oneof![any::<u64>(), Just(0)], rows * cols.div_ceil(64));
        words.prop_map(move |words| BitGrid::from_words(Size::new(rows, cols), words).unwrap())
    })
}

fn wide_offsets() -> impl Strategy<Value = Offset> {
    let cols = prop_oneof![-3..=3_isize, -270..=270_isize, select(&[-128, -64, 64, 128][..])];
    (-5..=5_isize, cols).prop_map(|(rows, cols)| Offset::new(rows, cols))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn set_cells_are_listed_and_counted(bits in bit_grids()) {
        let grid = Grid::from(&bits);
        assert_eq!(BitGrid::from(&grid), bits);
        assert!(bits.iter().eq(&grid));
        let ones: Vec<_> = bits.size().positions().filter(|&pos| grid[pos]).collect();
        assert!(bits.ones().eq(ones.iter().copied()));
        assert!(bits.ones().rev().eq(ones.iter().rev().copied()));
        assert_eq!(bits.count_ones(), ones.len());
        assert_eq!(bits.count_zeros(), grid.iter().len() - ones.len());
        assert_eq!(bits.any(), !ones.is_empty());
        assert_eq!(bits.bounding_rect(), Rect::enclosing(ones));
    }

    #[test]
    fn set_operations_work_cell_by_cell(a in bit_grids(), b in bit_grids()) {
        let in_b = |pos| b.get(pos) == Some(true);
        let naive = |op: fn(bool, bool) -> bool| {
            BitGrid::from_fn(a.size(), |pos| op(a[pos], in_b(pos)))
        };
        assert_eq!(&a & &b, naive(|a, b| a & b));
        assert_eq!(&a | &b, naive(|a, b| a | b));
        assert_eq!(&a ^ &b, naive(|a, b| a ^ b));
        assert_eq!(&a - &b, naive(|a, b| a & !b));
        assert_eq!(a.clone() - b.clone(), &a - &b);
        assert_eq!(!&a, naive(|a, _| !a));
        assert_eq!(b.resized(a.size()), Ok(naive(|_, b| b)));
        assert_eq!(a.is_subset(&b), a.ones().all(in_b));
        assert_eq!(a.is_disjoint(&b), !a.ones().any(in_b));
        assert!((&a & &b).is_subset(&b) && (&a - &b).is_disjoint(&b));
    }

    #[test]
    fn shifts_agree_with_single_steps(bits in bit_grids(), by in wide_offsets()) {
        for edges in Edges::ALL {
            let set_at_offset = |pos| bits.get_offset(pos, by, edges) == Some(&true);
            let expected = BitGrid::from_fn(bits.size(), set_at_offset);
            assert_eq!(bits.shifted(-by, edges), expected);
        }
    }

    #[test]
    fn pasting_and_rolling_agree_with_grid(
        mut bits in bit_grids(),
        stamp in bit_grids(),
        at in wide_offsets(),
        edges in edge_rules(),
    ) {
        let mut grid = bits.to_grid();
        grid.paste(at, &stamp, edges);
        bits.paste(at, &stamp, edges);
        assert_eq!(bits, BitGrid::from(&grid));
        grid.roll(at);
        bits.roll(at);
        assert_eq!(bits, BitGrid::from(&grid));
    }

    #[test]
    fn rectangles_are_cropped_counted_and_filled(
        mut bits in bit_grids(),
        (top, rows, left, cols) in (0..3_usize, 0..4_usize, 0..70_usize, 0..140_usize),
        value: bool,
    ) {
        let rect = Rect::new(Pos::new(top, left), Size::new(rows, cols));
        let grid = bits.to_grid();
        assert_eq!(bits.cropped(rect), grid.cropped(rect).map(|part| BitGrid::from(&part)));
        assert_eq!(bits.count_ones_in(rect), bits.ones().filter(|&pos| rect.contains(pos)).count());
        bits.fill_rect(rect, value);
        let filled = |pos| if rect.contains(pos) { value } else { grid[pos] };
        assert_eq!(bits, BitGrid::from_fn(grid.size(), filled));
    }

    #[test]
    fn symmetries_agree_with_grid(bits in bit_grids()) {
        let grid = bits.to_grid();
        for symmetry in Symmetry::ALL {
            assert_eq!(bits.transformed(symmetry), BitGrid::from(&grid.transformed(symmetry)));
        }
    }
}

#[test]
fn single_cells_land_in_the_documented_bits() {
    let mut bits = BitGrid::new(Size::new(2, 66));
    bits.set(Pos::new(0, 65), true);
    bits.toggle(Pos::new(1, 3));
    assert_eq!(bits.words(), [0, 0b10, 0b1000, 0]);
    bits.swap(Pos::new(0, 65), Pos::new(1, 64));
    assert_eq!(bits.words(), [0, 0, 0b1000, 1]);
    assert!(bits.replace(Pos::new(1, 3), false));
    assert_eq!(bits.get(Pos::new(1, 3)), Some(false));
    assert_eq!(bits.get(Pos::new(0, 66)), None);
    bits.fill(true);
    assert_eq!(bits.into_words(), [u64::MAX, 0b11, u64::MAX, 0b11]);
}

#[test]
fn the_farthest_offsets_do_not_overflow() {
    let bits: BitGrid = "#..".parse().unwrap();
    for far in [isize::MIN, isize::MAX].map(|cols| Offset::new(0, cols)) {
        assert!(!bits.shifted(far, Edges::CLIPPED).any());
        assert_eq!(bits.shifted(far, Edges::WRAPPED).to_string(), ".#.");
    }
}

#[test]
#[should_panic = "position (0, 3) is outside a 1x3 grid"]
fn padding_cannot_be_written() {
    BitGrid::new(Size::new(1, 3)).set(Pos::new(0, 3), true);
}
