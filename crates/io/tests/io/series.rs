//! Printouts of several boards, and fields of occupants.

use torula_grid::{GridLike, Size};
use torula_io::ReadOptions;

use crate::support::*;

fn boards(text: &str, size: Option<Size>) -> Vec<String> {
    let series = ReadOptions::new().read_series(text.as_bytes(), size);
    series.unwrap_or_else(|error| panic!("{text:?}: {error}")).boards().map(picture).collect()
}

#[test]
fn a_printout_is_cut_at_its_gaps() {
    for text in [
        ".X.\nXX.\n\n..X\n...",
        "Generation 0\n.O.\nOO.\nHow many steps? 1\nGeneration 1\n..O\n...\nDone.",
        "$ python life.py\n.X.\nXX.\n\n..X\n...",
        "t=0\n.X.\nXX.\n-----------\nt=1\n..X\n...",
        "2 3\n0 1 0\n1 1 0\n1\n2 3\n0 0 1\n0 0 0\n0",
        "gen 0  gen 1\n.#.    ..#\n##.    ...",
        "- * -   - - *\n* * -   - - -",
        ". X . | . . X\nX X . | . . .",
        "[[[0,1,0],[1,1,0]], [[0,0,1],[0,0,0]]]",
        "['.', '*', '.']\n['*', '*', '.']\n\n['.', '.', '*']\n['.', '.', '.']",
        " X \nXX \n\n  X\n   ",
    ] {
        for size in [None, Some(Size::new(2, 3))] {
            assert_eq!(boards(text, size), [".X./XX.", "..X/..."], "{text:?} of {size:?}");
        }
    }
}

#[test]
fn a_known_size_settles_where_boards_end() {
    let size = Some(Size::new(2, 2));
    assert_eq!(boards(".*\n*.\n**\n..", size), [".X/X.", "XX/.."]);
    assert_eq!(boards(".X XX\nX. ..\n\n..\n.X", size), [".X/X.", "XX/..", "../.X"]);
    assert_eq!(boards(".X\n\nX.", size), [".X/X."]);
    assert_eq!(boards(".X.\nX..\n...", size), [".X./X../..."]);
    assert_eq!(boards("O\n\n.O", size), ["X./../.X"]);
}

#[test]
fn a_slip_in_a_printout_is_no_heading() {
    let error = ReadOptions::new().read_series(".X..\n.?..\n.X..".as_bytes(), None).unwrap_err();
    assert_eq!((error.line(), error.column()), (Some(2), Some(2)));
}

#[test]
fn a_row_may_follow_a_prompt_on_its_line() {
    assert_eq!(boards("File name: . X . .\nX X . .", Some(Size::new(2, 4))), [".X../XX.."]);
}

#[test]
fn packed_rows_with_a_margin_are_a_board_even_of_the_wrong_size() {
    let size = |text: &str| {
        let series = ReadOptions::new().read_series(text.as_bytes(), Some(Size::new(4, 4)));
        series.unwrap().boards().next().unwrap().world.topology().size()
    };
    assert_eq!(size("....\n.**.\n.**."), Some(Size::new(3, 4)));
    assert_eq!(size(".*.\n..*\n***"), None);
}

#[test]
fn a_field_has_any_occupants() {
    let field = |text: &str| {
        let field = ReadOptions::new().read_field(text.as_bytes())?;
        Ok::<_, torula_io::ReadError>(
            field.display_with(|square| square.unwrap_or('.')).to_string(),
        )
    };
    for text in [
        "dm.\n..t",
        "+---+\n|dm.|\n|..t|\n+---+",
        "| d | m |   |\n|---|---|---|\n| . |   | t |",
        "The north field\nd m .\n\n. . t",
        "g = [['d', 'm', None],\n [None, '', \"t\"]]",
    ] {
        assert_eq!(field(text).unwrap(), "dm.\n..t", "{text:?}");
    }
    for (text, cause) in [
        ("ddd..\n......", "line 2, column 1: this row has 6 squares"),
        ("d  d\n dd", "left blank"),
        ("g = [[None]]\ng[0][0] = 'm'", "code is not run"),
        ("[['m']]\n[['d']]", "a second list"),
        (". moose .\n. . . . . . .", "one character"),
        ("[[None, 'moose']]", "one character"),
        ("", "no rows"),
    ] {
        assert!(field(text).unwrap_err().to_string().contains(cause), "{text:?}");
    }
}
