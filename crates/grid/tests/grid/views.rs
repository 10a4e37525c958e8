use proptest::prelude::*;
use torula_grid::*;

use crate::support::*;

const SHEET: Size = Size::new(9, 12);

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_view_shows_the_cells_under_its_rectangle(rect in rects()) {
        let grid = labeled(SHEET);
        let fits = rect.rows().end <= SHEET.rows && rect.cols().end <= SHEET.cols;
        assert_eq!(grid.view(rect).is_ok(), fits);
        let Ok(view) = grid.view(rect) else { return Ok(()) };

        let expected: Vec<_> = rect.positions().collect();
        assert_eq!((view.size(), view.rows().len()), (rect.size, rect.size.rows));
        assert_yields(view.iter().copied(), &expected);
        assert_yields(view.cells().map(|(pos, _)| view[pos]), &expected);
        assert_eq!(grid.cropped(rect).unwrap().as_view(), view);
    }

    #[test]
    fn a_mutable_view_writes_nothing_else(rect in rects(), split in 0..7_usize) {
        let mut grid = Grid::filled(SHEET, 0);
        let Ok(mut view) = grid.view_mut(rect) else { return Ok(()) };
        assert_eq!(view.rows_mut().len(), rect.size.rows);
        view.cells_mut().rev().for_each(|(pos, cell)| *cell = pos.col);

        let split = split.min(rect.size.rows);
        let (mut above, mut below) = view.split_at_row(split).unwrap();
        above.iter_mut().for_each(|cell| *cell += 100);
        below.iter_mut().for_each(|cell| *cell += 200);

        let expected = Grid::from_fn(SHEET, |pos| match rect.contains(pos) {
            true if pos.row < rect.origin.row + split => 100 + pos.col - rect.origin.col,
            true => 200 + pos.col - rect.origin.col,
            false => 0,
        });
        assert_eq!(grid, expected);
    }
}

#[test]
fn views_nest_and_cannot_reach_past_their_parent() {
    let mut grid = labeled(SHEET);
    let mut outer = grid.view_mut(Rect::from_ranges(2..5, 3..6)).unwrap();
    assert_eq!(outer.view_mut(Rect::from_ranges(1..2, 2..3)).unwrap()[Pos::ORIGIN], Pos::new(3, 5));
    assert_eq!(outer.get_mut(Pos::new(0, 3)), None);
    assert_eq!(outer.row_mut(2).unwrap(), [3, 4, 5].map(|col| Pos::new(4, col)));
    assert_eq!(outer.row_mut(3), None);

    let error = outer.as_view().view(Rect::from_ranges(1..2, 2..4)).unwrap_err();
    assert_eq!(error.to_string(), "the rectangle 1x2 at (1, 2) reaches outside a 3x3 grid");
    assert!(outer.split_at_row(4).is_none());
}

#[test]
#[should_panic = "position (0, 2) is outside a 2x2 grid"]
fn an_index_does_not_reach_the_cells_beside_a_view() {
    let _ = labeled(SHEET).view(Size::square(2).into()).unwrap()[Pos::new(0, 2)];
}

#[test]
fn cells_rows_and_columns_can_be_changed() {
    let mut grid = Grid::filled(Size::new(2, 3), 0);
    grid.row_mut(0).unwrap().copy_from_slice(&[1, 2, 3]);
    grid.column_mut(1).unwrap().for_each(|cell| *cell += 10);
    *grid.get_offset_mut(Pos::ORIGIN, Direction::NorthWest, Edges::WRAPPED).unwrap() = 7;
    grid.swap(Pos::new(0, 0), Pos::new(1, 0));
    assert_eq!(grid, grid![[0, 12, 3], [1, 10, 7]]);
    assert!(grid.row_mut(2).is_none() && grid.column_mut(3).is_none());
}
