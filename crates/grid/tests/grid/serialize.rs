use serde_json::{from_value, json, to_value};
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
