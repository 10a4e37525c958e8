use torula_grid::*;

#[test]
fn text_comes_back_as_it_went_in() {
    let text = "é #\n→.#";
    assert_eq!(text.parse::<Grid<char>>().unwrap().to_string(), text);
    assert_eq!("#.\n.#".parse::<BitGrid>().unwrap().to_string(), "#.\n.#");
}

#[test]
fn line_endings_and_outer_empty_lines_do_not_matter() {
    assert_eq!("\r\n\nab\r\ncd\r\n\r\n".parse(), Ok(grid![['a', 'b'], ['c', 'd']]));
    assert_eq!("\n".parse::<Grid<char>>(), Ok(grid![]));
}

#[test]
fn errors_give_the_place_in_the_text() {
    let message = |text: &str| text.parse::<BitGrid>().unwrap_err().to_string();
    assert_eq!(message("\n##\n#é"), "line 3, column 2: 'é' does not stand for a cell");
    assert_eq!(message("##\n\n##"), "line 2 has length 0, but the lines above have length 2");
    assert_eq!(message("##\n###"), "line 2 has length 3, but the lines above have length 2");
}

#[test]
fn debug_output_shows_the_size_and_the_rows() {
    let grid = grid![[1, 2], [3, 4]];
    assert_eq!(format!("{grid:?}"), "Grid 2x2 [[1, 2], [3, 4]]");
    assert_eq!(format!("{:?}", grid.mask(|&n| n > 1)), "BitGrid 2x2\n.#\n##");
}

#[test]
fn an_indented_literal_loses_its_indentation() {
    let expected = grid![['a', ' '], [' ', 'd']];
    for text in ["\n    a \n     d\n    ", "\r\n\t\ta \r\n\t\t d\r\n\t", "\n    a \n     d\n\n  "] {
        assert_eq!(text.parse(), Ok(expected.clone()), "{text:?}");
    }
    assert_eq!("ab\n   cd\n   ".parse(), Ok(grid![['a', 'b'], ['c', 'd']]));
    assert_eq!("\n  #.\n  .#".parse::<BitGrid>(), "#.\n.#".parse());
    let error = "\n  #.\n  .?\n  ".parse::<BitGrid>().unwrap_err();
    assert_eq!(error.to_string(), "line 3, column 4: '?' does not stand for a cell");
}

#[test]
fn blanks_are_cells_in_any_other_text() {
    for text in ["ab\n  ", "ab\r\n  "] {
        assert_eq!(text.parse(), Ok(grid![['a', 'b'], [' ', ' ']]));
    }
    assert_eq!("\n a\n b\n".parse(), Ok(grid![[' ', 'a'], [' ', 'b']]));
}

#[test]
fn bits_have_one_mark_for_a_set_cell() {
    for text in ["X.\n.X\n", "O.\n.O", "*.\n.*"] {
        assert_eq!(text.parse::<BitGrid>(), "#.\n.#".parse());
    }
    let error = "X.\n.O".parse::<BitGrid>().unwrap_err();
    assert_eq!(error.to_string(), "line 2, column 2: 'O' does not stand for a cell");
}
