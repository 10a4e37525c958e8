use torula_grid::*;

#[test]
fn every_constructor_agrees() {
    let expected = grid![[0, 1, 2], [3, 4, 5]];
    let size = Size::new(2, 3);
    assert_eq!(Grid::from_fn(size, |pos| pos.row * 3 + pos.col), expected);
    assert_eq!(Grid::from_vec(size, (0..6).collect()).unwrap(), expected);
    assert_eq!(Grid::from_rows([0..3, 3..6]).unwrap(), expected);
    assert_eq!(Grid::try_from(vec![vec![0, 1, 2], vec![3, 4, 5]]).unwrap(), expected);
    assert_eq!(Grid::new(size), Grid::filled(size, 0));
    assert_eq!(expected.into_vec(), [0, 1, 2, 3, 4, 5]);
}

#[test]
fn a_bad_shape_says_what_is_wrong() {
    let message = |result: Result<Grid<i32>, ShapeError>| result.unwrap_err().to_string();
    assert_eq!(
        message(Grid::from_vec(Size::new(2, 3), vec![0; 5])),
        "a 2x3 grid needs a buffer of length 6, not 5"
    );
    assert_eq!(
        message(Grid::from_rows([0..3, 0..3, 0..2])),
        "row 2 has length 2, but the other rows have length 3"
    );
    assert_eq!(
        message(Grid::from_rows([0..0, 0..1])),
        "row 1 has length 1, but the other rows have length 0"
    );
    assert_eq!(
        message(grid![[1, 2]].zip_with(&grid![[1], [2]], |a, b| a + b)),
        "a 1x2 grid cannot be paired with a 2x1 grid"
    );
}

#[test]
fn a_size_that_cannot_be_held_is_an_error() {
    for size in [Size::square(usize::MAX), Size::new(usize::MAX / 2, 1)] {
        assert_eq!(Grid::try_filled(size, 0_u64).unwrap_err().size, size);
        assert_eq!(Grid::try_from_fn(size, |pos| pos).unwrap_err().size, size);
        assert_eq!(Grid::<u64>::try_new(size).unwrap_err().size, size);
        assert_eq!(BitGrid::try_new(size).unwrap_err().size, size);
    }
    // Unchecked, this area would wrap to 0 and match the empty buffer.
    let wraps_to_zero = Size::new(usize::MAX / 2 + 1, 128);
    assert!(matches!(Grid::<u8>::from_vec(wraps_to_zero, vec![]), Err(ShapeError::TooLarge(_))));
    assert!(matches!(BitGrid::from_words(wraps_to_zero, vec![]), Err(ShapeError::TooLarge(_))));
}

#[test]
fn empty_grids_keep_their_size() {
    let mut flat = Grid::filled(Size::new(0, 3), 'x');
    assert_ne!(flat, grid![]);
    assert_eq!((flat.rows().len(), flat.columns().len(), flat.cells().len()), (0, 3, 0));
    assert_eq!(flat.get_wrapped(1, 1), None);

    let mut thin = flat.transformed(Symmetry::Transpose);
    assert_eq!(thin, grid![[], [], []]);
    assert_eq!(thin.rows_mut().map(|row| row.len()).collect::<Vec<_>>(), [0, 0, 0]);

    assert!(flat.push_row(['a']).is_err());
    flat.push_row(['a', 'b', 'c']).unwrap();
    assert_eq!(flat, grid![['a', 'b', 'c']]);
}

#[test]
fn countless_empty_rows_take_no_time() {
    let size = Size::new(usize::MAX, 0);
    let mut grid = Grid::from_fn(size, |pos| pos);
    assert_eq!(grid.cells().count() + grid.cells_mut().count(), 0);
    assert_eq!(grid.to_string(), "");
    assert_eq!(grid.mask(|_| true).transformed(Symmetry::RotateHalf).ones().count(), 0);
}
