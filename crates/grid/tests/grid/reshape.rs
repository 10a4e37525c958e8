use proptest::prelude::*;
use torula_grid::*;

use crate::support::*;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn rolling_steps_every_cell_round_the_torus(size in sizes(), by in offsets(20)) {
        let mut grid = labeled(size);
        grid.roll(by);
        for (pos, &from) in grid.cells() {
            assert_eq!(naive_step(size, from, by, Edges::WRAPPED), Some(pos));
        }
    }

    #[test]
    fn pasting_writes_each_cell_at_most_once(
        size in sizes(),
        stamp in sizes(),
        at in offsets(9),
        edges in edge_rules(),
    ) {
        let mut grid = Grid::filled(size, None);
        grid.paste(at, &Grid::from_fn(stamp, Some), edges);
        let first_to_land = |pos| {
            stamp.positions().find(|&from| naive_step(size, from, at, edges) == Some(pos))
        };
        assert_eq!(grid, Grid::from_fn(size, first_to_land));
    }

    #[test]
    fn resizing_keeps_positions(before in sizes(), after in sizes()) {
        let resized = Grid::from_fn(before, Some).resized(after, None).unwrap();
        assert_eq!(resized, Grid::from_fn(after, |pos| before.contains(pos).then_some(pos)));
    }

    #[test]
    fn a_removed_row_or_column_goes_back(size in sizes(), index in 0..9_usize) {
        let mut grid = labeled(size);
        let row = grid.remove_row(index);
        assert_eq!(row.as_deref(), labeled(size).row(index));
        if let Some(row) = row {
            assert!(grid.iter().all(|pos| pos.row != index));
            grid.insert_row(index, row).unwrap();
        }
        let column = grid.remove_column(index);
        assert_eq!(column.is_some(), index < size.cols);
        if let Some(column) = column {
            assert!(grid.iter().all(|pos| pos.col != index));
            grid.insert_column(index, column).unwrap();
        }
        assert_eq!(grid, labeled(size));
    }
}

#[test]
fn each_symmetry_does_what_its_name_says() {
    let letters: Grid<char> = "abc\ndef".parse().unwrap();
    let pictures = Symmetry::ALL.map(|symmetry| letters.transformed(symmetry).to_string());
    let rotations = ["abc\ndef", "da\neb\nfc", "fed\ncba", "cf\nbe\nad"];
    let mirrors = ["cba\nfed", "def\nabc", "ad\nbe\ncf", "fc\neb\nda"];
    assert_eq!(pictures[..], [rotations, mirrors].concat());
}

#[test]
fn symmetries_compose_and_undo() {
    let grid = labeled(Size::new(2, 3));
    for first in Symmetry::ALL {
        let turned = grid.transformed(first);
        assert!(turned.cells().all(|(pos, &from)| first.map_pos(from, grid.size()) == Some(pos)));
        assert_eq!(first.map_pos(Pos::new(2, 0), grid.size()), None);
        assert_eq!(first.then(first.inverse()), Symmetry::Identity);
        for second in Symmetry::ALL {
            assert_eq!(turned.transformed(second), grid.transformed(first.then(second)));
        }
    }
}

#[test]
fn a_refused_row_or_column_changes_nothing() {
    let mut grid = grid![];
    grid.push_column([1, 2]).unwrap();
    let errors = [
        grid.push_row([3, 4]),
        grid.push_column([3]),
        grid.insert_row(3, [3]),
        grid.insert_column(2, [3, 4]),
    ];
    assert_eq!(
        errors.map(|result| result.unwrap_err().to_string()),
        [
            "row 2 has length 2, but the other rows have length 1",
            "column 1 has length 1, but the other columns have length 2",
            "row 3 would leave a gap after a 2x1 grid",
            "column 2 would leave a gap after a 2x1 grid",
        ]
    );
    assert_eq!(grid, grid![[1], [2]]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn padding_surrounds_the_cells(size in sizes(), margin in 0..3_usize, value: bool) {
        let grid = Grid::from_fn(size, |pos| (pos.row + pos.col) % 3 == 0);
        let inner = |pos: Pos| pos.checked_add(Offset::new(-1, -1) * margin as isize).and_then(|it| grid.get(it));
        let outer = Size::new(grid.height() + 2 * margin, grid.width() + 2 * margin);
        let expected = Grid::from_fn(outer, |pos| *inner(pos).unwrap_or(&value));
        assert_eq!(BitGrid::from(&grid).padded(margin, value), Ok(BitGrid::from(&expected)));
        assert_eq!(grid.padded(margin, value), Ok(expected));
        assert!(grid.padded(usize::MAX, value).is_err());
    }

    #[test]
    fn counts_and_positions_agree_with_a_mask(size in sizes()) {
        let mut grid = labeled(size);
        let test = |pos: &Pos| pos.row < pos.col;
        assert!(grid.positions_where(test).eq(grid.mask(test).ones()));
        assert_eq!(grid.count(test), grid.mask(test).count_ones());
        assert_eq!(grid.area(), grid.as_slice().len());
        for pos in grid.positions() {
            grid[pos] = Pos::ORIGIN;
        }
        assert_eq!(grid, Grid::filled(size, Pos::ORIGIN));
    }
}
