use serde_json::{from_str, from_value, json, to_value};
use torula_grid::*;

#[test]
fn grids_make_the_round_trip() {
    let grid = grid![[1, 2, 3], [4, 5, 6]];
    let written = json!({"size": {"rows": 2, "cols": 3}, "cells": [1, 2, 3, 4, 5, 6]});
    assert_eq!(to_value(&grid).unwrap(), written);
    assert_eq!(from_value::<Grid<i32>>(written).unwrap(), grid);

    let bits = grid.mask(|n| n % 2 == 1);
    let written = json!({"size": {"rows": 2, "cols": 3}, "words": [0b101, 0b010]});
    assert_eq!(to_value(&bits).unwrap(), written);
    assert_eq!(from_value::<BitGrid>(written).unwrap(), bits);
}

#[test]
fn a_size_that_disagrees_with_the_cells_is_refused() {
    let size = json!({"rows": 2, "cols": 1});
    let errors = [
        from_value::<Grid<i32>>(json!({"size": size, "cells": [1]})).unwrap_err(),
        from_value::<BitGrid>(json!({"size": size, "words": [1]})).unwrap_err(),
    ];
    for error in errors {
        assert_eq!(error.to_string(), "a 2x1 grid needs a buffer of length 2, not 1");
    }
}

#[test]
fn a_list_of_rows_is_read_as_rows() {
    assert_eq!(from_str::<Grid<u8>>("[[1,2],[3,4]]").unwrap(), grid![[1, 2], [3, 4]]);
    assert_eq!(from_str::<Grid<f32>>("[[1,2],[0.5,4]]").unwrap(), grid![[1.0, 2.0], [0.5, 4.0]]);
    assert_eq!(
        from_str::<Grid<Option<u8>>>("[[1,2],[null,4]]").unwrap(),
        grid![[Some(1), Some(2)], [None, Some(4)]]
    );
    assert_eq!(
        from_str::<Grid<char>>(r#"[["a"],["b"],["c"]]"#).unwrap(),
        grid![['a'], ['b'], ['c']]
    );
    assert_eq!(from_str::<Grid<u8>>("[]").unwrap(), grid![]);

    let message = |text| from_str::<Grid<u8>>(text).unwrap_err().to_string();
    assert!(
        message("[[1,2],[3]]").starts_with("row 1 has length 1, but the other rows have length 2")
    );
    assert!(message("[[1,300],[3,4]]").starts_with("the first row is not a list of cells"));
}

#[test]
fn a_size_and_cells_in_a_list_are_still_read() {
    for text in ["[[2,3],[1,2,3,4,5,6]]", r#"[{"rows":2,"cols":3},[1,2,3,4,5,6]]"#] {
        assert_eq!(from_str::<Grid<u8>>(text).unwrap(), grid![[1, 2, 3], [4, 5, 6]]);
    }
}
